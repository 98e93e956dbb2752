"""Connecting to a saves file without harming it, and what SQLite's errors mean to a player."""

import errno
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from companion.engine.errors import Refusal
from companion.store.saves.schema import check_tables, is_damage

_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def with_logs(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("-journal", "-shm", "-wal", "")]


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return _connect(f"{path.absolute().as_uri()}?mode={mode}")


def in_memory() -> sqlite3.Connection:
    return _connect(":memory:")


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # Damaged text is the fault of one save, and must not fail a whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def look(path: Path) -> sqlite3.Connection | None:
    """A connection that only reads, or None if nothing has been stored yet."""
    if not path.exists():
        return None
    if path.is_dir():
        raise Refusal(f"{path} is a folder, not the saves file")
    # Closing "rw" would move a log into the file, and "ro" would leave an empty log behind.
    try:
        return _checked(connect(path, "ro" if log_of(path).exists() else "rw"), "query_only = ON")
    except sqlite3.OperationalError as error:
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise
    # On a full disk, or in a folder that we may not write to, SQLite cannot make the index of its
    # log. No writer can be at work then, so the file is read without locks.
    has_log = log_of(path).exists() and log_of(path).stat().st_size
    mode = f"ro&vfs={_NO_LOCKS}" if has_log else "ro&immutable=1"
    with closing(_checked(connect(path, mode), "locking_mode = EXCLUSIVE")) as unlocked:
        unlocked.backup(copy := in_memory())
    return copy


def _checked(connection: sqlite3.Connection, pragma: str) -> sqlite3.Connection:
    try:
        connection.execute(f"PRAGMA {pragma}")
        check_tables(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_bad_file(error: sqlite3.Error) -> bool:
    """Damaged pages, or tables that are not those of the format that the file claims."""
    return is_damage(error) or _code(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def is_lack_of_room(error: sqlite3.Error | OSError) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def cause(error: sqlite3.Error | OSError) -> str:
    if isinstance(error, OSError):
        return str(error.strerror)
    causes = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
        sqlite3.SQLITE_READONLY: "the data folder is read-only",
        sqlite3.SQLITE_CANTOPEN: "no permission, or no room on the disk",
        sqlite3.SQLITE_BUSY: "another program is using the saves",
        sqlite3.SQLITE_CORRUPT: "the file is damaged",
    }
    return causes.get(_code(error), str(error))
