"""Prices each move of a bot's turn: this trick by sampling, and the later ones by `outlook`.

A price is what the bot expects of the round, less what its rivals do on average.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import fmean
from typing import NamedTuple

from companion.engine.moves import Move
from companion.games.crits import moves
from companion.games.crits.bots import outlook
from companion.games.crits.bots.outlook import Standing, round_of, standing, wish
from companion.games.crits.bots.rivals import Field, Guesser, size_to_match
from companion.games.crits.components import BARD, FACES, TRICKS, Challenge, Goal, Suit, Throw
from companion.games.crits.rules import crits
from companion.games.crits.rules.goals import MET
from companion.games.crits.rules.tricks import without
from companion.games.crits.state import CritsState

_KEEN = 0.6
"""How often a rival wants a trick, to a bot that does not work it out."""
_LOOKS_AT_DICE = (Challenge.TRICKY, Challenge.FRIENDLY)


@dataclass(frozen=True)
class Skill:
    guesses: int
    """How many ways it imagines the others playing to a trick."""
    crits: int
    """How many it uses in a round."""
    reads_rivals: bool
    """It works out who wants the trick, and spoils their Challenge."""
    slack: float
    """The usual error in its prices, in dollars."""
    challenges: tuple[Challenge, ...]
    """Those that it picks from."""


class Laid(NamedTuple):
    """A turn whose card is down, apart from the die that is on the card."""

    suit: Suit
    card: Suit
    hand: tuple[Suit, ...]
    crits: int
    """How many it has left."""
    left: tuple[Throw, ...]
    """The dice behind its screen."""
    used: tuple[Throw, ...]
    """The others in front of it."""
    defends: bool = False
    entangled: int | None = None

    def spending(self, card: Suit) -> "Laid":
        return self._replace(hand=without(self.hand, card), crits=self.crits - 1)


class Stakes(NamedTuple):
    chance: float
    won: float
    lost: float

    @property
    def price(self) -> float:
        return self.lost + self.chance * (self.won - self.lost)


class Planner:
    """One decision of one bot, whose own hand and dice are in the state."""

    def __init__(self, state: CritsState, seat: int, skill: Skill, rng: Random) -> None:
        self.state, self.seat, self.skill, self.own = state, seat, skill, state.seats[seat]
        self._round, self._now = round_of(state), standing(state, seat)
        self._others = [other for other in range(len(state.seats)) if other != seat]
        self._wishes = {s: wish(state, s) if skill.reads_rivals else 0 for s in self._others}
        keen = {
            other: 1 / (1 + exp(-0.4 - wish)) if skill.reads_rivals else _KEEN
            for other, wish in self._wishes.items()
        }
        self._guesser = Guesser(state, seat, keen, rng)
        self._fields: dict[tuple[Suit, int | None, int | None], Field] = {}
        self._ends: dict[tuple[object, ...], tuple[float, float]] = {}
        self._rows: dict[tuple[Laid, int], list[float]] = {}
        self._bests: dict[tuple[Laid, int], list[float]] = {}

    def prices(self, legal: Sequence[Move]) -> dict[Move, float]:
        """Of those of these moves that it would consider."""
        if self.state.turn:
            laid, throw = self.laid(), self.state.plays[-1].throw
            prices = self._after_the_card(laid, throw)
            prices[moves.RollAgain()] = fmean(self._row(laid, throw.die))
            return {move: prices[move] for move in legal if move in prices}
        return {move: self._lay(move) for move in legal if isinstance(move, moves.Lay)}

    def laid(self) -> Laid:
        """The turn that is open."""
        state, play = self.state, self.state.plays[-1]
        assert state.suit and self.own.hand is not None
        used = tuple(throw for throw in self.own.used if throw.die != play.throw.die)
        left = self.skill.crits - self.own.crits
        return Laid(state.suit, play.card, self.own.hand, left, self._now.left, used, play.defends)

    def laying(self, move: moves.Lay) -> tuple[Laid, Throw]:
        """The turn that this move opens, and its die as it lies."""
        assert self.own.hand
        card, throw = move.card.suit, next(t for t in self._now.left if t.die == move.die)
        suit = self.state.suit or move.card.declared or card
        hand, left = without(self.own.hand, card), without(self._now.left, throw)
        return Laid(suit, card, hand, self.skill.crits - self.own.crits, left, self.own.used), throw

    def _lay(self, move: moves.Lay) -> float:
        """It looks one CRIT ahead."""
        laid, throw = self.laying(move)
        if (best := self._bests.get((laid, move.die))) is None:
            rows = self._row(laid, move.die), *self._crit_rows(laid, move.die).values()
            best = self._bests[laid, move.die] = [max(face) for face in zip(*rows, strict=True)]
        return fmean(best) if move.reroll else best[throw.value - 1]

    def _after_the_card(self, laid: Laid, throw: Throw) -> dict[Move, float]:
        die, value = throw
        prices = {move: row[value - 1] for move, row in self._crit_rows(laid, die).items() if move}
        if laid.crits > 0 and Suit.BARBARIAN in laid.hand:
            raged = self._row(laid.spending(Suit.BARBARIAN), die)
            prices |= {moves.Use(moves.Rage(to)): raged[to - 1] for to in crits.rages(die, value)}
        return {**prices, moves.Done(): self._row(laid, die)[value - 1]}

    def _crit_rows(self, laid: Laid, die: int) -> dict[Move | None, list[float]]:
        """The price of each CRIT, for each face that the die may show. None is the best Rage."""
        rows: dict[Move | None, list[float]] = {}
        cards, faces = laid.hand if laid.crits > 0 else (), FACES[die]
        if Suit.BARBARIAN in cards:
            raged = self._row(laid.spending(Suit.BARBARIAN), die)
            rows[None] = [max(raged[max(0, value - 4) : value + 3]) for _, value in faces]
        if BARD in cards:
            rolled = self._row(laid.spending(BARD), die)
            again = fmean(rolled)
            rows[moves.UseImprovise()] = [fmean([max(first, again) for first in rolled])] * die
        if Suit.PALADIN in cards:
            defending = laid.spending(Suit.PALADIN)._replace(defends=True)
            rows[moves.Use(moves.Defend())] = self._row(defending, die)
        for victim in self._victims() if Suit.DRUID in cards else ():
            entangling = laid.spending(Suit.DRUID)._replace(entangled=victim)
            rows[moves.UseEntangle(victim)] = self._row(entangling, die)
        for old in laid.used if Suit.WIZARD in cards else ():
            if old.die != self.own.bid_die:
                rows[moves.Use(moves.Transmute(old.die))] = self._swapped(laid, old, die)
        return rows

    def _victims(self) -> list[int]:
        known = [play.seat for play in self.state.plays if play.seat != self.seat]
        return known if self.state.told.led_by is None else [self.state.told.led_by, *known]

    def _swapped(self, laid: Laid, old: Throw, die: int) -> list[float]:
        """The die that is swapped out still counts for the Challenge, where its value is low."""
        laid, others = laid.spending(Suit.WIZARD), without(laid.used, old)
        faces = FACES[die][: TRICKS + 1 if self._round.challenge in _LOOKS_AT_DICE else 1]
        row = [self.stakes(laid._replace(used=(*others, face)), old).price for face in faces]
        return row + row[-1:] * (die - len(row))

    def _row(self, laid: Laid, die: int) -> list[float]:
        """The price of ending the turn on each face of this die."""
        if (row := self._rows.get((laid, die))) is None:
            row = self._rows[laid, die] = [s.price for s in self._stakes(laid, FACES[die])]
        return row

    def field(self, suit: Suit, die: int, entangled: int | None = None) -> Field:
        size = size_to_match(self.state, self.seat, die) if suit is Suit.PALADIN else None
        if (field := self._fields.get(key := (suit, size, entangled))) is None:
            field = self._fields[key] = self._guesser.field(
                suit, self.skill.guesses, size, entangled
            )
        return field

    def stakes(self, laid: Laid, throw: Throw) -> Stakes:
        return self._stakes(laid, [throw])[0]

    def _stakes(self, laid: Laid, throws: Sequence[Throw]) -> list[Stakes]:
        """For some faces of one die."""
        field, number = self.field(laid.suit, throws[0].die, laid.entangled), self.state.tricks + 1
        counts, rivals = laid.card in (laid.suit, BARD), len(self._others)
        kept = outlook.crits_worth(laid.hand, max(0, laid.crits), len(laid.left))
        bards = field.bards + (laid.card is BARD)
        theirs = bards + sum([share * self._wishes[s] for s, share in field.takers.items()])
        reachable = range(self.own.tricks, self.own.tricks + len(laid.left) + 2)
        shown = frozenset([value for _, value in laid.used if value in reachable])
        position = (
            field,
            laid.left,
            laid.hand.count(BARD),
            laid.crits > 0 and Suit.BARBARIAN in laid.hand,
            shown,
        )
        stakes = []
        for throw in throws:
            met = tuple([goal for goal in self._now.goals if MET[goal](number, laid.card, throw)])
            key = (*position, throw.value if throw.value in reachable else 0, met)
            if (ends := self._ends.get(key)) is None:
                ends = self._ends[key] = self._outlooks(*key)
            chance = field.chance(throw, laid.defends) if counts else 0
            stakes.append(Stakes(chance, ends[0] + kept + bards, ends[1] + kept - theirs / rivals))
        return stakes

    def _outlooks(
        self,
        field: Field,
        left: tuple[Throw, ...],
        bards: int,
        may_rage: bool,
        shown: frozenset[int],
        value: int,
        met: tuple[Goal, ...],
    ) -> tuple[float, float]:
        """The rest of the round after taking this trick with this value, and after losing it."""
        now, round_ = self._now, self._round
        shown = shown | {value} - {0} if round_.challenge in _LOOKS_AT_DICE else frozenset()
        may_bid = round_.challenge is Challenge.BRUTAL and now.bid is None and value
        bids = (None, value) if may_bid else (now.bid,)

        def worth(tricks: int, rivals: tuple[int, ...], goals: tuple[Goal, ...]) -> float:
            each = [Standing(tricks, left, shown, b, rivals, bards, may_rage, goals) for b in bids]
            return max([outlook.worth(round_, standing) for standing in each])

        unmet = tuple([goal for goal in now.goals if goal not in met])
        won = worth(now.tricks + 1, now.rivals, unmet) + round_.goal_pay * len(met)
        if not (now.rivals and field.takers):
            return won, worth(now.tricks, now.rivals, now.goals)
        return won, sum(
            share
            * worth(now.tricks, outlook.one_more(now.rivals, self._others.index(s)), now.goals)
            for s, share in field.takers.items()
        )
