"""The SQLite file: opening it safely, transactions, and setting it aside when it is unusable."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from companion.engine.errors import Refusal
from companion.store.folder import sync_folder, unused_name
from companion.store.saves.salvage import salvage
from companion.store.saves.schema import Unreadable, check_tables, create_tables, is_damage

NAME = "tabletop-saves.sqlite3"
SYNCHRONOUS = 2
"""FULL. With NORMAL a commit survives a killed process, but not a power cut."""

_LOG_PAGES = 200
"""A fifth of SQLite's default, so that the move which pays for a checkpoint waits less."""

T = TypeVar("T")


class Database:
    """One connection, which any thread may use. A writer's caller holds the folder's lock."""

    def __init__(self, path: Path, *, writing: bool, notify: Callable[[str], None]) -> None:
        self.path, self._writing, self._notify = path, writing, notify
        self._turn = threading.RLock()
        try:
            self._connection = self._open_to_write() if writing else self._open_to_read()
        except (sqlite3.Error, OSError) as error:
            raise Refusal(f"Cannot open {path}: {_cause(error)}") from None

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view, whatever a writer does meanwhile."""
        try:
            with self._transaction(keep=False) as connection:
                yield connection
        except sqlite3.Error as error:
            raise Refusal(f"Cannot read {self.path.name}: {_cause(error)}") from None

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change whole and durable, or not at all. One inside another is part of it."""
        if not self._writing:
            raise Refusal("Not saved: the saves were opened only to be read")
        with self._turn:
            try:
                if self._connection.in_transaction:
                    return change(self._connection)
            except sqlite3.ProgrammingError:
                raise Refusal("Not saved: the saves are closed") from None
            try:
                return self._write_past_damage(change)
            except (sqlite3.Error, OSError) as error:
                raise Refusal(f"Not saved: {_cause(error)}") from None

    def _write_past_damage(self, change: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with self._transaction(keep=True) as connection:
                return change(connection)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        self._connection.close()
        try:
            self._set_aside(Unreadable())
        finally:
            self._connection = _connect(self.path, "rwc")
            _make_durable(self._connection)
        with self._transaction(keep=True) as connection:
            return change(connection)

    @contextmanager
    def _transaction(self, *, keep: bool) -> Iterator[sqlite3.Connection]:
        with self._turn:
            connection = self._connection
            if connection.in_transaction:
                yield connection
                return
            connection.execute("BEGIN IMMEDIATE" if keep else "BEGIN")
            try:
                yield connection
                if keep:
                    connection.execute("COMMIT")
            finally:
                connection.rollback()

    def _open_to_read(self) -> sqlite3.Connection:
        try:
            if connection := _look(self.path):
                return connection
        except Unreadable as unreadable:
            self._notify(f"{self.path.name} {unreadable}, and was left untouched")
        nothing = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        nothing.row_factory = sqlite3.Row
        create_tables(nothing)
        return nothing

    def _open_to_write(self) -> sqlite3.Connection:
        # The first look is read-only, since merely closing a writing connection changes a file.
        try:
            if found := _look(self.path):
                found.close()
            elif _log_of(self.path).exists():  # SQLite would play it into the new file.
                raise Unreadable
            else:
                self._draft().replace(self.path)
        except Unreadable as unreadable:
            self._set_aside(unreadable)
        connection = _connect(self.path, "rw")
        try:
            _make_durable(connection)
            sync_folder(self.path.parent)
        except BaseException:
            connection.close()
            raise
        return connection

    def _draft(self, rescue: Path | None = None) -> Path:
        """A whole new file under another name, so that a power cut never leaves half of one."""
        draft = self.path.with_name(f".{self.path.name}.new")
        for file in _with_logs(draft):
            file.unlink(missing_ok=True)
        with closing(_connect(draft, "rwc")) as new:
            create_tables(new)
            if rescue and rescue.exists():
                with closing(_connect(rescue, "ro")) as old:
                    salvage(old, new)
            _make_durable(new)
        return draft

    def _set_aside(self, unreadable: Unreadable) -> None:
        draft = self._draft(None if unreadable.newer else self.path)
        with closing(_connect(draft, "rw")) as new:
            (rescued,) = new.execute("SELECT count(*) FROM games").fetchone()
        aside = unused_name(self.path, "newer" if unreadable.newer else "damaged")
        for file, name in zip(_with_logs(self.path), _with_logs(aside), strict=True):
            with suppress(FileNotFoundError):
                file.rename(name)
        sync_folder(self.path.parent)
        draft.replace(self.path)
        sync_folder(self.path.parent)
        kept = f" Games rescued from it: {rescued}." if rescued else ""
        self._notify(f"The saves file {unreadable}. It is set aside as {aside.name}.{kept}")


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _with_logs(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("-journal", "-shm", "-wal", "")]


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # Damaged text is the fault of one save, and must not fail a whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _look(path: Path, mode: str = "ro") -> sqlite3.Connection | None:
    """A read-only connection, or None if nothing has been stored yet."""
    if not path.exists():
        return None
    if path.is_dir():
        raise Refusal(f"{path} is a folder, not the saves file")
    connection = _connect(path, mode)
    try:
        check_tables(connection)
    except sqlite3.OperationalError:
        connection.close()
        # In a folder that we may not write to, SQLite cannot make the log that it expects.
        if mode != "ro" or _log_of(path).exists():
            raise
        return _look(path, "ro&immutable=1")
    except Unreadable:
        connection.close()
        raise
    return connection


def _make_durable(connection: sqlite3.Connection) -> None:
    """SQLite ignores a setting that it cannot honour, so each is read back."""
    connection.execute("PRAGMA fullfsync = ON")  # macOS's plain sync stops at the drive's cache.
    settings = {"synchronous": SYNCHRONOUS, "journal_mode": "wal", "wal_autocheckpoint": _LOG_PAGES}
    for pragma, value in settings.items():
        connection.execute(f"PRAGMA {pragma} = {value}")
        if connection.execute(f"PRAGMA {pragma}").fetchone()[0] != value:
            raise sqlite3.OperationalError(f"this disk does not allow {pragma} = {value}")


def _cause(error: sqlite3.Error | OSError) -> str:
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
    return causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
