"""Two to six players with `dealer: companion`, which referees every card. Bots can play it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.playable import CHANCE, Chance, Observation, Playable
from companion.engine.rules import Step
from companion.games.eldris import moves
from companion.games.eldris.components.square import COINS
from companion.games.eldris.rules.dealt import (
    chance,
    dealing,
    legal,
    nick_phase,
    secrets,
    slip_phase,
)
from companion.games.eldris.rules.group import richest_wins
from companion.games.eldris.rules.square import check_result
from companion.games.eldris.state.dealt import DealtState, Hand, Phase, Trail
from companion.games.eldris.state.group import Thief

_PLAYS: dict[type[Move], Callable[[DealtState, Any], DealtState]] = {
    moves.Square: dealing.square,
    moves.Deal: dealing.deal,
    moves.Cutpurse: dealing.cutpurse,
    moves.Target: dealing.target,
    moves.RollDice: slip_phase.roll,
    moves.Reroll: slip_phase.reroll,
    moves.Sigil: slip_phase.sigil,
    moves.Reset: slip_phase.reset,
    moves.Ability: slip_phase.strength,
    moves.Dexterity: slip_phase.dexterity,
    moves.Wisdom: slip_phase.wisdom,
    moves.Constitution: slip_phase.constitution,
    moves.Look: slip_phase.look,
    moves.Charisma: slip_phase.charisma,
    moves.Draw: slip_phase.draw,
    moves.Intelligence: slip_phase.intelligence,
    moves.Slip: slip_phase.slip,
    moves.StealFrom: nick_phase.steal,
    moves.Accuse: nick_phase.accuse,
    moves.Pass: nick_phase.pass_,
}
_SHOW_A_SECRET = (
    *(moves.Deal, moves.Cutpurse, moves.Target, moves.Constitution, moves.Charisma),
    *(moves.Draw, moves.Intelligence, moves.StealFrom, moves.Accuse),
)


def apply(state: DealtState, move: Move) -> DealtState:
    if not (play := _PLAYS.get(type(move))):
        raise Illegal("That line is not for a game that the companion deals")
    if by := getattr(move, "by", None):
        require(by.seat == state.ledger.turn, "It is another player's turn")
    if state.declared:
        check_result(state.declared, state.throw.faces, move)
        state = evolve(state, declared=None)
    return play(state, move)


class DealtRules(Playable[DealtState]):
    moves = tuple(_PLAYS)
    currency = COINS
    apply = staticmethod(apply)
    legal_moves = staticmethod(legal.legal_moves)
    chance_move = staticmethod(chance.chance_move)
    secret = staticmethod(secrets.secret)
    conceal = staticmethod(secrets.conceal)

    def start(self) -> DealtState:
        """Whatever track was asked for, a dealer has to be told of every move."""
        count = len(self.players)
        ledger = Ledger((0,) * count, Track.FULL)
        return DealtState(ledger, (Thief(),) * count, (Hand(),) * count, (Trail(),) * count)

    def actor(self, state: DealtState) -> int | Chance:
        return state.seat if state.deciding else CHANCE

    def due(self, state: DealtState, luck: Luck) -> Move | None:
        """All that chance does, but for a person's dice, which may be real ones."""
        rolls = state.phase is Phase.ROLL or isinstance(state.declared, moves.Reroll)
        if state.deciding or (rolls and state.seat not in self.setup.bots):
            return None
        return chance.chance_move(state, luck)

    def stop(self, state: DealtState) -> DealtState:
        return richest_wins(state)

    def reveals(self, move: Move) -> bool:
        """Not Strength, or the mark on the game would give it away."""
        return isinstance(move, _SHOW_A_SECRET)

    def determinise(self, seen: Observation[DealtState], rng: Random) -> DealtState:
        return secrets.determinise(seen.state, rng)

    def purpose(self, state: DealtState) -> tuple[object, ...]:
        done = state.rerolled, state.throw.claimed, len(state.slips)
        return len(state.turns), state.phase.name, *done

    def condensed(self, steps: Sequence[Step[DealtState]]) -> Sequence[Move]:
        implied = (moves.Reroll, moves.Look, moves.Draw)
        return [s.move for s in steps if s is steps[-1] or not isinstance(s.move, implied)]
