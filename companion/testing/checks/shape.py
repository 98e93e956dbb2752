"""Every game's folder has the same parts, so that a reader who knows one game knows them all."""

import ast
import re
from collections.abc import Iterator
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from pkgutil import iter_modules

from companion.engine.game import Game
from companion.engine.later import Later

ALWAYS = {"components", "moves", "state", "help", "presenter", "rules", "dialogues", "views"}
PARTS = {*ALWAYS, "options", "box", "bots"}
ABOVE_THE_RULES = ("box", "dialogues", "views", "presenter", "bots")


def the_folder_has_the_one_shape(game: Game) -> None:
    """Each part is a module or a folder. A Referee is one class, and has no such parts."""
    if game.rules is None:
        return
    where = (game.rules.load() if isinstance(game.rules, Later) else game.rules).__module__
    package, found, _ = f"{where}.".rpartition(".rules.")
    assert found, f"The rules are in {where}, and belong in the game's `rules`"
    home = import_module(package)
    assert getattr(home, "GAME", None), f"{package} exports no GAME"
    parts = {module.name for module in iter_modules(home.__path__)}
    assert parts <= PARTS, f"{package} has {sorted(parts - PARTS)}, outside {sorted(PARTS)}"
    assert not (missing := _needed(game) - parts), f"{package} lacks {sorted(missing)}"
    name = "".join(word.title() for word in re.split("[-_]", game.key))
    for part in ("rules", "presenter"):
        wanted = name + part.title()
        assert hasattr(import_module(f"{package}.{part}"), wanted), f"`{part}` exports no {wanted}"
    above = tuple(f"{package}.{part}." for part in ABOVE_THE_RULES)
    folder = Path(home.__path__[0])
    for file in [*folder.glob("rules.py"), *folder.glob("rules/**/*.py")]:
        inside = ".".join((package, *file.relative_to(folder).parts[:-1]))
        for module in _imports(file, inside):
            assert not f"{module}.".startswith(above), f"The rules import {module}, in {file}"


def _needed(game: Game) -> set[str]:
    uses = {
        "options": game.house_rules or game.headers,
        "box": game.box_fields or game.cards,
        "bots": game.bots or game.simulation or game.hint,
    }
    return ALWAYS | {part for part, used in uses.items() if used}


def _imports(file: Path, package: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
