"""What chance does: deals, rolls, and the steps in which nobody has a choice."""

from companion.engine.errors import require
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.games.crits import moves
from companion.games.crits.components import DICE, FACES, GOALS_EACH, Goal, Suit, Throw
from companion.games.crits.rules import acting, goals, hands, rounds, tricks, turns
from companion.games.crits.state import DRAKOR, PLAYER, CritsState

_SHOWS = [moves.Shows(throw.value) for throw in FACES[DICE[-1]]]


class _Draws:
    """Several draws from one lucky number, whose 128 bits are ample for a hand or six dice."""

    def __init__(self, number: int) -> None:
        self._number = number

    def below(self, bound: int) -> int:
        self._number, drawn = divmod(self._number, bound)
        return drawn

    def throws(self, dice: tuple[int, ...]) -> tuple[Throw, ...]:
        return tuple([FACES[die][self.below(die)] for die in dice])


def chance_move(state: CritsState, luck: Luck) -> Move:
    number = state.ledger.round
    if state.turn:
        seat, die, step = state.waiting[0], turns.rolling_die(state), state.turn.rolling
        assert step
        if (
            type(step) is moves.Lay
            and not step.reroll
            and (kept := tricks.as_rolled(state, seat, die))
        ):
            return _SHOWS[kept.value - 1]
        roll = luck.number(step.verb, number, state.tricks, seat, state.seats[seat].crits, die)
        return _SHOWS[roll % die]
    require(state.full or state.options.bots, "Only a fully tracked game can be played out")
    if not state.begun:
        return _opening(state, _Draws(luck.number("opening", number, state.rolls, state.lead)))
    if state.before_first_card and (dealt := acting.undealt(state)) is not None:
        return _deal(state, dealt, luck)
    if state.options.bots and (claim := goals.claim(state)):
        return claim
    if state.played_out:
        return moves.End()
    draws = _Draws(luck.number("drakor", number, state.tricks))
    throws = draws.throws(state.seats[DRAKOR].unused)
    return moves.DrakorRolls(None if state.suit else _top_card(state, draws), throws)


def _deal(state: CritsState, seat: int, luck: Luck) -> Move:
    number, own = state.ledger.round, state.seats[seat]
    if not own.hand_given:
        return moves.Hand(seat, _hand(state, seat, _Draws(luck.number("hand", number, seat))))
    if not own.dice_given:
        return moves.HiddenDice(seat, _Draws(luck.number("dice", number, seat)).throws(DICE))
    return moves.Goals(seat, tuple(luck.shuffled(Goal, "goals", number, seat)[:GOALS_EACH]))


def _opening(state: CritsState, draws: _Draws) -> Move:
    if state.options.solo:
        return moves.SetChallenge(draws.below(6) + 1)
    if state.lead is not None and state.ledger.round == 1:
        challenges = state.options.challenges
        return moves.SetChallenge(challenges[draws.below(len(challenges))])
    tied = rounds.contenders(state)
    if len(tied) == 1:
        return moves.Lead(tied[0])
    return moves.RollOff(tuple((seat, draws.below(20) + 1) for seat in tied))


def _hand(state: CritsState, seat: int, draws: _Draws) -> tuple[Suit, ...]:
    """With any card that was spent on a Sneak before the deal."""
    return (*state.seats[seat].spent, *hands.draw(state, seat, draws.below))


def _top_card(state: CritsState, draws: _Draws) -> Suit:
    deck = hands.unseen(state, PLAYER) or state.options.suits
    return deck[draws.below(len(deck))]
