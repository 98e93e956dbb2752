"""What the next roll is likely to bring, by where the cards stand."""

from functools import cache, lru_cache
from math import prod
from statistics import fmean

from companion.games.eldris.bots.coach.routes import SPOTS
from companion.games.eldris.components.square import (
    LOOT,
    ORTHOGONAL,
    WIDTH,
    Spot,
    place_of,
    steps_between,
)

LOOTS = sorted(LOOT.values())
Odds = tuple[float, ...]
"""The chance of a theft of at least each of the LOOTS."""

_MAKES = (1, 0.72, 0.42, 0.19, 0.025, 0.008, 0.002)
"""The chance that the dice allow one way of so many swaps. Past three it takes an ability."""
_OVERLAP = 0.8
"""Ways of one length need much the same dice, so n of them count as only n to this power."""
_MEETS_LATER = (0, 0.88, 0.8, 0.62, 0.42, 0.22, 0.1, 0.04, 0.02)
"""By the steps between two Cutpurses: the chance of a meeting once the other has had its turn."""

MEETS_LATER = [[_MEETS_LATER[steps_between(one, other)] for other in SPOTS] for one in SPOTS]


@cache
def theft(thief: Spot, target: Spot) -> Odds:
    # The Square is the same in a mirror, so only a quarter of it has to be worked out.
    if thief >= len(SPOTS) // 2:
        return theft(SPOTS[-1] - thief, SPOTS[-1] - target)
    if thief % WIDTH >= WIDTH // 2:
        return theft(*(spot + WIDTH - 1 - 2 * (spot % WIDTH) for spot in (thief, target)))
    ways = [[0] * len(_MAKES) for _ in LOOTS]
    for end in SPOTS:
        for beside in ORTHOGONAL[end]:
            swaps = steps_between(target, end) + steps_between(thief, beside)
            swaps -= end == thief and beside == target  # They change places.
            if swaps < len(_MAKES):
                for by_length in ways[: LOOTS.index(LOOT[place_of(end)]) + 1]:
                    by_length[swaps] += 1
    return tuple(1 - _all_fail(by_length) for by_length in ways)


def _all_fail(ways: list[int]) -> float:
    """Only the shortest ways count in full, as the longer ones are mostly detours of them."""
    shortest = next((swaps for swaps, count in enumerate(ways) if count), 0)
    lengths = zip(_MAKES[shortest:], ways[shortest:], (1, 0.3), strict=False)
    return prod((1 - makes) ** (share * count**_OVERLAP) for makes, count, share in lengths)


@cache
def theft_anywhere(thief: Spot) -> Odds:
    """From a Target that has yet to be drawn, or is another player's secret."""
    each = [theft(thief, target) for target in SPOTS if target != thief]
    return tuple(map(fmean, zip(*each, strict=True)))


@lru_cache(maxsize=4096)
def best_theft(thief: Spot, targets: tuple[Spot, ...], unknown: int) -> Odds:
    each = [theft(thief, target) for target in targets] + [theft_anywhere(thief)] * unknown
    none = no_edge = no_corner = 1.0
    for least, edge, corner in each:
        none *= 1 - least
        no_edge *= 1 - edge
        no_corner *= 1 - corner
    return 1 - none, 1 - no_edge, 1 - no_corner


@lru_cache(maxsize=4096)
def mean_loot(thief: Spot, targets: tuple[Spot, ...], unknown: int, enough: int) -> float:
    """Each better place pays half a coin more, but not past `enough` to win."""
    least, edge, corner = best_theft(thief, targets, unknown)
    return (
        least * min(LOOTS[0], enough) + edge * (enough >= LOOTS[1]) + corner * (enough >= LOOTS[2])
    )
