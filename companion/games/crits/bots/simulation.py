"""The players of the solo simulation, which is dealt real hands and dice.

Quests are unknown, so the best one plays for the Solo Challenge alone. It plays every style of
Drakor as if he were by the book, so that the styles can be compared.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from companion.engine.game import Measure, Simulation
from companion.engine.moves import Move
from companion.engine.playable import Observation
from companion.engine.rules import Step
from companion.games.crits import moves
from companion.games.crits.bots import coach, drakor, odds
from companion.games.crits.components import BARD, DrakorStyle, Suit, Throw
from companion.games.crits.rules import crits
from companion.games.crits.rules.scoring import challenge_pay
from companion.games.crits.state import DRAKOR, PLAYER, CritsState

_WORTH_A_CRIT = 0.2
"""How much a CRIT has to move the chance of the trick."""


def random_player(seen: Observation[CritsState], rng: Random) -> tuple[Move]:
    """Any legal card, die and reroll, and no CRITs."""
    legal = seen.rules.legal_moves(seen.state)
    return (rng.choice([move for move in legal if isinstance(move, moves.Lay | moves.Done)]),)


def best_player(seen: Observation[CritsState], _: Random) -> tuple[Move, ...]:
    state, legal = seen.state, seen.rules.legal_moves(seen.state)
    position = odds.Position.of(state)._replace(style=DrakorStyle.BOOK)
    own = state.seats[PLAYER]
    dice = [throw for throw in own.screen or () if throw.die in own.unused]
    if state.turn is None:
        return (_best_lay(state, position, dice, legal),)
    crit = _best_crit(state, position, dice, legal)
    return (crit, moves.Done()) if crit else (moves.Done(),)


def _best_lay(
    state: CritsState, position: odds.Position, dice: Sequence[Throw], legal: Sequence[Move]
) -> Move:
    hand = state.seats[PLAYER].hand or ()
    cards = dict.fromkeys(move.card for move in legal if isinstance(move, moves.Lay))
    # For each suit that a card can count as, the cheapest: of the longest suit, and the Bard last.
    cheapest: dict[Suit | None, moves.Card] = {}
    for card in sorted(cards, key=lambda card: (card.suit is BARD, -hand.count(card.suit))):
        cheapest.setdefault(_counts_as(card, state.suit), card)
    suits = [suit for suit in (None, *state.options.suits) if suit in cheapest]
    best = coach.options(position, suits, dice)[0]
    return moves.Lay(cheapest[best.suit], best.throw.die, best.reroll)


def _counts_as(card: moves.Card, led: Suit | None) -> Suit | None:
    if led is None:
        return card.declared or card.suit
    return led if card.suit in (led, BARD) else None


def _best_crit(
    state: CritsState, position: odds.Position, dice: Sequence[Throw], legal: Sequence[Move]
) -> Move | None:
    """A Rage or a Transmute, if one turns the trick the way that the Challenge wants."""
    laid = state.plays[-1]
    results: dict[Move, Throw] = {}
    for move in legal:
        match move:
            case moves.Use(moves.Rage(value)):
                results[move] = Throw(laid.throw.die, value)
            case moves.Use(moves.Transmute(die)):
                results[move] = Throw(die, crits.swaps(state)[die])
    suit = _counts_as(moves.Card(laid.card), state.suit)
    if suit is None or not results:
        return None
    won, lost = coach.outlook(position, dice)
    now = odds.kept(position, suit, laid.throw)

    def gain(move: Move) -> float:
        change = float(odds.kept(position, suit, results[move]) - now)
        return change if won > lost else -change

    # Among equals a Transmute is taken, and those are listed last.
    best = max(reversed(results), key=gain)
    return best if gain(best) >= _WORTH_A_CRIT else None


def mean_challenge_pay(steps: Sequence[Step[CritsState]]) -> float:
    """Before the purse's floor. A game's rounds are averaged, which keeps samples independent."""
    ends = (step for step in steps if isinstance(step.move, moves.End))
    return fmean(challenge_pay(step.before, PLAYER) for step in ends)


SIMULATION = Simulation(
    players={"best": best_player, "random": random_player},
    measures=(Measure("challenge_pay", "Solo Challenge pay a round", mean_challenge_pay),),
    opponents=lambda setup: {DRAKOR: drakor.bot},
    has_winner=False,
)
