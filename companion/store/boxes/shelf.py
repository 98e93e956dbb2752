"""The box files of a data folder: what the owner has told the companion, and the tags taught."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from companion.engine.box import Box, Facts
from companion.engine.errors import Refusal
from companion.engine.game import Game
from companion.store.boxes.box_file import (
    Changes,
    Contents,
    blank_box,
    edit_box,
    plain_uid,
    read_box,
    tag_uid,
)
from companion.store.folder import keep_aside, read_file, write_file
from companion.store.toml import MAX_BYTES, toml_text

FOLDER = "boxes"
TABLE = "table"
"""The name of the file for tags that belong to no game."""


@dataclass(frozen=True)
class Tag:
    uid: str
    game: str | None
    facts: Facts


@dataclass(frozen=True)
class _File:
    data: bytes | None = None
    contents: Contents = field(default_factory=Contents)
    fault: str | None = None


class Boxes:
    """Boxes(data, GAMES).box("den") == {"majorities.noble": 5}

    Every call looks at the file again, so an edit counts at once.
    """

    def __init__(self, data: Path, games: Mapping[str, Game]) -> None:
        self._folder = data / FOLDER
        self._games: dict[str, Game | None] = {**games, TABLE: None}
        self._files = dict.fromkeys(self._games, _File())
        self._turn = threading.RLock()

    @property
    def notices(self) -> list[str]:
        """One for each file that is broken now, or one for a folder that cannot be read."""
        faults = dict.fromkeys(self._read(key).fault for key in self._games)
        return [f"Playing without a box file. {fault}" for fault in faults if fault]

    def box(self, key: str) -> Box:
        """The same object for as long as the file is unchanged."""
        return self._read(key).contents.values

    def update(self, key: str, values: Mapping[str, int | str | None]) -> None:
        game = self._game(key)
        fields = {field.key: field for field in game.box_fields} if game else {}
        if unknown := [name for name in values if name not in fields]:
            raise Refusal(f"{unknown[0][:40]} is not a value of this box")
        tidy = {name: v if v is None else fields[name].check(v) for name, v in values.items()}
        with self._turn:
            box = self.box(key)
            if changes := {name: v for name, v in tidy.items() if v != box.get(name)}:
                self._edit(key, changes)

    def download(self, key: str) -> str:
        """The file's text, even if it is broken, so that it can be mended and uploaded."""
        file = self._read(key)
        if file.data is None and file.fault:
            raise Refusal(file.fault)
        return toml_text(file.data) if file.data else blank_box(self._game(key))

    def upload(self, key: str, data: bytes) -> None:
        """Replace the file. Tags that it does not name are kept: they are this table's own."""
        theirs = read_box(data, self._path(key).name, self._game(key)).tags
        with self._turn:
            old = self._read(key)
            kept = {f"tags.{uid}": f for uid, f in old.contents.tags.items() if uid not in theirs}
            text = self._checked(key, edit_box(toml_text(data), kept))
            if old.fault:
                keep_aside(self._path(key), "broken")
            write_file(self._path(key), text)
            for uid in theirs:
                self._forget(uid, but=key)

    def tags(self) -> list[Tag]:
        return [
            Tag(uid, key if game else None, facts)
            for key, game in self._games.items()
            for uid, facts in self._read(key).contents.tags.items()
        ]

    def tag(self, uid: str) -> Tag | None:
        wanted = plain_uid(uid)
        return next((tag for tag in self.tags() if tag.uid == wanted), None)

    def teach(self, tag: Tag) -> None:
        uid, key = tag_uid(tag.uid), tag.game or TABLE
        with self._turn:
            self._edit(key, {f"tags.{uid}": tag.facts})
            self._forget(uid, but=key)

    def forget(self, uid: str) -> None:
        with self._turn:
            self._forget(plain_uid(uid))

    def _forget(self, uid: str, but: str | None = None) -> None:
        for key in self._games:
            if key != but and uid in self._read(key).contents.tags:
                self._edit(key, {f"tags.{uid}": None})

    def _game(self, key: str) -> Game | None:
        if key not in self._games:
            raise Refusal(f"There is no box called {key[:24]}")
        return self._games[key]

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.toml"

    def _read(self, key: str) -> _File:
        game, path, data = self._game(key), self._path(key), None
        try:
            data = read_file(path, MAX_BYTES) if path.exists() else b""
            if data != self._files[key].data:
                self._files[key] = _File(data, read_box(data, path.name, game))
        except Refusal as refusal:
            self._files[key] = _File(data, fault=str(refusal))
        except OSError as error:
            self._files[key] = _File(fault=f"Cannot read {self._folder}: {error.strerror}")
        return self._files[key]

    def _edit(self, key: str, changes: Changes) -> None:
        if fault := self._read(key).fault:
            raise Refusal(f"Not saved: mend the box file first. {fault}")
        write_file(self._path(key), self._checked(key, edit_box(self.download(key), changes)))

    def _checked(self, key: str, text: str) -> bytes:
        """Nothing is written that would not be read back."""
        read_box(text.encode(), self._path(key).name, self._game(key))
        return text.encode()
