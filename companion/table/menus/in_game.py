"""The menu of a game in play, and the pages that go with one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.engine import sight
from companion.engine.conversation import converse
from companion.engine.errors import Refusal
from companion.engine.grammar import MAX_NUMBER
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.moves import Adjust, DropToGuide, Move, Rejoin, Scoring, Stop
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, Prompt, Roll, seats
from companion.engine.referee import Advice
from companion.engine.views import Page, Rolled, Rows, Text
from companion.store.saves import Save
from companion.table.frames import Action, Frame, Layer, Menu, read_out
from companion.table.menus import device, new_game
from companion.table.menus.options import doing, options, playing

if TYPE_CHECKING:
    from companion.table.table import Table

LOG_LINES = 60


def menu(table: "Table", save: Save, prompt: Prompt[object]) -> Menu:
    match = save.match
    entries: list[Choice[Callable[[], Menu]]] = []
    if match.undone:
        entries.append(Choice("Redo", doing(table.redo)))
    if prompt.rule:
        entries.append(Choice("Rule for this step", _reading(Page("Rule", (Text(prompt.rule),)))))
    entries += [Choice(errand.label, errand.script) for errand in table.errands()]
    entries.append(Choice("Scores and table", partial(look, match)))
    if not match.ledger.over:
        entries.append(Choice("Fix a score", partial(_fix, match)))
    entries.append(Choice("Log", partial(_log, match)))
    if not match.ledger.over:
        entries.append(Choice("Catch up", partial(_catch_up, match)))
        entries.append(Choice("Set-up list", _reading(checklist(match))))
        entries.append(Choice("End the game now", partial(playing, Stop())))
    entries.append(Choice("Device", partial(device.menu, table)))
    entries.append(Choice("Home", doing(table.go_home)))
    return (yield from options("Menu", entries))


def checklist(match: Match) -> Page:
    items = enumerate(match.referee.checklist(), 1)
    return Page("Set up", tuple(Text(f"{number}) {item}") for number, item in items))


def last_press(match: Match) -> int:
    """How many steps there were before a player last made a move."""
    return max((step.number - 1 for step in match.steps() if not step.automatic), default=0)


def recap(match: Match, since: int) -> list[tuple[str, Page]]:
    """Each page with the status of its own moment, which does not give away what follows."""
    referee, told = match.referee, list[tuple[str, Page]]()
    for step in match.steps(since):
        if pages := referee.recap(step):
            before, after = step.before.ledger, step.after.ledger
            told += [(referee.status(step.before), page) for page in pages]
            # A round's last page has its totals, which the old status would contradict.
            if after.over or after.round != before.round:
                told[-1] = (sight.status(replace(match, last=step)), pages[-1])
    return told


def result(table: "Table", match: Match) -> Menu:
    yield from read_out(match.referee.result(match.state))
    page = sight.standings(match)
    choices: list[Choice[Action]] = [
        Choice("Home", table.go_home, Pad.LEFT),
        Choice("Rematch", partial(new_game.rematch, table, match), Pad.RIGHT),
    ]
    return (yield from Choose(page.title, choices, show=page.parts))


def thinking() -> Menu:
    """Not on OK, which may have just entered six dice: one more press would be a move."""
    yield from Choose("Thinking...", [Choice("Play on", None, Pad.LEFT)])
    return None


def hear(advice: Advice) -> Menu:
    if not advice.moves:
        return (yield from read_out(advice.pages, "Close"))
    *pages, last = advice.pages
    yield from read_out(pages)
    choices = [Choice("Close", None, Pad.LEFT), Choice("Play it", advice.moves, Pad.RIGHT)]
    return (yield from Choose(last.title, choices, show=last.parts))


def correction(table: "Table", mover: Frame) -> list[Frame]:
    """Reopen the prompt that a reader answered. Of several dice, ask which one was misread."""
    frame = mover.back() or mover.afresh()
    roll = frame.prompt
    if not (isinstance(roll, Roll) and len(roll.dice) > 1):
        return [frame]
    read = tuple(enumerate(roll.accept(frame.previous)))

    def which() -> Menu:
        choices: list[Choice[Action]] = [
            Choice(
                str(Rolled(roll.dice[place], face)),
                partial(table.settle, replace(frame, entered=read[:place] + read[place + 1 :])),
            )
            for place, face in read
        ]
        return (yield from Choose("Which was misread?", choices))

    return [replace(frame, entered=()), Frame(Layer.MENU, converse(which), frame.game)]


def _reading(page: Page) -> Callable[[], Menu]:
    return partial(read_out, [page], "Close")


def look(match: Match) -> Menu:
    view = sight.view(match)
    scores = Rows(tuple((score.name, score.shown or "hidden") for score in view.scores))
    return (yield from read_out([Page("Scores", (scores,)), *view.panels], "Close"))


def _log(match: Match) -> Menu:
    lines = sight.log(match, since=max(0, match.length - LOG_LINES))[::-1] or ["No moves yet."]
    return (yield from read_out([Page("Log, newest first", tuple(map(Text, lines)))], "Close"))


def _fix(match: Match) -> Menu:
    scorer = yield from Choose("Whose score?", seats(match.scorers)).unless_obvious()
    currency, name = match.referee.currency, match.scorers[scorer]
    limit = MAX_NUMBER * currency.units
    if sight.sees_score(match, scorer, None):
        now = match.ledger.scores[scorer]
        low, high = max(0, now - limit), now + limit
        change = (yield from Number(f"Score for {name}?", low, high, now, currency=currency)) - now
    else:
        question = f"Add to or take from {name}?"
        change = yield from Number(question, -limit, limit, currency=currency, masked=True)
    return Adjust(scorer, change) if change else None


def _catch_up(match: Match) -> Menu:
    entries: list[Choice[Callable[[], Menu]]] = [
        *[Choice("Rejoin at next round", partial(_skip, match, Rejoin))] * _has_next_round(match),
        Choice("Go to final scoring", partial(_skip, match, Scoring)),
    ]
    if match.ledger.track is Track.FULL and match.referee.between_rounds(match.state):
        entries.append(Choice("Drop to guide", partial(playing, DropToGuide())))
    return (yield from options("Catch up", entries))


def _has_next_round(match: Match) -> bool:
    try:
        later = match.play(Rejoin(match.ledger.scores)).ledger
    except Refusal:
        return False
    return later.round > match.ledger.round and not later.over


def _skip(match: Match, move: Callable[[tuple[int, ...]], Move]) -> Dialogue[Move]:
    currency, masked = match.referee.currency, match.referee.hidden_scores
    limit, totals = MAX_NUMBER * currency.units, []
    for name, score in zip(match.scorers, match.ledger.scores, strict=True):
        question, now = f"Total for {name}?", min(score, limit)
        # A hidden total cannot be the number that the entry starts from.
        ways = [Choice("Keep it", True, Pad.OK), Choice("Count up from 0", False, Pad.DOWN)]
        if masked and (yield from Choose(question, ways)):
            totals.append(now)
        else:
            start = 0 if masked else now
            total = yield from Number(question, 0, limit, start, currency=currency, masked=masked)
            totals.append(total)
    return move(tuple(totals))
