"""Setting a game up: which box, who plays, on which track, by which house rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.conversation import converse
from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.names import OPPONENTS
from companion.engine.prompts import Choice, Choose, Dialogue, Name, Pad
from companion.engine.setup import HouseRule, Level, Setup
from companion.engine.views import Text
from companion.menus import box_tasks, device
from companion.menus.commands import Begin, Resume, UseDice
from companion.table.preferences import DEFAULT_NAMES, bot_name
from companion.table.writer import Command, Menu, Table

TRACKS = {
    Track.GUIDE: "Guide asks only what changes the score.",
    Track.FULL: "Full checks each move that you enter.",
}


def menu(table: Table) -> Menu:
    games = [Choice(g.short_title, g, key=g.key, detail=g.title) for g in table.games.values()]
    game = yield from Choose("Which game?", games, key="new.game")
    setup, dice = table.preferences.setup(game), UseDice(table.preferences.real_dice)
    while True:
        count = len(setup.players)
        entries = [
            Choice("Start", "start"),
            Choice(
                "Players: " + (str(count) if count > 1 else "solo"),
                "players",
                detail=", ".join(setup.players),
            ),
            Choice(f"Track: {setup.track}", "track", detail=TRACKS[setup.track]),
        ]
        if game.has_dice:
            entries.append(Choice(dice.label, "dice"))
        if rules := game.rules_for(count):
            entries.append(Choice("House rules", "rules"))
        match (yield from Choose(game.title, entries, key="new.set-up", listed=True)):
            case "start":
                return Start(game, setup, dice.real)
            case "players":
                setup = yield from _players(table, game, setup)
            case "track":
                setup = replace(setup, track=(yield from _track()))
            case "dice":
                dice = yield from device.whose_dice()
            case "rules":
                setup = yield from _house_rules(rules, setup)


def _track() -> Choose[Track]:
    tracks = [Choice(track.title(), track) for track in Track]
    return Choose("Track?", tracks, key="new.track", show=[Text(t) for t in TRACKS.values()])


def _players(table: Table, game: Game, setup: Setup) -> Dialogue[Setup]:
    counts = [Choice("Solo" if count == 1 else f"{count} players", count) for count in game.seats]
    start = game.seats.index(len(setup.players))
    count = yield from Choose("How many?", counts, start, key="new.count", listed=True)
    people = table.preferences.seated(first=setup.people)
    if not (table.preferences.players or (game.bots and count > 1)):
        ways = [Choice("No names", False, Pad.OK), Choice("Name them", True, Pad.RIGHT)]
        if not (yield from Choose("Who plays?", ways, key="new.names")):
            return replace(setup, players=table.preferences.seated(count), bots={})
    players: list[str] = []
    bots: dict[int, Level] = {}
    for seat in range(count):
        names = [name for name in people if name not in players]
        choices: list[Choice[str]] = [Choice(name, name, tap=f"player={name}") for name in names]
        if len(bots) < count - 1:  # Somebody has to be there to move the cardboard.
            levels = [Choice(f"Bot: {level}", level, key=f"bot-{level}") for level in game.bots]
            choices[1:1] = levels
        choices.append(Choice("A new name", "", key="new-name"))  # One press up from the top.
        question = f"Seat {seat + 1}, clockwise?" if count > 1 else "Who plays?"
        chosen = yield from Choose(question, choices, key="new.seat", listed=True)
        if isinstance(chosen, Level):
            bots[seat], chosen = (
                chosen,
                bot_name(
                    len(bots), [*people, *(p for s, p in enumerate(players) if s not in bots)]
                ),
            )
        elif not chosen:
            taken = (*players, *DEFAULT_NAMES, *OPPONENTS)
            chosen = yield from Name("Name?", table.preferences.players, taken, key="new.name")
        players.append(chosen)
    return replace(setup, players=tuple(players), bots=bots)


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


@dataclass(frozen=True)
class Start(Command):
    """Remember a set-up for next time, and go on to the game's own questions."""

    game: Game
    setup: Setup
    real_dice: bool

    def run(self, table: Table) -> None:
        table.preferences.remember(self.game, self.setup)
        if self.real_dice != table.preferences.real_dice:
            table.preferences.use_real_dice(self.real_dice)
        prepare, box = Prepare(self.game, self.setup), table.boxes.box(self.game.key)
        for task in self.game.box_tasks:
            if task.offered(self.setup) and not task.done(box):
                return table.open(partial(box_tasks.offer, self.game.key, task, prepare))
        return prepare.run(table)


@dataclass(frozen=True)
class Prepare(Command):
    game: Game
    setup: Setup

    def run(self, table: Table) -> None:
        table.open(partial(_prepare, table, self.game, self.setup), game=self.game.key)


def _prepare(table: Table, game: Game, setup: Setup) -> Menu:
    rules = {rule.key: setup.terms[rule.key] for rule in game.rules_for(len(setup.players))}
    setup = replace(setup, terms=rules)
    if not game.prepare:
        return Begin(game, setup)
    questions = partial(game.prepare, setup, table.boxes.box(game.key))
    own = yield from questions()
    return Begin(
        game, replace(setup, terms={**rules, **own}), converse(questions).prompt is not None
    )


def start_or_resume(table: Table, game: Game) -> Command:
    """What a tap of the game's box does."""
    for summary in table.saves.summaries(over=False):
        if summary.game == game.key:
            return Resume(summary.id)
    return Start(game, table.preferences.setup(game), table.preferences.real_dice)
