"""One way of sitting down to a game, and the random games that the checks share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.record import read_record
from companion.engine.setup import Level, Setup
from companion.engine.views import Viewer
from companion.testing.random_play import NAMES, RandomPlay

Disguise = Callable[[Match, Viewer], Sequence[Move]]
"""Gives the moves of a game that differs from this one only in what the viewer may not know."""


@dataclass(eq=False)
class Sitting:
    game: Game
    seats: int
    track: Track
    level: Level | None = None
    """That of the bots, which play every other seat, from the second."""
    disguise: Disguise | None = None

    def __str__(self) -> str:
        parts = (self.game.key, self.seats, self.track, self.level)
        return "-".join(str(part) for part in parts if part)

    def start(self, play: RandomPlay) -> Match:
        bots = dict.fromkeys(range(1, self.seats, 2), self.level) if self.level else {}
        return play.start(self.game, self.seats, self.track, bots=bots)

    @cached_property
    def openings(self) -> list[Match]:
        """How its games begin. House rules may give each another class of rules."""
        return [self.start(RandomPlay(seed)) for seed in self._seeds]

    @property
    def _seeds(self) -> range:
        """Searches are slow, so there is only one game with bots."""
        return range(1 if self.level else 3)

    @cached_property
    def played(self) -> list[tuple[RandomPlay, Match]]:
        """Finished games."""
        plays = [RandomPlay(seed) for seed in self._seeds]
        return [(play, play.finish(self.start(play))) for play in plays]

    def midway(self, count: int = 4) -> Iterator[tuple[RandomPlay, Match]]:
        """About this many unfinished positions from each game."""
        for play, match in self.played:
            steps = match.steps()[:-1]
            for step in steps[:: max(1, len(steps) // count)]:
                yield play, replace(match, last=step)


def sittings(
    game: Game, disguise: Disguise | None = None, counts: Sequence[int] = ()
) -> list[Sitting]:
    """These player counts or all, and every track, without bots and with any that play on it."""
    return [
        Sitting(game, seats, track, level, disguise)
        for seats in counts or game.seats
        for track in Track
        for level in (None, *_levels_at(game, seats))
        if level is None or (seats > 1 and _seats_bots(game, seats, track, level))
    ]


def _levels_at(game: Game, seats: int) -> list[Level]:
    """Every level at the smallest table. Games with bots are slow, so larger ones take turns."""
    levels = list(game.bots)
    return levels if seats <= max(2, game.seats[0]) else levels[seats % len(Level) :][:1]


def _seats_bots(game: Game, seats: int, track: Track, level: Level) -> bool:
    return game.with_bots(Setup(NAMES[:seats], track, bots={1: level})).track is track


def recorded(game: Game, record: str, disguise: Disguise | None = None) -> Sitting:
    """A sitting whose one game is this record, in place of random ones."""
    match = read_record(record, {game.key: game}).match
    sitting = Sitting(game, len(match.setup.players), match.setup.track, None, disguise)
    sitting.played, sitting.openings = [(RandomPlay(0), match)], [replace(match, last=None)]
    return sitting
