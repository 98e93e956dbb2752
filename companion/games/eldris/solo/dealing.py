"""Dialogues for everything that comes off the Townsfolk deck, the companion's or the cardboard."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from companion.engine.errors import Illegal
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Text
from companion.games.eldris import moves
from companion.games.eldris.cards import CARDS, CODES, TRAITS, Card, Trait, card_choices
from companion.games.eldris.solo import deck, rules
from companion.games.eldris.solo.board import Cast
from companion.games.eldris.solo.state import DISPLAY, THREATS, Solo
from companion.games.eldris.square import CELLS

_SQUARE_RULE = (
    "The 24 characters lie face up in four rows of six. Give them row by row from a1. " + CODES
)
_CUTPURSE_RULE = "Of three cards drawn, one is you for the whole game. The others become Targets."
_TARGET_RULE = "The Display is refilled to three Targets, which you and the Rivals both hunt."
_FOES_RULE = (
    "Three cards form the Foes' Stack. The top one is a new Rival. Of the two Threats beneath it"
    " you may see only the Traits."
)
_DRAW_RULE = "A card seen on top of the deck is not in the Stack, so it is no Threat."
_UNMASK_RULE = "Spread the Stack. A Threat under your Wager leaves; any other becomes a Rival."


def pick_card(
    state: Solo, cast: Cast, question: str, among: Sequence[Card], rule: str
) -> Choose[Card]:
    """On the map if there is one, and otherwise by name."""
    choices = card_choices(among, cast.box)
    if not state.square:
        too_wide = any(len(choice.label) > 10 for choice in choices)  # For a key of the pad.
        return Choose(question, choices, rule=rule, listed=too_wide)
    placed = [replace(c, cell=CELLS[state.square.index(c.value)]) for c in choices]
    lit = among if len(among) <= DISPLAY + 1 else ()
    return Choose(question, placed, show=[cast.board(state, lit)], rule=rule)


def square(state: Solo, cast: Cast, luck: Luck) -> Dialogue[Move]:
    ways = [Choice("Deal it", True, Pad.OK), Choice("Enter mine", False, Pad.DOWN, tap="character")]
    hint = [Text("Have it dealt on screen, or enter or tap the one on your table.")]
    if (yield from Choose("Lay out the Square", ways, show=hint, rule=_SQUARE_RULE)):
        return deck.deal_square(luck)
    laid: list[Card] = []
    for count, cell in enumerate(CELLS, 1):
        left = [card for card in CARDS if card not in laid]
        question = f"Who is at {cell}? {count}/{len(CELLS)}"
        laid.append((yield from pick_card(state, cast, question, left, _SQUARE_RULE)))
    return moves.Square(tuple(laid))


def cutpurse(state: Solo, cast: Cast, luck: Luck) -> Dialogue[Move]:
    offer = state.unseen if state.house.cardboard else deck.deck(state, luck)[:DISPLAY]
    if state.square:
        shown = state if state.house.cardboard else replace(state, targets=tuple(offer))
        prompt = pick_card(shown, cast, "Your Cutpurse?", offer, _CUTPURSE_RULE)
    else:
        keys = zip(offer, (Pad.UP, Pad.OK, Pad.DOWN), strict=True)
        choices = [Choice(cast.name(c), c, pad, tap=f"character={c}") for c, pad in keys]
        hint = [Text("The rest are Targets.")] * all(len(choice.label) <= 20 for choice in choices)
        prompt = Choose("Your Cutpurse?", choices, show=hint, rule=_CUTPURSE_RULE)
    return moves.Cutpurse((yield from prompt))


def top_card(
    state: Solo, cast: Cast, luck: Luck, question: str, rule: str = _DRAW_RULE
) -> Dialogue[Card]:
    if not state.house.cardboard:
        return deck.deck(state, luck)[0]
    return (yield from pick_card(state, cast, question, state.drawable, rule).unless_obvious())


def target(state: Solo, cast: Cast, luck: Luck) -> Dialogue[Move]:
    question = f"Target {len(state.targets) + 1} of {DISPLAY}?"
    return moves.Target((yield from top_card(state, cast, luck, question, _TARGET_RULE)))


def foes(state: Solo, cast: Cast, luck: Luck) -> Dialogue[Move]:
    if not state.house.cardboard:
        return deck.deal_foes(state, luck)
    rival = yield from pick_card(state, cast, "The new Rival?", state.unseen, _FOES_RULE)
    count = min(THREATS, state.deck_size - 1)
    stacks = [
        each for each in product(TRAITS, repeat=count) if _legal(state, moves.Foes(rival, each))
    ]
    for index, which in enumerate(("1st", "2nd")[:count]):
        left = dict.fromkeys(each[index] for each in stacks)
        choices = [Choice(trait.upper(), trait) for trait in left]
        prompt = Choose(f"{which} Threat's Trait?", choices, rule=_FOES_RULE)
        trait: Trait = yield from prompt.unless_obvious()
        stacks = [each for each in stacks if each[index] == trait]
    return moves.Foes(rival, stacks[0])


def put_back(state: Solo, cast: Cast) -> Dialogue[Move]:
    assert state.drawn
    rule = "Any one of the four goes back into the deck, which is then shuffled."
    question = cast.line("Drew {}. Put back?", state.drawn)
    old = yield from pick_card(state, cast, question, (state.drawn, *state.targets), rule)
    return moves.Intelligence(state.drawn, old)


def unmask(state: Solo, cast: Cast, luck: Luck) -> Dialogue[Move]:
    if not state.house.cardboard:
        return moves.Unmask(deck.threats(state, luck))
    assert state.stack
    stacks = state.possible_threats
    for index, trait in enumerate(state.stack.traits):
        left = tuple(dict.fromkeys(each[index] for each in stacks))
        prompt = pick_card(state, cast, f"The {trait.upper()} Threat is?", left, _UNMASK_RULE)
        card = yield from prompt.unless_obvious()
        stacks = [each for each in stacks if each[index] == card]
    return moves.Unmask(stacks[0])


def catch_up(state: Solo, cast: Cast) -> Dialogue[Move]:
    rule = "A Target that was robbed while you played on alone has left the game."
    choices = [Choice("Robbed", True, Pad.LEFT), Choice("Still in", False, Pad.RIGHT)]
    gone = []
    for card in state.targets:
        if (yield from Choose(cast.line("Target {}?", card), choices, rule=rule)):
            gone.append(card)
    return moves.Gone(tuple(gone))


def _legal(state: Solo, move: Move) -> bool:
    try:
        rules.apply(state, move)
    except Illegal:
        return False
    return True
