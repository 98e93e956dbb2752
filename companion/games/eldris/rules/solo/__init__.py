"""The solo game. Bots and simulations can play it on the full track."""

from collections.abc import Callable
from typing import Any

from companion.engine.errors import Illegal
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import Move
from companion.engine.playable import CHANCE, Chance, Playable
from companion.engine.rules import CatchUp, Rules, Secret, Step
from companion.engine.setup import Setup
from companion.games.eldris import moves
from companion.games.eldris.components.square import COINS
from companion.games.eldris.moves import MOVES
from companion.games.eldris.options import HouseRules
from companion.games.eldris.rules.solo import dealing, deck, declared, guided, legal, nick, turn
from companion.games.eldris.state.solo import PLAYER, Phase, SoloState

_PLAYS: dict[type[Move], Callable[[SoloState, Any], SoloState]] = {
    moves.Square: dealing.square,
    moves.Unnamed: dealing.unnamed,
    moves.Cutpurse: dealing.cutpurse,
    moves.Target: dealing.target,
    moves.Foes: dealing.foes,
    moves.RollDice: turn.roll,
    moves.Sigil: turn.sigil,
    moves.Reset: turn.reset,
    moves.Ability: turn.ability,
    moves.Dexterity: turn.dexterity,
    moves.Wisdom: turn.wisdom,
    moves.Charisma: turn.charisma,
    moves.Draw: turn.draw,
    moves.Intelligence: turn.intelligence,
    moves.Constitution: turn.constitution,
    moves.Slip: turn.slip,
    moves.Wager: turn.wager,
    moves.Unmask: turn.unmask,
    moves.Reroll: declared.reroll,
    moves.Look: declared.look,
    moves.Stand: declared.stand,
    moves.Wagers: guided.wagers,
    moves.Rob: guided.rob,
    moves.RivalsRob: guided.rob,
    moves.End: guided.end,
    moves.Gone: guided.gone,
}
_NAMING_CARDS = {
    *(moves.Cutpurse, moves.Target, moves.Foes, moves.Wager, moves.Unmask),
    *(moves.Charisma, moves.Draw, moves.Intelligence, moves.Constitution),
}
_DECISIONS = (Phase.SLIP, Phase.WAGER, Phase.DRAWN)


def apply(state: SoloState, move: Move) -> SoloState:
    if not (play := _PLAYS.get(type(move))):
        raise Illegal(turn.FOR_A_GROUP)
    if state.house.cardboard and not state.full and type(move) in _NAMING_CARDS:
        raise Illegal(guided.NO_CARDS)
    return play(declared.carry_out(state, move) if state.declared else state, move)


def deciding(state: SoloState) -> bool:
    """Whether a full game waits for the player, and not for the dice or the deck."""
    return not state.declared and state.phase in _DECISIONS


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
        """With the cardboard deck the companion has no secret, so an undo only fixes an entry."""
        return move.reveals and not self.house.cardboard

    def rejoin(self, state: SoloState) -> SoloState:
        """The Square is no longer known. Cards that were still in hand go back into the deck."""
        if state.drawn:
            state = dealing.shuffle_back(state, state.drawn)
        state = nick.next_round(self.drop_to_guide(state))
        return evolve(state, rejoined=state.follows_cards and bool(state.targets))

    def final_scoring(self, state: SoloState) -> SoloState:
        return nick.finish(state)

    def stop(self, state: SoloState) -> SoloState:
        return nick.finish(state)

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

    legal_moves = staticmethod(legal.legal_moves)
    chance_move = staticmethod(deck.chance_move)

    def actor(self, state: SoloState) -> int | Chance:
        return PLAYER if deciding(state) else CHANCE

    def purpose(self, state: SoloState) -> tuple[object, ...]:
        done = state.throw.fresh, state.throw.claimed, len(state.slipped), len(state.wagers)
        return state.ledger.round, state.phase.name, *done
