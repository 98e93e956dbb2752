"""Each move in words, the pages that follow some of them, and the sums."""

from collections.abc import Sequence

from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.views import Big, Page, Part, Rows, Text
from companion.games.crits import moves
from companion.games.crits.components import LOOT, ROUNDS, Suit, Throw
from companion.games.crits.rules.rounds import SOLO_WIN, challenge_pay
from companion.games.crits.rules.turns import rolling_die
from companion.games.crits.state import DRAKOR, PLAYER, CritsState, Verdict
from companion.games.crits.views import bot_turns
from companion.games.crits.views.table import (
    all_in_words,
    card_and_die,
    count,
    drakors_roll,
    in_words,
    reason,
    span,
    took,
)


def _card_played(card: moves.Card, die: str) -> Phrase:
    name = f"Bard as {card.declared.label}" if card.declared else card.suit.label
    return joined(Phrase(f"{name}, ", short=f"{str(card).title()} "), die)


def _value_to_beat(best: moves.Best | None) -> str:
    if best is None:
        return ""
    return joined(", best ", span(best.values), f" on a d{best.die}" if best.die else "")


def _private_line(
    state: CritsState, move: moves.Hand | moves.Holds | moves.HiddenDice | moves.Goals, over: bool
) -> str:
    """A bot's are for nobody until the game is over, not even for a screen in its seat."""
    name, kept = state.options.names[move.seat], move.seat in state.options.bots and not over
    match move:
        case moves.HiddenDice(_, throws) if kept or throws == HIDDEN:
            return f"{name} rolls six hidden dice"
        case moves.HiddenDice(_, throws):
            return joined(f"{name} rolls ", all_in_words(throws))
        case moves.Goals(_, goals) if kept or goals == HIDDEN:
            return f"{name} draws three secret goals"
        case moves.Goals(_, goals):
            return f"{name}'s goals are to win " + "; ".join(
                bot_turns.GOALS[goal] for goal in goals
            )
    if kept or move.cards == HIDDEN:
        return f"{name} is dealt a hand"
    return f"{name} is dealt " + ", ".join(card.label for card in move.cards)


def narrate(step: Step[CritsState], over: bool) -> str:
    before, after, names = step.before, step.after, step.before.options.names
    ending = f". {took(after, after.last)}" if after.last and after.tricks > before.tricks else ""
    match step.move:
        case moves.RollOff(rolls):
            return "Roll-off: " + ", ".join(f"{names[seat]} {value}" for seat, value in rolls)
        case moves.Lead(seat):
            return f"{names[seat]} leads round {before.ledger.round}"
        case moves.SetChallenge(challenge):
            return f"Challenge: {str(challenge).title()}"
        case moves.Nil(seat) | moves.Bid(seat):
            return f"{names[seat]} bids {after.seats[seat].bid or 'nil'}"
        case moves.Quest(seat, pay, goal) if goal:
            return f"{names[seat]}'s goal, to win {bot_turns.GOALS[goal]}: {LOOT.show(pay)}"
        case moves.Quest(seat, pay):
            return f"{names[seat]}'s Quest: {LOOT.show(pay)}"
        case moves.OpenRoll(throw):
            return joined("Rolled ", in_words(throw))
        case moves.Sneak():
            return f"{names[before.waiting[0]]} Sneaks"
        case moves.Play(card, die, value):
            play = joined(
                f"{names[before.waiting[0]]}: ", _card_played(card, in_words(Throw(die, value)))
            )
            notes = bot_turns.notes(before, step.move)
            return joined(joined(play, *notes, between=", "), ending)
        case moves.Drakor(suit):
            his = card_and_die(suit or Suit.BARD, after.seats[DRAKOR].used[-1])
            return joined("Drakor: ", his, ending)
        case moves.Led(suit, best):
            return joined(f"{names[before.waiting[0]]} leads {suit.label}", _value_to_beat(best))
        case moves.Followed(best):
            return joined(f"Played up to {names[after.waiting[0]]}", _value_to_beat(best))
        case moves.Entangled(seat, value):
            return f"{names[seat]} is Entangled, and rolls {value}"
        case moves.Tally(seat, bards, match):
            return f"{names[seat]}: {count(bards.count, 'Bard')}{', a match' if match else ''}"
        case moves.End():
            return f"Round {before.ledger.round} scored"
        case moves.Won() | moves.Lost() | moves.Trick():
            return ending.removeprefix(". ")
        case moves.Hand() | moves.Holds() | moves.HiddenDice() | moves.Goals():
            return _private_line(before, step.move, over)
        case moves.NoBid(seat):
            return f"{names[seat]} does not bid"
    return joined(_part_of_turn(step), ending)


def _part_of_turn(step: Step[CritsState]) -> str:
    before, after = step.before, step.after
    name = before.options.names[before.waiting[0]]
    match step.move:
        case moves.Lay(card, die, reroll):
            return joined(f"{name}: ", _card_played(card, f"d{die}"), ", rerolled" * reroll)
        case moves.Use(crit):
            return joined(f"{name}: ", bot_turns.crit(before, crit))
        case moves.UseImprovise():
            return f"{name} Improvises"
        case moves.RollAgain():
            return f"{name} rolls again"
        case moves.UseEntangle(seat):
            return f"{name} Entangles {before.options.names[seat]}"
        case moves.Shows(value):
            return f"The d{rolling_die(before)} shows {value}"
        case moves.DrakorRolls(suit, throws):
            return joined(f"Drakor: {(suit or Suit.BARD).label}, rolls ", all_in_words(throws))
        case moves.Takes():
            return joined("Drakor takes ", in_words(after.seats[DRAKOR].used[-1]))
    return f"{name} is done"


