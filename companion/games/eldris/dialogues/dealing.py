"""Dialogues for everything that comes off the Townsfolk deck, the companion's or the cardboard."""

from collections.abc import Sequence
from itertools import product

from companion.engine.errors import Illegal
from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import CARDS, KIN, TRAITS, Card, Trait
from companion.games.eldris.components.square import CELLS, WIDTH
from companion.games.eldris.help import (
    CUTPURSE_RULE,
    DRAW_RULE,
    FOES_RULE,
    GONE_RULE,
    PUT_BACK_RULE,
    SQUARE_RULE,
    TARGET_RULE,
    UNMASK_RULE,
)
from companion.games.eldris.rules.solo import apply, deck
from companion.games.eldris.rules.square import deal_square
from companion.games.eldris.state.solo import DISPLAY, THREATS, SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

_TRAIT_QUESTIONS = (
    Phrase("What is the first Threat's Trait?", short="1st Threat's Trait?"),
    Phrase("What is the second Threat's Trait?", short="2nd Threat's Trait?"),
)


def pick_card(
    state: SoloState, cast: Cast, key: str, question: str, among: Sequence[Card], rule: str
) -> Choose[Card]:
    """On the map if there is one, and otherwise by name."""
    choices = cast.choices(among)
    if not state.square:
        return Choose(question, choices, key=key, rule=rule)
    lit = among if len(among) <= DISPLAY + 1 else ()
    return Choose(question, choices, key=key, show=[board(state, cast, lit)], rule=rule)


def square(state: SoloState, cast: Cast, luck: Luck) -> Dialogue[Move | tuple[Move, ...]]:
    ways, show = [Choice("Tap mine", "tap", Pad.UP, tap="character")], []
    # The companion's deck could not say which card it had drawn, once the game dropped the map.
    if cast.all_named or state.house.cardboard:
        ways.insert(0, Choice("Enter mine", "enter", Pad.DOWN))
    else:
        show.append(Text("To enter yours, name the characters or use the cardboard deck."))
    # Nothing would match a drawn card to a place on a Square that has no names and is not there.
    if cast.all_named or not state.house.cardboard:
        ways.insert(0, Choice("Deal it here", "deal", Pad.OK))
    source = Choose("Where is the Square?", ways, key="square.source", show=show, rule=SQUARE_RULE)
    if (way := (yield from source)) == "deal":
        return deal_square(luck)
    laid: list[Card] = []
    for count, cell in enumerate(CELLS, 1):
        row, column = divmod(count - 1, WIDTH)
        question = Phrase(
            f"Who is in row {row + 1}, column {column + 1}? That is {cell}",
            short=f"Who is at {cell}? {count}/{len(CELLS)}",
        )
        left = [card for card in CARDS if card not in laid]
        choices = cast.choices(left) if way == "tap" else _by_name_or_trait(left, cast)
        laid.append((yield from Choose(question, choices, key="square.card", rule=SQUARE_RULE)))
    unnamed = tuple(card for card in CARDS if way == "enter" and not cast.is_named(card))
    whole = moves.Square(tuple(laid))
    return (whole, moves.Unnamed(unnamed)) if unnamed else whole


def _by_name_or_trait(left: Sequence[Card], cast: Cast) -> list[Choice[Card]]:
    """Of a card with no name only the Trait matters, since its place tells it from the others."""
    choices = []
    for trait, kin in KIN.items():
        cards = [card for card in kin if card in left]
        choices += cast.choices(filter(cast.is_named, cards))
        if unnamed := [card for card in cards if not cast.is_named(card)]:
            choices.append(Choice(with_traits("{}", [trait]), unnamed[0], key=trait))
    return choices


