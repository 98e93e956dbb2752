"""The rival gang's lines in a few words, and what they leave to do to the cardboard."""

from collections.abc import Iterable, Sequence

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Page, Rows, Text
from companion.games.cadwallon.components import FORFEIT, Character, Compass, Treasure, members
from companion.games.cadwallon.moves import End, rival
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.rules.rival_turn import gang_of
from companion.games.cadwallon.state import CadwallonState
from companion.games.cadwallon.views import narration

# The rival gang's lines in a few words, for the log and the undo label.


_GOALS: dict[rival.Goal, str] = {
    "chest": "the nearest chest",
    "enemy": "the nearest enemy",
    "treasury": "the Treasury",
    "exit": "the nearest open exit",
}
_FATES = {"held": "is held", "caught": "is captured", "back": "is back"}


def _names(characters: Iterable[Character]) -> str:
    *others, last = (each.title() for each in characters)
    return f"{', '.join(others)} and {last}" if others else last


def narrate_line(line: Move, after: CadwallonState, options: Options) -> str:
    players, name = options.players, options.players[after.ledger.turn]
    match line:
        case rival.Tricks(seat):
            return f"{players[seat]} draws its +1s"
        case rival.Begin(points, heading):
            full = f"{name} has {narration.action_points(points)}, and ties go {heading}"
            return Phrase(full, f"{name}: {points} AP, {heading}")
        case rival.Militia(die):
            return narration.militia_die(die, options)
        case rival.Arrest(loser):
            return "The militiaman loses" if loser is None else f"{players[loser]} pays the militia"
        case rival.Survey(who):
            return f"{who.title()} looks for an exit"
        case rival.Distance(moves):
            return "An exit is 1 move away" if moves == 1 else f"An exit is {moves} moves away"
        case rival.Mission():
            return f"{name} looks for a Mission"
        case rival.Showing(kind, bonus):
            return narration.mission(after.carried(kind), bonus, after.payout)
        case rival.Loot(who):
            return f"{who.title()} looks for a chest"
        case rival.Found(kind):
            return f"In reach: {kind.label.lower()}"
        case rival.Chest(who, _, rival.Lock(die)) if die > options.mind:
            return Phrase(
                f"{who.title()} fails the lock, with a {die}", f"{who.title()} fails the lock"
            )
        case rival.Chest(who, kind):
            return narration.paid(
                f"{who.title()} finds {kind.one}", after.payout, f"{who.title()}: {kind}, "
            )
        case rival.Mug():
            return f"{name} looks for a victim"
        case rival.Raid(who):
            return f"{who.title()} eyes the Treasury"
        case rival.Flee(who):
            return f"{who.title()} runs for an exit"
        case rival.Walk(goal, characters):
            return f"{_names(characters)}: towards {_GOALS[goal]}"
        case rival.Reached(who, seat):
            return f"{who.title()} " + (
                "gets there" if seat is None else f"attacks {players[seat]}"
            )
        case rival.Attacked(who):
            return f"{name} attacks {who.title()}"
        case rival.Rolls(who, side):
            return f"{who.title()} scores {side.score}"
        case rival.Fought(who, result, prize):
            if prize is None:
                return f"{who.title()} {'takes' if result == 'won' else 'pays'} {FORFEIT} ducats"
            words = f"{who.title()} {'wins' if result == 'won' else 'loses'}"
            return Phrase(f"{words} the {prize.label.lower()}", f"{words} {prize.label.lower()}")
        case rival.Raids(who, die) if die > options.mind:
            return f"{who.title()} is captured"
        case rival.Raids(who):
            return narration.paid(
                f"{who.title()} robs the Treasury", after.payout, "Treasury robbed: "
            )
        case rival.Leaves(who, dice):
            left = f"{who.title()} leaves"
            return narration.paid(f"{left} with gold", after.payout, f"{left}: ") if dice else left
        case rival.Drops(who, kind):
            return f"{who.title()} drops {kind.one}"
        case rival.Points(seat, change):
            way = "loses" if change < 0 else "gains"
            full = f"Card: {players[seat]} {way} {narration.action_points(abs(change))}"
            return Phrase(full, f"Card: {players[seat]} {change:+} AP")
        case rival.Discard(seat):
            return f"Card: {players[seat]} discards"
        case rival.Shift(who, way, kind):
            return f"Card: {who.title()} {way} {kind.one}"
        case rival.Fate(who, fate):
            return f"Card: {who.title()} {_FATES[fate]}"
    return "It cannot be done"


# What the rival gang's lines leave to do to the cardboard.


