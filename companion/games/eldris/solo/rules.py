"""The solo rules: `apply(state, move)`. Refusals call cards by their codes, as records do."""

from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.cards import CARDS, TRAITS, Card, Trait, code, trait_of
from companion.games.eldris.solo import nick
from companion.games.eldris.solo.state import (
    DISPLAY,
    PLAYER,
    RIVALS,
    STAKE,
    THREATS,
    Phase,
    Solo,
    Stack,
)
from companion.games.eldris.square import CELLS, ORTHOGONAL, Spot, swapped

_NEXT = {
    Phase.SQUARE: "the Square has to be laid out",
    Phase.CUTPURSE: "the Cutpurse has to be chosen",
    Phase.TARGETS: "the Display needs another Target",
    Phase.FOES: "the Display is full, and the Foes' Stack is next",
    Phase.ROLL: "the Slip Dice have to be rolled",
    Phase.DRAWN: "Intelligence has to put a Target back",
    Phase.SLIP: "it is the Slip Phase, and every die has to be spent",
    Phase.WAGER: "the slips are done, so Wager or unmask",
    Phase.THEFTS: "the Threats are unmasked, and the thefts are next",
}
_ABILITY_LINES = {"dex": "a1 b1", "wis": "a1 f4", "int": "str1 dex2", "cha": "str1"}
_ON_THE_SQUARE = (moves.Square, moves.Slip, moves.Dexterity, moves.Wisdom)
_GUIDED = (moves.Wagers, moves.Rob, moves.End, moves.Gone)
_WITHOUT_CARDS = (moves.RollDice, moves.Sigil, moves.Reset, moves.Ability, *_GUIDED)


def apply(state: Solo, move: Move) -> Solo:
    _check_level(state, move)
    match move:
        case moves.Square(cards):
            return _lay_out(state, cards)
        case moves.Cutpurse(card):
            _during(state, Phase.CUTPURSE)
            return replace(state, cutpurse=card, rejoined=False)
        case moves.Target(card):
            _during(state, Phase.TARGETS)
            return replace(_draw(state, card), targets=(*state.targets, card), rejoined=False)
        case moves.Foes(rival, traits):
            return _foes(state, rival, traits)
        case moves.RollDice(faces):
            _during(state, Phase.ROLL, Phase.SLIP)
            return replace(state, throw=state.throw.roll(faces))
        case moves.Sigil(faces):
            _during(state, Phase.SLIP)
            return replace(state, throw=state.throw.reroll(faces, state.sigil), sigil=False)
        case moves.Reset():
            _before_slips(state)
            return replace(state, throw=state.throw.reset(state.sigil), sigil=True)
        case moves.Slip(start, to):
            return _slip(state, start, to)
        case moves.Wager(card):
            return _wager(state, card)
        case moves.Unmask(threats):
            return _unmask(state, threats)
    return _guided(state, move) if isinstance(move, _GUIDED) else _ability(state, move)


def _check_level(state: Solo, move: Move) -> None:
    if isinstance(move, moves.Steal | moves.Reveal | moves.Pass) or getattr(move, "by", None):
        raise Illegal("That line is for two to six players, not for the solo game")
    if state.full and isinstance(move, _GUIDED):
        raise Illegal("That line is for a guided game: here, unmask settles the round")
    if not state.full and isinstance(move, _ON_THE_SQUARE):
        raise Illegal("In a guided game the Square stays on the table")
    if not state.follows_cards and not isinstance(move, _WITHOUT_CARDS):
        raise Illegal("A guided game with the cardboard deck names no cards")


def _during(state: Solo, *phases: Phase) -> None:
    if (phase := state.phase) not in phases:
        unmask = phase is Phase.SLIP and not state.full
        raise Illegal(f"Not now: {'the Threats are still masked' if unmask else _NEXT[phase]}")


def _before_slips(state: Solo) -> None:
    _during(state, Phase.SLIP)
    require(not state.slipped, "Doubles are used before the first slip")


def _after_slips(state: Solo) -> None:
    _during(state, Phase.WAGER, *([] if state.full else [Phase.SLIP]))


def _lay_out(state: Solo, cards: tuple[Card, ...]) -> Solo:
    require(state.phase is Phase.SQUARE, "The Square is already laid out")
    for card in cards:
        require(cards.count(card) == 1, f"{code(card)} is in the Square twice")
    require(len(cards) == len(CARDS), f"The Square has 24 characters, not {len(cards)}")
    return replace(state, square=cards)


