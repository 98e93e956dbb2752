"""The Magistrate, an unofficial automa: what it does next, at each level.

It sees what the table sees. Its dice hash the round and its count of Steals, so undo cannot fish.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.luck import Luck
from companion.engine.setup import Level, Setup
from companion.games.den.components import DRAFTED, ROUNDS, SPARES, FenceType, Treasure
from companion.games.den.moves import orders
from companion.games.den.options import STASH
from companion.games.den.state import DenState, Magistrate

LARGEST_FENCE = 4
"""The pad has four arrows for a Fence's size."""
LAST_SALE = 2
"""The Loot with which its last Thief goes to a Fence."""
SHARED_TABLE = 3
"""The Loot that it does without each round against several people, who each score less."""
FAVOUR = 2
"""What a favoured type adds to a Fence's Prestige, only for choosing among them."""


@dataclass(frozen=True)
class Habits:
    thieves: tuple[int, int, int]
    loot: tuple[int, int, int]
    """Its allowance in each round. Loot makes it stronger without more turns to enter."""
    sells_at: int = 3
    """The Loot with which it goes to a Fence."""
    favours: int = 0
    """How many Fence types it goes after."""


HABITS = {
    Level.EASY: Habits((3, 3, 4), (3, 4, 4)),
    Level.NORMAL: Habits((4, 4, 4), (3, 4, 4), sells_at=4),
    Level.HARD: Habits((4, 4, 4), (5, 6, 6), sells_at=4, favours=3),
}


def draft(state: DenState, it: Magistrate, instants: int, setup: Setup) -> orders.Draft:
    habits, at = HABITS[it.level], state.ledger.round - 1
    loot = habits.loot[at] + int(setup.terms.get(STASH.key, 0))
    if len(setup.people) > 1:
        loot -= SHARED_TABLE
    return orders.Draft(it.seat, instants, habits.thieves[at], max(loot, 0))


def intent(state: DenState, it: Magistrate) -> type[orders.Action]:
    """The first of its actions that applies."""
    if it.thieves:
        enough = LAST_SALE if it.thieves == 1 else HABITS[it.level].sells_at
        if it.loot >= enough and not it.no_fence:
            return orders.Fence
        return orders.Steal if _open_rows(state, it) else orders.Burgle
    if it.loot and not it.powered:
        return orders.Power
    if it.loot and state.ledger.round == ROUNDS and state.round.witch_free:
        return orders.Witch
    return orders.Pass


def steal(state: DenState, it: Magistrate, luck: Luck) -> orders.Steal:
    owner = _open_rows(state, it)[0]
    places = SPARES if owner is None else it.locations if owner == it.seat else DRAFTED
    roll = luck.number("magistrate", "place", it.seat, state.ledger.round, it.steals)
    return orders.Steal(1 + roll % (places or DRAFTED), owner)


def _open_rows(state: DenState, it: Magistrate) -> list[int | None]:
    """Whose Locations it tries. Each Steal of a round starts one further down the same list."""
    people = [seat for seat in state.after(it.seat) if not state.magistrate(seat)]
    leader, *others = sorted(people, key=lambda seat: -state.ledger.scores[seat])
    rows: list[int | None] = [leader]
    if it.locations != 0:
        rows.append(it.seat)
    rows += [None] if len(state.seats) == 2 else others
    start = it.steals % len(rows)
    return [row for row in rows[start:] + rows[:start] if row not in it.full_rows]


def fence_limit(it: Magistrate) -> int:
    return min(it.loot, LARGEST_FENCE)


def fence(state: DenState, it: Magistrate, luck: Luck) -> orders.Fence:
    """It favours the types with the best bonuses, as far as the record knows them."""
    kinds = luck.shuffled(FenceType, "magistrate", "favour", it.seat)
    kinds.sort(key=lambda kind: -(state.bonus(kind) or 0))
    return orders.Fence(fence_limit(it), tuple(kinds[: HABITS[it.level].favours]))


def witch(prices: Mapping[Treasure, int]) -> orders.Witch:
    """The best of the free spots, and the first of equals."""
    best = max(prices, key=prices.__getitem__)
    return orders.Witch(best, prices[best])