def recap(step: Step[CritsState]) -> list[Page]:
    before, after = step.before, step.after
    match step.move:
        case moves.RollOff(rolls):
            rows = Rows(tuple((before.options.names[seat], str(value)) for seat, value in rolls))
            name = before.options.names[after.tied[0]]
            prize = f"{name} leads" if before.lead is None else f"{name} picks"
            return [
                Page(
                    prize if len(after.tied) == 1 else "A tie: roll again",
                    (rows,),
                    key="rolloff.result",
                )
            ]
        case moves.OpenRoll(throw):
            return [Page("Rolled", (Big(in_words(throw)),), key="roll.result")]
        case moves.Drakor() | moves.Takes() if after.last and after.tricks > before.tricks:
            return [_drakor_followed(after, after.last)]
        case moves.End():
            return [(_solo_round if before.options.solo else _table_round)(before, after)]
    return bot_turns.pages(step) if before.options.bots else []


def _drakor_followed(state: CritsState, verdict: Verdict) -> Page:
    assert verdict.suit
    led = joined("You led ", card_and_die(verdict.suit, verdict.plays[0].throw))
    parts = (Text(led), drakors_roll(state), Text(reason(verdict)))
    return Page(took(state, verdict), parts, key="trick.result")


# What a round paid, and where each player's loot came from.


def _solo_round(before: CritsState, after: CritsState) -> Page:
    off, purse = abs(before.need), after.ledger.scores[PLAYER]
    less = Phrase(f"$5, less $2 for each of {off} off", short=f"$5 - {off} x $2")
    pay, floor = challenge_pay(before, PLAYER), Phrase("Purse, which stops at $0", "Purse stops at")
    rows = (
        ("Purse with Quests", LOOT.show(before.ledger.scores[PLAYER])),
        (less if off else "Spot on", LOOT.show(pay, signed=True)),
        (floor if before.ledger.scores[PLAYER] + pay < 0 else "Purse", LOOT.show(purse)),
    )
    tricks = before.seats[PLAYER].tricks
    won = Phrase(
        f"You won {count(tricks, 'trick')}, and the goal was {before.goal}",
        short=f"Won {tricks}, goal {before.goal}" + (f": off {off}" if off else ""),
    )
    parts: list[Part] = [Text(won), Rows(rows, total=True)]
    if purse < SOLO_WIN and not after.ledger.over:
        parts.append(Text(f"{LOOT.show(SOLO_WIN - purse)} more to win"))
    heading = f"Round {before.ledger.round}"  # The status has the purse from before these sums.
    return Page(f"{heading} done", tuple(parts), key="round.sums", heading=heading)


def _sum(terms: Sequence[int], total: int, equals: str) -> Phrase:
    """The voice gives only the total."""
    full = " + ".join(map(LOOT.show, terms)).replace("+ -", "- ")
    brief = "+".join(map(str, terms)).replace("+-", "-")
    shown = LOOT.show(total)
    return Phrase(f"{full} = {shown}", f"{brief}{equals}{shown}", shown)


def _table_round(before: CritsState, after: CritsState) -> Page:
    rows = []
    for seat, name in enumerate(before.options.names):
        terms = (before.ledger.scores[seat], before.seats[seat].bards, challenge_pay(before, seat))
        rows.append((name, _sum(terms, after.ledger.scores[seat], " = ")))
    tied = after.ledger.round > ROUNDS and not after.ledger.over
    title = "Tied: one more round" if tied else f"Round {before.ledger.round} done"
    challenge = str(before.challenge).title()
    legend = Text(Phrase(f"Loot + Bards + {challenge}", spoken=""))
    return Page(title, (legend, Rows(tuple(rows))), key="round.sums")


def result(state: CritsState) -> list[Page]:
    return [_solo_result(state) if state.options.solo else _table_result(state)]


def _set_by_hand(state: CritsState, seat: int) -> int:
    """Loot that no line accounts for came from a fixed score or a rejoin."""
    earned = state.earnings[seat]
    return state.ledger.scores[seat] - earned.quests - earned.bards - earned.challenges


def _solo_result(state: CritsState) -> Page:
    earned = state.earnings[PLAYER]
    lines = [("Quests", earned.quests), ("Solo Challenges", earned.challenges)]
    if other := _set_by_hand(state, PLAYER):
        lines.append(("Set by hand", other))
    lines.append(("Purse", state.ledger.scores[PLAYER]))
    rows = Rows(tuple((label, LOOT.show(amount)) for label, amount in lines), total=True)
    return Page("Your loot", (rows, Text(f"{LOOT.show(SOLO_WIN)} wins")), key="result.sums")


def _table_result(state: CritsState) -> Page:
    rows = []
    for seat, earned in enumerate(state.earnings):
        terms = [earned.quests, earned.bards, earned.challenges]
        if other := _set_by_hand(state, seat):
            terms.append(other)
        rows.append((state.options.names[seat], _sum(terms, state.ledger.scores[seat], "=")))
    parts: list[Part] = [Rows(tuple(rows))]
    if any(_set_by_hand(state, seat) for seat in range(len(rows))):
        note = Phrase("A fourth number is loot set by hand", short="Last: loot set by hand")
        parts.append(Text(note))
    title = Phrase("Quests + Bards + Challenges", "Quest+Bard+Challenge", "The loot")
    return Page(title, tuple(parts), key="result.sums")
