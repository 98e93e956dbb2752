"""The other seats' part in one trick: the plays that a bot has seen, and guesses at the rest."""

from collections import Counter
from collections.abc import Mapping
from math import comb
from random import Random
from typing import NamedTuple

from companion.games.crits.components import BARD, DICE, FACES, HAND_SIZE, Suit, Throw
from companion.games.crits.rules import guided, hands
from companion.games.crits.rules.judge import STRENGTH, best_values, merit
from companion.games.crits.state import CritsState

_PLAYS_A_BARD = 0.35
"""How often a rival who holds a Bard plays it."""
_CARES = 0.75
"""How often a rival's die is chosen for this trick at all, and not for its value."""


class Rival(NamedTuple):
    """A card that counts. After `merit`, its fields are in the order of the tiebreaks."""

    merit: int
    defends: int
    die: int
    later: int
    """1 if it is played after the bot's card, and otherwise -1."""
    value: int
    seat: int


class World(NamedTuple):
    rivals: tuple[Rival, ...]
    """The strongest alone, except in a Druid trick."""
    size: int | None
    """The die that counts in a Paladin trick."""


class Field:
    """Some ways in which the others may play, to one suit."""

    def __init__(self, suit: Suit, worlds: list[World], bards: float, ranks_cards: bool) -> None:
        self.suit, self.worlds, self.bards = suit, Counter(worlds), bards
        self._count, self._ranks_cards = len(worlds), ranks_cards
        self._chances: dict[tuple[Throw, bool], float] = {}
        takers = Counter(self._taker(world.rivals).seat for world in worlds if world.rivals)
        self.takers = {seat: count / takers.total() for seat, count in takers.items()}
        """Who takes the trick when the bot does not, and how often."""

    def chance(self, throw: Throw, defends: bool = False) -> float:
        """That the bot takes the trick with this die on a card that counts."""
        if (known := self._chances.get((throw, defends))) is None:
            wins = [n for world, n in self.worlds.items() if self.wins(world, throw, defends)]
            known = self._chances[throw, defends] = sum(wins) / self._count
        return known

    def wins(self, world: World, throw: Throw, defends: bool = False) -> bool:
        rivals, size = world
        die, value = throw
        if size and size != die:
            return False
        if not rivals:
            return True
        if self.suit is not Suit.DRUID:
            return (STRENGTH[self.suit][throw][0], 2 * defends, die, 0) > rivals[0]
        values = (*[rival.value for rival in rivals], value)
        if value not in best_values(self.suit, values, self._ranks_cards):
            return False
        return all((value, 2 * defends, die, 0) > tied for tied in rivals if tied.value == value)

    def _taker(self, rivals: tuple[Rival, ...]) -> Rival:
        return rivals[0] if len(rivals) < 3 else rivals[1]


class Guesser:
    """Samples the plays that a bot cannot see. `keen` is each rival's chance of trying to win."""

    def __init__(
        self, state: CritsState, seat: int, keen: Mapping[int, float], rng: Random
    ) -> None:
        self._state, self._keen, self._rng = state, keen, rng
        self._known = [play for play in state.plays if play.seat != seat]
        self._later = [other for other in state.waiting if other != seat]
        gone = {seat, *self._later, *(play.seat for play in self._known)}
        self._untold = sorted(set(keen) - gone, key=lambda other: other != state.told.led_by)
        """The people of a guided game who have played, from the leader."""

    def field(self, suit: Suit, count: int, size: int | None, entangled: int | None) -> Field:
        """With a Paladin's die of this `size` if it is known, and once a seat has rerolled."""
        state, rng = self._state, self._rng
        holds = {seat: self._holds(seat, suit) for seat in (*self._untold, *self._later)}
        worlds, bards = [], 0
        for _ in range(count):
            die = size or rng.choice(DICE) if suit is Suit.PALADIN else None
            throws = {}
            for seat, (a_suit, a_bard) in holds.items():
                keen = rng.random() < self._keen[seat]
                bard = rng.random() < a_bard * _PLAYS_A_BARD * (1.4 if keen else 0.6)
                bards += bard
                counts = bard or seat == state.told.led_by or rng.random() < a_suit
                if counts and (throw := self._throw(seat, suit, die, keen)):
                    throws[seat] = throw
            if state.told.best:
                self._fit_the_best(throws, suit, die)
            worlds.append(self._world(suit, die, throws, entangled))
        seen = sum(play.card is BARD for play in self._known)
        return Field(suit, worlds, seen + bards / count, state.options.druid_ranks_cards)

    def _holds(self, seat: int, suit: Suit) -> tuple[float, float]:
        """The chances that this seat holds the suit, and a Bard."""
        state, own = self._state, self._state.seats[seat]
        cards = [card for card in hands.unseen(state, seat) if card not in own.void]
        held = min(len(cards), HAND_SIZE - state.tricks - own.crits)

        def any_of(kind: Suit) -> float:
            return 1 - comb(len(cards) - cards.count(kind), held) / comb(len(cards), held)

        return any_of(suit), any_of(BARD)

    def _throw(self, seat: int, suit: Suit, size: int | None, keen: bool) -> Throw | None:
        """The best or the worst of a few rolls, which stand for a choice of die and a reroll."""
        state, random = self._state, self._rng.random
        dice, left = state.seats[seat].unused, len(DICE) - state.tricks
        if size:
            has_it = size in dice and random() * len(dice) < left
            if seat != state.told.led_by and not (keen and has_it):
                return None
            dice = (size,)
        rolls = min(left + 1, 3) if suit is not Suit.DRUID and random() < _CARES else 1
        throws = []
        for _ in range(rolls):
            die = dice[int(random() * len(dice))]
            throws.append(FACES[die][int(random() * die)])
        return (max if keen else min)(throws, key=STRENGTH[suit].__getitem__)

    def _fit_the_best(self, throws: dict[int, Throw], suit: Suit, size: int | None) -> None:
        """The table has said what the value to beat is among."""
        band, rng = self._state.told.best, self._rng
        value = rng.choices(band, [sum(1 / die for die in DICE if die >= v) for v in band])[0]
        top = Throw(size or rng.choice([die for die in DICE if die >= value]), value)
        if not self._untold or value > top.die:
            return
        for seat in self._untold:
            if seat in throws and merit(suit, throws[seat].value) > merit(suit, value):
                del throws[seat]
        if not any(play.throw.value in band for play in self._known):
            throws[rng.choice(self._untold)] = top

    def _world(
        self, suit: Suit, size: int | None, throws: dict[int, Throw], entangled: int | None
    ) -> World:
        plays = [(p.seat, p.throw, p.defends) for p in self._known if p.card in (suit, BARD)]
        plays += [(seat, throw, False) for seat, throw in throws.items()]
        rivals = []
        for seat, (die, value), defends in plays:
            if seat == entangled:
                value = self._rng.randint(1, die)
            if size in (None, die):
                later = 1 if seat in self._later else -1
                rivals.append(Rival(merit(suit, value), defends, die, later, value, seat))
        rivals.sort(reverse=True)
        return World(tuple(rivals if suit is Suit.DRUID else rivals[:1]), size)


def size_to_match(state: CritsState, seat: int, own_die: int) -> int | None:
    """The die that would count in a Paladin trick, as far as this seat knows."""
    leads = state.told.led_by is None and (not state.plays or state.plays[0].seat == seat)
    return own_die if leads else guided.lead_die(state)
