"""The sums that are stored beside the saves' rows. They are part of the format: never change one.

SQLite notices a broken page, but not a changed digit, which may make another legal game.
"""

from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

from companion.engine.names import fold

_GAME = (
    *("uid", "format", "game", "header", "seed", "length"),
    *("coached", "assisted", "date", "minutes", "people"),
)


def checksum(*values: object) -> int:
    """Of values as SQLite gives them back, which is with 1 for True."""
    return crc32(ascii([int(v) if isinstance(v, bool) else v for v in values]).encode())


def of_game(row: Mapping[str, Any]) -> int:
    """Of all that cannot be worked out again from the moves."""
    return checksum(*(row[column] for column in _GAME))


def of_standing(row: Mapping[str, Any]) -> int:
    return checksum(row["over"], row["standing"])


def chain(before: int, line: str) -> int:
    """A sum of every move so far, however it was typed. It starts from 0."""
    return checksum(before, fold(line))


def digest(header: Iterable[str], chained: int) -> int:
    """Games with the same players and moves have the same digest, so an index finds them.

    House rules are left out, since a later release may name more of them for the same game.
    """
    seats = (line for line in header if line.startswith(("game:", "players:")))
    return checksum(plain_header(seats), chained)


def plain_header(lines: Iterable[str]) -> str:
    return "\n".join(sorted(map(fold, lines)))
