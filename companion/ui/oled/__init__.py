"""Draws the table's scenes on 128 by 64 pixels, and turns presses into answers."""
