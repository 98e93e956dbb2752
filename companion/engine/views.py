"""What one viewer may see, in parts that the OLED, the page and the terminal can all draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.engine.dice import SLIP, Die, Face
from companion.engine.ledger import Amount

Viewer = int | None
"""A seat, or None for a screen that the whole table sees."""


@dataclass(frozen=True, slots=True)
class Text:
    text: str


@dataclass(frozen=True, slots=True)
class Big:
    """Drawn large, to be read from across the table."""

    text: str


@dataclass(frozen=True, slots=True)
class Rolled:
    die: Die
    face: Face | None = None
    picked: bool = False

    def __str__(self) -> str:
        if self.die == SLIP:
            return str(self.face or "?").upper()
        return f"{self.die.name}:{self.face}" if self.face is not None else self.die.name


@dataclass(frozen=True, slots=True)
class Dice:
    dice: tuple[Rolled, ...]


@dataclass(frozen=True, slots=True)
class Rows:
    """Labels and their values. With `total`, the last row is the sum of the others."""

    rows: tuple[tuple[str, str], ...]
    total: bool = False


class Look(StrEnum):
    PLAIN = "plain"
    HERO = "hero"
    GOAL = "goal"
    SUSPECT = "suspect"
    FOE = "foe"


@dataclass(frozen=True, slots=True)
class Cell:
    place: str
    label: str
    """At most three characters, for the OLED."""
    title: str
    look: Look = Look.PLAIN
    dark: bool = False
    lit: bool = False
    """Picked out: the card that is moving, or being talked about."""
    note: str = ""
    """A word or two more, where there is room."""
    mark: str = ""
    """A sign for its kind, beside the label: one of ■ × + ○ = ♥."""  # noqa: RUF001


@dataclass(frozen=True, slots=True)
class Board:
    """Up to six columns and four rows. The legend gives the game's own word for each look."""

    rows: tuple[tuple[Cell, ...], ...]
    legend: Mapping[Look, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Code:
    """Text to be scanned, as a QR code."""

    text: str


@dataclass(frozen=True, slots=True)
class Picture:
    """A small square photo, and what it shows."""

    side: int
    grey: bytes
    """A byte for each pixel, row by row."""
    text: str


Part = Text | Big | Dice | Rows | Board | Code | Picture


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    parts: tuple[Part, ...]
    key: str = field(default="page", kw_only=True)
    """The key of the prompt that shows it."""
    heading: str = field(default="", kw_only=True)
    """For a recap that is about where its step has led, and not about the turn that made it."""


@dataclass(frozen=True, slots=True)
class GridRow:
    key: str
    label: str
    cells: tuple[Amount | None, ...]
    """One for each seat."""
    open_to: tuple[int, ...] = ()
    """The seats whose cells may be written in."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Scores as on a paper pad, for a screen that has the room."""

    rows: tuple[GridRow, ...]
    totals: tuple[Amount, ...]


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    shown: str | None
    """None while it is a secret from this viewer."""
    active: bool = False
    winner: bool = False
    out: bool = False
    bot: str | None = None
    """Its level, if a bot plays this seat."""


@dataclass(frozen=True, slots=True)
class View:
    status: str
    scores: tuple[Score, ...]
    panels: tuple[Page, ...]
