"""Drakor, the odds against him, the coach, and the players of the solo simulation."""
