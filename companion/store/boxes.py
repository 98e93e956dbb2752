"""The box files of a data folder: what the owner has told the companion, and the tags taught."""

import re
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.engine.box import Box, Facts
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.store.box_file import (
    Changes,
    Contents,
    blank_box,
    edit_box,
    plain_uid,
    read_box,
    tag_uid,
)
from companion.store.folder import keep_aside, read_file, unused_name, write_file
from companion.store.toml import MAX_BYTES, toml_text, write_toml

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
        self._paths = {key: self._folder / f"{key}.toml" for key in self._games}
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
        """Change all the values or none. A refusal names a value as the screens do."""
        game = self._game(key)
        fields = {field.key: field for field in game.box_fields} if game else {}
        if unknown := [name for name in values if name not in fields]:
            raise Refusal(f"{unknown[0][:40]} is not a value of this box")
        tidy = {
            name: None if value is None else fields[name].check(value, fields[name].title)
            for name, value in values.items()
        }
        with self._turn:
            box = self.box(key)
            changes = {name: value for name, value in tidy.items() if value != box.get(name)}
            if game and changes:
                _check_together(game, {k: v for k, v in {**box, **tidy}.items() if v is not None})
                self._edit(key, changes)

    def download(self, key: str) -> str:
        """The file's text, even if it is broken, so that it can be mended and uploaded."""
        file = self._read(key)
        if file.data is None and file.fault:
            raise Refusal(file.fault)
        return toml_text(file.data) if file.data else blank_box(self._game(key))

    def upload(self, key: str, data: bytes) -> None:
        """Replace the file. Tags that it does not name are kept: they are this table's own."""
        path = self._path(key)
        with self._turn:
            old, new = self._read(key), self._read_upload(key, data)
            if not new.values and (old.contents.values or not new.tags):
                raise Malformed("That file holds no values, so the box is left as it was")
            kept = {f"tags.{uid}": f for uid, f in old.contents.tags.items() if uid not in new.tags}
            text = self._checked(key, edit_box(toml_text(data), kept))
            if old.fault:
                keep_aside(path, "broken")
            elif old.data and old.data != text:
                write_file(unused_name(path, "before-upload"), old.data)
            write_file(path, text)
            self._forget(new.tags, but=key)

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
        self.teach_all(tag.game, {tag_uid(tag.uid): tag.facts})

    def teach_all(self, game: str | None, tags: Mapping[str, Facts]) -> None:
        """Any number of one box's tags, in one write."""
        if tags:
            with self._turn:
                self._edit(game or TABLE, {f"tags.{uid}": facts for uid, facts in tags.items()})
                self._forget(tags, but=game or TABLE)

    def forget(self, uid: str) -> None:
        with self._turn:
            self._forget([plain_uid(uid)])

    def _forget(self, uids: Collection[str], but: str | None = None) -> None:
        for key in self._games:
            if key != but and (here := self._read(key).contents.tags.keys() & uids):
                self._edit(key, {f"tags.{uid}": None for uid in here})

    def _read_upload(self, key: str, data: bytes) -> Contents:
        name, game = self._path(key).name, self._game(key)
        try:
            return read_box(data, name, game)
        except Malformed:
            owners = []
            for other in filter(None, self._games.values()):
                with suppress(Malformed):
                    read_box(data, name, other)
                    owners.append(other.title)
            if owners:
                raise Malformed(f"That is the box file of another game, {owners[0]}") from None
            raise

    def _game(self, key: str) -> Game | None:
        if key not in self._games:
            raise Refusal(f"There is no box called {key[:24]}")
        return self._games[key]

    def _path(self, key: str) -> Path:
        self._game(key)
        return self._paths[key]

    def _read(self, key: str) -> _File:
        game, path, data = self._game(key), self._path(key), None
        try:
            data = read_file(path, MAX_BYTES) if path.exists() else b""
            if data != self._files[key].data:
                contents = read_box(data, path.name, game) if data else Contents()
                self._files[key] = _File(data, contents)
        except Refusal as refusal:
            self._files[key] = _File(data, fault=str(refusal))
        except OSError as error:
            self._files[key] = _File(fault=f"Cannot read {self._folder}: {error.strerror}")
        return self._files[key]

    def _edit(self, key: str, changes: Changes) -> None:
        if fault := self._read(key).fault:
            raise Refusal(f"Not saved: mend the box file first. {fault}")
        write_toml(self._path(key), self._checked(key, edit_box(self.download(key), changes)))

    def _checked(self, key: str, text: str) -> bytes:
        """Nothing is written that would not be read back."""
        read_box(text.encode(), self._path(key).name, self._game(key))
        return text.encode()


def _check_together(game: Game, box: Box) -> None:
    """A game's own check writes for a file. Here its keys are put into the screens' words."""
    try:
        game.check_box(box)
    except Refusal as refusal:
        titles = {field.key: field.title for field in game.box_fields if "." in field.key}
        reason = re.sub(r"[\w-]+(\.[\w-]+)+", lambda key: titles.get(key[0], key[0]), str(refusal))
        raise Malformed(reason) from None
