"""The race to $8 for two to six players, and its rules at a table where the players deal."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import Move
from companion.engine.rules import CatchUp, Rules, Step
from companion.games.eldris.components import COINS, DOLLAR, LOOT, Place, Throw
from companion.games.eldris.moves import (
    MOVES,
    Ability,
    By,
    Pass,
    Reroll,
    Reset,
    Reveal,
    RollDice,
    Sigil,
    Steal,
)
from companion.games.eldris.rules import slipping
from companion.games.eldris.state import GroupState, RaceState, Thief

GOAL = 8 * DOLLAR
GUILD_REWARD = 2 * DOLLAR
FORFEIT = DOLLAR

Race = TypeVar("Race", bound=RaceState)


def pay_theft(state: Race, place: Place) -> Race:
    seat, loot = state.ledger.turn, LOOT[place]
    thief = state.thieves[seat]
    thief = evolve(thief, steals=thief.steals + 1, loot=thief.loot + loot)
    return evolve(state, ledger=state.ledger.pay(seat, loot)).with_thief(seat, thief)


def pay_reveal(state: Race, accused: int) -> Race:
    seat, paid = state.ledger.turn, min(FORFEIT, state.ledger.scores[accused])
    thief, victim = state.thieves[seat], state.thieves[accused]
    thief = evolve(thief, reveals=thief.reveals + 1, rewards=thief.rewards + GUILD_REWARD + paid)
    victim = evolve(victim, revealed=victim.revealed + 1, forfeits=victim.forfeits + paid)
    ledger = state.ledger.transfer(accused, seat, paid).pay(seat, GUILD_REWARD)
    return evolve(state, ledger=ledger).with_thief(seat, thief).with_thief(accused, victim)


def ledger_after_turn(state: RaceState) -> Ledger:
    """A player wins by ending a turn with $8, or as the last one in. Otherwise play goes on."""
    ledger, standing = state.ledger, state.standing
    if ledger.scores[ledger.turn] >= GOAL or standing == [ledger.turn]:
        return ledger.finish([ledger.turn])
    return _passed_on(ledger, standing)


def _passed_on(ledger: Ledger, standing: list[int]) -> Ledger:
    turn = next((seat for seat in standing if seat > ledger.turn), standing[0])
    return evolve(ledger, turn=turn, round=ledger.round + (turn <= ledger.turn))


def richest_wins(state: Race) -> Race:
    """End the game early, among those who are still in."""
    return evolve(state, ledger=state.ledger.finish(state.ledger.most(state.standing)))


# A game that the players deal. The companion is told only of the dice and the Nicks.


class GroupRules(Rules[GroupState], CatchUp[GroupState]):
    moves = MOVES
    currency = COINS

    def start(self) -> GroupState:
        count = len(self.players)
        return GroupState(Ledger((0,) * count, self.setup.track), (Thief(),) * count)

    def apply(self, state: GroupState, move: Move) -> GroupState:
        return _apply(state, move, self.players)

    def tracks(self, move: Move) -> Collection[Track]:
        """Only solo lines belong to one track, and they are better refused for being solo."""
        return tuple(Track)

    def decides(self, step: Step[GroupState]) -> bool:
        """Like any other Nick, a pass is made on the cardboard and only reported."""
        return not (step.move.report or isinstance(step.move, Pass))

    def rejoin(self, state: GroupState) -> GroupState:
        ledger = evolve(state.ledger, turn=state.standing[0], round=state.ledger.round + 1)
        return evolve(state, ledger=ledger, throw=Throw(), latest=None, declared=None)

    def final_scoring(self, state: GroupState) -> GroupState:
        return richest_wins(state)

    def stop(self, state: GroupState) -> GroupState:
        return richest_wins(state)

    judge = stop  # It pays nothing, so it can say again who has won.

    def between_rounds(self, state: GroupState) -> bool:
        """Both tracks keep the same state, so nothing is lost at any point."""
        return True


def _apply(state: GroupState, move: Move, players: Sequence[str]) -> GroupState:
    if state.declared:
        slipping.check_result(state.declared, state.throw.faces, move)
        state = evolve(state, declared=None)
    if isinstance(move, RollDice | Steal | Reveal | Pass) and move.by:
        state = _skip_to(state, move.by, players, rolling=isinstance(move, RollDice))
    seat, throw = state.ledger.turn, state.throw
    if isinstance(move, Reroll | Sigil | Reset | Ability) and state.ledger.track is Track.FULL:
        require(throw.faces, f"{players[seat]} has not rolled the Slip Dice")
    match move:
        case RollDice(faces):
            return evolve(state, throw=throw.roll(faces))
        case Reroll():
            throw.reroll(throw.faces, state.sigil)  # Refuses whenever the result would be.
            slipping.check_reroll(move)
            return evolve(state, declared=move)
        case Sigil(faces):
            return evolve(state, throw=throw.reroll(faces, state.sigil)).with_sigil(active=False)
        case Reset():
            return evolve(state, throw=throw.reset(state.sigil)).with_sigil(active=True)
        case Ability(trait):
            return evolve(state, throw=throw.use(trait))
        case Steal(place):
            state = pay_theft(state, place)
        case Reveal(accused, verdict):
            require(accused != seat, f"It is {players[seat]}'s turn: name another player")
            require(accused in state.standing, f"{players[accused]} is eliminated")
            state = pay_reveal(state, accused) if verdict == "correct" else state
        case Pass():
            pass
        case _ if move.verb.startswith("ability"):
            raise Illegal("With two to six players an ability takes no more words")
        case _:
            raise Illegal("That line is for the solo game")
    return evolve(state, ledger=ledger_after_turn(state), throw=Throw(), latest=(seat, move))


def turn_of(state: GroupState, seat: int, *, rolling: bool = False) -> GroupState:
    """Play on to this seat's turn, with everyone in between passing."""
    if rolling and (state.throw.faces or state.throw.claimed):
        state = _next_turn(state)
    while state.ledger.turn != seat:
        state = _next_turn(state)
    return state


def _skip_to(state: GroupState, by: By, players: Sequence[str], *, rolling: bool) -> GroupState:
    require(by.seat in state.standing, f"{players[by.seat]} is eliminated")
    if state.ledger.track is Track.FULL:
        require(by.seat == state.ledger.turn, f"It is {players[state.ledger.turn]}'s turn")
        return state
    return turn_of(state, by.seat, rolling=rolling)


def _next_turn(state: GroupState) -> GroupState:
    return evolve(state, ledger=_passed_on(state.ledger, state.standing), throw=Throw())
