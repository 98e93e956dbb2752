"""The CRITs: who may use which, and what each does to the trick."""

from functools import cache

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.crits import moves
from companion.games.crits.components import CRITS_A_ROUND, Suit, Throw
from companion.games.crits.rules.tricks import require_face, to_play, without
from companion.games.crits.state import CritsState, Played, SeatState, Turn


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


def _spend(state: CritsState, seat: int, crit: moves.Crit) -> list[SeatState]:
    """Every seat, once this one has paid for the CRIT."""
    require_affordable(state, seat, type(crit))
    seats, own = list(state.seats), state.seats[seat]
    hand = own.hand and without(own.hand, crit.suit)
    seats[seat] = evolve(own, crits=own.crits + 1, spent=(*own.spent, crit.suit), hand=hand)
    return seats


def sneak(state: CritsState, move: moves.Sneak) -> CritsState:
    seat = to_play(state)
    seats = tuple(_spend(state, seat, move))
    return state.queue((*state.waiting[1:], seat), seats=seats, sneaked=True)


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


def unseen_victim(state: CritsState, seat: int) -> bool:
    """A guided table never says who has Sneaked, so of the people a bot Entangles the leader."""
    return seat == state.told.led_by


def require_victim(state: CritsState, seat: int) -> Played:
    if victim := victims(state).get(seat):
        return victim
    require(seat != state.plays[-1].seat, "Entangle is for an opponent's die")
    raise Illegal(f"{state.options.names[seat]} has not played in this trick yet")


def use(state: CritsState, crit: moves.DieCrit, turn: Turn | None = None) -> CritsState:
    seats = _spend(state, state.plays[-1].seat, crit)
    if isinstance(crit, moves.Entangle) and unseen_victim(state, crit.seat):
        return evolve(state, seats=tuple(seats), turn=turn, told=state.told._replace(best=()))
    return changed(state, _effect(state, crit), seats, turn)


def _effect(state: CritsState, crit: moves.DieCrit) -> Played:
    """The play that the CRIT acts on, as it is afterwards."""
    play = state.plays[-1]
    die, value = play.throw
    if isinstance(crit, moves.Rage):
        throw = require_face(die, crit.value)
        if crit.value not in rages(die, value):
            raise Illegal(f"Rage moves a {value} by 1, 2 or 3")
        return play.showing(throw)
    if isinstance(crit, moves.Improvise):
        return play.showing(require_face(die, crit.value))
    if isinstance(crit, moves.Entangle):
        victim = require_victim(state, crit.seat)
        if crit.value is None:
            raise Illegal("Say what the Entangled die shows")
        return victim.showing(require_face(victim.throw.die, crit.value))
    if isinstance(crit, moves.Defend):
        return play._replace(defends=True)
    if kept := swaps(state).get(crit.die):
        return play.showing(Throw(crit.die, kept))
    require(crit.die != die, f"The d{die} is already the current die")
    require(crit.die != state.seats[play.seat].bid_die, f"The d{crit.die} is locked in as the bid")
    raise Illegal(f"Transmute takes a die that was used, and the d{crit.die} was not")


def changed(
    state: CritsState, play: Played, seats: list[SeatState], turn: Turn | None
) -> CritsState:
    """Put a changed play in the trick, and its die among its owner's used dice."""
    seat, throw = play.seat, play.throw
    used = [throw if old.die == throw.die else old for old in seats[seat].used]
    seats[seat] = evolve(seats[seat], used=tuple(used))
    plays = [play if old.seat == seat else old for old in state.plays]
    return evolve(state, plays=tuple(plays), seats=tuple(seats), turn=turn)
