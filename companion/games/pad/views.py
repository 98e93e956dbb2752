"""The pad as a grid for phones, and in pages for the OLED."""

from collections.abc import Iterator

from companion.engine.phrase import Phrase, clipped
from companion.engine.rules import Step
from companion.engine.sheet import Wins
from companion.engine.views import Grid, GridRow, Page, Rows, Text
from companion.games.pad.moves import AddScore, Amend, End, Join, Leave
from companion.games.pad.rules import PadRules
from companion.games.pad.state import PadState

WHO_WINS = {
    Wins.HIGHEST: "The highest total wins.",
    Wins.LOWEST: "The lowest total wins.",
    Wins.TOGETHER: "You win or lose together.",
}


def goal(rules: PadRules) -> Page:
    sheet, lines = rules.sheet, [WHO_WINS[rules.sheet.wins]]
    if sheet.target:
        lines.append(f"The game ends with the round in which {sheet.target:,} is reached.")
    if sheet.rounds:
        lines.append(f"Round {sheet.rounds} is the last.")
    return Page("How to win", tuple(map(Text, lines)), key="pad.goal")


def status(rules: PadRules, state: PadState) -> str:
    sheet, number = rules.sheet, state.ledger.round
    full = f"Round {number}" + (f" of {sheet.rounds}" if sheet.rounds else "")
    full += f", playing to {sheet.target:,}" if sheet.target else ""
    brief = f"R{number}" + (f"/{sheet.rounds}" if sheet.rounds else "")
    return Phrase(full, short=f"{brief} {clipped(sheet.title, 16).short}".strip())


def narrate(rules: PadRules, step: Step[PadState]) -> str:
    match move := step.move:
        case AddScore() | Amend():
            row = "" if move.row is None else rules.sheet.rows[move.row]
            when = f" in round {move.round}" if isinstance(move, Amend) else ""
            told = f"{rules.players[move.seat]} scores {move.points}{when}"
            return Phrase(f"{told} for {row}", f"{told}, {clipped(row, 24).short}") if row else told
        case Join(seat):
            return f"{rules.players[seat]} joins"
        case Leave(seat):
            return f"{rules.players[seat]} leaves"
        case End(together) if together:
            return f"The game is {together}"
    return "The game ends" if step.after.ledger.over else f"Round {step.after.ledger.round} begins"


def this_round(rules: PadRules, state: PadState) -> Page:
    totals = ((rules.players[seat], state.now.total(seat)) for seat in state.playing)
    rows = tuple((name, "to come" if total is None else str(total)) for name, total in totals)
    return Page(f"Round {state.ledger.round}", (Rows(rows),), key="pad.round")


def sides(rules: PadRules, state: PadState) -> list[Page]:
    totals = rules.sides(state)
    if rules.together:
        return [Page("Together", (Rows((("Points", str(totals[0])),)),), key="pad.teams")]
    rows = tuple(
        (_team_name(rules, team), str(total)) for team, total in totals.items() if rules.teams
    )
    return [Page("Teams", (Rows(rows),), key="pad.teams")] if rows else []


def _team_name(rules: PadRules, team: int) -> str:
    members = (name for name, own in zip(rules.players, rules.teams, strict=True) if own == team)
    return Phrase(f"Team {team}: {' and '.join(members)}", short=f"Team {team}")


def result(rules: PadRules, state: PadState) -> list[Page]:
    played = sum(each.begun for each in state.rounds)
    lines = [f"{played} round{'s' * (played != 1)} scored.", WHO_WINS[rules.sheet.wins]]
    lines += [f"{rules.players[seat]} left early." for seat in sorted(state.gone)]
    return sides(rules, state) or [Page("The sums", tuple(map(Text, lines)), key="pad.sums")]


def grid(rules: PadRules, state: PadState) -> Grid:
    rows = [*_rows(rules, state)]
    written = [sum(row.cells[seat] or 0 for row in rows) for seat in range(len(rules.players))]
    fixes = tuple(
        total - own or None for total, own in zip(state.ledger.scores, written, strict=True)
    )
    if any(fixes):
        rows.append(GridRow("", "Fixes", fixes))
    return Grid(tuple(rows), state.ledger.scores)


def _rows(rules: PadRules, state: PadState) -> Iterator[GridRow]:
    names, several = rules.sheet.rows, bool(state.past)
    joined = [seat for seat in range(len(rules.players)) if seat not in state.awaited]
    for number, written in enumerate(state.rounds, 1):
        if state.ledger.over and several and written is state.now and not written.begun:
            continue
        open_to = (
            () if state.ledger.over else state.playing if number == state.ledger.round else joined
        )
        for row, line in enumerate(written.lines):
            if row < len(names):
                label = f"{number}: {names[row]}" if several else names[row]
            elif not names:
                label = f"Round {number}"
            elif any(cell is not None for cell in line):
                label = f"{number}: Other" if several else "Other"
            else:
                continue
            yield GridRow(f"{number}.{row}", label, line, tuple(open_to))


def place(rules: PadRules, key: str) -> tuple[int, int | None]:
    """The round and the row that a key of the grid stands for."""
    number, row = map(int, key.split("."))
    return number, row if row < len(rules.sheet.rows) else None
