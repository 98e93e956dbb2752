"""What a game adds to its rules so that bots and simulations can play it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any, Final, Generic

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.privacy import seen_state
from companion.engine.rules import Rules, S, Step


class Chance(Enum):
    """The actor when dice or a deck decide what happens next."""

    CHANCE = auto()


CHANCE: Final = Chance.CHANCE


@dataclass(frozen=True)
class Observation(Generic[S]):
    """All that a bot is given: the rules, its seat, and the state as that seat knows it."""

    rules: "Playable[S]"
    seat: int
    state: S


Bot = Callable[[Observation[Any], Random], Sequence[Move]]
"""Gives its seat's next move, or several in a row. It runs in another process, so it pickles."""


class Playable(Rules[S]):
    @abstractmethod
    def actor(self, state: S) -> int | Chance:
        """Who acts next, in a game that is not over."""

    @abstractmethod
    def legal_moves(self, state: S) -> Sequence[Move]:
        """Every move open to the seat that acts. What that seat sees is enough to list them."""

    @abstractmethod
    def chance_move(self, state: S, luck: Luck) -> Move:
        """What chance does, when it is the actor."""

    def rolled(self, step: Step[S]) -> bool:
        return super().rolled(step) or self.actor(step.before) is CHANCE

    def decides(self, step: Step[S]) -> bool:
        return super().decides(step) and self.actor(step.before) is not CHANCE

    def observe(self, state: S, seat: int) -> Observation[S]:
        return Observation(self, seat, seen_state(self, state, seat))

    def determinise(self, seen: Observation[S], rng: Random) -> S:
        """One whole state that fits what was seen. A game that conceals anything overrides this."""
        return seen.state

    def purpose(self, state: S) -> tuple[object, ...]:
        """What a bot's randomness is seeded by. Undoing and asking again gives the same move."""
        return state.ledger.round, state.ledger.turn

    def pauses(self, state: S) -> bool:
        """Whether `advance` leaves the next move to the table, even if it is due or a bot's."""
        return False

    def condensed(self, steps: Sequence[Step[S]]) -> Sequence[Move]:
        """The same play as a person would write it, with each decision and its result as one."""
        return [step.move for step in steps]


def ask(bot: Bot, seen: Observation[Any], luck: Luck) -> Callable[[], Sequence[Move]]:
    """A bot's thinking, ready to be run in any process. The game's seed does not go with it."""
    seed = luck.number("bot", seen.seat, *seen.rules.purpose(seen.state))
    return _Thought(bot, seen, seed)


@dataclass(frozen=True)
class _Thought:
    bot: Bot
    seen: Observation[Any]
    seed: int

    def __call__(self) -> Sequence[Move]:
        return tuple(self.bot(self.seen, Random(self.seed)))


def any_move(seen: Observation[Any], rng: Random) -> Sequence[Move]:
    """The bot that makes any legal move."""
    return (rng.choice(seen.rules.legal_moves(seen.state)),)
