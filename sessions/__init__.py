"""Play: sessions, the schedule, recaps, the clock's controls, free XP, encounters and undo."""
