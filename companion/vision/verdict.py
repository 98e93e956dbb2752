"""Weighs the networks, the lessons and the views that were learnt in play against each other.

Each gives votes to a face, and a face is read when it leads by LEAD. So one view confirms a guess
and calls a sure reading into doubt, but never makes a reading by itself: it may be a wrong entry.
"""

from collections import Counter

import numpy as np

from companion.engine.dice import D6, DICE, POLYHEDRAL, SLIP, Die, Face, Reading
from companion.vision.arrays import Array
from companion.vision.find import Spot
from companion.vision.match import CUBES, Match
from companion.vision.network import PIPS, SHAPES
from companion.vision.sighting import Sighting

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


def _close(match: Match) -> bool:
    return match.cost < 0.22 and match.middle < 0.15 and match.worst < 0.45


def _named(match: Match) -> Reading:
    return Reading(match.taught.die, match.taught.face)


def best_match(found: list[Match]) -> Match | None:
    """The closest match, if it is close, and no other face comes near it."""
    if not found:
        return None
    best = found[0]
    rival = min((match.cost for match in found if _named(match) != _named(best)), default=1)
    return best if _close(best) and best.cost < 0.7 * rival - 0.01 else None


def _lesson(spot: Spot, found: list[Match]) -> Match | None:
    lessons = [match for match in found if not match.taught.in_play]
    alike = [match for match in lessons if match.colour < 1]
    if not (best := best_match(lessons)) or best in alike:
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


def _votes(die: Die, spot: Spot, numerals: Array, found: list[Match]) -> Counter[Face]:
    votes = +opinion(die, spot, numerals)
    alike = [match for match in found if match.colour < 1]
    if any(m.taught.die == SLIP and m.overall < 0.3 for m in alike):
        votes = Counter(dict.fromkeys(votes, GUESS))  # A round icon may pass for a pip or a 0.
    guessed = list(votes)
    for match in alike:
        if match.taught.in_play and match.taught.die == die:
            nearest = match.cost < 1.4 * alike[0].cost + 0.02
            confirms = match.taught.face in guessed and match.cost < LIKE
            votes[match.taught.face] += VIEW * (nearest and (confirms or _close(match)))
    if (lesson := _lesson(spot, found)) and lesson.taught.die == die:
        votes[lesson.taught.face] += LESSON
    return votes


def _winner(votes: Counter[Face]) -> Face | None:
    (face, most), (_, second), *_ = [*votes.most_common(), (None, 0), (None, 0)]
    return face if most - second >= LEAD else None


def _chances(spot: Spot, numerals: Array, found: list[Match]) -> dict[Die, float]:
    shapes = spot.odds[SHAPES] / spot.odds[1:].sum()
    chances = dict.fromkeys(DICE.values(), 0.0)
    for die, odds in zip(POLYHEDRAL, shapes.tolist(), strict=True):
        # A plain 17 is on a d20, whatever the outline.
        fits = np.exp(max(numerals[: len(die.faces) + 1].max(), 0) - max(numerals.max(), 0))
        chances[die] = (odds + 0.003) * max(float(fits), 0.02)
    chances[D6] += 1 - float(shapes.sum())
    chances[SLIP] = 0.1 * chances[D6]
    for match in found:
        near = match.overall < 0.35 or (spot.shape == "d6" and match.taught.die.name in CUBES)
        if match.colour < 1 and near and not spot.pipped:
            # It is a die that has been seen before, even if this face has not.
            slip = match.taught.die == SLIP
            known = chances[match.taught.die]
            chances[match.taught.die] = max(known, 2 * chances[D6] if slip else min(8 * known, 1))
            break
    return chances


def verdict(spot: Spot, numerals: Array, found: list[Match]) -> Sighting:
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
