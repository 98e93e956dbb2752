"""Weighs the networks, the lessons and the views that were learnt in play against each other.

Each gives votes to a face, and a face is read when it leads by LEAD. So one view confirms a guess
and calls a sure reading into doubt, but never makes a reading by itself: it may be a wrong entry.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from companion.engine.dice import D6, DICE, POLYHEDRAL, SLIP, Die, Face, Reading
from companion.vision.compare import CUBES, Likeness
from companion.vision.find import PLAIN, Spot
from companion.vision.network import PIPS, SHAPES
from companion.vision.photo import Array

GUESS, VIEW, SURE, LESSON = 1, 2, 3, 4  # votes
LEAD = 3
SURE_PIPS = 0.8
SURE_COUNT = 0.93  # among the six counts alone
SURE_NUMERAL = 3.2  # the log of the odds against any other numeral
NO_NUMERAL = 1.5  # which the absence of one always has
LEGIBLE = 32  # pixels to the size of a die
SURE_SPOT = 0.8  # the likelihood of a die that lies well enough for its numeral to be the top one
SURE_DIE = 0.8  # its share of the chances, where no prompt says which dice were thrown
LIKE = 0.45  # the cost of a match that is enough to confirm a guess
STRANGER = 0.01  # the chance that a die which was not asked for is thrown all the same
SURE_FIT = 0.9  # the share of all ways to place the thrown dice that must agree on one
MOST_SIGHTINGS = 12  # no prompt asks for more dice


@dataclass(frozen=True)
class Sighting:
    """What the reader says of one die."""

    reading: Reading
    spot: Spot
    chances: Mapping[Die, float] = field(default_factory=dict)
    """How well it passes for each die, so that a prompt can choose among them."""
    faces: Mapping[Die, Face | None] = field(default_factory=dict)
    """And what it shows, if it is that die."""


def _close(likeness: Likeness) -> bool:
    return likeness.cost < 0.22 and likeness.middle < 0.15 and likeness.worst < 0.45


def _named(likeness: Likeness) -> Reading:
    return Reading(likeness.taught.die, likeness.taught.face)


def best_likeness(found: list[Likeness]) -> Likeness | None:
    """The closest likeness, if it is close, and no other face comes near it."""
    if not found:
        return None
    best = found[0]
    rival = min(
        (likeness.cost for likeness in found if _named(likeness) != _named(best)), default=1
    )
    return best if _close(best) and best.cost < 0.7 * rival - 0.01 else None


def _lesson(spot: Spot, found: list[Likeness]) -> Likeness | None:
    lessons = [likeness for likeness in found if not likeness.taught.in_play]
    alike = [likeness for likeness in lessons if likeness.colour < 1]
    if not (best := best_likeness(lessons)) or best in alike:
        return best
    # The same numeral on a die of quite another colour: this die's own face is not taught.
    return None if spot.pipped or (best.colour > 2 and alike) else best


def opinion(die: Die, spot: Spot, numerals: Array) -> Counter[Face]:
    """The networks' votes, if the face is one of this die's."""
    if die == D6 and spot.pipped:
        pips = spot.odds[PIPS] / spot.odds[1:].sum()
        # A dull pip may pass for some other mark, which leaves no doubt about how many there are.
        alone = pips.max() > max(0.55, SURE_COUNT * pips.sum()) and spot.likelihood > 0.95
        votes = SURE if alone or pips.max() > SURE_PIPS else GUESS * bool(pips.max() > 0.4)
        return Counter({int(pips.argmax()) + 1: votes})
    if die not in POLYHEDRAL:
        return Counter()
    # A numeral that the die cannot have is a weak rival: a d8's 6 needs no dot.
    evidence = numerals - 3 * (np.arange(len(numerals)) > len(die.faces))
    second, best = evidence.argsort()[-2:].tolist()
    if best not in die.faces or evidence[best] < 0:
        return Counter()
    lead = evidence[best] - max(evidence[second], NO_NUMERAL)
    sure = lead > SURE_NUMERAL and spot.likelihood > SURE_SPOT and spot.size > LEGIBLE
    return Counter({best: SURE if sure else GUESS})


def _votes(die: Die, spot: Spot, numerals: Array, found: list[Likeness]) -> Counter[Face]:
    votes = +opinion(die, spot, numerals)
    alike = [likeness for likeness in found if likeness.colour < 1]
    if any(m.taught.die == SLIP and m.overall < 0.3 for m in alike):
        votes = Counter(dict.fromkeys(votes, GUESS))  # A round icon may pass for a pip or a 0.
    guessed = list(votes)
    for likeness in alike:
        if likeness.taught.in_play and likeness.taught.die == die:
            nearest = likeness.cost < 1.4 * alike[0].cost + 0.02
            confirms = likeness.taught.face in guessed and likeness.cost < LIKE
            votes[likeness.taught.face] += VIEW * (nearest and (confirms or _close(likeness)))
    if (lesson := _lesson(spot, found)) and lesson.taught.die == die:
        votes[lesson.taught.face] += LESSON
    return votes


def _winner(votes: Counter[Face]) -> Face | None:
    (face, most), (_, second), *_ = [*votes.most_common(), (None, 0), (None, 0)]
    return face if most - second >= LEAD else None


def _chances(spot: Spot, numerals: Array, found: list[Likeness]) -> dict[Die, float]:
    shapes = spot.odds[SHAPES] / spot.odds[1:].sum()
    chances = dict.fromkeys(DICE.values(), 0.0)
    for die, odds in zip(POLYHEDRAL, shapes.tolist(), strict=True):
        # A plain 17 is on a d20, whatever the outline.
        fits = np.exp(max(numerals[: len(die.faces) + 1].max(), 0) - max(numerals.max(), 0))
        chances[die] = (odds + 0.003) * max(float(fits), 0.02)
    chances[D6] += 1 - float(shapes.sum())
    chances[SLIP] = 0.1 * chances[D6]
    for likeness in found:
        near = likeness.overall < 0.35 or (spot.shape == "d6" and likeness.taught.die.name in CUBES)
        if likeness.colour < 1 and near and not spot.pipped:
            # It is a die that has been seen before, even if this face has not.
            slip = likeness.taught.die == SLIP
            known = chances[likeness.taught.die]
            chances[likeness.taught.die] = max(
                known, 2 * chances[D6] if slip else min(8 * known, 1)
            )
            break
    return chances


def verdict(spot: Spot, numerals: Array, found: list[Likeness]) -> Sighting:
    lesson, chances = _lesson(spot, found), _chances(spot, numerals, found)
    faces = {die: _winner(_votes(die, spot, numerals, found)) for die in chances}
    if known := lesson or next((m for m in found[:1] if _close(m) and m.colour < 1), None):
        die = known.taught.die
        if faces[die] is not None:
            chances[die] = 10 * (1 + chances[die])
    die = max(chances, key=chances.__getitem__)
    rivals = sum(chances.values()) - chances[SLIP] * (die != SLIP)
    # A barrel d4 passes for a cube, but leaves some doubt that it is a die at all.
    trust = 1 if known or spot.pipped or die != D6 else spot.likelihood**2
    plain = trust * chances[die] > SURE_DIE * rivals
    total = max(1, sum(chances.values()))
    chances = {die: chance / total for die, chance in chances.items()}
    return Sighting(Reading(die, faces[die] if plain else None), spot, chances, faces)


def as_thrown(sightings: Sequence[Sighting], thrown: Sequence[Die]) -> list[Sighting]:
    """Fit the sightings to the dice that a prompt says were thrown.

    Every way to share those dice among the sightings is weighed. So where five of six dice are
    plain, the sixth is known by what is left, and a faint seventh is dropped. A die that is
    plainly none of them stays as it was seen, so that the roll is refused.
    """
    if not thrown or len(sightings) > MOST_SIGHTINGS:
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
            sure = odds[die] > SURE_FIT * sum(odds.values())
            fitted.append(replace(seen, reading=Reading(die, seen.faces[die] if sure else None)))
        elif seen.spot.likelihood > PLAIN:
            fitted.append(seen)
    return fitted
