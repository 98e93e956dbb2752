"""Compares what the camera read of a roll with what the players made of it."""

from collections.abc import Iterator, Sequence

from companion.engine.dice import Die, Reading
from companion.vision.arrays import Array
from companion.vision.sighting import Sighting

REMEMBERED = 3  # rolls, for an undo to correct; each holds a frame
Seen = tuple[Array, Sighting]


class Practice:
    """A ticket names one roll of a game."""

    def __init__(self) -> None:
        self._rolls: dict[str, list[Seen]] = {}

    def saw(self, ticket: str, thrown: Sequence[Die], frame: Array, new: list[Sighting]) -> None:
        """Dice may come a few at a time. More of a kind than were asked for is a second throw."""
        earlier = self._rolls.pop(ticket, [])
        kinds = [sighting.reading.die for sighting in (*(s for _, s in earlier), *new)]
        again = {die for die in kinds if kinds.count(die) > thrown.count(die)}
        kept = [seen for seen in earlier if seen[1].reading.die not in again]
        self._rolls[ticket] = [*kept, *((frame, sighting) for sighting in new)]
        self._rolls = dict(list(self._rolls.items())[-REMEMBERED:])

    def mistakes(self, ticket: str, entered: Sequence[Reading]) -> Iterator[tuple[Seen, Reading]]:
        """Each die that was unsure or misread, with its face. Where two dice of a kind were,
        nothing says which is which."""
        for die in dict.fromkeys(reading.die for reading in entered):
            unseen, missed = [reading for reading in entered if reading.die == die], []
            for frame, sighting in self._rolls.get(ticket, []):
                if sighting.reading in unseen:
                    unseen.remove(sighting.reading)
                elif sighting.reading.die == die:
                    missed.append((frame, sighting))
            if len(missed) == len(unseen) == 1:
                yield missed[0], unseen[0]
