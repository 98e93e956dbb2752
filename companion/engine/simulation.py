"""What a game offers to the commands that play it with nobody at the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.engine.moves import Move
from companion.engine.playable import Bot
from companion.engine.rules import Step
from companion.engine.setup import HouseRule, Setup


@dataclass(frozen=True)
class Measure:
    """An amount of money that is taken from the steps of each finished game, and averaged."""

    key: str
    label: str
    of: Callable[[Sequence[Step[Any]]], float]


@dataclass(frozen=True)
class Simulation:
    """How `companion simulate` plays a game's solo mode. Its rules have to be Playable."""

    players: Mapping[str, Bot]
    """The built-in players, `best` and `random`."""
    measures: Sequence[Measure]
    opponents: Callable[[Setup], Mapping[int, Bot]] = lambda setup: {}
    """The bots of any seats after the player's."""
    options: Sequence[HouseRule] = ()
    """The house rules that become flags of the command."""
    terms: Mapping[str, str] = field(default_factory=dict)
    """Other headers of a simulated game."""
    has_winner: bool = True
    """False where winning depends on cards that a simulation does not have."""


@dataclass(frozen=True)
class Hint:
    """The best moves from a position, and what they are worth on average."""

    moves: Sequence[Move]
    value: float
