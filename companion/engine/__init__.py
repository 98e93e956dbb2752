"""What every game shares: moves, records, prompts, views and undo. Pure, and knows no game."""
