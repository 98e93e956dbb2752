"""Moves in a few words. They give payouts, and never what a gang has or could afford to pay."""

from companion.engine.moves import Move
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.components import CHEST_BASE, CHEST_REWARD, Treasure
from companion.games.cadwallon.state import City
from companion.games.cadwallon.terms import Terms


def narrate(move: Move, seat: int, after: City, terms: Terms) -> str:
    names, payout = terms.names, after.payout
    match move:
        case m.Card(deed):
            return f"Card: {narrate(deed, seat, after, terms)}"
        case m.Militia(victim):
            return f"Militia beats {victim.title()}"
        case m.Walk(who):
            return f"{who.title()} moves"
        case m.Pick(who, Treasure() as find) | m.Bash(who, find):
            return f"{who.title()}: {find.label.lower()}, +{payout}"
        case m.Pick(who):
            return f"{who.title()} fails the lock"
        case m.Attack(who, victim, result, prize):
            winner, loser = (who, victim) if result == "won" else (victim, who)
            if prize is None:
                return f"{loser.title()} pays {winner.title()}"
            return f"{winner.title()} robs {loser.title()}: {prize}"
        case m.Drop(treasure):
            return f"{treasure.label} dropped"
        case m.Skill(who, points):
            return f"{who.title()}'s skill, {points} AP"
        case m.Mission(treasure, bonus):
            return _mission(after.carried(treasure), bonus, payout)
        case m.Fulfil(count, _, bonus):
            return _mission(count, bonus, payout)
        case m.Raid(who, "lost"):
            return f"{who.title()} is captured"
        case m.Raid() | m.Robbed():
            return f"Treasury robbed: +{payout}"
        case m.Leave(who, dice):
            sums = " ".join(f"{die}+{CHEST_BASE}" for die in dice)
            return f"{who.title()} leaves" + f": {sums} = +{payout}" * bool(dice)
        case m.Points(change):
            return f"Card: {change:+} AP"
        case m.Shift(treasure, _, target):
            place = f"the {target}" if target in ("board", "box") else target.title()
            return f"Card: {treasure} to {place}"
        case m.Keep():
            return "Card: nothing dropped"
        case m.Capture(who):
            return f"Card: {who.title()} is captured"
        case m.Return(who):
            return f"Card: {who.title()} is back"
        case m.Alarm():
            return "The alarm sounds"
        case m.Open(m.Purse(die)):
            return f"Purse: {CHEST_REWARD} + die {die} = +{payout}"
        case m.Open():
            opened = sum(isinstance(each, m.Open) for each in after.turn.moves)
            return f"{names[seat]}: chest" + f" {opened}" * (opened > 1) + f", +{payout}"
        case m.Forfeit(loser, winner):
            return f"{names[loser]} pays {'the militia' if winner is None else names[winner]}"
        case m.Cash(die):
            return f"Chest: die {die} + {CHEST_BASE} = +{payout}"
        case m.Out():
            return f"{names[seat]}'s gang is out"
        case m.Count(counted):
            return f"{names[counted]}'s gang counted"
        case m.FirstRoll(roller, dice):
            return f"{names[roller]} rolls {sum(dice)}"
        case m.First(first):
            return f"{names[first]} starts"
        case m.DieRoll():
            return _die(move, terms)
        case m.Fight(fighters, attack, defence):
            attacker = "Militia" if fighters == "militia" else "Attacker"
            return f"{attacker} {move.result} {attack.score} to {defence.score}"
        case m.Holds(ducats):
            return f"The Treasury holds {ducats}"
    return f"{names[seat]}'s turn ends"


def _mission(count: int, bonus: int, payout: int) -> str:
    return f"Mission: {payout - count * bonus} + {count}x{bonus} = +{payout}"


def _die(roll: m.DieRoll, terms: Terms) -> str:
    face = roll.face
    if roll.purpose == "militia":
        return f"Militia die {face}: " + ("asleep" if face == terms.sleep else f"walks {face}")
    good, bad = ("opens", "fails") if roll.purpose == "lock" else ("success", "captured")
    return f"{roll.purpose.title()} die {face}: {good if face <= terms.mind else bad}"


def news(state: City, terms: Terms) -> list[str]:
    """The last thing that happened this turn, after the die that decided it."""
    moves = state.turn.moves[-2:]
    decided = moves and isinstance(moves[0], m.DieRoll) and moves[0].purpose != "militia"
    shown = moves if decided else moves[-1:]
    return [narrate(move, state.ledger.turn, state, terms) for move in shown]
