"""The CRITs: who may use which, and what each does to the trick."""

from functools import cache

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.crits import moves
from companion.games.crits.components import CRITS_A_ROUND, Suit
from companion.games.crits.rules.tricks import require_face, to_play, without
from companion.games.crits.state import CritsState, Played


def affordable(state: CritsState, seat: int) -> tuple[Suit, ...]:
    """The cards that this seat could spend on a CRIT now."""
    own = state.seats[seat]
    if own.crits == CRITS_A_ROUND:
        return ()
    return state.options.cards if own.hand is None else own.hand


def require_affordable(state: CritsState, seat: int, crit: type[moves.Crit]) -> None:
    if crit.suit in affordable(state, seat):
        return
    name, title, suit = state.options.names[seat], crit.verb.title(), crit.suit.label
    require(crit.suit in state.options.cards, f"No {title}: {suit}s are not in this game")
    require(state.seats[seat].crits < CRITS_A_ROUND, f"{name} has used both CRITs this round")
    raise Illegal(f"{name} holds no {suit} to spend on {title}")


def _spend(state: CritsState, seat: int, crit: moves.Crit) -> CritsState:
    require_affordable(state, seat, type(crit))
    own = state.seats[seat]
    hand = own.hand and without(own.hand, crit.suit)
    own = evolve(own, crits=own.crits + 1, spent=(*own.spent, crit.suit), hand=hand)
    return evolve(state, seats=state.seats_with(seat, own))


def sneak(state: CritsState, move: moves.Sneak) -> CritsState:
    seat = to_play(state)
    return _spend(state, seat, move).queue((*state.waiting[1:], seat), sneaked=True)


# The other CRITs belong to the card that was laid last.


@cache
def rages(die: int, value: int) -> tuple[int, ...]:
    """The values that Rage can turn a die to."""
    return tuple(near for near in range(1, die + 1) if 1 <= abs(near - value) <= 3)


def swaps(state: CritsState) -> dict[int, int]:
    """The dice that Transmute can bring back, and their values."""
    play = state.plays[-1]
    own = state.seats[play.seat]
    return {die: value for die, value in own.used if die != play.throw.die and die != own.bid_die}


def victims(state: CritsState) -> dict[int, Played]:
    """The opponents' plays that Entangle can reach, by seat."""
    return {play.seat: play for play in state.plays[:-1]}


def require_victim(state: CritsState, seat: int) -> Played:
    if victim := victims(state).get(seat):
        return victim
    require(seat != state.plays[-1].seat, "Entangle is for an opponent's die")
    raise Illegal(f"{state.options.names[seat]} has not played in this trick yet")


def use(state: CritsState, crit: moves.DieCrit) -> CritsState:
    play = state.plays[-1]
    state, (die, value) = _spend(state, play.seat, crit), play.throw
    match crit:
        case moves.Rage(raged):
            if raged not in rages(die, value):
                require_face(die, raged)
                raise Illegal(f"Rage moves a {value} by 1, 2 or 3")
            return show(state, play, die, raged)
        case moves.Improvise(rolled):
            return show(state, play, die, rolled)
        case moves.Defend():
            return evolve(state, plays=(*state.plays[:-1], play._replace(defends=True)))
        case moves.Transmute(wanted):
            if kept := swaps(state).get(wanted):
                return show(state, play, wanted, kept)
            require(wanted != die, f"The d{die} is already the current die")
            bid_die = state.seats[play.seat].bid_die
            require(wanted != bid_die, f"The d{wanted} is locked in as the bid")
            raise Illegal(f"Transmute takes a die that was used, and the d{wanted} was not")
        case moves.Entangle(seat, rolled):
            victim = require_victim(state, seat)
            return show(state, victim, victim.throw.die, rolled)


def show(state: CritsState, play: Played, die: int, value: int) -> CritsState:
    """Give a card this die and value, in the trick and among its owner's used dice."""
    throw, own = require_face(die, value), state.seats[play.seat]
    plays, used = list(state.plays), [throw if old.die == die else old for old in own.used]
    plays[plays.index(play)] = Played(play.seat, play.card, throw, play.defends)
    seats = state.seats_with(play.seat, evolve(own, used=tuple(used)))
    return evolve(state, plays=tuple(plays), seats=seats)
