"""Play: sessions, the clock's controls, free XP and encounters."""
