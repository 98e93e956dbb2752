"""Uses what a prompt knows: which dice were thrown.

Every way to share those dice among the sightings is weighed. So where five of Drakor's dice are
plain, the sixth is known by what is left, and a seventh is a phantom.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from companion.engine.dice import Die, Reading
from companion.vision.find import PLAIN
from companion.vision.sighting import Sighting

STRANGER = 0.01  # the chance that a die which was not asked for is thrown all the same
SURE = 0.9
MOST = 12  # sightings; so many more are no answer to any prompt


def as_thrown(sightings: Sequence[Sighting], thrown: Sequence[Die]) -> list[Sighting]:
    """A die that is plainly none of them stays as it was seen, so that the roll is refused."""
    if not thrown or len(sightings) > MOST:
        return list(sightings)

    def weights(at: int, others: tuple[int, ...], left: tuple[Die, ...]) -> dict[Die | None, float]:
        """For each die that one sighting may be, or none, all the ways to place the others."""
        seen = sightings[at]
        found: dict[Die | None, float] = {None: STRANGER * ways(others, left)}
        for die in dict.fromkeys(left):
            rest = left[: left.index(die)] + left[left.index(die) + 1 :]
            found[die] = seen.chances.get(die, 0) * seen.spot.likelihood**8 * ways(others, rest)
        return found

    @cache
    def ways(among: tuple[int, ...], left: tuple[Die, ...]) -> float:
        return sum(weights(among[0], among[1:], left).values()) if among else 1

    everyone, fitted = tuple(range(len(sightings))), []
    for at, seen in enumerate(sightings):
        odds = weights(at, everyone[:at] + everyone[at + 1 :], tuple(thrown))
        die = max(odds, key=odds.__getitem__)
        if die:
            sure = odds[die] > SURE * sum(odds.values())
            fitted.append(replace(seen, reading=Reading(die, seen.faces[die] if sure else None)))
        elif seen.spot.likelihood > PLAIN:
            fitted.append(seen)
    return fitted