def _push(heading: Compass) -> Phrase:
    return Phrase(
        f"Push the loser 3 spaces, as far {heading} as they go", f"Push the loser 3 {heading}"
    )


def _takes(who: Character, kind: Treasure) -> Phrase:
    name, label = who.title(), kind.label.lower()
    return Phrase(f"{name} takes the {label}: put the token on their card", f"{name} takes {label}")


def _chores(line: Move, state: CadwallonState, options: Options) -> Sequence[str]:
    """What to do to the cardboard for one line."""
    said = narrate_line(line, state, options)
    match line:
        case rival.Militia(die) if die == options.sleep:
            return ["The militiaman sleeps"]
        case rival.Arrest(None):
            return [
                Phrase(
                    "Push the militiaman 3 spaces, wherever you like", "Push militiaman 3 spaces"
                )
            ]
        case rival.Arrest():
            return [_push(next(r.heading for r in state.rivals if r.seat == state.ledger.turn))]
        case rival.Showing():
            return [narration.NEW_MISSION]
        case rival.Chest(_, _, rival.Lock(die)) if die > options.mind:
            return [said]
        case rival.Chest(who, Treasure.PURSE, _, purse) if purse:
            full = f"{who.title()} rolls {purse.die} for the purse: put it back in the box"
            return [Phrase(full, f"A purse of {purse.die}: box it")]
        case rival.Chest(who, kind):
            return [_takes(who, kind)]
        case rival.Fought(who, "won", prize):
            return [_takes(who, prize) if prize else said, _push(gang_of(state, who).heading)]
        case rival.Fought(who):
            name = who.title()
            return [
                said,
                Phrase(f"Push {name} 3 spaces, wherever you like", f"Push {name} 3 spaces"),
            ]
        case rival.Raids(who, die) if die > options.mind:
            return [said, narration.CAUGHT]
        case rival.Raids(who):
            return [f"{who.title()} robs the Treasury", narration.KEYS_SPENT]
        case rival.Leaves(who):
            name = who.title()
            return [
                Phrase(f"{name} leaves: take the figure off the board", f"{name} leaves the board")
            ]
        case rival.Walk(goal, characters):
            goal_words, moves = _GOALS[goal], options.reach(state.ledger.turn)
            if goal == "exit" and not state.alarm:
                goal_words = "the nearest deployment space"
            return [f"Move {_names(characters)} up to {moves} towards {goal_words}"]
        case rival.Effect():
            return [said]
    return []


def _latest(moves: Sequence[Move]) -> list[Move]:
    """The gang's lines from the table's latest answer on."""
    lines: list[Move] = [move for move in moves if isinstance(move, rival.Line)]
    told = [at for at, line in enumerate(lines) if isinstance(line, rival.Answer | rival.Effect)]
    return lines[told[-1] :] if told else lines


def rival_news(state: CadwallonState, options: Options) -> list[str]:
    """What the table has still to do in this turn."""
    latest = _latest(state.turn.moves)
    chores = [chore for line in latest for chore in _chores(line, state, options)]
    begins = any(isinstance(line, rival.Begin) for line in latest)
    return [*narration.turn_start(state), *chores] if begins else chores


def deployment(state: CadwallonState, options: Options) -> list[Page]:
    pages = []
    for seat, gang in options.rivals.items():
        rows = tuple((who.title(), way) for who, way in zip(members(gang), Compass, strict=True))
        rule = Phrase(
            "In its turn, each takes the free deployment space that is farthest that way",
            "On the free deployment space farthest that way",
        )
        title = f"Deploy {options.players[seat]}'s gang"
        pages.append(Page(title, (Rows(rows), Text(rule)), key="rival.deploy"))
    return pages


def recap(step: Step[CadwallonState], options: Options) -> list[Page]:
    before, move = step.before, step.move
    if isinstance(move, rival.Drops):
        place = Text("Put it into the nearest empty room.")
        return [Page(narrate_line(move, step.after, options), (place,), key="rival.drop")]
    if not (isinstance(move, End) and (gang := before.rival(before.ledger.turn))):
        return []
    if not (parts := [*map(Text, rival_news(before, options))]):
        return []
    if any(isinstance(line, rival.Walk) for line in before.turn.moves):
        parts.append(Text(tie_break(gang.heading)))
    return [Page(f"{options.players[gang.seat]} ends its turn", tuple(parts), key="rival.done")]


def tie_break(heading: Compass) -> Phrase:
    return Phrase(f"Ties go to whatever is farthest {heading}", f"Ties: {heading}", spoken="")
