"""The rival gang, an unofficial opponent: what it wants, the orders that it gives, and why.

It is given the state as the whole table sees it. It knows no map, so the table answers its orders.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from companion.engine.dice import D6
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.setup import Level
from companion.games.cadwallon import moves
from companion.games.cadwallon.components import (
    CHEST_BASE,
    LEFT_BEHIND,
    LOAD,
    VALUABLES,
    Compass,
    Gang,
    Treasure,
    worth,
)
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.options import PROWESS, Options
from companion.games.cadwallon.rules.rival_turn import FARTHEST, gang_at, order_cost
from companion.games.cadwallon.rules.thieving import present
from companion.games.cadwallon.state import CadwallonState, Thief

# What treasures are worth to a rival gang.


_MEAN_DIE = 3.5
_GOLD = {Treasure.CHEST: _MEAN_DIE + CHEST_BASE, Treasure.PURSE: _MEAN_DIE}


def _count_held(state: CadwallonState, seat: int, kind: Treasure) -> int:
    """With what has been carried out, which still counts towards a set."""
    return sum(thief.load.count(kind) for thief in state.thieves if thief.seat == seat)


def _treasure_value(kind: Treasure, nth: int) -> float:
    """The ducats that the nth of a kind adds, on average."""
    if kind in _GOLD:
        return _GOLD[kind]
    red = kind is Treasure.RED
    return worth(nth, red=red) - worth(nth - 1, red=red)


def _load_value(state: CadwallonState, thief: Thief) -> float:
    return sum(_treasure_value(kind, _count_held(state, thief.seat, kind)) for kind in thief.load)


def wanted_kinds(state: CadwallonState, seat: int, options: Options) -> tuple[Treasure, ...]:
    """The kinds that may still be on the board or with a person, the most wanted first."""

    def appeal(kind: Treasure) -> float:
        count = _count_held(state, seat, kind)
        if kind in _GOLD:
            return _GOLD[kind] + (3 if options.rivals[seat] is Gang.CURSED else 0)
        # A Mission pays for all of a kind again, so each one that it has makes the next better.
        return _treasure_value(kind, count + 1) + count * (
            2 if options.rivals[seat] is Gang.KALDERN else 0.7
        )

    return tuple(sorted(filter(state.in_chests, Treasure), key=appeal, reverse=True))


def _least_missed(state: CadwallonState, seat: int, load: Iterable[Treasure]) -> Treasure:
    return min(load, key=lambda kind: _treasure_value(kind, _count_held(state, seat, kind)))


# Its orders.


CHESTS = sum(kind.copies for kind in Treasure)
PAYING_SET = 4
"""The least that a set is worth before a Mission for it beats opening a chest."""
_ON_THE_PAD = 4


def next_line(state: CadwallonState, options: Options, luck: Luck) -> Move:
    """What a rival gang does next, when nothing waits for an answer or for dice."""
    if who := state.turn.overloaded:
        thief = present(state, who)
        return rival.Drops(who, _least_missed(state, thief.seat, thief.load))
    return Boss(state, options, luck).next_line()


def _raid_gain(state: CadwallonState, thief: Thief, options: Options) -> float:
    """What a try at the Treasury gains on average, after the treasures that it spends or risks."""
    spent = (Treasure.KEYS, Treasure.SCROLL)
    price = sum(_treasure_value(kind, _count_held(state, thief.seat, kind)) for kind in spent)
    chance, at_risk = options.mind / 6, LEFT_BEHIND + _load_value(state, thief)
    return chance * (state.treasury - price) - (1 - chance) * at_risk


@dataclass(frozen=True)
class Boss:
    state: CadwallonState
    options: Options
    luck: Luck

    def next_line(self) -> Move:
        state, now = self.state, (self.state.ledger.round, self.seat)
        if not state.turn.begun:
            points = self.options.points(self.seat) + gang_at(state, self.seat).extra
            return rival.Begin(max(0, points), self.luck.shuffled(Compass, "compass", *now)[0])
        if state.people() and not self._lines(rival.Militia):
            return rival.Militia(int(self.luck.roll(D6, "rival militia", *now)))
        thieving = (self._mug, self._loot) if self._fights_first else (self._loot, self._mug)
        for plan in (self._survey, self._mission, self._flee, self._raid, *thieving, self._walk):
            if (order := plan()) and order_cost(order) <= state.turn.points:
                return order
        return moves.End()

    # What it knows.

    @property
    def seat(self) -> int:
        return self.state.ledger.turn

    @property
    def level(self) -> Level:
        return self.options.levels[self.seat]

    @property
    def gang(self) -> Gang:
        return self.options.rivals[self.seat]

    @property
    def turns_after(self) -> int:
        return self.options.rounds - self.state.ledger.round

    @property
    def chests_remain(self) -> bool:
        return self.state.opened < CHESTS

    @cached_property
    def free(self) -> list[Thief]:
        """Those who can still be used this turn, the least laden first."""
        state = self.state
        free = (t for t in state.inside(self.seat) if not t.held)
        by_name = {t.character: t for t in free if t.character not in state.turn.activated}
        names = self.luck.shuffled(by_name, "thieves", state.ledger.round)
        return sorted(map(by_name.__getitem__, names), key=lambda t: _load_value(state, t))

    def _lines(self, kind: type[Move]) -> list[Move]:
        return [move for move in self.state.turn.moves if isinstance(move, kind)]

    def _fell_back(self, kind: type[rival.Order]) -> bool:
        pairs = pairwise(self.state.turn.moves)
        return any(isinstance(a, kind) and isinstance(b, rival.Nothing) for a, b in pairs)

    # Getting out, planned back from the last round.

    @property
    def _homeward(self) -> bool:
        return self.turns_after < (FARTHEST if self.state.alarm else FARTHEST - 1)

    def _moves(self, thief: Thief) -> int:
        return thief.exit_moves or 1

    @cached_property
    def _slack(self) -> int:
        """The points of its later turns that getting everybody out will leave over."""
        needed = sum(self._moves(thief) + 1 for thief in self.state.inside(self.seat))
        return self.turns_after * self.options.points(self.seat) - needed

    def _must_go(self, thief: Thief) -> bool:
        if not self._homeward:
            return False
        return (
            Treasure.CHEST in thief.load
            or self._moves(thief) >= self.turns_after
            or self._slack < 1
        )

    @cached_property
    def _runners(self) -> list[Thief]:
        """Those who are too far to get out this turn, as the table has just said."""
        asked = [line.character for line in self.state.turn.moves if isinstance(line, rival.Survey)]
        far = (t for t in self.free if t.character in asked and self._moves(t) > 1)
        return [thief for thief in far if self.turns_after and self._must_go(thief)]

    @cached_property
    def _spare(self) -> int:
        """The points that are not needed this turn for getting out."""
        if not self._homeward:
            return self.state.turn.points
        urgent = sum(self._moves(thief) > 1 for thief in self.free)
        return self.state.turn.points - max(urgent, -self._slack)

    def _survey(self) -> rival.Order | None:
        if not (self.state.alarm and self._homeward and self.turns_after):
            return None
        unasked = [t for t in self.state.inside(self.seat) if t.exit_moves is None]
        return rival.Survey(unasked[0].character) if unasked else None

    def _flee(self) -> rival.Order | None:
        going = [t for t in reversed(self.free) if self._must_go(t) and t not in self._runners]
        if self.turns_after:
            going.sort(key=self._moves, reverse=True)
        far = sum(self._moves(thief) > 1 for thief in going[1:]) if self.turns_after else 0
        if not (self.state.alarm and going):
            return None
        order = rival.Flee(going[0].character)
        return (
            order
            if order_cost(order) + far + len(self._runners) <= self.state.turn.points
            else None
        )

    # Thieving.

    @cached_property
    def _workers(self) -> list[Thief]:
        return [t for t in self.free if len(t.load) < LOAD and not self._must_go(t)]

    def _affordable(self, order: rival.Order) -> rival.Order | None:
        return order if order_cost(order) <= self._spare else None

    def _mission(self) -> rival.Order | None:
        state = self.state
        pays = {k: worth(state.carried(k), red=k is Treasure.RED) for k in VALUABLES}
        # Any treasure will do if the points would otherwise go unspent.
        busy = 3 * len(self._workers) + 2 * sum(map(self._must_go, self.free))
        idle = state.turn.points - busy >= 3 or not self.chests_remain
        least = 1 if idle or self.gang is Gang.KALDERN else PAYING_SET
        kinds = sorted((k for k in pays if pays[k] >= least), key=pays.__getitem__, reverse=True)
        if not kinds or state.turn.mission or self._fell_back(rival.Mission):
            return None
        return self._affordable(rival.Mission(tuple(kinds[:_ON_THE_PAD])))

    @cached_property
    def _raider(self) -> Thief | None:
        dares = self.level is Level.HARD or self.gang is Gang.CURSED
        if not (dares and self.options.has_treasury and self.state.carried(Treasure.SCROLL)):
            return None
        able = (t for t in self.free if Treasure.KEYS in t.load and not self._must_go(t))
        return next((t for t in able if _raid_gain(self.state, t, self.options) > 0), None)

    def _raid(self) -> rival.Order | None:
        if not self._raider or self._lines(rival.Raid):
            return None
        return self._affordable(rival.Raid(self._raider.character))

    def _loot(self) -> rival.Order | None:
        looters = [thief for thief in self._workers if not thief.searched]
        kinds = wanted_kinds(self.state, self.seat, self.options)
        if not (looters and kinds and self.chests_remain):
            return None
        # A bash takes 3 points with the move, and a lockpick 2. It picks only to use up 2 or 4.
        bashes = self._spare not in (2, 4) or (self._spare == 4 and len(looters) == 1)
        way = rival.Loot(looters[0].character, "bash" if bashes else "pick", kinds)
        return self._affordable(way)

    @property
    def _mugs(self) -> bool:
        started = self.state.ledger.round > 1
        return self.level is not Level.EASY and started and bool(self.state.people())

    @property
    def _fights_first(self) -> bool:
        """Nocturnis always do. Other gangs do while the table can be sure that they hold a +1."""
        sure = gang_at(self.state, self.seat).played < PROWESS[self.level].tricks[0]
        return self.gang is Gang.NOCTURNIS or sure

    def _mug(self) -> rival.Order | None:
        if not (self._mugs and self._workers) or self._fell_back(rival.Mug):
            return None
        load = 2 if self.gang is Gang.EXECUTIONERS else 1
        return self._affordable(rival.Mug(load, tuple(t.character for t in self._workers)))

    def _walk(self) -> rival.Order | None:
        """The points that are left take thieves towards next turn's work."""
        prey: rival.Goal = "chest" if self.chests_remain else "enemy"
        leaving = sorted(self.free, key=self._moves)[::-1]
        if self._homeward:
            # A thief who is one move from an exit gains nothing, and nor does anyone at the end.
            walkers = [t for t in leaving if t.exit_moves != 1 and self.turns_after]
            return self._send("exit", walkers)
        if self._raider:
            return self._send("treasury", [self._raider])
        return self._send(prey, self._workers if self.chests_remain or self._mugs else [])

    def _send(self, goal: rival.Goal, thieves: list[Thief]) -> rival.Order | None:
        names = tuple(thief.character for thief in thieves[: self.state.turn.points])
        return rival.Walk(goal, names) if names else None


