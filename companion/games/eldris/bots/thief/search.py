"""The best outcomes of a turn, by a beam search on whole sets of routes.

Routes are first sorted by the Nick that they allow, its loot, and the cover that it leaves. Each
set is then split by where one card ends, and the best few by where the next does. A card that has
not had its turn yet is taken to stay where it is.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from companion.games.eldris import moves
from companion.games.eldris.bots.coach.routes import Routes, RouteTables
from companion.games.eldris.bots.thief.dice import at_least
from companion.games.eldris.bots.thief.openings import Opening
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import Spot
from companion.games.eldris.state.dealt import Nick

CROWD = 5
"""A theft among this many suspects hides a thief as well as any theft can."""

Where = dict[Card, Spot]


class Outcome(NamedTuple):
    """All that a Nick settles."""

    opening: Opening
    nick: Nick
    loot: int
    suspects: int
    """How many the table will have for this Cutpurse, itself included."""


Judge = Callable[[Outcome], Callable[[Where], float]]
"""What an outcome is worth, by where the cards end."""


class Plan(NamedTuple):
    worth: float
    outcome: Outcome
    routes: Routes
    where: Where
    value: Callable[[Where], float]


def first_plans(
    tables: RouteTables,
    opening: Opening,
    routes: Routes,
    accusations: Sequence[moves.Accuse],
    judge: Judge,
) -> Iterator[Plan]:
    """A plan for each outcome, and each cell that it can leave the Cutpurse in."""
    where = {card: spot for spot, card in enumerate(opening.square)}
    for outcome, some in _outcomes(tables, opening, where, routes, accusations):
        yield from _split(tables, Plan(0, outcome, some, where, judge(outcome)), opening.cutpurse)


def best_of(plans: Iterable[Plan], width: int) -> list[Plan]:
    return nlargest(width, plans, key=attrgetter("worth"))


def refined(tables: RouteTables, beam: list[Plan], watched: Sequence[Card], width: int) -> Plan:
    """The best, once the Targets and the `watched` cards have been placed too."""
    for stage in range(len(beam[0].outcome.opening.targets) + len(watched)):
        split: list[Plan] = []
        for plan in beam:
            card = (*plan.outcome.opening.targets, *watched)[stage]
            gone = card == getattr(plan.outcome.nick, "card", None) and plan.outcome.loot
            split += [plan] if gone else _split(tables, plan, card)
        beam = best_of(split, width)
    return beam[0]


def _split(tables: RouteTables, plan: Plan, card: Card) -> Iterator[Plan]:
    for end, lands in tables.lands[plan.outcome.opening.square.index(card)]:
        if routes := plan.routes & lands:
            where = {**plan.where, card: end}
            yield Plan(plan.value(where), plan.outcome, routes, where, plan.value)


def _outcomes(
    tables: RouteTables,
    opening: Opening,
    where: Where,
    routes: Routes,
    accusations: Sequence[moves.Accuse],
) -> Iterator[tuple[Outcome, Routes]]:
    yield Outcome(opening, moves.Pass(), 0, 1 + len(opening.cover)), routes
    nicks: list[moves.StealFrom | moves.Accuse] = [*map(moves.StealFrom, opening.targets)]
    for nick in (*nicks, *accusations):
        near = tables.beside[where[nick.card]]
        if opening.diagonals:
            across = tables.across[where[nick.card]]
            near = [beside | diagonal for beside, diagonal in zip(near, across, strict=True)]
        if not (reached := routes & near[where[opening.cutpurse]]):
            continue
        cover = at_least((near[where[card]] for card in opening.cover), reached, CROWD - 1)
        stealing = isinstance(nick, moves.StealFrom)
        for loot, on in tables.loot[where[nick.card]] if stealing else [(0, reached)]:
            for others, (some, more) in enumerate(zip(cover, [*cover[1:], 0], strict=True)):
                if exactly := on & (some ^ more):
                    yield Outcome(opening, nick, loot, 1 + others), exactly
