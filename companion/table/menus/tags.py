"""Teaching, listing and forgetting the tags on cards."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.game import Game
from companion.engine.prompts import Choice, Choose, Dialogue
from companion.engine.views import Page, Text
from companion.store.boxes import Tag
from companion.table.frames import Menu, read_out

if TYPE_CHECKING:
    from companion.table.table import Table


def tap_again() -> Menu:
    page = Page("A new tag", (Text("Tap it again to say what it is."),))
    return (yield from read_out([page], "Not now"))


def teach(table: "Table", uid: str, then: Callable[[Tag], object] = lambda _: None) -> Menu:
    games = list(table.games.values())
    playing = table.save.match.game if table.save else None
    choices: list[Choice[Game | None]] = [Choice(game.title, game) for game in games]
    start = games.index(playing) if playing else 0
    game = yield from Choose("The tag is from?", [*choices, Choice("A player", None)], start)
    if game:
        tag = yield from _card(table, uid, game)
    else:
        names = [Choice(name, name) for name in table.habits.seated()]
        tag = Tag(uid, None, {"player": (yield from Choose("Which player?", names, listed=True))})
    return partial(_keep, table, tag, then)


def _card(table: "Table", uid: str, game: Game) -> Dialogue[Tag]:
    kinds = [*(Choice(kind.label, kind) for kind in game.cards), Choice("The box", None)]
    kind = yield from Choose("What is it?", kinds, listed=True)
    facts = (yield from kind.teach(table.boxes.box(game.key))) if kind else {"game": game.key}
    return Tag(uid, game.key, facts)


def _keep(table: "Table", tag: Tag, then: Callable[[Tag], object]) -> None:
    table.boxes.teach(tag)
    table.close_menus("Tag remembered")
    then(tag)


def describe(table: "Table", tag: Tag) -> str:
    if not tag.game:
        return tag.facts.get("player", tag.uid)
    game = table.games[tag.game]
    for kind in game.cards:
        if kind.key in tag.facts:
            try:
                return kind.describe(tag.facts, table.boxes.box(game.key))
            except (LookupError, ValueError):  # The box file was edited by hand.
                return f"{kind.label}, unknown"
    return f"{game.short_title} box"


def menu(table: "Table") -> Menu:
    if not (known := table.boxes.tags()):
        page = Page("Card tags", (Text("None yet. Tap a tagged card twice to teach it."),))
        return (yield from read_out([page], "Close"))
    choices = sorted((Choice(describe(table, tag), tag) for tag in known), key=lambda c: c.label)
    tag = yield from Choose("Card tags", choices, listed=True)
    fates = [Choice("Teach again", True), Choice("Forget", False)]
    if (yield from Choose(describe(table, tag), fates, show=[Text(f"Tag {tag.uid}")])):
        return (yield from teach(table, tag.uid))
    return partial(_forget, table, tag)


def _forget(table: "Table", tag: Tag) -> None:
    table.boxes.forget(tag.uid)
    table.close_menus("Tag forgotten")
