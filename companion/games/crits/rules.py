"""The rules of a round: who leads, the Challenge, bids, Quests, guided tricks and the end."""

from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.engine.grammar import either
from companion.engine.moves import Move
from companion.games.crits import moves, scoring, tricks
from companion.games.crits.pieces import Challenge, Suit
from companion.games.crits.state import DRAKOR, PLAYER, Tavern, Verdict

_SOLO_ONLY = (moves.Drakor, moves.Led, moves.Won, moves.Lost)
_TABLE_ONLY = (moves.RollOff, moves.Lead, moves.Nil, moves.Bid, moves.Trick, moves.Tally)
_GUIDE_ONLY = (moves.Led, moves.Won, moves.Lost, moves.Trick, moves.Tally)


def apply(state: Tavern, move: Move) -> Tavern:
    _require_kind(state, move)
    match move:
        case moves.RollOff(rolls):
            return _roll_off(state, rolls)
        case moves.Lead(seat):
            return _lead(state, seat)
        case moves.SetChallenge(challenge):
            return _challenge(state, challenge)
        case moves.Nil(seat):
            return _nil(state, seat)
        case moves.Bid(seat, value):
            return _bid(state, seat, value)
        case moves.Quest(seat, pay):
            return _quest(state, seat, pay)
        case moves.Rolled(throw):
            tricks.require_face(*throw)
            return replace(state, rolls=state.rolls + 1)
        case moves.Sneak():
            return tricks.sneak(state, move)
        case moves.Play():
            return tricks.play(state, move)
        case moves.Drakor():
            return tricks.drakor(state, move)
        case moves.Led(suit):
            return _led(state, suit)
        case moves.Won() | moves.Lost():
            tricks.require_trick(state)
            require(state.plays, "Drakor has not rolled for this trick")
            return tricks.award(state, Verdict(PLAYER if isinstance(move, moves.Won) else DRAKOR))
        case moves.Trick(seat):
            tricks.require_trick(state)
            return tricks.award(state, Verdict(seat))
        case moves.Tally():
            return _tally(state, move)
        case moves.End():
            return _end(state)
    raise Illegal(f"{move.verb} is not a move by itself")


def _require_kind(state: Tavern, move: Move) -> None:
    if isinstance(move, _TABLE_ONLY if state.house.solo else _SOLO_ONLY):
        raise Illegal(f"{move.verb} is {'not ' * state.house.solo}for the solo game")
    if state.full and isinstance(move, _GUIDE_ONLY):
        raise Illegal(f"{move.verb} is for guided games: this one takes every play")
    untracked = moves.Play if state.house.solo else (moves.Play, moves.Sneak)
    if not state.full and isinstance(move, untracked):
        raise Illegal("A guided game takes no plays, only who won each trick")


def contenders(state: Tavern) -> tuple[int, ...]:
    """Who may lead the round or, once that is settled, choose its Challenge."""
    return state.tied or (state.ledger.most() if state.lead is None else state.ledger.fewest())


def _named(state: Tavern, seats: tuple[int, ...]) -> list[str]:
    return [state.house.names[seat] for seat in seats]


def _roll_off(state: Tavern, rolls: tuple[tuple[int, int], ...]) -> Tavern:
    tied = contenders(state)
    require(not state.begun and len(tied) > 1, "There is no tie to roll off")
    require(state.lead is None or state.ledger.round > 1, "The first Challenge is drawn")
    seats = tuple(sorted(seat for seat, _ in rolls))
    require(seats == tied, f"One d20 each for {', '.join(_named(state, tied))}")
    top = max(tricks.require_face(20, value).value for _, value in rolls)
    left = tuple(sorted(seat for seat, value in rolls if value == top))
    return replace(state, tied=left, rolls=state.rolls + 1)


def _lead(state: Tavern, seat: int) -> Tavern:
    require(state.lead is None, "This round has already started")
    why = "highest roll" if state.tied else "most loot"
    seats = contenders(state)
    require(seat in seats, f"The {why} leads: {either(_named(state, seats))}")
    return replace(state, lead=seat, tied=()).queue(state.house.clockwise(seat))


