"""The rival gang's lines in a few words, for the log and the undo label."""

from collections.abc import Iterable

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.games.cadwallon.components import FORFEIT, Character
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState
from companion.games.cadwallon.views import narration
from companion.games.cadwallon.views.narration import action_points, paid

GOALS: dict[rival.Goal, str] = {
    "chest": "the nearest chest",
    "enemy": "the nearest enemy",
    "treasury": "the Treasury",
    "exit": "the nearest open exit",
}
_FATES = {"held": "is held", "caught": "is captured", "back": "is back"}


def names(characters: Iterable[Character]) -> str:
    *others, last = (each.title() for each in characters)
    return f"{', '.join(others)} and {last}" if others else last


def narrate(line: Move, after: CadwallonState, options: Options) -> str:
    players, name = options.players, options.players[after.ledger.turn]
    match line:
        case rival.Tricks(seat):
            return f"{players[seat]} draws its +1s"
        case rival.Begin(points, heading):
            full = f"{name} has {action_points(points)}, and ties go {heading}"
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
            return paid(f"{who.title()} finds {kind.one}", after.payout, f"{who.title()}: {kind}, ")
        case rival.Mug():
            return f"{name} looks for a victim"
        case rival.Raid(who):
            return f"{who.title()} eyes the Treasury"
        case rival.Flee(who):
            return f"{who.title()} runs for an exit"
        case rival.Walk(goal, characters):
            return f"{names(characters)}: towards {GOALS[goal]}"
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
            return paid(f"{who.title()} robs the Treasury", after.payout, "Treasury robbed: ")
        case rival.Leaves(who, dice):
            left = f"{who.title()} leaves"
            return paid(f"{left} with gold", after.payout, f"{left}: ") if dice else left
        case rival.Drops(who, kind):
            return f"{who.title()} drops {kind.one}"
        case rival.Points(seat, change):
            way = "loses" if change < 0 else "gains"
            full = f"Card: {players[seat]} {way} {action_points(abs(change))}"
            return Phrase(full, f"Card: {players[seat]} {change:+} AP")
        case rival.Discard(seat):
            return f"Card: {players[seat]} discards"
        case rival.Shift(who, way, kind):
            return f"Card: {who.title()} {way} {kind.one}"
        case rival.Fate(who, fate):
            return f"Card: {who.title()} {_FATES[fate]}"
    return "It cannot be done"
