"""Drakor, the coach who plays against him, and the bots that take a seat at a table."""
