"""The Magistrate, an unofficial automa: what it does next, at each level.

It sees what the table sees. Its dice depend only on the round and on how many Steals it has made,
so undoing and playing on gives the same order again.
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


def draft(state: DenState, bot: Magistrate, instants: int, setup: Setup) -> orders.Draft:
    habits, at = HABITS[bot.level], state.ledger.round - 1
    loot = habits.loot[at] + int(setup.terms.get(STASH.key, 0))
    if len(setup.people) > 1:
        loot -= SHARED_TABLE
    return orders.Draft(bot.seat, instants, habits.thieves[at], max(loot, 0))


def intent(state: DenState, bot: Magistrate) -> type[orders.Action]:
    """The first of its actions that applies."""
    if bot.thieves:
        enough = LAST_SALE if bot.thieves == 1 else HABITS[bot.level].sells_at
        if bot.loot >= enough and not bot.no_fence:
            return orders.Fence
        return orders.Steal if _open_rows(state, bot) else orders.Burgle
    if bot.loot and not bot.powered:
        return orders.Power
    if bot.loot and state.ledger.round == ROUNDS and state.round.witch_free:
        return orders.Witch
    return orders.Pass


def steal(state: DenState, bot: Magistrate, luck: Luck) -> orders.Steal:
    owner = _open_rows(state, bot)[0]
    places = SPARES if owner is None else bot.locations if owner == bot.seat else DRAFTED
    roll = luck.number("magistrate", "place", bot.seat, state.ledger.round, bot.steals)
    return orders.Steal(1 + roll % (places or DRAFTED), owner)


def _open_rows(state: DenState, bot: Magistrate) -> list[int | None]:
    """Whose Locations it tries. Each Steal of a round starts one further down the same list."""
    people = [seat for seat in state.after(bot.seat) if not state.magistrate(seat)]
    leader, *others = sorted(people, key=lambda seat: -state.ledger.scores[seat])
    rows: list[int | None] = [leader]
    if bot.locations != 0:
        rows.append(bot.seat)
    rows += [None] if len(state.seats) == 2 else others
    start = bot.steals % len(rows)
    return [row for row in rows[start:] + rows[:start] if row not in bot.full_rows]


def fence_limit(bot: Magistrate) -> int:
    return min(bot.loot, LARGEST_FENCE)


def fence(state: DenState, bot: Magistrate, luck: Luck) -> orders.Fence:
    """It favours the types with the best bonuses, as far as the record knows them."""
    kinds = luck.shuffled(FenceType, "magistrate", "favour", bot.seat)
    kinds.sort(key=lambda kind: -(state.bonus(kind) or 0))
    return orders.Fence(fence_limit(bot), tuple(kinds[: HABITS[bot.level].favours]))


def witch(prices: Mapping[Treasure, int]) -> orders.Witch:
    """The best of the free spots, and the first of equals."""
    best = max(prices, key=prices.__getitem__)
    return orders.Witch(best, prices[best])
