"""Who acts in a full game or beside bots, and every move that is open to them.

The lists are built from the same helpers by which the rules check a move.
"""

from functools import cache

from companion.engine.moves import Move
from companion.engine.playable import CHANCE, Chance
from companion.games.crits import moves
from companion.games.crits.components import DICE, TRICKS, BotCards, Challenge, Throw
from companion.games.crits.rules import crits, goals, guided, hands, rounds, solo, tricks
from companion.games.crits.state import DRAKOR, CritsState

_BRUTAL = Challenge.BRUTAL
_SNEAK, _DONE, _AGAIN = moves.Sneak(), moves.Done(), moves.RollAgain()
_IMPROVISE, _DEFEND = moves.UseImprovise(), moves.Use(moves.Defend())
_TAKES = {die: moves.Takes(die) for die in DICE}
_TRANSMUTES = {die: moves.Use(moves.Transmute(die)) for die in DICE}


def actor(state: CritsState) -> int | Chance:
    if state.turn:
        return CHANCE if state.turn.rolling else state.waiting[0]
    if not (state.challenge or state.goal):
        pickers = rounds.contenders(state)
        picks = state.lead is not None and state.ledger.round > 1 and len(pickers) == 1
        return pickers[0] if picks else CHANCE
    if state.suit is None:
        if not state.tricks and undealt(state) is not None:
            return _teller(state)
        if state.options.bots and goals.claim(state):
            return CHANCE
        if state.challenge is _BRUTAL and (seat := _next_bidder(state)) is not None:
            return seat
    if state.tricks == TRICKS:
        return state.options.people[0] if rounds.untallied(state) else CHANCE
    if not state.waiting:
        return state.options.people[0] if state.options.bots else CHANCE
    if state.options.solo and state.waiting[0] == DRAKOR and not state.drakor_choosing:
        return CHANCE
    return state.waiting[0]


def undealt(state: CritsState) -> int | None:
    """The next seat to be given a hand, dice or goals."""
    for seat in hands.dealt_seats(state):
        own = state.seats[seat]
        if not (own.hand_given and own.dice_given) or _lacks_goals(state, seat):
            return seat
    return None


def _lacks_goals(state: CritsState, seat: int) -> bool:
    wanted = state.options.goal_pay and seat in state.options.bots
    return bool(wanted) and not state.seats[seat].goals_given


def untold(state: CritsState) -> int | None:
    """The next seat whose real cards the table has to give: by counting them, or by tapping."""
    options = state.options
    if not (state.begun and state.before_first_card and options.people):
        return None
    handless = [seat for seat in options.bots if not state.seats[seat].hand_given]
    if options.bot_cards is BotCards.COUNTS and handless:
        seats = ((seat, state.seats[seat]) for seat in options.people)
        return next((seat for seat, own in seats if not (own.holds_given or own.hand_given)), None)
    return handless[0] if options.bot_cards is BotCards.TAPPED and handless else None


def _teller(state: CritsState) -> int | Chance:
    if (seat := untold(state)) is None:
        return CHANCE
    return seat if seat in state.options.people else state.options.people[0]


def _next_bidder(state: CritsState) -> int | None:
    """Seats are asked in the order of play. A person beside bots bids unasked."""
    bidders, asked = rounds.bidders(state), hands.dealt_seats(state)
    for seat in state.waiting:
        if seat in asked and seat in bidders and state.seats[seat].no_bid_after != state.tricks:
            return seat
    return None


def legal_moves(state: CritsState) -> tuple[Move, ...] | list[Move]:
    if state.turn:
        return _after_the_card(state, state.turn.may_roll_again)
    if not (state.challenge or state.goal):
        return [moves.SetChallenge(challenge) for challenge in state.options.challenges]
    if state.options.bots and (told := untold(state)) is not None:
        line = moves.Hand if told in state.options.bots else moves.Holds
        return [line(told, cards) for cards in hands.possible_hands(state.options)]
    if state.drakor_choosing:
        return [_TAKES[throw.die] for throw in solo.may_take(state)]
    if (
        state.challenge is _BRUTAL
        and not state.suit
        and (bidder := _next_bidder(state)) is not None
    ):
        return moves.Bid(bidder) if state.tricks else moves.Nil(bidder), moves.NoBid(bidder)
    if not state.full and (state.played_out or actor(state) not in state.options.bots):
        return guided.reports(state)
    seat = state.waiting[0]
    sneaks = _SNEAK.suit in crits.affordable(state, seat)
    return _openings(tricks.playable(state, seat), state.seats[seat].unused, sneaks)


@cache
def _openings(
    cards: tuple[moves.Card, ...], dice: tuple[int, ...], sneaks: bool
) -> tuple[Move, ...]:
    lays = tuple(lay for card in cards for die in dice for lay in _kept_or_rerolled(card, die))
    return (*lays, _SNEAK) if sneaks else lays


@cache
def _kept_or_rerolled(card: moves.Card, die: int) -> tuple[Move, Move]:
    return moves.Lay(card, die), moves.Lay(card, die, reroll=True)


@cache
def _rages(throw: Throw) -> list[Move]:
    return [moves.Use(moves.Rage(raged)) for raged in crits.rages(*throw)]


def _after_the_card(state: CritsState, may_roll_again: bool) -> list[Move]:
    open_moves: list[Move] = [_DONE, _AGAIN] if may_roll_again else [_DONE]
    if not (cards := crits.affordable(state, state.waiting[0])):
        return open_moves
    if moves.Rage.suit in cards:
        open_moves += _rages(state.plays[-1].throw)
    if moves.Transmute.suit in cards:
        open_moves += map(_TRANSMUTES.__getitem__, crits.swaps(state))
    if moves.Entangle.suit in cards:
        open_moves += map(moves.UseEntangle, crits.victims(state))
        if state.told.led_by is not None:
            open_moves.append(moves.UseEntangle(state.told.led_by))
    if moves.Defend.suit in cards:
        open_moves.append(_DEFEND)
    if moves.Improvise.suit in cards:
        open_moves.append(_IMPROVISE)
    return open_moves
