"""The box files: what the owner has told the companion about their copy of each game."""
