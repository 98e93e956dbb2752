"""The header of the teams. The others are those of a sheet."""

from companion.engine.errors import Malformed
from companion.engine.setup import Setup
from companion.engine.sheet import TEAMS
from companion.engine.words import read_number

MOST_TEAMS = 8


def teams(setup: Setup) -> tuple[int, ...]:
    """Each seat's team, or nothing. A short list repeats, so `teams: 1, 2` seats them in turn."""
    pattern: tuple[int, ...] = setup.read(TEAMS, _numbers, ())
    return tuple(pattern[seat % len(pattern)] for seat in range(len(setup.players)) if pattern)


def _numbers(words: list[str]) -> tuple[int, ...]:
    numbers = tuple(map(read_number, words))
    if len(set(numbers)) < 2 or not all(1 <= number <= MOST_TEAMS for number in numbers):
        raise Malformed(f"Give each seat one of two or more teams, from 1 to {MOST_TEAMS}")
    return numbers
