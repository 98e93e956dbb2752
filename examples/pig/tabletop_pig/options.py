"""What is chosen before a game."""

from companion.engine.setup import HouseRule

GOAL = HouseRule("goal", "Play to", {"30": "30 points", "100": "100 points"})
