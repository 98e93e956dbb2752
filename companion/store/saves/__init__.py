"""The saved games, in one SQLite file."""
