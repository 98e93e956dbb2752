"""Reading record files, for the commands that take them."""

from pathlib import Path
from typing import Any

from companion.engine.errors import Refusal
from companion.engine.record import MAX_BYTES, BadLine, Record, read_record
from companion.engine.text import decode
from companion.games import GAMES
from companion.store.folder import read_file


def record_in(path: Path) -> Record:
    return read_record(decode(read_file(path, MAX_BYTES)), GAMES)


def refusal_of(file: str, refusal: Refusal) -> dict[str, Any]:
    """A file that cannot be read at all is refused at its first line."""
    line, reason = (refusal.line, refusal.reason) if isinstance(refusal, BadLine) else (1, refusal)
    return {"file": file, "line": line, "error": str(reason)}