def _check_unseen(state: Solo, card: Card, so: str) -> None:
    if card not in state.unseen:
        roles = {
            "is your Cutpurse": [state.cutpurse],
            "is a Target": state.targets,
            "is a Rival": state.rivals,
        }
        role = next((role for role, cards in roles.items() if card in cards), "has left the Square")
        raise Illegal(f"{code(card)} {role}, so {so}")


def _draw(state: Solo, card: Card) -> Solo:
    """Check the top card of the deck. It is then known not to be in this round's Stack."""
    require(state.deck_size, "The deck is empty")
    _check_unseen(state, card, "cannot be in the deck")
    if state.top and state.top != card:
        raise Illegal(f"Charisma showed {code(state.top)} on top of the deck")
    require(card in state.drawable, f"{code(card)} has to be one of the Threats")
    return _clear(replace(state, top=None), card)


def _clear(state: Solo, card: Card) -> Solo:
    if not state.stack:
        return state
    return replace(state, stack=replace(state.stack, cleared=state.stack.cleared | {card}))


def _foes(state: Solo, rival: Card, traits: tuple[Trait, ...]) -> Solo:
    _during(state, Phase.FOES)
    _check_unseen(state, rival, "cannot be in the deck")
    if min(THREATS, state.deck_size - 1) == THREATS:
        require(len(traits) == THREATS, "Give the Traits of both Threats")
    else:
        require(len(traits) == 1, "The deck has only two cards, so there is one Threat")
    beneath = None if state.top == rival else state.top
    if beneath and trait_of(beneath) not in traits:
        raise Illegal(f"Charisma showed {code(beneath)} on top, so it is in this Stack")
    state = replace(
        state,
        rivals=(*state.rivals, rival),
        stack=Stack(traits, state.shuffles, certain=beneath),
        shuffles=state.shuffles + 1,
        top=None,
        rejoined=False,
    )
    for trait in traits:
        left = sum(trait_of(card) == trait for card in state.unseen)
        require(left >= traits.count(trait), f"The deck has too few {TRAITS[trait]} cards left")
    return state


def _use(state: Solo, ability: Trait) -> Solo:
    if ability == "str":  # The one ability that can wait until the cards have moved.
        _during(state, Phase.SLIP, Phase.WAGER)
    else:
        _before_slips(state)
    return replace(state, throw=state.throw.use(ability))


def _ability(state: Solo, move: Move) -> Solo:
    match move:
        case moves.Ability(trait):
            state = _use(state, trait)
            moves_cards = trait in ("dex", "wis") and state.full
            if moves_cards or (trait in ("int", "cha") and state.follows_cards):
                raise Illegal(f"Say what it does, as in: ability {trait} {_ABILITY_LINES[trait]}")
            return replace(state, strength=trait == "str")
        case moves.Dexterity(start, to, then):
            state = _step(_use(state, "dex"), start, to)
            return state if then is None else _step(state, to, then)
        case moves.Wisdom(one, other):
            state, (first, second) = _use(state, "wis"), (state.square[one], state.square[other])
            require(one != other, "Wisdom swaps two different cards")
            alike = trait_of(first) == trait_of(second)
            require(alike, f"{code(first)} and {code(second)} do not share a Trait")
            return replace(state, square=swapped(state.square, one, other))
        case moves.Charisma(card):
            return replace(_draw(_use(state, "cha"), card), top=card)
        case moves.Draw(card):
            return replace(_draw(_use(state, "int"), card), drawn=card)
        case moves.Intelligence(new, old):
            return _put_back(state if state.drawn else _ability(state, moves.Draw(new)), new, old)
        case moves.Constitution(target):
            require(state.house.constitution_swaps, "In solo, Constitution has no effect")
            state = _use(state, "con")
            require(target in state.targets, f"{code(target)} is not a Target")
            assert state.cutpurse
            targets = tuple(state.cutpurse if card == target else card for card in state.targets)
            return replace(state, cutpurse=target, targets=targets)
    raise Illegal("That is not a move of the solo game")


