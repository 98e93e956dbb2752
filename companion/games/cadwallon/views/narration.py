"""Moves in a few words, and what they ask of the cardboard. A payout comes with its sum."""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase, short
from companion.games.cadwallon import moves
from companion.games.cadwallon.components import CHEST_BASE, CHEST_REWARD, Treasure
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState

NEW_MISSION = Phrase("Discard that Mission and turn up a new one", short="Replace the Mission card")
KEYS_SPENT = Phrase("Put the keys and a scroll back in the box", short="Box the keys and a scroll")
CAUGHT = Phrase("Put the figure and its load back in the box", short="Box the figure and load")
PURSE_SPENT = Phrase("Put the purse back in the box", short="Box the purse")


def narrate(move: Move, seat: int, after: CadwallonState, options: Options) -> str:
    players, payout = options.players, after.payout
    match move:
        case moves.Card(activity):
            words = narrate(activity, seat, after, options)
            said = words.spoken if isinstance(words, Phrase) else words
            return Phrase(f"Card: {words}", f"Card: {short(words)}", f"By a card, {said}")
        case moves.Militia(victim):
            return f"Militia beats {victim.title()}"
        case moves.Walk(who):
            return f"{who.title()} moves"
        case moves.Pick(who, Treasure() as find) | moves.Bash(who, find):
            found = f"{who.title()} finds {find.one}"
            return paid(found, payout, f"{who.title()}: {find.label.lower()}, ")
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
            return mission(after.carried(treasure), bonus, payout)
        case moves.Fulfil(count, _, bonus):
            return mission(count, bonus, payout)
        case moves.Raid(who, "lost"):
            return f"{who.title()} is captured"
        case moves.Raid() | moves.Robbed():
            return paid("The Treasury is robbed", payout, "Treasury robbed: ")
        case moves.Leave(who, ()):
            return f"{who.title()} leaves"
        case moves.Leave(who, dice):
            sums = " ".join(f"{die}+{CHEST_BASE}" for die in dice)
            left = f"{who.title()} leaves"
            return paid(left, payout, f"{left}: {sums} = ", f"{left}: {sums}")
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
        case moves.Ducats(taker, change, moves.From(payer)):
            # A gang pays only what it has, and how much that was is its secret.
            full = f"Card: {players[payer]} pays {players[taker]} up to {_ducats(change)}"
            return Phrase(full, short=f"Card: {players[payer]} pays {players[taker]}")
        case moves.Ducats(gang, change):
            way = "loses up to" if change < 0 else "gains"
            full = f"Card: {players[gang]} {way} {_ducats(abs(change))}"
            return Phrase(full, short=f"Card: {players[gang]} {change:+}")
        case moves.Alarm():
            return "The alarm sounds"
        case moves.Open(moves.Purse(die)):
            work = f"Purse: {CHEST_REWARD} + die {die}"
            return paid(f"A purse with a {die}", payout, f"{work} = ", work)
        case moves.Open():
            opened = sum(isinstance(each, moves.Open) for each in after.turn.moves)
            chest = f"chest {opened}" if opened > 1 else "chest"
            opens = f"{players[seat]} opens {chest if opened > 1 else 'a chest'}"
            return paid(opens, payout, f"{players[seat]}: {chest}, ")
        case moves.Forfeit(loser, winner):
            return f"{players[loser]} pays {'the militia' if winner is None else players[winner]}"
        case moves.Cash(die):
            work = f"die {die} + {CHEST_BASE}"
            said = f"A ducat chest with a {die}"
            return paid(said, payout, f"Chest: {work} = ", f"Ducat chest: {work}")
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
        case moves.Holds(held):
            return f"The Treasury holds {held}"
    return f"{players[seat]}'s turn ends"


def action_points(count: int) -> str:
    return "1 action point" if count == 1 else f"{count} action points"


def _ducats(count: int) -> str:
    return "1 ducat" if count == 1 else f"{count} ducats"


def paid(what: str, payout: int, brief: str, work: str = "") -> Phrase:
    """A payout in words. Screens show the `work` of a sum, and the voice leaves it out."""
    said = f"{what}, for {_ducats(payout)}"
    return Phrase(f"{work} = {_ducats(payout)}" if work else said, f"{brief}+{payout}", said)


def mission(count: int, bonus: int, payout: int) -> Phrase:
    work = f"Mission: {payout - count * bonus} + {count}x{bonus}"
    return paid("A Mission", payout, f"{work} = ", work)


def militia_die(face: int, options: Options) -> str:
    return f"Militia die {face}: " + ("asleep" if face == options.sleep else f"walks {face}")


def _die(roll: moves.DieRoll, options: Options) -> str:
    face = roll.face
    if roll.purpose == "militia":
        return militia_die(face, options)
    good, bad = ("opens", "fails") if roll.purpose == "lock" else ("success", "captured")
    return f"{roll.purpose.title()} die {face}: {good if face <= options.mind else bad}"


def _chore(move: Move, options: Options) -> str | None:
    """What is still to be done to the cardboard once a move has been entered."""
    match move:
        case moves.Card(activity):
            return _chore(activity, options)
        case moves.Militia() | moves.Attack() | moves.Forfeit():
            return Phrase("The winner pushes the loser 3 spaces", short="Push the loser 3 spaces")
        case moves.Mission() | moves.Fulfil():
            return NEW_MISSION
        case moves.Raid(_, "won") | moves.Robbed():
            return KEYS_SPENT
        case moves.Raid() | moves.Capture():
            return CAUGHT
        case moves.DieRoll("treasury", face) if face > options.mind:
            return CAUGHT
        case moves.Open(moves.Purse()) | moves.Pick(purse=int()) | moves.Bash(purse=int()):
            return PURSE_SPENT
        case moves.Drop():
            return Phrase("Put it into any empty room", short="Put it in an empty room")
    return None


def turn_start(state: CadwallonState) -> list[str]:
    """The round's first player also moves its counter on."""
    number = state.ledger.round
    counter = Phrase(f"Move the round counter to {number}", short=f"Round counter to {number}")
    return [counter] if number > 1 and not state.played else []


def news(state: CadwallonState, options: Options) -> list[str]:
    """The last thing that happened this turn, the die that decided it, and what it leaves to do."""
    latest = state.turn.moves[-2:]
    decided = latest and isinstance(latest[0], moves.DieRoll) and latest[0].purpose != "militia"
    shown = latest if decided else latest[-1:]
    lines = [narrate(move, state.ledger.turn, state, options) for move in shown]
    chore = _chore(latest[-1], options) if latest else None
    return [*lines, chore] if chore else lines
