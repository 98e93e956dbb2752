"""Each move in words, and the pages that follow some of them."""

from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Big, Page, Rows, Text
from companion.games.crits import moves
from companion.games.crits.components import (
    Suit,
    Throw,
)
from companion.games.crits.rules.turns import rolling_die
from companion.games.crits.state import DRAKOR, LOOT, PLAYER, CritsState, Verdict
from companion.games.crits.views import sums
from companion.games.crits.views.table import count, drakors_roll, in_words, took


def _crit(state: CritsState, crit: moves.DieCrit) -> str:
    match crit:
        case moves.Rage(value) | moves.Improvise(value):
            return f"{crit.verb.title()} to {value}"
        case moves.Transmute(die):
            return f"Transmute to d{die}"
        case moves.Entangle(seat, value):
            return f"Entangle {state.options.names[seat]} to {value}"
    return "Defend"


def narrate(step: Step[CritsState]) -> str:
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
        case moves.Quest(seat, pay):
            return f"{names[seat]}'s Quest: {LOOT.show(pay)}"
        case moves.Rolled(throw):
            return f"Rolled {throw}"
        case moves.Sneak():
            return f"{names[before.waiting[0]]} Sneaks"
        case moves.Play(card, die, value, rerolled, crits):
            play = f"{names[before.waiting[0]]}: {str(card).title()} {Throw(die, value)}"
            notes = ["rerolled"] if rerolled else []
            return ", ".join([play, *notes, *(_crit(before, crit) for crit in crits)]) + ending
        case moves.Drakor(suit):
            return f"Drakor: {(suit or Suit.BARD).label} {after.seats[DRAKOR].used[-1]}{ending}"
        case moves.Led(suit):
            return f"{names[PLAYER]} leads {suit.label}"
        case moves.Tally(seat, bards, match):
            return f"{names[seat]}: {count(bards.count, 'Bard')}{', a match' if match else ''}"
        case moves.End():
            return f"Round {before.ledger.round} scored"
        case moves.Won() | moves.Lost() | moves.Trick():
            return ending.removeprefix(". ")
        case moves.Hand(seat, cards):
            if cards == HIDDEN:
                return f"{names[seat]} is dealt a hand"
            return f"{names[seat]} is dealt " + ", ".join(card.label for card in cards)
        case moves.HiddenDice(seat, throws):
            if throws == HIDDEN:
                return f"{names[seat]} rolls six hidden dice"
            return f"{names[seat]} rolls " + " ".join(map(str, throws))
        case moves.NoBid(seat):
            return f"{names[seat]} does not bid"
    return _part_of_turn(step) + ending


def _part_of_turn(step: Step[CritsState]) -> str:
    before, after = step.before, step.after
    name = before.options.names[before.waiting[0]]
    match step.move:
        case moves.Lay(card, die, reroll):
            throw = f"d{die}" if after.plays == before.plays else after.plays[-1].throw
            return f"{name}: {str(card).title()} {throw}{', rerolled' if reroll else ''}"
        case moves.Use(crit):
            return f"{name}: {_crit(before, crit)}"
        case moves.UseImprovise():
            return f"{name} Improvises"
        case moves.RollAgain():
            return f"{name} rolls again"
        case moves.UseEntangle(seat):
            return f"{name} Entangles {before.options.names[seat]}"
        case moves.Shows(value):
            return f"The d{rolling_die(before)} shows {value}"
        case moves.DrakorRolls(suit, throws):
            return f"Drakor: {(suit or Suit.BARD).label}, rolls " + " ".join(map(str, throws))
        case moves.Takes():
            return f"Drakor takes {after.seats[DRAKOR].used[-1]}"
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
            return [
                Page("Rolled", (Big(Phrase(in_words(throw), short=str(throw))),), key="roll.result")
            ]
        case moves.Drakor() | moves.Takes() if after.last and after.tricks > before.tricks:
            return [_drakor_followed(after, after.last)]
        case moves.End():
            return [(sums.solo_round if before.options.solo else sums.table_round)(before, after)]
    return []


def _drakor_followed(state: CritsState, verdict: Verdict) -> Page:
    start, throw = f"You led {str(verdict.suit).title()}", verdict.plays[0].throw
    led = Phrase(f"{start}, {in_words(throw)}", short=f"{start} {throw}")
    parts = (Text(led), drakors_roll(state), Text(verdict.reason))
    return Page(took(state, verdict), parts, key="trick.result")
