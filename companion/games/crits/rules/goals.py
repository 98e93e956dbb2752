"""A bot's secret goals, which are this project's own and stand in for its Quests."""

from collections.abc import Callable

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.games.crits import moves
from companion.games.crits.components import BARD, GOALS_EACH, TRICKS, Goal, Suit, Throw
from companion.games.crits.rules.hands import require_in_time
from companion.games.crits.state import CritsState

MET: dict[Goal, Callable[[int, Suit, Throw], bool]] = {
    Goal.D4: lambda trick, card, throw: throw.die == 4,
    Goal.D8: lambda trick, card, throw: throw.die == 8,
    Goal.D20: lambda trick, card, throw: throw.die == 20,
    Goal.FIRST: lambda trick, card, throw: trick == 1,
    Goal.FOURTH: lambda trick, card, throw: trick == 4,
    Goal.LAST: lambda trick, card, throw: trick == TRICKS,
    Goal.BARD: lambda trick, card, throw: card is BARD,
    Goal.EVEN: lambda trick, card, throw: throw.value % 2 == 0,
    Goal.LOW: lambda trick, card, throw: throw.value <= 2,
    Goal.HIGH: lambda trick, card, throw: throw.value >= 7,
}
"""Whether taking the trick of this number, with this card and die, meets each goal."""


def give(state: CritsState, move: moves.Goals) -> CritsState:
    require(move.seat in state.options.bots, "Only a bot has secret goals")
    require(state.options.goal_pay, "This game has goals: off")
    require_in_time(state, move.seat, state.seats[move.seat].goals_given, "goals")
    require(
        len(set(move.goals)) == len(move.goals) == GOALS_EACH, "A bot has three different goals"
    )
    return state.changing(move.seat, goals=tuple(sorted(move.goals)), goals_given=True)


def claim(state: CritsState) -> moves.Quest | None:
    """The pay for a goal that the last trick met."""
    if state.last is None or state.mid_trick:
        return None
    for seat, card, throw, _ in state.last.plays:
        if seat == state.last.winner:
            for goal in state.seats[seat].goals or ():
                if MET[goal](state.tricks, card, throw):
                    return moves.Quest(seat, state.options.goal_pay, goal)
    return None


def settle(state: CritsState, move: moves.Quest) -> CritsState:
    """A goal pays once. A bot's goals are claimed in the order that `claim` gives them."""
    due = claim(state)
    require(due and evolve(due, pay=move.pay) == move, "The last trick completed no such goal")
    left = tuple(goal for goal in state.seats[move.seat].goals or () if goal is not move.goal)
    return state.changing(move.seat, goals=left)
