"""The buttons, on GPIO pins that are real or mock."""