def cutpurse(state: SoloState, cast: Cast, luck: Luck) -> Dialogue[Move]:
    offer = state.unseen if state.house.cardboard else deck.deck(state, luck)[:DISPLAY]
    if state.square:
        shown = state if state.house.cardboard else evolve(state, targets=tuple(offer))
        prompt = pick_card(shown, cast, "cutpurse", "Your Cutpurse?", offer, CUTPURSE_RULE)
    else:
        keys = zip(offer, (Pad.UP, Pad.OK, Pad.DOWN), strict=True)
        choices = [Choice(cast.name(c), c, pad, tap=f"character={c}") for c, pad in keys]
        hint = [Text("Put the Cutpurse token on your pick. The other two are Targets.")]
        prompt = Choose("Who will you be?", choices, key="cutpurse", show=hint, rule=CUTPURSE_RULE)
    return moves.Cutpurse((yield from prompt))


def top_card(
    state: SoloState, cast: Cast, luck: Luck, key: str, question: str, rule: str = DRAW_RULE
) -> Dialogue[Card]:
    if not state.house.cardboard:
        return deck.top_card(state, luck)
    return (yield from pick_card(state, cast, key, question, state.drawable, rule).unless_obvious())


def target(state: SoloState, cast: Cast, luck: Luck) -> Dialogue[Move]:
    question = f"Target {len(state.targets) + 1} of {DISPLAY}?"
    return moves.Target((yield from top_card(state, cast, luck, "target", question, TARGET_RULE)))


def foes(state: SoloState, cast: Cast, luck: Luck) -> Dialogue[Move]:
    if not state.house.cardboard:
        return deck.deal_foes(state, luck)
    rival = yield from pick_card(
        state, cast, "foes.rival", "The new Rival?", state.unseen, FOES_RULE
    )
    count = min(THREATS, state.deck_size - 1)
    stacks = [
        each for each in product(TRAITS, repeat=count) if _legal(state, moves.Foes(rival, each))
    ]
    for index, question in enumerate(_TRAIT_QUESTIONS[:count]):
        left = dict.fromkeys(each[index] for each in stacks)
        choices = [Choice(with_traits("{}", [trait]), trait) for trait in left]
        prompt = Choose(question, choices, key="foes.trait", rule=FOES_RULE)
        trait: Trait = yield from prompt.unless_obvious()
        stacks = [each for each in stacks if each[index] == trait]
    return moves.Foes(rival, stacks[0])


def put_back(state: SoloState, cast: Cast) -> Dialogue[Move]:
    assert state.drawn
    display = (state.drawn, *state.targets)
    question = cast.line(
        Phrase("You drew {}. Who goes back?", short="Drew {}. Put back?"), state.drawn
    )
    old = yield from pick_card(state, cast, "intelligence.back", question, display, PUT_BACK_RULE)
    return moves.Intelligence(state.drawn, old)


def unmask(state: SoloState, cast: Cast, luck: Luck) -> Dialogue[Move]:
    if not state.house.cardboard:
        return moves.Unmask(deck.threats(state, luck))
    assert state.stack
    stacks = state.possible_threats
    for index, trait in enumerate(state.stack.traits):
        left = tuple(dict.fromkeys(each[index] for each in stacks))
        question = with_traits("The {} Threat is?", [trait])
        prompt = pick_card(state, cast, "unmask.threat", question, left, UNMASK_RULE)
        card = yield from prompt.unless_obvious()
        stacks = [each for each in stacks if each[index] == card]
    return moves.Unmask(stacks[0])


def catch_up(state: SoloState, cast: Cast) -> Dialogue[Move]:
    choices = [Choice("Robbed", True, Pad.LEFT), Choice("Still in", False, Pad.RIGHT)]
    gone = []
    for card in state.targets:
        if (
            yield from Choose(
                cast.line("Is {} robbed?", card), choices, key="target.gone", rule=GONE_RULE
            )
        ):
            gone.append(card)
    return moves.Gone(tuple(gone))


def _legal(state: SoloState, move: Move) -> bool:
    try:
        apply(state, move)
    except Illegal:
        return False
    return True
