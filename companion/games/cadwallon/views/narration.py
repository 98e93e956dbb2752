"""Moves in a few words. A payout comes with its sum."""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase, short
from companion.games.cadwallon import moves
from companion.games.cadwallon.components import CHEST_BASE, CHEST_REWARD, Treasure
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState


def narrate(move: Move, seat: int, after: CadwallonState, options: Options) -> str:
    players, payout = options.players, after.payout
    match move:
        case moves.Card(activity):
            words = narrate(activity, seat, after, options)
            return Phrase(f"Card: {words}", short=f"Card: {short(words)}")
        case moves.Militia(victim):
            return f"Militia beats {victim.title()}"
        case moves.Walk(who):
            return f"{who.title()} moves"
        case moves.Pick(who, Treasure() as find) | moves.Bash(who, find):
            return f"{who.title()}: {find.label.lower()}, +{payout}"
        case moves.Pick(who):
            return f"{who.title()} fails the lock"
        case moves.Attack(who, victim, result, prize):
            winner, loser = (who, victim) if result == "won" else (victim, who)
            if prize is None:
                return f"{loser.title()} pays {winner.title()}"
            theft = f"{winner.title()} robs {loser.title()}"
            return Phrase(f"{theft}: {prize.label.lower()}", short=f"{theft}: {prize}")
        case moves.Drop(treasure):
            return f"{treasure.label} dropped"
        case moves.Skill(who, points):
            skill = f"{who.title()}'s skill"
            return Phrase(f"{skill}, {action_points(points)}", short=f"{skill}, {points} AP")
        case moves.Mission(treasure, bonus):
            return _mission(after.carried(treasure), bonus, payout)
        case moves.Fulfil(count, _, bonus):
            return _mission(count, bonus, payout)
        case moves.Raid(who, "lost"):
            return f"{who.title()} is captured"
        case moves.Raid() | moves.Robbed():
            return f"Treasury robbed: +{payout}"
        case moves.Leave(who, ()):
            return f"{who.title()} leaves"
        case moves.Leave(who, dice):
            sums = " ".join(f"{die}+{CHEST_BASE}" for die in dice)
            return f"{who.title()} leaves: {sums} = +{payout}"
        case moves.Points(change):
            return Phrase(
                f"Card: {action_points(abs(change))} {'fewer' if change < 0 else 'more'}",
                short=f"Card: {change:+} AP",
            )
        case moves.Shift(treasure, _, target):
            place = f"the {target}" if target in ("board", "box") else target.title()
            return Phrase(
                f"Card: {treasure.label.lower()} to {place}", short=f"Card: {treasure} to {place}"
            )
        case moves.Keep():
            return "Card: nothing dropped"
        case moves.Capture(who):
            return f"Card: {who.title()} is captured"
        case moves.Return(who):
            return f"Card: {who.title()} is back"
        case moves.Alarm():
            return "The alarm sounds"
        case moves.Open(moves.Purse(die)):
            return f"Purse: {CHEST_REWARD} + die {die} = +{payout}"
        case moves.Open():
            opened = sum(isinstance(each, moves.Open) for each in after.turn.moves)
            return f"{players[seat]}: {f'chest {opened}' if opened > 1 else 'chest'}, +{payout}"
        case moves.Forfeit(loser, winner):
            return f"{players[loser]} pays {'the militia' if winner is None else players[winner]}"
        case moves.Cash(die):
            return f"Chest: die {die} + {CHEST_BASE} = +{payout}"
        case moves.Out():
            return f"{players[seat]}'s gang is out"
        case moves.Count(counted):
            return f"{players[counted]}'s gang counted"
        case moves.FirstRoll(roller, dice):
            return f"{players[roller]} rolls {sum(dice)}"
        case moves.First(first):
            return f"{players[first]} starts"
        case moves.DieRoll():
            return _die(move, options)
        case moves.Fight(fighters, attack, defence):
            attacker = "Militia" if fighters == "militia" else "Attacker"
            return f"{attacker} {move.result} {attack.score} to {defence.score}"
        case moves.Holds(ducats):
            return f"The Treasury holds {ducats}"
    return f"{players[seat]}'s turn ends"


def action_points(count: int) -> str:
    return "1 action point" if count == 1 else f"{count} action points"


def _mission(count: int, bonus: int, payout: int) -> str:
    return f"Mission: {payout - count * bonus} + {count}x{bonus} = +{payout}"


def _die(roll: moves.DieRoll, options: Options) -> str:
    face = roll.face
    if roll.purpose == "militia":
        return f"Militia die {face}: " + ("asleep" if face == options.sleep else f"walks {face}")
    good, bad = ("opens", "fails") if roll.purpose == "lock" else ("success", "captured")
    return f"{roll.purpose.title()} die {face}: {good if face <= options.mind else bad}"


def news(state: CadwallonState, options: Options) -> list[str]:
    """The last thing that happened this turn, after the die that decided it."""
    latest = state.turn.moves[-2:]
    decided = latest and isinstance(latest[0], moves.DieRoll) and latest[0].purpose != "militia"
    shown = latest if decided else latest[-1:]
    return [narrate(move, state.ledger.turn, state, options) for move in shown]
