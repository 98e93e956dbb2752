"""The rules of Crits & Tricks. Simulations can play its full track, and bots either."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import Any

from companion.engine.errors import Illegal
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.luck import Luck
from companion.engine.moves import FULL_ONLY, GUIDE_ONLY, Move
from companion.engine.playable import CHANCE, Observation, Playable
from companion.engine.rules import CatchUp, Rules, Step
from companion.engine.setup import Setup
from companion.engine.views import Viewer
from companion.games.crits import moves
from companion.games.crits.components import LOOT, ROUNDS
from companion.games.crits.options import options_of
from companion.games.crits.rules import (
    acting,
    chance,
    crits,
    goals,
    guided,
    hands,
    rounds,
    scoring,
    solo,
    turns,
)
from companion.games.crits.state import CritsState, Earnings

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
_WITH_BOTS: _Appliers = {
    **_TABLE,
    moves.Goals: goals.give,
    moves.Holds: hands.holds,
    moves.Led: guided.led,
    moves.Followed: guided.played,
    moves.Entangled: guided.entangled,
    moves.Trick: guided.trick,
}


class CritsRules(Rules[CritsState], CatchUp[CritsState]):
    moves = moves.MOVES
    currency = LOOT

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.options = options_of(setup)
        self._appliers = _SOLO if setup.solo else _WITH_BOTS if setup.bots else _TABLE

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
        if type(move) in _WITH_BOTS:
            raise Illegal(f"{move.verb} is for a table with bots")
        raise Illegal(f"{move.verb} is not a move by itself")

    def conceal(self, state: CritsState, viewer: Viewer) -> CritsState:
        return hands.conceal(state, viewer)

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
        """A guided game cannot follow a person's hand."""
        for seat in self.options.people:
            state = state.changing(seat, hand=None, screen=None)
        return super().drop_to_guide(state)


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
        again = bool(state.turn and state.turn.may_roll_again)
        return state.ledger.round, state.begun, state.tricks, spent, again

    def pauses(self, state: CritsState) -> bool:
        """The table opens each round. It ends it too, since `end` is never due."""
        return not state.begun

    def condensed(self, steps: Sequence[Step[CritsState]]) -> list[Move]:
        """Each whole turn as one `play`. No record needs to say that a seat did not bid."""
        lines: list[Move] = []
        opened: int | None = None
        for step in steps:
            turn = step.before.turn
            if isinstance(step.move, moves.Lay):
                opened = len(lines)
            if isinstance(step.move, moves.Done) and opened is not None and turn and turn.play:
                lines[opened:] = [turn.play]
            elif not isinstance(step.move, moves.NoBid):
                lines.append(step.move)
        return lines


class BotRules(FullRules):
    """A table with bots, on either track. A bot's own play is always tracked in full."""

    def tracks(self, move: Move) -> Collection[Track]:
        return move.tracks if move.tracks == GUIDE_ONLY else tuple(Track)

    def apply(self, state: CritsState, move: Move) -> CritsState:
        after = super().apply(state, move)
        return after if state.full else guided.noted(state, move, after)

    def due(self, state: CritsState, luck: Luck) -> Move | None:
        """The bots' deals, the rolls of their turns, and the pay for their goals."""
        if not state.begun or self.actor(state) is not CHANCE:
            return None
        if state.turn and state.waiting[0] not in self.options.bots:
            return None
        move = self.chance_move(state, luck)
        return None if isinstance(move, moves.End) else move

    def reveals(self, move: Move) -> bool:
        """A bot's turn shows a card and a die that were hidden, and its pay shows a goal."""
        goal = isinstance(move, moves.Quest) and move.goal is not None
        return goal or isinstance(move, moves.Lay)


def rules_for(setup: Setup) -> CritsRules:
    if setup.bots:
        return BotRules(setup)
    return FullRules(setup) if setup.track is Track.FULL else CritsRules(setup)
