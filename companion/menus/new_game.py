"""Setting a game up: which box, who plays, on which track, by which house rules."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.names import fold
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.setup import HouseRule, Setup
from companion.engine.views import Text
from companion.menus import device, seating, sheets
from companion.menus.commands import Resume, Start, UseDice
from companion.table.screen import Command, Menu
from companion.table.table import Table

TRACKS = {
    Track.GUIDE: "Guide asks only what changes the score.",
    Track.FULL: "Full checks each move that you enter.",
}
_KEYS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN, Pad.OK)


def menu(table: Table) -> Menu:
    games = [Choice(g.short_title, g, key=g.key, detail=g.title) for g in table.games.values()]
    if len(games) == len(_KEYS):
        games = [replace(choice, pad=key) for choice, key in zip(games, _KEYS, strict=True)]
    return (yield from set_up(table, (yield from Choose("Which game?", games, key="new.game"))))


def set_up(table: Table, game: Game) -> Menu:
    setup, dice = sheets.usual(table, game), UseDice(table.real_dice)
    while True:
        entries = [
            Choice("Start", "start"),
            Choice(seating.label(game, setup), "players", detail=seating.names(setup)),
        ]
        if game.sheets:
            entries += sheets.entries(setup)
        elif len({game.seating(replace(setup, track=track)).track for track in Track}) > 1:
            entries.append(Choice(f"Track: {setup.track}", "track", detail=TRACKS[setup.track]))
        if game.has_dice:
            entries.append(Choice(dice.label, "dice"))
        if rules := [r for r in game.rules_for(len(setup.players)) if _is_open(game, setup, r)]:
            entries.append(Choice("House rules", "rules"))
        match (yield from Choose(game.title, entries, key="new.set-up", listed=True)):
            case "start":
                return Start(game, setup, dice.real)
            case "players":
                setup = yield from seating.ask(table.preferences, game, setup)
            case "track":
                setup = replace(setup, track=(yield from _track()))
            case "dice":
                dice = yield from device.whose_dice()
            case "rules":
                setup = yield from _house_rules(rules, setup)
            case what:
                setup = yield from sheets.change(table, game, setup, what)


def _track() -> Choose[Track]:
    tracks = [Choice(track.title(), track) for track in Track]
    return Choose("Track?", tracks, key="new.track", show=[Text(t) for t in TRACKS.values()])


def _house_rules(rules: Sequence[HouseRule], setup: Setup) -> Dialogue[Setup]:
    entries = [Choice(r.label, r, key=r.key, detail=r.choices[setup.terms[r.key]]) for r in rules]
    rule = yield from Choose("House rules", entries, key="new.rules", listed=True).unless_obvious()
    now = setup.terms[rule.key]
    choices = [
        Choice(label, value, detail="now" if value == now else "")
        for value, label in rule.choices.items()
    ]
    about = [Text(rule.about)] if rule.about else []
    start = list(rule.choices).index(now)
    value = yield from Choose(rule.label, choices, start, key="new.rule", show=about, listed=True)
    return replace(setup, terms={**setup.terms, rule.key: value})


def _is_open(game: Game, setup: Setup, rule: HouseRule) -> bool:
    """Whether there is still a choice, once the table's bots have what they need."""
    if rule.for_bots and not setup.bots:
        return False
    tried = (replace(setup, terms={**setup.terms, rule.key: value}) for value in rule.choices)
    return len({game.seating(each).terms[rule.key] for each in tried}) > 1


def start_or_resume(table: Table, game: Game, sheet_tag: str | None = None) -> Command:
    """What a tap of the game's box does, or of a box that stands for one of its sheets."""
    setup, sheet = sheets.usual(table, game), sheets.tagged(table, game, sheet_tag or "")
    require(sheet or not sheet_tag, "That tag's sheet is gone")
    for summary in table.saves.summaries(over=False, game=game.key):
        if not sheet or fold(summary.title or "") == fold(sheet.title):
            return Resume(summary.id)
    return Start(game, sheets.on_sheet(setup, sheet) if sheet else setup, table.real_dice)
