"""A built-in solo player, who plays whole games through the engine with real hands.

Quests are unknown, so it plays for the Solo Challenge alone. It plays the same way against every
level, as if Drakor were by the book, so that the levels can be compared.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.games.crits import GAME, coach, drakor, moves, odds
from companion.games.crits.pieces import CRITS_A_ROUND, FIRST_SUITS, Level, Suit, Throw
from companion.games.crits.scoring import challenge_pay
from companion.games.crits.state import DRAKOR, PLAYER, Tavern

T = TypeVar("T")

_MERCENARIES = [(suit, copy) for suit in FIRST_SUITS for copy in range(5)]
_WORTH_A_CRIT = 0.2
"""How much a CRIT has to move the chance of the trick."""


def play(seed: str, level: Level = Level.BOOK, *, skilled: bool = True) -> Match:
    """A finished game. An unskilled player makes any legal play, and uses no CRITs."""
    match = Match.start(GAME, Setup(("Player",), terms={"drakor": level}))
    while not match.ledger.over:
        number = match.ledger.round
        cardboard = _Cardboard.dealt(Luck(f"{seed} round {number}"), skilled)
        while match.ledger.round == number and not match.ledger.over:
            match = match.play(cardboard.next_move(match.state))
    return match


def challenge_pays(match: Match) -> list[int]:
    """What the Solo Challenge paid in each round, before the purse's floor."""
    ends = (step for step in match.steps() if isinstance(step.move, moves.End))
    return [challenge_pay(step.before, PLAYER) for step in ends]


@dataclass
class _Cardboard:
    """What a real table holds in one round, and the engine never sees."""

    luck: Luck
    skilled: bool
    hand: list[Suit]
    deck: list[Suit]

    @staticmethod
    def dealt(luck: Luck, skilled: bool) -> "_Cardboard":
        cards = [suit for suit, _ in luck.shuffled(_MERCENARIES, "deal")]
        return _Cardboard(luck, skilled, [*cards[:7], Suit.BARD], cards[7:])

    def next_move(self, state: Tavern) -> Move:
        if not state.begun:
            return moves.SetChallenge(self._roll(6, "challenge").value)
        if state.played_out:
            return moves.End()
        if state.waiting[0] == DRAKOR:
            dice = state.parties[DRAKOR].unused
            throws = tuple(self._roll(die, "drakor", state.tricks) for die in dice)
            return drakor.turn(state, state.suit or self.deck.pop(), throws)
        screen = [self._roll(die, "screen") for die in state.parties[PLAYER].unused]
        return self._best(state, screen) if self.skilled else self._any(state, screen)

    def _roll(self, die: int, *purpose: object) -> Throw:
        return Throw(die, self.luck.number(die, *purpose) % die + 1)

    def _pick(self, among: Sequence[T], *purpose: object) -> T:
        return among[self.luck.number(*purpose) % len(among)]

    def _legal(self, led: Suit | None) -> list[Suit]:
        """A player who holds the suit led has to follow it, or play the Bard."""
        if led in self.hand:
            return [card for card in self.hand if card in (led, Suit.BARD)]
        return self.hand

    def _lay(self, state: Tavern, card: Suit, suit: Suit, throw: Throw, reroll: bool) -> moves.Play:
        self.hand.remove(card)
        declared = suit if card is Suit.BARD and not state.suit else None
        throw = self._roll(throw.die, "reroll") if reroll else throw
        return moves.Play(moves.Card(card, declared), *throw)

    def _any(self, state: Tavern, screen: list[Throw]) -> moves.Play:
        card = self._pick(self._legal(state.suit), "card", state.tricks)
        suit = self._pick(FIRST_SUITS, "suit", state.tricks)
        throw = self._pick(screen, "die", state.tricks)
        return self._lay(state, card, suit, throw, self._pick((False, True), "keep", state.tricks))

    def _best(self, state: Tavern, screen: list[Throw]) -> moves.Play:
        position = odds.Position.of(state)._replace(level=Level.BOOK)
        offered = [state.suit] if state.suit else FIRST_SUITS
        suits: list[Suit | None] = [s for s in offered if s in self.hand or Suit.BARD in self.hand]
        if state.suit and state.suit not in self.hand and self.hand != [Suit.BARD]:
            suits.insert(0, None)
        best = coach.options(position, suits, screen)[0]
        if best.suit is None:
            spare = max((c for c in self.hand if c is not Suit.BARD), key=self.hand.count)
            return self._lay(state, spare, spare, best.throw, reroll=False)
        card = best.suit if best.suit in self.hand else Suit.BARD
        laid = self._lay(state, card, best.suit, best.throw, best.reroll)
        return self._improve(state, position, laid, best)

    def _improve(
        self, state: Tavern, position: odds.Position, laid: moves.Play, plan: coach.Option
    ) -> moves.Play:
        """Add a Rage or a Transmute, if one turns the trick the way that the plan wants."""
        party, (die, value) = state.parties[PLAYER], (laid.die, laid.value)
        crits: dict[moves.Rage | moves.Transmute, Throw] = {}
        if Suit.WIZARD in self.hand:
            crits |= {moves.Transmute(throw.die): throw for throw in party.used}
        if Suit.BARBARIAN in self.hand:
            near = range(max(1, value - 3), min(die, value + 3) + 1)
            crits |= {moves.Rage(other): Throw(die, other) for other in near if other != value}
        if not crits or party.crits == CRITS_A_ROUND:
            return laid

        def merit(throw: Throw) -> float:
            assert plan.suit
            return float(odds.kept(position, plan.suit, throw)) * (
                1 if plan.won > plan.lost else -1
            )

        crit = max(crits, key=lambda crit: merit(crits[crit]))
        if merit(crits[crit]) - merit(Throw(die, value)) < _WORTH_A_CRIT:
            return laid
        self.hand.remove(crit.suit)
        return replace(laid, crits=(crit,))
