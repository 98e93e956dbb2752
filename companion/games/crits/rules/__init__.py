"""The rules of Crits & Tricks. Bots and simulations can play its full track."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any

from companion.engine.errors import Illegal
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import FULL_ONLY, Move
from companion.engine.playable import Observation, Playable
from companion.engine.rules import CatchUp, Rules
from companion.engine.setup import Setup
from companion.games.crits import moves
from companion.games.crits.components import ROUNDS
from companion.games.crits.options import options_of
from companion.games.crits.rules import acting, chance, crits, hands, rounds, scoring, solo, turns
from companion.games.crits.state import LOOT, CritsState, Earnings

_Appliers = dict[type[Move], Callable[[CritsState, Any], CritsState]]

_ALWAYS: _Appliers = {
    moves.SetChallenge: rounds.set_challenge,
    moves.Quest: rounds.quest,
    moves.Rolled: rounds.rolled,
    moves.End: rounds.end,
    moves.Hand: hands.hand,
    moves.HiddenDice: hands.dice,
    moves.Sneak: crits.sneak,
    moves.Play: turns.play,
    moves.Lay: turns.lay,
    moves.Use: turns.use,
    moves.UseImprovise: turns.improvise,
    moves.RollAgain: turns.roll_again,
    moves.UseEntangle: turns.entangle,
    moves.Shows: turns.shows,
    moves.Done: turns.done,
}
_SOLO: _Appliers = {
    **_ALWAYS,
    moves.Drakor: solo.drakor,
    moves.DrakorRolls: solo.rolls,
    moves.Takes: solo.takes,
    moves.Led: solo.led,
    moves.Won: solo.won_or_lost,
    moves.Lost: solo.won_or_lost,
}
_TABLE: _Appliers = {
    **_ALWAYS,
    moves.RollOff: rounds.roll_off,
    moves.Lead: rounds.lead,
    moves.Nil: rounds.nil,
    moves.Bid: rounds.bid,
    moves.NoBid: rounds.no_bid,
    moves.Trick: rounds.trick,
    moves.Tally: rounds.tally,
}


class CritsRules(Rules[CritsState], CatchUp[CritsState]):
    moves = moves.MOVES
    currency = LOOT

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.options = options_of(setup)
        self._appliers = _SOLO if setup.solo else _TABLE

    def start(self) -> CritsState:
        seats = len(self.players)
        ledger = Ledger((0,) * seats, self.setup.track)
        return scoring.new_round(ledger, self.options, (Earnings(),) * seats)

    def tracks(self, move: Move) -> Collection[Track]:
        """A guided table never says who plays when, but a solo Sneak changes who leads."""
        return FULL_ONLY if isinstance(move, moves.Sneak) and not self.setup.solo else move.tracks

    def apply(self, state: CritsState, move: Move) -> CritsState:
        if applier := self._appliers.get(type(move)):
            return applier(state, move)
        if type(move) in _SOLO | _TABLE:
            raise Illegal(f"{move.verb} is {'not for' if self.setup.solo else 'for'} the solo game")
        raise Illegal(f"{move.verb} is not a move by itself")

    def stop(self, state: CritsState) -> CritsState:
        return scoring.finish(state)

    def adjusted(self, state: CritsState) -> CritsState:
        """A roll-off was between those who were tied before."""
        return evolve(state, tied=())

    def rejoin(self, state: CritsState) -> CritsState:
        return scoring.next_round(state)

    def final_scoring(self, state: CritsState) -> CritsState:
        ledger = evolve(state.ledger, round=max(ROUNDS, state.ledger.round))
        return scoring.next_round(evolve(state, ledger=ledger))

    def between_rounds(self, state: CritsState) -> bool:
        """Up to the first card, since a round often opens by itself."""
        return state.before_first_card

    def drop_to_guide(self, state: CritsState) -> CritsState:
        """A guided game cannot follow a hand."""
        return super().drop_to_guide(hands.conceal(state, None))


class FullRules(CritsRules, Playable[CritsState]):
    """A game that starts on the full track, where every choice is a move."""

    actor = staticmethod(acting.actor)
    legal_moves = staticmethod(acting.legal_moves)
    chance_move = staticmethod(chance.chance_move)

    def determinise(self, seen: Observation[CritsState], rng: Random) -> CritsState:
        return hands.determinise(seen.state, rng)

    def purpose(self, state: CritsState) -> tuple[object, ...]:
        """Each choice within a trick has randomness of its own."""
        spent = sum(len(own.spent) for own in state.seats)
        declined = sum(own.no_bid_after == state.tricks for own in state.seats)
        again = bool(state.turn and state.turn.may_roll_again)
        return state.ledger.round, state.begun, spent, declined, again


def rules_for(setup: Setup) -> CritsRules:
    return FullRules(setup) if setup.track is Track.FULL else CritsRules(setup)
