"""Small JSON values under keys, each with a checksum. A damaged one reads as never stored."""

import json
from sqlite3 import Connection, Row
from typing import Any, TypeVar

import msgspec

from companion.store.checksums import checksum

T = TypeVar("T")


def is_intact(row: Row) -> bool:
    return bool(row["checksum"] == checksum(row["key"], row["value"]))


def read(db: Connection, key: str, default: Any = None) -> Any:
    row = db.execute("SELECT * FROM preferences WHERE key = ?", (key,)).fetchone()
    return json.loads(row["value"]) if row and is_intact(row) else default


def write(db: Connection, key: str, value: Any) -> None:
    """An unchanged value writes nothing."""
    text = json.dumps(value)
    db.execute(
        "INSERT INTO preferences VALUES (:key, :text, :sum) ON CONFLICT (key)"
        " DO UPDATE SET value = :text, checksum = :sum"
        " WHERE value != :text OR checksum IS NOT :sum",
        {"key": key, "text": text, "sum": checksum(key, text)},
    )


def forget(db: Connection, key: str) -> None:
    db.execute("DELETE FROM preferences WHERE key = ?", (key,))


def shaped(stored: object, kind: type[T]) -> T | None:
    """A stored value as a dataclass, if there is one and it fits."""
    if not stored:
        return None
    try:
        return msgspec.convert(stored, kind)
    except msgspec.ValidationError:
        return None
