"""The score sheets of a data folder: small TOML files, beside those that a game comes with."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.engine.checking import Unknown, check, closest
from companion.engine.errors import Malformed, Refusal, require
from companion.engine.names import fold
from companion.engine.sheet import LIMITS, Sheet, Wins, check_rows, check_title
from companion.engine.words import either
from companion.store.folder import files_in, keep_aside, sync_folder
from companion.store.person import id_from_name
from companion.store.toml import read_toml, write_toml

FOLDER = "sheets"
FORMAT = 1
MOST_SHEETS = 200


class Sheets:
    """A sheet is known by its title. The owner's takes the place of a shipped one."""

    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER

    def all(self, shipped: Sequence[Sheet] = ()) -> list[Sheet]:
        """The owner's first."""
        own = {title: sheet for title, (_, sheet) in sorted(self._read()[0].items())}
        return [*own.values(), *(sheet for sheet in shipped if fold(sheet.title) not in own)]

    @property
    def faults(self) -> list[str]:
        return self._read()[1]

    def keep(self, fields: dict[str, Any], instead_of: str | None = None) -> Sheet:
        """A new sheet, or a change to the one that has this title."""
        import tomlkit  # Slow to import.

        sheet, known = read_sheet(fields), self._read()[0]
        old = known.pop(fold(instead_of or ""), None)
        _require_room(sheet, known)
        lines = {key: value for key, value in asdict(sheet).items() if value}
        text = tomlkit.dumps({"format": FORMAT, **lines, "wins": sheet.wins.value})
        write_toml(old[0] if old else self._new_path(sheet.title), text.encode())
        return sheet

    def remove(self, title: str) -> None:
        """Its file is only renamed, so it can be brought back."""
        if not (found := self._read()[0].get(fold(title))):
            raise Refusal(f"You have no sheet called {title[:40]}")
        keep_aside(found[0], "removed")

    def removed(self) -> dict[str, Sheet]:
        """Those that can be brought back, by their files' names. Copies are left out."""
        found: dict[Sheet, str] = {}
        with suppress(Refusal):
            for path in files_in(self._folder, "*.toml.removed-*")[:MOST_SHEETS]:
                with suppress(Refusal):
                    found.setdefault(_in_file(path), path.name)
        in_use = self.all()
        return {file: sheet for sheet, file in found.items() if sheet not in in_use}

    def bring_back(self, file: str) -> None:
        if not (sheet := self.removed().get(file)):
            raise Refusal("That sheet is not among the removed ones")
        _require_room(sheet, self._read()[0])
        try:
            (self._folder / file).rename(self._new_path(sheet.title))
            sync_folder(self._folder)
        except OSError as error:
            raise Refusal(f"Cannot bring {sheet.title} back: {error.strerror}") from None

    def _new_path(self, title: str) -> Path:
        words = "-".join(re.findall("[a-z0-9]+", fold(title)))[:40]
        path = self._folder / f"{words}-{id_from_name(title)[:6]}.toml".lstrip("-")
        while path.exists():  # It is a sheet that was retitled, or one that does not open.
            path = path.with_stem(f"{path.stem}-2")
        return path

    def _read(self) -> tuple[dict[str, tuple[Path, Sheet]], list[str]]:
        sheets: dict[str, tuple[Path, Sheet]] = {}
        try:
            paths = [path for path in files_in(self._folder, "*.toml") if path.name[0] != "."]
        except Refusal as refusal:
            return {}, [str(refusal)]
        faults = [f"Only the first {MOST_SHEETS} sheets are read"] if paths[MOST_SHEETS:] else []
        for path in paths[:MOST_SHEETS]:
            try:
                sheet = _in_file(path)
            except Refusal as refusal:
                faults.append(f"A sheet does not open. {refusal}")
                continue
            if (first := sheets.setdefault(fold(sheet.title), (path, sheet))[0]) != path:
                faults.append(f"A sheet does not open. {path.name} has the title of {first.name}")
        return sheets, faults


def _require_room(sheet: Sheet, titles: Collection[str]) -> None:
    require(fold(sheet.title) not in titles, f"There is already a sheet called {sheet.title}")
    require(len(titles) < MOST_SHEETS, f"The limit is {MOST_SHEETS} sheets")


def _in_file(path: Path) -> Sheet:
    document = read_toml(path)
    try:
        return read_sheet(document)
    except Malformed as malformed:
        raise Malformed(f"{path.name}: {malformed}") from None


def read_sheet(fields: dict[str, Any]) -> Sheet:
    if type(version := fields.get("format")) is int and version > FORMAT:
        raise Malformed(f"format {version} is from a newer release of the companion")
    return _checked(fields)


# What a sheet's file may hold.


class _SheetFile(Struct, forbid_unknown_fields=True):
    title: str = ""
    format: Literal[1] = 1
    rows: Annotated[list[str], Meta(description='a list, such as ["Birds", "Eggs"]')] = []
    wins: Literal["highest", "lowest", "together"] = "highest"
    target: Annotated[int, Meta(ge=1, le=LIMITS["target"])] | None = None
    rounds: Annotated[int, Meta(ge=1, le=LIMITS["rounds"])] | None = None
    bgg: Annotated[int, Meta(ge=1, le=LIMITS["bgg"])] | None = None


def _checked(fields: dict[str, Any]) -> Sheet:
    tidy = {key.casefold(): value for key, value in fields.items()}
    if len(tidy) < len(fields):
        raise Malformed("A line is there twice, with different capitals")
    if isinstance(wins := tidy.get("wins"), str):
        tidy["wins"] = wins.strip().casefold()
    try:
        file = check(tidy, _SheetFile)
    except Unknown as unknown:
        close = closest(unknown.name, _SheetFile.__struct_fields__)
        advice = (
            f"Did you mean {close}?" if close else f"Use {either(_SheetFile.__struct_fields__)}."
        )
        raise Malformed(f"{unknown.key} is not part of a sheet. {advice}") from None
    if not (title := check_title(file.title)):
        raise Malformed("A sheet needs a title")
    return Sheet(title, check_rows(file.rows), Wins(file.wins), file.target, file.rounds, file.bgg)
