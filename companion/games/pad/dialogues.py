"""What the pad asks, and the moves that fill in one cell."""

from companion.engine.errors import require
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, clipped
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.games.pad import help
from companion.games.pad.components import MOST_ROUNDS, POINTS
from companion.games.pad.moves import AddScore, Amend, End, Join, Leave, NextRound
from companion.games.pad.rules import PadRules
from companion.games.pad.state import PadState

Moves = tuple[Move, ...]
ARROWS = 4


def next_entry(rules: PadRules, state: PadState) -> Dialogue[Moves]:
    empty = _first_empty(rules, state)
    choices = _players(rules, state)
    if onward := _onward(rules, state, empty):
        label, key = onward
        choices.append(Choice(label, key, Pad.OK if choices[0].pad else None))
    waiting = [
        c.value for c in choices if isinstance(c.value, int) and state.now.total(c.value) is None
    ]
    start = (
        state.playing.index(waiting[0]) if waiting and not rules.sheet.rows else len(choices) - 1
    )
    asked = Choose("Whose score?", choices, start, key="pad.whose", rule=help.WHOSE)
    match (yield from asked):
        case int(seat):
            row = (yield from _row(rules, state, seat)) if rules.sheet.rows else None
            return (yield from _score(rules, state, seat, row))
        case "next-cell" if empty:
            return (yield from _score(rules, state, *empty))
        case "round":
            return (NextRound(),)
    # One OK too many after a round's last score must not end the game.
    sure = [Choice("Play on", False, Pad.OK), Choice("Finish", True, Pad.RIGHT)]
    asked_again = Choose("Finish the game?", sure, key="pad.finish", rule=help.FINISH)
    return (yield from finish(rules)) if state.now.begun or (yield from asked_again) else ()


def _players(rules: PadRules, state: PadState) -> list[Choice[int | str]]:
    """Each keeps a key of the pad, for as long as there is one to spare for going on."""
    names = [rules.players[seat] for seat in state.playing]
    keys = [choice.pad for choice in seats(names)] if len(names) > 1 else [Pad.UP]
    return [
        Choice(
            Phrase(name, short=f"{name}: {state.ledger.scores[seat]}"),
            seat,
            key if len(names) <= ARROWS else None,
            key=f"seat-{seat + 1}",
            tap=f"player={name}",
        )
        for seat, name, key in zip(state.playing, names, keys, strict=True)
    ]


def _onward(
    rules: PadRules, state: PadState, empty: tuple[int, int] | None
) -> tuple[str, str] | None:
    """What OK does: the next empty cell of a sheet, the next round, or the end."""
    if empty:
        name, row = rules.players[empty[0]], rules.sheet.rows[empty[1]]
        return Phrase(f"Next: {name}, {row}", short="Next cell"), "next-cell"
    if state.now.begun and _goes_on(rules, state):
        return "End the round", "round"
    return ("Finish", "finish") if state.now.begun or state.past else None


def _goes_on(rules: PadRules, state: PadState) -> bool:
    sheet = rules.sheet
    one_round = sheet.rows and not (sheet.rounds or sheet.target or state.past)
    return not (one_round or rules.is_last_round(state) or state.ledger.round == MOST_ROUNDS)


def _first_empty(rules: PadRules, state: PadState) -> tuple[int, int] | None:
    cells = ((seat, row) for row in range(len(rules.sheet.rows)) for seat in state.playing)
    return next(((seat, row) for seat, row in cells if state.now.line(row)[seat] is None), None)


def _row(rules: PadRules, state: PadState, seat: int) -> Choose[int]:
    cells = [line[seat] for line in state.now.lines]
    rows = [
        Choice(clipped(name, 16), row, detail="" if cells[row] is None else str(cells[row]))
        for row, name in enumerate(rules.sheet.rows)
    ]
    start = next((row for row in range(len(rows)) if cells[row] is None), 0)
    question = f"{rules.players[seat]}: which row?"
    return Choose(question, rows, start, key="pad.row", rule=help.ROW, listed=True)


def _score(rules: PadRules, state: PadState, seat: int, row: int | None) -> Dialogue[Moves]:
    name, what = rules.players[seat], "points" if row is None else rules.sheet.rows[row]
    question = Phrase(f"{name}: {what}?", short=f"{name}: {clipped(what, 24).short}?")
    most = POINTS.most
    # Another screen may write in it first.
    cell = state.ledger.round, seat, row, state.now.line(row)[seat]
    points = yield from Number(
        question, -most, most, key="pad.points", currency=POINTS, rule=help.POINTS, about=cell
    )
    return _with_the_round(rules, state, AddScore(seat, points, row))


def _with_the_round(rules: PadRules, state: PadState, score: AddScore) -> Moves:
    """With no rows, a round ends by itself once everybody has a score in it."""
    after = rules.apply(state, score)
    whole = not rules.sheet.rows and all(
        after.now.total(seat) is not None for seat in after.playing
    )
    ends = rules.is_last_round(after) and not rules.together
    return (score, NextRound()) if whole and (ends or _goes_on(rules, after)) else (score,)


def fill(
    rules: PadRules, state: PadState, round: int, row: int | None, seat: int, value: int
) -> Moves:
    """Make a cell hold this value, whatever it held."""
    held = state.rounds[round - 1].line(row)[seat]
    change = value - (held or 0)
    require(abs(change) <= POINTS.most, f"A cell changes by at most {POINTS.most:,} at a time")
    if held == value:
        return ()
    if round < state.ledger.round:
        return (Amend(round, seat, change, row),)
    return _with_the_round(rules, state, AddScore(seat, change, row))


def finish(rules: PadRules) -> Dialogue[Moves]:
    if not rules.together:
        return (End(),)
    ways = [Choice("Lost", End("lost"), key="lost"), Choice("Won", End("won"), key="won")]
    return ((yield from Choose("Did you win?", ways, key="pad.together", rule=help.TOGETHER)),)


def next_round() -> Dialogue[Move]:
    yield from ()
    return NextRound()


def leave_or_return(rules: PadRules, state: PadState) -> Dialogue[Move]:
    may_leave = state.playing if len(state.playing) > 1 else []
    choices: list[Choice[Move]] = [
        Choice(f"{rules.players[seat]} {verb}", move(seat), key=f"seat-{seat + 1}")
        for seats_, verb, move in (
            (sorted(state.gone), "is back", Join),
            (may_leave, "leaves", Leave),
        )
        for seat in seats_
    ]
    return (yield from Choose("Who?", choices, key="pad.leave", rule=help.LEAVING, listed=True))