def _put_back(state: Solo, new: Card, old: Card) -> Solo:
    require(new == state.drawn, f"{code(new)} is not the card that was drawn")
    require(old in (*state.targets, new), f"{code(old)} is not in the Display")
    targets = tuple(card for card in (*state.targets, new) if card != old)
    return _clear(replace(state, targets=targets, drawn=None, shuffles=state.shuffles + 1), old)


def _step(state: Solo, start: Spot, to: Spot) -> Solo:
    if to not in ORTHOGONAL[start]:
        raise Illegal(f"{CELLS[to]} is not above, below, left or right of {CELLS[start]}")
    return replace(state, square=swapped(state.square, start, to))


def _slip(state: Solo, start: Spot, to: Spot) -> Solo:
    _during(state, Phase.SLIP)
    trait = trait_of(state.square[start])
    require(trait in state.unspent, f"{CELLS[start]} is {TRAITS[trait]}: no unspent die shows that")
    throw = replace(state.throw, fresh=False)
    return replace(_step(state, start, to), throw=throw, slipped=(*state.slipped, trait))


def _check_marked(state: Solo, card: Card) -> None:
    assert state.stack
    so = "cannot be a Threat"
    _check_unseen(state, card, so)
    require(trait_of(card) in state.stack.traits, f"{code(card)} has the wrong Trait, so {so}")
    require(card in state.marked, f"{code(card)} was seen outside the Stack, so {so}")


def _wager(state: Solo, card: Card) -> Solo:
    _after_slips(state)
    _check_marked(state, card)
    require(card in state.within_wager, f"{code(card)} is not next to your Cutpurse")
    require(card not in state.wagers, f"{code(card)} already has a Wager")
    require(state.haul >= STAKE, "A Wager takes $1, which you do not have")
    require(state.wagers_left, "Your Cutpurse has no more neighbours to Wager on")
    return replace(state, ledger=state.ledger.pay(PLAYER, -STAKE), wagers=(*state.wagers, card))


def _unmask(state: Solo, threats: tuple[Card, ...]) -> Solo:
    _after_slips(state)
    assert state.stack
    for card in threats:
        _check_marked(state, card)
    wanted = ", then ".join(TRAITS[trait] for trait in state.stack.traits)
    require(tuple(map(trait_of, threats)) == state.stack.traits, f"The Stack holds {wanted}")
    require(len(set(threats)) == len(threats), "The Threats are two different characters")
    if (certain := state.stack.certain) and certain not in threats:
        raise Illegal(f"Charisma showed that {code(certain)} is in this Stack")
    state = nick.unmask(state, threats)
    return nick.play_out(state) if state.full else state


def _guided(state: Solo, move: Move) -> Solo:
    if isinstance(move, moves.Gone):
        require(state.rejoined, "Targets are written off only straight after a rejoin")
        for card in move.targets:
            require(card in state.targets, f"{code(card)} is not a Target")
            targets = tuple(other for other in state.targets if other != card)
            state = replace(state, targets=targets, dark=state.dark | {card})
        return replace(state, rejoined=False)
    if isinstance(move, moves.Wagers):
        return _count_wagers(state, move.placed, move.won)
    if state.follows_cards:
        _during(state, Phase.THEFTS)
    if isinstance(move, moves.End):
        return nick.end_round(state, stiff=move.stiff)
    assert isinstance(move, moves.Rob)
    require(len(state.thefts) < DISPLAY, "All three Targets have been robbed")
    if state.follows_cards:
        require(move.target in state.targets, "Name a Target that is in the Display")
    else:
        require(move.target is None, "A guided game with the cardboard deck names no cards")
    thief = RIVALS if isinstance(move, moves.RivalsRob) else PLAYER
    return nick.rob(replace(state, unmasked=True), thief, move.target, move.place)


def _count_wagers(state: Solo, placed: int, won: int) -> Solo:
    require(not state.follows_cards, "Name each Wager's character, as in: wager str2")
    _during(state, Phase.SLIP)
    require(0 <= placed <= state.wagers_left, f"You can place up to {state.wagers_left} Wagers")
    most = min(placed, THREATS)
    require(0 <= won <= most, f"Up to {most} of those Wagers can be right")
    state = replace(state, ledger=state.ledger.pay(PLAYER, -STAKE * placed), unmasked=True)
    for wager in range(placed):
        state = nick.settle_wager(state, None, won=wager < won)
    return state
