"""The menu's entries for a rival gang: why it did something, and a card that is aimed at it."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats, tell
from companion.engine.rules import Step
from companion.engine.views import Page, Text
from companion.games.cadwallon import help
from companion.games.cadwallon.bots import reasons
from companion.games.cadwallon.components import Treasure
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.dialogues.questions import members_of, on_board, treasures
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.options import HABITS
from companion.games.cadwallon.rules import rival_cards
from companion.games.cadwallon.state import CadwallonState, Place

_MOST_POINTS = 9
_EFFECTS = (
    Choice(Phrase("Changes its action points", "Changes points"), "points", Pad.UP),
    Choice(Phrase("Takes a treasure from it", "Takes loot"), "loses", Pad.LEFT),
    Choice(Phrase("Takes an Arcana card from it", "Takes card"), "discard", Pad.RIGHT),
    Choice(Phrase("A thief misses a turn", "Holds a thief"), "held", Pad.OK),
    Choice(Phrase("Something else", "Other"), "other", Pad.DOWN),
)
_RARER = (
    Choice("Gives it a treasure", "gains", Pad.UP),
    Choice("Captures a thief", "caught", Pad.OK),
    Choice("Brings a thief back", "back", Pad.DOWN),
)


def actions(context: Context, steps: Sequence[Step[CadwallonState]]) -> list[MenuAction]:
    if not context.state.rivals or context.state.opening:
        return []
    entries = [MenuAction("Why?", partial(_why, context, steps), key="why")]
    if rival_cards.allowed(context.state):
        entries.append(MenuAction("A card on the rival", partial(_card, context), key="rival-card"))
    return entries


def _why(context: Context, steps: Sequence[Step[CadwallonState]]) -> Dialogue[Outcome]:
    """The orders of a rival's latest turn, the newest first. It is no advice, and marks no game."""
    options, lines, seat = context.options, [], min(context.options.rivals)
    for step in reversed(steps):
        if isinstance(step.move, rival.Order):
            lines.append(reasons.why(step.move, step.before, options))
        elif isinstance(step.move, rival.Begin):
            seat = step.before.ledger.turn
            break
    gang = options.rivals[seat]
    habit = f"{gang.title()}, {options.levels[seat]}: {HABITS[gang].lower()}."
    parts = tuple(map(Text, [*dict.fromkeys(lines), habit]))
    page = Page(f"{context.players[seat]}'s reasons", parts, key="rival.why")
    yield from tell(page, "Close", rule=help.RIVAL)
    return None


def _card(context: Context) -> Dialogue[Outcome]:
    gangs = seats(context.players, context.options.rivals)
    whom = Choose("On whom?", gangs, key="rival.card.gang", rule=help.RIVAL_CARD)
    return (yield from card(context, (yield from whom.unless_obvious())))


def _effect(possible: Callable[[str], object]) -> Dialogue[str]:
    question = Phrase("What does the card or skill do?", "The card does what?")
    for key, effects in (("rival.card", _EFFECTS), ("rival.card.other", _RARER)):
        choices = [choice for choice in effects if possible(choice.value)]
        effect = yield from Choose(question, choices, key=key, rule=help.RIVAL_CARD)
        if effect != "other":
            break
    return effect


def card(context: Context, seat: int) -> Dialogue[Outcome]:
    state, rule = context.state, help.RIVAL_CARD
    inside = state.inside(seat)
    kinds = [kind for kind in on_board(context) if kind is not Treasure.PURSE]
    thieves = {
        "loses": [thief for thief in inside if thief.load],
        "gains": inside if kinds else [],
        "held": [thief for thief in inside if not thief.held],
        "caught": inside,
        "back": [t for t in state.thieves if t.seat == seat and t.place is not Place.DISTRICT],
    }
    effect = yield from _effect(lambda effect: thieves.get(effect, True))
    if effect == "discard":
        return rival.Discard(seat)
    if effect == "points":
        question = Phrase("How many action points does it gain or lose?", "Points gained or lost?")
        number = Number(
            question, -_MOST_POINTS, _MOST_POINTS, -1, key="rival.card.points", rule=rule
        )
        return rival.Points(seat, (yield from number))
    who = Choose("Which thief?", members_of(thieves[effect]), key="rival.card.thief", rule=rule)
    thief = yield from who.unless_obvious()
    match effect:
        case "held" | "caught" | "back":
            return rival.Fate(thief.character, effect)
        case "loses":
            return rival.Shift(thief.character, effect, (yield from _which(thief.load)))
    return rival.Shift(thief.character, "gains", (yield from _which(kinds)))


def _which(kinds: Sequence[Treasure]) -> Dialogue[Treasure]:
    prompt = Choose(
        "Which treasure?", treasures(kinds), key="rival.card.treasure", rule=help.RIVAL_CARD
    )
    return prompt.unless_obvious()