# Why a rival gang gave an order, from the order and the state that it was given in.


_WALKS: dict[rival.Goal, str] = {
    "chest": "Spare points take thieves towards next turn's chests.",
    "enemy": "The chests are gone, so it stalks your thieves.",
    "treasury": "The Treasury is worth a try, but out of reach.",
    "exit": "A thief who is left inside loses the loot and 3 ducats.",
}


def why(order: rival.Order, state: CadwallonState, options: Options) -> str:
    seat = state.ledger.turn
    match order:
        case rival.Militia(die):
            return f"It rolled a {die} for the militia, whose win costs you 2 ducats."
        case rival.Survey(who):
            return f"It works out how soon {who.title()} has to run for an exit."
        case rival.Mission((kind, *_)):
            pays = worth(state.carried(kind), red=kind is Treasure.RED)
            return f"A Mission for its {kind.plural} would pay at least {pays} ducats."
        case rival.Loot(who, way, (kind, *_)):
            adds = _treasure_value(kind, _count_held(state, seat, kind) + 1)
            how = "A bash cannot fail." if way == "bash" else "A lockpick saves a point."
            return f"{who.title()} has room, and {kind.one} would add {adds:g} ducats. {how}"
        case rival.Mug():
            return "An attacker wins ties, and what it takes you lose. The least laden go first."
        case rival.Raid(who):
            gain = _raid_gain(state, present(state, who), options)
            return f"A try at the Treasury's {state.treasury} ducats gains {gain:.1f} on average."
        case rival.Flee(who):
            load = _load_value(state, present(state, who))
            return f"{who.title()} has {load:g} ducats of loot to lose, and time is short."
    assert isinstance(order, rival.Walk)
    return _WALKS[order.goal]
