"""What is needed to play."""

from companion.engine.dice import D6

DIE = D6
DARES = range(5, 21)
