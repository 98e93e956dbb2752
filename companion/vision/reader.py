"""Reads the dice in a picture, and learns new faces.

reader = Reader(load_faces(data)[0])
[sighting.reading for sighting in reader.read(open_photo(path))]
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from companion.engine.dice import D6, DICE, Die, Face, Reading
from companion.engine.errors import Refusal
from companion.vision.arrays import Array
from companion.vision.find import Pyramid, Spot, find
from companion.vision.match import CUBES, Match, Template, View, matches
from companion.vision.network import KINDS, PIPS, SHAPES
from companion.vision.taught import SIDE, SIZE, TaughtFace, save_face

A_DIE = 0.6  # the least likelihood of a spot that is reported without matching a taught face
A_LESSON = 0.45  # and of one that is taught: someone has said that a die is there
SURE_PIPS = 0.8


@dataclass(frozen=True)
class Sighting:
    reading: Reading
    spot: Spot


def _sure(found: list[Match]) -> Match | None:
    """The closest match, if it is close, and no other face comes near it."""
    if not found:
        return None
    best = found[0]
    name = best.taught.die, best.taught.face
    rival = min((m.cost for m in found if (m.taught.die, m.taught.face) != name), default=1)
    close = best.cost < 0.22 and best.middle < 0.15 and best.worst < 0.45
    return best if close and best.cost < 0.7 * rival - 0.01 else None


class Reader:
    def __init__(self, faces: Iterable[TaughtFace] = ()) -> None:
        self.templates = [Template(face) for face in faces]

    def read(self, picture: Array) -> list[Sighting]:
        """The dice, from left to right."""
        pyramid = Pyramid(picture)
        readings = ((self._read(pyramid, spot), spot) for spot in find(pyramid))
        sightings = [Sighting(reading, spot) for reading, spot in readings if reading]
        return sorted(sightings, key=lambda sighting: sighting.spot.x)

    def _matches(self, pyramid: Pyramid, spot: Spot, zooms: tuple[float, ...]) -> list[Match]:
        found: list[Match] = []
        for zoom in zooms if self.templates else ():
            found += matches(View(pyramid, spot.x, spot.y, spot.size * zoom), self.templates)
            found.sort(key=lambda match: match.cost)
            if _sure(found):
                break
        return found

    def _read(self, pyramid: Pyramid, spot: Spot) -> Reading | None:
        # A die that is hard to see against the tray may have been sized badly.
        zooms = (1, 1.22, 0.82) if spot.likelihood > A_DIE and not spot.pipped else (1,)
        found = self._matches(pyramid, spot, zooms)
        alike = [match for match in found if match.colour < 1]
        if best := _sure(found):
            # The same numeral on a die of quite another colour: this die's own face is not taught.
            borrowed = best.colour > 2 and alike
            if best in alike or not (spot.pipped or borrowed):
                return Reading(best.taught.die, best.taught.face)
        if spot.likelihood < A_DIE:
            return None
        if spot.pipped:
            pips = spot.odds[PIPS] / spot.odds[1:].sum()
            # A round icon, or a numeral under glare, may pass for pips.
            doubt = any(m.overall < 0.3 and m.taught.die.name in CUBES for m in alike)
            return Reading(
                D6, int(pips.argmax()) + 1 if pips.max() > SURE_PIPS and not doubt else None
            )
        shape = DICE[KINDS[SHAPES][int(spot.odds[SHAPES].argmax())]]
        for match in alike:
            if match.overall < 0.35 or (shape is D6 and match.taught.die.name in CUBES):
                return Reading(match.taught.die, None)
        return Reading(shape, None)

    def lesson(
        self, data: Path, die: Die, face: Face, picture: Array
    ) -> tuple[TaughtFace, TaughtFace | None]:
        """Store the face of the one die in a picture, beside any earlier lessons of that face.

        Returns what was stored, and another face that cannot be told from it, if there is one.
        """
        pyramid = Pyramid(picture)
        spot = _only_die(find(pyramid))
        cut = pyramid.cut(spot.x, spot.y, spot.size * SIDE / SIZE, SIDE)
        new = Template(save_face(data, TaughtFace(die, face, cut)))
        others = [t for t in self.templates if (t.taught.die, t.taught.face) != (die, face)]
        self.templates.append(new)
        twin = _sure(matches(new.view, others))
        return new.taught, twin.taught if twin else None

    def teach(self, data: Path, die: Die, face: Face, picture: Array) -> TaughtFace | None:
        """A lesson, for those who want only the face that it looks like."""
        return self.lesson(data, die, face, picture)[1]


def _only_die(spots: list[Spot]) -> Spot:
    if not spots or spots[0].likelihood < A_LESSON:
        raise Refusal("No die in sight")
    dice = [spot for spot in spots if spot.likelihood > max(A_DIE, spots[0].likelihood - 0.15)]
    if len(dice) > 1:
        raise Refusal(f"{len(dice)} dice in sight: show one")
    return spots[0]
