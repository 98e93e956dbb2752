"""One box file: reading and checking its text, and changing it with its comments kept."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from companion.engine.box import Box, Facts
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.engine.grammar import either
from companion.engine.names import check_text
from companion.store.toml import parse_toml

FORMAT = 1

Changes = Mapping[str, int | str | Facts | None]
"""New values by their dotted keys. None removes one."""


@dataclass(frozen=True)
class Contents:
    values: Box = field(default_factory=dict)
    tags: Mapping[str, Facts] = field(default_factory=dict)


def read_box(data: bytes, name: str, game: Game | None) -> Contents:
    """With no game it is the table's file, which holds only the players' tags."""
    document = parse_toml(data, name)
    try:
        top = _once(((key.casefold(), value) for key, value in document.items()))
        version = _unquoted(top.pop("format", FORMAT))
        if type(version) is not int or version < 1:
            raise Malformed(f"format is a whole number: write format = {FORMAT}")
        if version > FORMAT:
            raise Malformed(f"format {version} is from a newer release of the companion")
        tags = top.pop("tags", {})
        if not isinstance(tags, dict):
            raise Malformed("tags is a table: write [tags], then a line for each tag")
        values = _values(_once(_flat(top)), game)
        taught = _once((tag_uid(uid), _facts(uid, f, game, values)) for uid, f in tags.items())
        return Contents(values, taught)
    except Refusal as refusal:
        raise Malformed(f"{name}: {refusal}") from None
    except RecursionError:
        raise Malformed(f"{name}: the tables nest too deep") from None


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
    fields = {field.key: field for field in game.box_fields} if game else {}
    for key in given:
        if key not in fields:
            close = get_close_matches(key[:40], fields, n=1)
            advice = f": did you mean {close[0]}?" if close else ""
            raise Malformed(f"{key[:40]} is not a value of this box{advice}")
    box = {
        key: fields[key].check(_unquoted(value) if fields[key].numbers else value)
        for key, value in given.items()
        if value != ""  # A blank that has yet to be filled in.
    }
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
    what = f"tag {uid[:24]}"
    kinds = [*(kind.key for kind in game.cards), "game"] if game else ["player"]
    if not isinstance(given, dict) or any(type(v) not in (str, int) for v in given.values()):
        raise Malformed(f'{what} needs its facts, such as {{ {kinds[0]} = "..." }}')
    facts = _once((key.casefold(), check_text(str(v), what)) for key, v in given.items())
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
        for entry in game.box_fields:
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

    for path, value in changes.items():
        document, item = tomlkit.parse(text if text.endswith("\n") else text + "\n"), value
        if isinstance(value, Mapping):
            item = tomlkit.inline_table()
            item.update(value)
        if place := _find(document, path):
            if item is None:
                del place[0][place[1]]
            else:
                place[0][place[1]] = item
        elif item is not None:
            put(document, path, item, top=True)
        text = tomlkit.dumps(document)
    return text


def _find(table: Any, path: str, *, uids: bool = False) -> tuple[Any, str] | None:
    """The table and the key under which a value stands, however its owner spelt them."""
    for key, value in table.items():
        name = plain_uid(key) if uids else key.casefold()
        if name == path:
            return table, key
        if isinstance(value, Mapping) and path.startswith(f"{name}."):
            found = _find(value, path.removeprefix(f"{name}."), uids=name == "tags")
            if found:
                return found
    return None
