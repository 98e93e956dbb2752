"""Setting a game up: which box, who plays, at which level, by which house rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.prompts import Choice, Choose, Dialogue
from companion.engine.setup import HouseRule, Setup
from companion.engine.views import Text
from companion.table.frames import Menu
from companion.table.habits import DEFAULT_NAMES
from companion.table.menus import device

if TYPE_CHECKING:
    from companion.table.table import Table

LEVELS = {
    Track.GUIDE: "Guide asks only what changes the score.",
    Track.FULL: "Full referees every move.",
}


def menu(table: "Table") -> Menu:
    games = [Choice(game.short_title, game, detail=game.title) for game in table.games.values()]
    game = yield from Choose("Which game?", games)
    setup, real_dice = table.habits.setup(game), table.habits.real_dice
    while True:
        count = len(setup.players)
        entries = [
            Choice("Start", "start"),
            Choice(
                "Players: " + (str(count) if count > 1 else "solo"),
                "players",
                detail=", ".join(setup.players),
            ),
            Choice(f"Level: {setup.track}", "level", detail=LEVELS[setup.track]),
            *[Choice(device.dice_label(real_dice), "dice")] * game.has_dice,
        ]
        if rules := game.rules_for(count):
            entries.append(Choice("House rules", "rules"))
        match (yield from Choose(game.title, entries, listed=True)):
            case "start":
                return partial(_start, table, game, setup, real_dice)
            case "players":
                setup = replace(setup, players=(yield from _players(table, game, setup.players)))
            case "level":
                levels = [Choice(track.title(), track) for track in Track]
                about = [Text(text) for text in LEVELS.values()]
                setup = replace(setup, track=(yield from Choose("Level?", levels, show=about)))
            case "dice":
                real_dice = yield from device.whose_dice()
            case "rules":
                setup = yield from _house_rules(rules, setup)


def _players(table: "Table", game: Game, seated: tuple[str, ...]) -> Dialogue[tuple[str, ...]]:
    counts = [Choice("Solo" if count == 1 else f"{count} players", count) for count in game.seats]
    count = yield from Choose("How many?", counts, game.seats.index(len(seated)), listed=True)
    if not table.habits.players:
        return table.habits.seated(count)
    players: list[str] = []
    while len(players) < count:
        names = [name for name in table.habits.seated(first=seated) if name not in players]
        choices = [Choice(name, name, tap=f"player={name}") for name in names]
        question = f"Seat {len(players) + 1}, clockwise?" if count > 1 else "Who plays?"
        players.append((yield from Choose(question, choices, listed=True)))
    return tuple(players)


def _house_rules(rules: Sequence[HouseRule], setup: Setup) -> Dialogue[Setup]:
    entries = [Choice(r.label, r, detail=r.choices[setup.terms[r.key]]) for r in rules]
    rule = yield from Choose("House rules", entries, listed=True).unless_obvious()
    now = setup.terms[rule.key]
    choices = [
        Choice(label, value, detail="now" * (value == now)) for value, label in rule.choices.items()
    ]
    about = [Text(rule.about)] if rule.about else []
    start = list(rule.choices).index(now)
    value = yield from Choose(rule.label, choices, start, show=about, listed=True)
    return replace(setup, terms={**setup.terms, rule.key: value})


def _start(table: "Table", game: Game, setup: Setup, real_dice: bool) -> None:
    table.habits.remember(game, setup)
    if real_dice != table.habits.real_dice:
        table.habits.use_real_dice(real_dice)
    table.open(partial(_prepare, table, game, setup), game=game.key)


def _prepare(table: "Table", game: Game, setup: Setup) -> Menu:
    rules = {rule.key: setup.terms[rule.key] for rule in game.rules_for(len(setup.players))}
    setup = replace(setup, terms=rules)
    if game.prepare:
        own = yield from game.prepare(setup, table.boxes.box(game.key))
        setup = replace(setup, terms={**rules, **own})
    return partial(table.begin, game, setup, checklist=True)


def rematch_of(table: "Table", save_id: int) -> None:
    rematch(table, table.saves.load(save_id).match)


def rematch(table: "Table", match: Match) -> None:
    """A table that played with no names takes any that have been given since."""
    setup = match.setup
    if set(setup.players) <= set(DEFAULT_NAMES):
        setup = replace(setup, players=table.habits.seated(len(setup.players)))
    table.begin(match.game, setup)


def start_or_resume(table: "Table", game: Game) -> None:
    """What a tap of the game's box does."""
    for summary in table.saves.summaries(over=False):
        if summary.game == game.key:
            return table.resume(summary.id)
    return _start(table, game, table.habits.setup(game), table.habits.real_dice)
