"""The solo game: its rules, the moves that are open to the player, and what chance does.

`solo_moves` says what each move does, and `solo_nick` what a round pays.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.playable import CHANCE, Chance, Playable
from companion.engine.rules import CatchUp, Rules, Secret, Step
from companion.engine.setup import Setup
from companion.games.eldris import moves
from companion.games.eldris.components import (
    CARDS,
    COINS,
    SLIP_DICE,
    Card,
    Trait,
    rerolled,
    trait_of,
)
from companion.games.eldris.moves import MOVES
from companion.games.eldris.options import HouseRules
from companion.games.eldris.rules import slipping
from companion.games.eldris.rules.solo_moves import apply, shuffle_back
from companion.games.eldris.rules.solo_nick import finish_game, next_round
from companion.games.eldris.state import DISPLAY, PLAYER, THREATS, SoloPhase, SoloState

# What the player may do now. The dialogues and the bots both choose from these.


_DECISIONS = (SoloPhase.SLIP, SoloPhase.WAGER, SoloPhase.DRAWN)

_RESET, _STAND = moves.Reset(), moves.Stand()
_STRENGTH, _IDLE = moves.Ability("str"), moves.Ability("con")
_PEEKS = {"int": moves.Peek("int"), "cha": moves.Peek("cha")}
_WAGERS = {card: moves.Wager(card) for card in CARDS}


def deciding(state: SoloState) -> bool:
    """Whether a full game waits for the player, and not for the dice or the deck."""
    return not state.declared and state.phase in _DECISIONS


def legal_moves(state: SoloState) -> list[Move]:
    """In a full game. A reroll or a peek is listed without its result, which is chance's move."""
    if state.drawn:
        return [moves.Intelligence(state.drawn, old) for old in (state.drawn, *state.targets)]
    found: list[Move] = []
    if unspent := state.unspent:
        found += slipping.slip_moves(state.square, unspent)
    else:
        found.append(_STAND)
        if state.wagers_left:
            found += [_WAGERS[card] for card in open_to_wager(state, state.marked)]
    if not state.slipped:
        if state.throw.may_reroll(state.sigil):
            found += slipping.REROLL_MOVES
        elif state.may_reset:
            found.append(_RESET)
    for trait in usable_abilities(state):
        found += _ability_moves(state, trait)
    return found


def usable_abilities(state: SoloState) -> Sequence[Trait]:
    """Those that the dice offer, and that it is not too late or the deck too empty for."""
    if not (offered := state.throw.abilities):
        return ()
    if state.slipped or state.wagers:
        return ("str",) if "str" in offered else ()
    return [trait for trait in offered if trait not in _PEEKS or state.deck_size]


def open_to_wager(state: SoloState, suspects: Sequence[Card]) -> list[Card]:
    """Those of them who are within reach and have no Wager yet."""
    near = state.within_wager
    return [card for card in suspects if card in near and card not in state.wagers]


def _ability_moves(state: SoloState, trait: Trait) -> Sequence[Move]:
    match trait:
        case "str":
            return [_STRENGTH]
        case "dex":
            return slipping.DEXTERITY_MOVES
        case "wis":
            return slipping.wisdom_moves(state.square)
        case "con" if state.house.constitution_swaps:
            return [_IDLE, *map(moves.Constitution, state.targets)]
        case "con":
            return [_IDLE]
    return [_PEEKS[trait]]


# The companion's Townsfolk deck and dice: pure functions of the game's luck and what was seen.
#
# The cards not yet seen are put in the order of the current shuffle, which they keep as others
# leave. So playing a round again after an undo meets the same cards, and a game imported from a
# record draws on from whatever its record leaves possible.
#
# Intelligence starts a new shuffle. So does dealing a Foes' Stack, which nobody can tell from a
# real deck, and which keeps later draws independent of the way that the Threats were picked.


class _Shuffle(dict[Card, int]):
    """How deep each card lies. A shuffle serves several draws, so each card is hashed only once."""

    def __init__(self, luck: Luck, number: int) -> None:
        self._luck, self._number = luck, number

    def __missing__(self, card: Card) -> int:
        depth = self[card] = self._luck.number("deck", self._number, card)
        return depth


_shuffle = lru_cache(maxsize=4)(_Shuffle)


def _in_order(cards: Iterable[Card], luck: Luck, shuffle: int) -> list[Card]:
    return sorted(cards, key=_shuffle(luck, shuffle).__getitem__)


def hidden_threats(state: SoloState, luck: Luck) -> tuple[Card, ...]:
    """The hidden Threats: of all that are possible, those that lay highest when they were dealt."""
    if not state.stack:
        return ()
    return next(state.stack.ways(_in_order(state.marked, luck, state.stack.shuffle)))


