"""Case files and players' notes, with their pictures, handouts and imports."""
