"""What the reader says of one die."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.engine.dice import Die, Face, Reading
from companion.vision.find import Spot


@dataclass(frozen=True)
class Sighting:
    reading: Reading
    spot: Spot
    chances: Mapping[Die, float] = field(default_factory=dict)
    """How well it passes for each die, so that a prompt can choose among them."""
    faces: Mapping[Die, Face | None] = field(default_factory=dict)
    """And what it shows, if it is that die."""