def deck_order(state: SoloState, luck: Luck) -> list[Card]:
    """From the top down."""
    cards = _in_order(state.unseen, luck, state.shuffles)
    for card in hidden_threats(state, luck):
        cards.remove(card)
    if state.top:
        cards.sort(key=lambda card: card != state.top)
    return cards


def top_card(state: SoloState, luck: Luck) -> Card:
    return state.top or deck_order(state, luck)[0]


def deal_foes(state: SoloState, luck: Luck) -> moves.Foes:
    rival, *hidden = deck_order(state, luck)[: 1 + THREATS]
    return moves.Foes(rival, tuple(map(trait_of, hidden)))


def _chance_move(state: SoloState, luck: Luck) -> Move:
    """What the dice or the deck do next in a full game. They match a person's with that luck."""
    if state.declared:
        return _declared_result(state, luck)
    match state.phase:
        case SoloPhase.TARGETS:
            return moves.Target(top_card(state, luck))
        case SoloPhase.FOES:
            return deal_foes(state, luck)
        case SoloPhase.ROLL:
            return moves.RollDice(slipping.roll_faces(luck, SLIP_DICE, "slip", state.ledger.round))
        case SoloPhase.SQUARE:
            return slipping.deal_square(luck)
    # The three cards on offer are in no state, so no bot can pick its Cutpurse: chance does.
    return moves.Cutpurse(deck_order(state, luck)[luck.number("cutpurse") % DISPLAY])


def _declared_result(state: SoloState, luck: Luck) -> Move:
    match state.declared:
        case moves.Stand():
            return moves.Unmask(hidden_threats(state, luck))
        case moves.Reroll(dice):
            new = slipping.roll_faces(luck, len(dice), "sigil", state.ledger.round)
            return moves.Sigil(rerolled(state.throw.faces, dice, new))
        case moves.Peek("cha"):
            return moves.Charisma(top_card(state, luck))
    return moves.Draw(top_card(state, luck))


# The rules, as the engine calls them.


class SoloRules(Rules[SoloState], CatchUp[SoloState]):
    moves = MOVES
    currency = COINS
    opponent = "Rivals"
    apply = staticmethod(apply)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.house = HouseRules.of(setup)

    def start(self) -> SoloState:
        house = self.house
        return SoloState(Ledger(house.purses, self.setup.track), house, sigil=house.sigil)

    def secret(self, step: Step[SoloState], now: SoloState) -> Secret | None:
        """A lone player has nobody to keep an ability from."""
        return None

    def reveals(self, move: Move) -> bool:
        """With the cardboard deck the companion has no secret, and a draw is like real dice."""
        return move.reveals and not self.house.cardboard

    def rolled(self, step: Step[SoloState]) -> bool:
        return step.move.rolled or self._off_the_cardboard(step.move)

    def decides(self, step: Step[SoloState]) -> bool:
        return not (step.move.report or self._off_the_cardboard(step.move))

    def _off_the_cardboard(self, move: Move) -> bool:
        return move.reveals and self.house.cardboard

    def rejoin(self, state: SoloState) -> SoloState:
        """The Square is no longer known. Cards that were still in hand go back into the deck."""
        if state.drawn:
            state = shuffle_back(state, state.drawn)
        state = next_round(self.drop_to_guide(state))
        return evolve(state, rejoined=state.follows_cards and bool(state.targets))

    def final_scoring(self, state: SoloState) -> SoloState:
        return finish_game(state)

    def stop(self, state: SoloState) -> SoloState:
        return finish_game(state)

    judge = stop  # It pays nothing, so it can say again who has won.

    def between_rounds(self, state: SoloState) -> bool:
        # The cards are dealt and the dice rolled unasked, so a round starts with its first slip.
        return not (
            state.slipped or state.drawn or state.wagers or state.unmasked or state.declared
        )

    def drop_to_guide(self, state: SoloState) -> SoloState:
        state = evolve(state, ledger=evolve(state.ledger, track=Track.GUIDE), square=())
        if state.follows_cards:
            return state
        return evolve(state, stack=None, fanned=state.stack is not None)


class FullSoloRules(SoloRules, Playable[SoloState]):
    """A game that starts on the full track knows the Square, so its moves can be listed."""

    legal_moves = staticmethod(legal_moves)
    chance_move = staticmethod(_chance_move)

    def actor(self, state: SoloState) -> int | Chance:
        return PLAYER if deciding(state) else CHANCE

    def purpose(self, state: SoloState) -> tuple[object, ...]:
        done = state.throw.fresh, state.throw.claimed, len(state.slipped), len(state.wagers)
        return state.ledger.round, state.phase.name, *done
