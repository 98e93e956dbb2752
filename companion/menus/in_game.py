"""The menu of a game in play."""

from functools import partial

from companion.engine import sight
from companion.engine.match import Match
from companion.engine.moves import Stop
from companion.engine.prompts import Choice
from companion.engine.rules import CatchUp
from companion.engine.views import Page, Rows, Text
from companion.menus import device, scores
from companion.menus.commands import GoHome, Redo
from companion.menus.options import Option, options, showing
from companion.store.saves.save import Save
from companion.table.pages import checklist, read_out
from companion.table.writer import Menu, Table

LOG_LINES = 60


def menu(table: Table, save: Save) -> Menu:
    match, rule = save.match, table.game_prompt.rule
    entries: list[Option] = []
    if match.undone:
        entries.append(Choice("Redo", Redo(), key="redo"))
    if rule:
        page = Page("Rule", (Text(rule),), key="rule")
        entries.append(Choice("Rule for this step", showing(page), key="rule"))
    entries += [Choice(action.label, action.script, key=action.key) for action in table.actions()]
    entries.append(Choice("Scores and table", partial(look, match), key="look"))
    if not match.ledger.over:
        entries.append(Choice("Fix a score", partial(scores.fix, match), key="fix"))
    entries.append(Choice("Log", partial(_log, match), key="log"))
    if not match.ledger.over:
        if isinstance(match.rules, CatchUp):
            entries.append(Choice("Catch up", partial(scores.catch_up, match), key="catch-up"))
        entries.append(Choice("Set-up list", showing(checklist(match)), key="set-up"))
        entries.append(Choice("End the game now", Stop(), key="stop"))
    entries.append(Choice("Device", partial(device.menu, table), key="device"))
    entries.append(Choice("Home", GoHome(), key="home"))
    return (yield from options("Menu", entries, key="menu"))


def look(match: Match) -> Menu:
    view = sight.view(match)
    rows = Rows(tuple((score.name, score.shown or "hidden") for score in view.scores))
    return read_out([Page("Scores", (rows,), key="scores"), *view.panels], "Close")


def _log(match: Match) -> Menu:
    lines = sight.log(match, last=LOG_LINES)[::-1] or ["No moves yet."]
    return read_out([Page("Log, newest first", tuple(map(Text, lines)), key="log")], "Close")
