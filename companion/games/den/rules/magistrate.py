"""What the lines of a game with the Magistrate do.

These rules take any order that it can pay for. Which order it gives is decided in `bots`, so that
may change without changing an old game.
"""

from collections.abc import Sequence

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.games.den import moves
from companion.games.den.components import (
    DRAFTED,
    EXTRA_ACTIONS,
    MOST_THIEVES,
    MOST_TREASURES,
    SPARES,
    STEAL_LOOT,
    Effect,
)
from companion.games.den.moves import orders
from companion.games.den.rules import turns
from companion.games.den.state import DenState, Magistrate, Phase

LINES = (*orders.MOVES, moves.Gain, moves.Pass)


def apply(state: DenState, move: Move, players: Sequence[str]) -> DenState:
    if isinstance(move, orders.Draft):
        return _draft(state, move, players)
    state = turns.thieving(state)
    it, name = state.magistrate(state.ledger.turn), players[state.ledger.turn]
    if not isinstance(move, orders.Order | orders.Cannot):
        require(not it, f"It is {name}'s turn, which takes an order")
        return _person(state, move, players)
    if not it:
        raise Illegal(f"It is {name}'s turn, and only a bot takes orders")
    if isinstance(move, orders.Cannot):
        _carry_out(state, it, move.action, orders.Took(1, 0), name)  # It had to be a fair order.
        return _put(state, _thwarted(it, move.action))
    is_fence = isinstance(move.action, orders.Fence)
    require(is_fence == bool(move.took), "A Fence, and no other order, ends in: took SIZE PRESTIGE")
    it = evolve(it, no_fence=False)
    return turns.next_turn(_carry_out(_put(state, it), it, move.action, move.took, name))


def _seated(state: DenState, seat: int, players: Sequence[str]) -> Magistrate:
    if not (it := state.magistrate(seat)):
        raise Illegal(f"{players[seat]} is not a bot")
    return it


def _put(state: DenState, it: Magistrate) -> DenState:
    it = evolve(it, loot=min(it.loot, MOST_TREASURES), thieves=min(it.thieves, MOST_THIEVES))
    others = state.magistrates
    return evolve(state, magistrates=tuple(it if old.seat == it.seat else old for old in others))


def _draft(state: DenState, draft: orders.Draft, players: Sequence[str]) -> DenState:
    it = _seated(state, draft.seat, players)
    require(state.phase is Phase.SCOUTING, "This round's Scouting is over")
    require(it.locations is None, f"{players[it.seat]} has drafted this round")
    require(0 <= draft.instants <= DRAFTED, f"A draft has 0 to {DRAFTED} Instants")
    require(0 <= draft.thieves <= MOST_THIEVES, f"An allowance is 0 to {MOST_THIEVES} Thieves")
    require(0 <= draft.loot <= MOST_TREASURES, f"An allowance is 0 to {MOST_TREASURES} Loot")
    loot, locations = it.loot + draft.instants + draft.loot, DRAFTED - draft.instants
    return _put(state, evolve(it, loot=loot, thieves=draft.thieves, locations=locations))


def _carry_out(
    state: DenState, it: Magistrate, action: orders.Action, took: orders.Took | None, name: str
) -> DenState:
    def after(*, thieves: int = 0, loot: int = 0) -> Magistrate:
        require(it.thieves + thieves >= 0, f"{name} has no Thief left")
        require(it.loot + loot >= 0, f"{name} has only {it.loot} Loot")
        return evolve(it, thieves=it.thieves + thieves, loot=it.loot + loot)

    match action:
        case orders.Steal(place, owner):
            spare = owner is None
            require(not spare or len(state.seats) == 2, "Only two players have spare Locations")
            places = SPARES if spare else DRAFTED
            require(1 <= place <= places, f"A place in that row is 1 to {places}")
            return _put(state, evolve(after(thieves=-1, loot=STEAL_LOOT), steals=it.steals + 1))
        case orders.Burgle():
            return _put(state, after(thieves=-1, loot=1))
        case orders.Fence(limit):
            assert took
            require(limit <= it.loot, f"{name} has only {it.loot} Loot")
            require(1 <= took.size <= limit, f"The Fence has to want from 1 to {limit} Treasures")
            state = _put(state, after(thieves=-1, loot=-took.size))
            return turns.sell(state, it.seat, None, took.prestige, took.size)
        case orders.Power():
            require(not it.powered, f"{name} goes for a Power tile once a round")
            return _put(state, evolve(after(thieves=1, loot=-1), powered=True))
        case orders.Witch(treasure, prestige):
            state = state.with_round(evolve(state.round, delivery=action))
            return turns.deliver(_put(state, after(loot=-1)), it.seat, treasure, prestige)
    return turns.pass_out(state)


def _thwarted(it: Magistrate, action: orders.Action) -> Magistrate:
    if isinstance(action, orders.Steal):
        return evolve(it, full_rows=it.full_rows | {action.owner})
    if isinstance(action, orders.Fence):
        return evolve(it, no_fence=True)
    return evolve(it, powered=True)


def _person(state: DenState, move: Move, players: Sequence[str]) -> DenState:
    state = state.with_round(evolve(state.round, delivery=None))
    turn, owed = state.ledger.turn, state.round.owed
    to_the_witch = isinstance(move, moves.Gain) and move.treasure
    if to_the_witch or isinstance(move, moves.Pass | orders.Twice):
        require(not owed, f"{players[turn]}'s Power tile calls for a Steal or a Fence")
    match move:
        case orders.Twice():
            return state.with_round(evolve(state.round, owed=EXTRA_ACTIONS[Effect.TWICE]))
        case orders.Rob(seat, spoil):
            return _put(state, _robbed(state, _seated(state, seat, players), spoil, players[seat]))
        case orders.Visit(seat):
            it = _seated(state, seat, players)
            require(it.locations != 0, f"{players[seat]} has no Location face up")
            state = _put(state, evolve(it, loot=it.loot + 1))
        case moves.Gain(seat, prestige, treasure):
            require(seat == turn, f"It is {players[turn]}'s turn")
            state = turns.gain(state, seat, prestige, treasure)
        case moves.Pass():
            state = turns.pass_out(state)
    return turns.end_action(state, extra=owed > 0)


def _robbed(state: DenState, it: Magistrate, spoil: orders.Spoil, name: str) -> Magistrate:
    require(it.seat not in state.round.passed, f"{name} has passed, and cannot be targeted")
    require(spoil in it.spoils, f"{name} has no {spoil.title()} to lose")
    if spoil is orders.Spoil.LOOT:
        return evolve(it, loot=it.loot - 1)
    return evolve(it, thieves=it.thieves - 1)
