"""Each move in words, and the pages that follow some of them."""

from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.views import Big, Page, Rows, Text
from companion.games.crits import moves
from companion.games.crits.components import LOOT, Suit, Throw
from companion.games.crits.rules.turns import rolling_die
from companion.games.crits.state import DRAKOR, CritsState, Verdict
from companion.games.crits.views import bot_turns, sums
from companion.games.crits.views.table import drakors_roll, reason, took
from companion.games.crits.views.words import all_in_words, card_and_die, count, in_words, span


def _card(card: moves.Card, die: str) -> Phrase:
    name = f"Bard as {card.declared.label}" if card.declared else card.suit.label
    return joined(Phrase(f"{name}, ", short=f"{str(card).title()} "), die)


def _best(best: moves.Best | None) -> str:
    if best is None:
        return ""
    return joined(", best ", span(best.values), f" on a d{best.die}" if best.die else "")


def _private(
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
        case moves.Rolled(throw):
            return joined("Rolled ", in_words(throw))
        case moves.Sneak():
            return f"{names[before.waiting[0]]} Sneaks"
        case moves.Play(card, die, value):
            play = joined(f"{names[before.waiting[0]]}: ", _card(card, in_words(Throw(die, value))))
            notes = bot_turns.notes(before, step.move)
            return joined(joined(play, *notes, between=", "), ending)
        case moves.Drakor(suit):
            his = card_and_die(suit or Suit.BARD, after.seats[DRAKOR].used[-1])
            return joined("Drakor: ", his, ending)
        case moves.Led(suit, best):
            return joined(f"{names[before.waiting[0]]} leads {suit.label}", _best(best))
        case moves.Followed(best):
            return joined(f"Played up to {names[after.waiting[0]]}", _best(best))
        case moves.Entangled(seat, value):
            return f"{names[seat]} is Entangled, and rolls {value}"
        case moves.Tally(seat, bards, match):
            return f"{names[seat]}: {count(bards.count, 'Bard')}{', a match' if match else ''}"
        case moves.End():
            return f"Round {before.ledger.round} scored"
        case moves.Won() | moves.Lost() | moves.Trick():
            return ending.removeprefix(". ")
        case moves.Hand() | moves.Holds() | moves.HiddenDice() | moves.Goals():
            return _private(before, step.move, over)
        case moves.NoBid(seat):
            return f"{names[seat]} does not bid"
    return joined(_part_of_turn(step), ending)


def _part_of_turn(step: Step[CritsState]) -> str:
    before, after = step.before, step.after
    name = before.options.names[before.waiting[0]]
    match step.move:
        case moves.Lay(card, die, reroll):
            return joined(f"{name}: ", _card(card, f"d{die}"), ", rerolled" * reroll)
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
        case moves.Rolled(throw):
            return [Page("Rolled", (Big(in_words(throw)),), key="roll.result")]
        case moves.Drakor() | moves.Takes() if after.last and after.tricks > before.tricks:
            return [_drakor_followed(after, after.last)]
        case moves.End():
            return [(sums.solo_round if before.options.solo else sums.table_round)(before, after)]
    return bot_turns.pages(step) if before.options.bots else []


def _drakor_followed(state: CritsState, verdict: Verdict) -> Page:
    assert verdict.suit
    led = joined("You led ", card_and_die(verdict.suit, verdict.plays[0].throw))
    parts = (Text(led), drakors_roll(state), Text(reason(verdict)))
    return Page(took(state, verdict), parts, key="trick.result")