def _challenge(state: Tavern, challenge: Challenge | int) -> Tavern:
    require(not state.begun, "This round already has its Challenge")
    if state.house.solo:
        if isinstance(challenge, Challenge) or not 1 <= challenge <= 6:
            raise Illegal("The Solo Challenge is a d6: 1 to 6")
        return replace(state, goal=challenge).queue((DRAKOR, PLAYER))
    require(state.lead is not None, "The round starts with who leads")
    if not isinstance(challenge, Challenge):
        raise Illegal(f"The Challenge is {either(state.house.challenges)}")
    require(challenge in state.house.challenges, "Creative stays in the box with two players")
    return replace(state, challenge=challenge, tied=())


def _require_bid_open(state: Tavern, seat: int) -> None:
    tricks.require_begun(state)
    require(state.challenge is Challenge.BRUTAL, "Bids are for the Brutal Challenge")
    name, party = state.house.names[seat], state.parties[seat]
    require(party.bid is None, f"{name} has already bid {party.bid or 'nil'}")
    require(party.tallied_match is None, f"{name}'s round is already tallied")


def _nil(state: Tavern, seat: int) -> Tavern:
    _require_bid_open(state, seat)
    require(not state.tricks and not state.mid_trick, "A nil bid comes before the first trick")
    return state.changing(seat, bid=0)


def _bid(state: Tavern, seat: int, value: int | None) -> Tavern:
    _require_bid_open(state, seat)
    require(state.between_tricks, "A bid comes straight after a trick")
    if state.full:
        require(value is None, "The bid is the die just played, so give no number")
        assert state.last
        throw = next(play.throw for play in state.last.plays if play.seat == seat)
        return state.changing(seat, bid=throw.value, bid_die=throw.die)
    require(value and 1 <= value <= 20, "Give the value of the bid die, 1 to 20")
    return state.changing(seat, bid=value)


def _quest(state: Tavern, seat: int, pay: int) -> Tavern:
    tricks.require_begun(state)
    require(state.between_tricks, "A Quest is claimed straight after a trick")
    require(pay >= 0, "A Quest cannot pay less than $0")
    state = state.changing(seat, quests=state.parties[seat].quests + 1)
    return scoring.earn(state, seat, quests=pay)


def _led(state: Tavern, suit: Suit) -> Tavern:
    tricks.to_play(state)
    require(state.suit is None, "Drakor has led this trick")
    tricks.require_suit(state, suit)
    return replace(state, suit=suit).queue((DRAKOR,))


def untallied(state: Tavern) -> list[int]:
    """Whose Bards or dice a guided table has yet to report. No tricks means neither counts."""
    if state.full or state.house.solo:
        return []
    brutal = state.challenge is Challenge.BRUTAL
    return [
        seat
        for seat, party in enumerate(state.parties)
        if party.tallied_match is None and (party.tricks or (brutal and party.bid is None))
    ]


def most_bards(state: Tavern, seat: int) -> int:
    uncounted = state.house.bards - sum(party.bards for party in state.parties)
    return min(uncounted, state.parties[seat].tricks * len(state.parties))


def _tally(state: Tavern, move: moves.Tally) -> Tavern:
    require(state.played_out, "The tally comes after the sixth trick")
    name, party = state.house.names[move.seat], state.parties[move.seat]
    require(party.tallied_match is None, f"{name}'s round is already tallied")
    most = most_bards(state, move.seat)
    require(0 <= move.bards.count <= most, f"{name} can have won 0 to {most} Bards")
    if state.challenge is not Challenge.BRUTAL:
        require(party.tricks or not move.match, "No die shows 0")
    elif party.bid is not None:
        require(party.bid == party.tricks or not move.match, f"{name} bid {party.bid or 'nil'}")
    return state.changing(move.seat, bards=move.bards.count, tallied_match=move.match)


def _end(state: Tavern) -> Tavern:
    tricks.require_begun(state)
    require(state.played_out, f"The round has six tricks, and this is trick {state.tricks + 1}")
    if missing := untallied(state):
        raise Illegal(f"{state.house.names[missing[0]]}'s tally comes first")
    return scoring.next_round(scoring.pay_round(state))
