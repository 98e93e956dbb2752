from companion.testing.random_play import NAMES, RandomPlay, rolled_by

__all__ = ["NAMES", "RandomPlay", "rolled_by"]
