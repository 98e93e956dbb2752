"""One box file: reading and checking its text, and changing it with its comments kept."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from companion.engine.box import Box, Facts
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.engine.names import check_text
from companion.engine.words import either
from companion.store.toml import line_of, parse_toml, toml_text

FORMAT = 1

Changes = Mapping[str, int | str | Facts | None]
"""New values by their dotted keys. None removes one."""


@dataclass(frozen=True)
class Contents:
    values: Box = field(default_factory=dict)
    tags: Mapping[str, Facts] = field(default_factory=dict)


class _BadLine(Malformed):
    """A fault in the value under one dotted key."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key = key


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _BadLine(key, str(refusal)) from None


def read_box(data: bytes, name: str, game: Game | None) -> Contents:
    """With no game it is the table's file, which holds only the players' tags."""
    document = parse_toml(data, name)
    try:
        return _contents(_once((key.casefold(), value) for key, value in document.items()), game)
    except Refusal as refusal:
        line = line_of(toml_text(data), refusal.key) if isinstance(refusal, _BadLine) else None
        raise Malformed(f"{name}: {refusal}" + (f" (at line {line})" if line else "")) from None


def _contents(top: dict[str, Any], game: Game | None) -> Contents:
    from companion.engine.checking import check, described  # Slow to import.

    with _at("format"):
        whole = described(int, f"a whole number, such as {FORMAT}", ge=1)
        if (version := check(_unquoted(top.pop("format", FORMAT)), whole, "format")) > FORMAT:
            raise Malformed(f"format {version} is from a newer release of the companion")
    with _at("tags"):
        table = described(dict, "a table: [tags], then a line for each tag")
        tags = check(top.pop("tags", {}), table, "tags")
    values, taught = _values(_once(_flat(top)), game), []
    for uid, facts in tags.items():
        with _at(f"tags.{uid.casefold()}"):
            taught.append((tag_uid(uid), _facts(uid, facts, game, values)))
    return Contents(values, _once(iter(taught)))


def _once(pairs: Iterator[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Malformed(f"{key[:40]} is given twice")
        found[key] = value
    return found


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key.casefold()}.")
        else:
            yield prefix + key.casefold(), value


def _values(given: Mapping[str, Any], game: Game | None) -> Box:
    from companion.engine.checking import closest

    fields, box = {field.key: field for field in game.box_fields} if game else {}, {}
    for key, value in given.items():
        with _at(key):
            if key not in fields:
                advice = f": did you mean {close}?" if (close := closest(key, fields)) else ""
                raise Malformed(f"{key[:40]} is not a value of this box{advice}")
            if value != "":  # A blank has yet to be filled in.
                box[key] = fields[key].check(_unquoted(value) if fields[key].numbers else value)
    if game:
        game.check_box(box)
    return box


def _unquoted(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch("-?[0-9]{1,9}", value) else value


def plain_uid(uid: str) -> str:
    """plain_uid("04:A1:B2:C3") == "04a1b2c3" """
    return re.sub(r"[\s:-]", "", uid).casefold()


def tag_uid(uid: str) -> str:
    if not re.fullmatch("[0-9a-z]{1,128}", plain_uid(uid)):
        raise Malformed(f"{uid[:24] or 'Nothing'} is not a tag's UID, such as 04a1b2c3")
    return plain_uid(uid)


def _facts(uid: str, given: object, game: Game | None, box: Box) -> Facts:
    from companion.engine.checking import check, described

    what = f"tag {uid[:24]}"
    kinds = [*(kind.key for kind in game.cards), "game"] if game else ["player"]
    shape = described(dict[str, str | int], f'its facts, such as {{ {kinds[0]} = "..." }}')
    typed = check(given, shape, what)
    facts = _once((key.casefold(), check_text(str(v), what)) for key, v in typed.items())
    if not facts.keys() & kinds:
        raise Malformed(f"{what} needs {either(kinds)}")
    if game is None:
        return facts
    facts = {key: value.casefold() for key, value in facts.items()}
    if facts.get("game", game.key) != game.key:
        raise Malformed(f"{what} belongs in the box file of {facts['game']}")
    for kind in game.cards:
        try:
            if kind.key in facts:
                kind.describe(facts, box)
        except (Refusal, LookupError, ValueError):
            raise Malformed(f"{what} is no {kind.label} of this game") from None
    return facts


def blank_box(game: Game | None) -> str:
    """A file that holds nothing yet, and says what it may hold."""
    title = f"Your copy of {game.title}" if game else "The players' tags"
    lines = [f"# {title}. The companion keeps your comments.", f"format = {FORMAT}"]
    if game and game.box_fields:
        lines += ["", "# What this file may hold:"]
        for entry in (each for each in game.box_fields if each.listed):
            kind = f"{entry.numbers[0]} to {entry.numbers[-1]}" if entry.numbers else '"a name"'
            lines.append(f"#   {entry.key} = {kind}   ({entry.label})")
    return "\n".join(lines) + "\n"


def edit_box(text: str, changes: Changes) -> str:
    import tomlkit  # Slow to import, and only a change needs it.

    def put(table: MutableMapping[str, Any], path: str, value: Any, top: bool) -> None:
        first, _, rest = path.partition(".")
        if first not in table and rest:
            first = next((key for key in table if key.casefold() == first), first)
        if not rest:
            table[first] = value
        elif first in table:
            put(table[first], rest, value, top=False)
        else:
            # A [table] among the owner's dotted keys would swallow the lines after it.
            table[first] = tomlkit.table("." in rest) if top else tomlkit.inline_table()
            put(table[first], rest, value, top)

    tags = {
        path.removeprefix("tags."): v for path, v in changes.items() if path.startswith("tags.")
    }
    text = text if text.endswith("\n") else text + "\n"
    for path, value in changes.items():
        if path.startswith("tags."):
            continue
        # Parsed afresh each time, as tomlkit loses its place in a table that is written in parts.
        document = tomlkit.parse(text)
        if place := _find(document, path):
            if value is None:
                del place[0][place[1]]
            else:
                place[0][place[1]] = value
        elif value is not None:
            put(document, path, value, top=True)
        text = tomlkit.dumps(document)
    return _edit_tags(text, tags) if tags else text


def _edit_tags(text: str, changes: Changes) -> str:
    """All in one parse, as there may be hundreds."""
    import tomlkit

    document = tomlkit.parse(text)
    name = next((key for key in document if key.casefold() == "tags"), "tags")
    if name not in document and any(changes.values()):
        document[name] = tomlkit.table()
    table = document.get(name, {})
    spellings = {plain_uid(key): key for key in table}
    for uid, facts in changes.items():
        if isinstance(facts, Mapping):
            line = tomlkit.inline_table()
            line.update(facts)
            table[spellings.get(uid, uid)] = line
        elif uid in spellings:
            del table[spellings[uid]]
    return tomlkit.dumps(document)


def _find(table: Any, path: str) -> tuple[Any, str] | None:
    """The table and the key under which a value stands, however its owner spelt them."""
    for key, value in table.items():
        name = key.casefold()
        if name == path:
            return table, key
        inside = isinstance(value, Mapping) and path.startswith(f"{name}.")
        if inside and (found := _find(value, path.removeprefix(f"{name}."))):
            return found
    return None
