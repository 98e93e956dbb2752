"""What treasures are worth to a rival gang."""

from collections.abc import Iterable

from companion.games.cadwallon.components import CHEST_BASE, Gang, Treasure, worth
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState, Thief

_DIE = 3.5
_GOLD = {Treasure.CHEST: _DIE + CHEST_BASE, Treasure.PURSE: _DIE}


def held(state: CadwallonState, seat: int, kind: Treasure) -> int:
    """With what has been carried out, which still counts towards a set."""
    return sum(thief.load.count(kind) for thief in state.thieves if thief.seat == seat)


def value(kind: Treasure, nth: int) -> float:
    """The ducats that the nth of a kind adds, on average."""
    if kind in _GOLD:
        return _GOLD[kind]
    red = kind is Treasure.RED
    return worth(nth, red=red) - worth(nth - 1, red=red)


def load_value(state: CadwallonState, thief: Thief) -> float:
    return sum(value(kind, held(state, thief.seat, kind)) for kind in thief.load)


def wanted(state: CadwallonState, seat: int, options: Options) -> tuple[Treasure, ...]:
    """The kinds that may still be on the board or with a person, the most wanted first."""

    def appeal(kind: Treasure) -> float:
        count = held(state, seat, kind)
        if kind in _GOLD:
            return _GOLD[kind] + (3 if options.rivals[seat] is Gang.CURSED else 0)
        # A Mission pays for all of a kind again, so each one that it has makes the next better.
        return value(kind, count + 1) + count * (2 if options.rivals[seat] is Gang.KALDERN else 0.7)

    return tuple(sorted(filter(state.in_chests, Treasure), key=appeal, reverse=True))


def least_missed(state: CadwallonState, seat: int, load: Iterable[Treasure]) -> Treasure:
    return min(load, key=lambda kind: value(kind, held(state, seat, kind)))
