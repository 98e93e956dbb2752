"""A player's turn in a full game: told afterwards as one `play`, or taken in steps.

Bots take the steps, in which a roll is chance's and comes after the choice to make it.
"""

from functools import cache

from companion.engine.errors import Illegal
from companion.engine.frozen import evolve
from companion.games.crits import moves
from companion.games.crits.components import Throw
from companion.games.crits.rules import crits, tricks
from companion.games.crits.state import CritsState, Turn


def play(state: CritsState, move: moves.Play) -> CritsState:
    return tricks.pass_on(midplay(state, move))


def midplay(state: CritsState, move: moves.Play) -> CritsState:
    """The card is down and its CRITs are used, but the turn has not passed."""
    seat = _may_lay(state, move.card, move.die)
    throw = _may_show(state, move.die, move.value, move.rerolled)
    state = tricks.lay(state, seat, move.card, throw)
    for crit in move.crits:
        state = crits.use(state, crit)
    return state


def _may_lay(state: CritsState, card: moves.Card, die: int) -> int:
    seat = tricks.to_play(state)
    if not state.full and seat not in state.options.bots:
        raise Illegal(
            f"A guided game takes only a bot's plays, and {state.options.names[seat]} is up"
        )
    tricks.require_playable(state, seat, card)
    tricks.require_unused(state, seat, die)
    return seat


def _may_show(state: CritsState, die: int, value: int, rerolled: bool) -> Throw:
    seat, throw = state.waiting[0], tricks.require_face(die, value)
    if not rerolled and tricks.as_rolled(state, seat, die) not in (None, throw):
        whose = f"{state.options.names[seat]}'s d{die}"
        raise Illegal(f"{whose} did not show {value}, unless it was rerolled")
    return throw


def lay(state: CritsState, move: moves.Lay) -> CritsState:
    """`shows` follows even for a die that is kept, so that public lines say all that was seen."""
    _may_lay(state, move.card, move.die)
    return evolve(state, turn=Turn(None, move))


@cache
def _begun(card: moves.Card, throw: Throw, rerolled: bool) -> Turn:
    return Turn(moves.Play(card, *throw, rerolled))


def _laid(state: CritsState, move: moves.Lay, throw: Throw) -> CritsState:
    turn = _begun(move.card, throw, move.reroll)
    return tricks.lay(state, state.waiting[0], move.card, throw, turn)


def _so_far(state: CritsState) -> moves.Play:
    """The play of a seat that may now add a CRIT to it, or be done."""
    if state.turn is None:
        raise Illegal("A turn in steps starts with lay")
    if state.turn.rolling or state.turn.play is None:
        raise Illegal("Say first what the die shows")
    return state.turn.play


def _adding(state: CritsState, play: moves.Play, crit: moves.DieCrit) -> CritsState:
    play = evolve(play, crits=(*play.crits, crit))
    return crits.use(state, crit, Turn(play, None, type(crit) is moves.Improvise))


def use(state: CritsState, move: moves.Use) -> CritsState:
    return _adding(state, _so_far(state), move.crit)


def improvise(state: CritsState, move: moves.UseImprovise) -> CritsState:
    play = _so_far(state)
    crits.require_affordable(state, state.waiting[0], moves.Improvise)
    return evolve(state, turn=Turn(play, move))


def roll_again(state: CritsState, move: moves.RollAgain) -> CritsState:
    play = _so_far(state)
    if not (state.turn and state.turn.may_roll_again):
        raise Illegal("Only Improvise rolls again, once and straight away")
    return evolve(state, turn=Turn(play, move))


def entangle(state: CritsState, move: moves.UseEntangle) -> CritsState:
    play = _so_far(state)
    crits.require_affordable(state, state.waiting[0], moves.Entangle)
    if crits.unseen_victim(state, move.seat):
        return _adding(state, play, moves.Entangle(move.seat))
    crits.require_victim(state, move.seat)
    return evolve(state, turn=Turn(play, move))


def rolling_die(state: CritsState) -> int:
    """The die that a step has rolled."""
    step = state.turn and state.turn.rolling
    if isinstance(step, moves.Lay):
        return step.die
    if isinstance(step, moves.UseEntangle):
        return crits.victims(state)[step.seat].throw.die
    return state.plays[-1].throw.die


def shows(state: CritsState, move: moves.Shows) -> CritsState:
    if not (state.turn and state.turn.rolling):
        raise Illegal("No die is being rolled")
    (play, step, _), value = state.turn, move.value
    if isinstance(step, moves.Lay):
        return _laid(state, step, _may_show(state, step.die, value, step.reroll))
    assert play
    if isinstance(step, moves.UseEntangle):
        return _adding(state, play, moves.Entangle(step.seat, value))
    if isinstance(step, moves.UseImprovise):
        return _adding(state, play, moves.Improvise(value))
    again = state.plays[-1].showing(tricks.require_face(rolling_die(state), value))
    play = evolve(play, crits=(*play.crits[:-1], moves.Improvise(value)))
    return crits.changed(state, again, list(state.seats), Turn(play))


def done(state: CritsState, _: moves.Done) -> CritsState:
    _so_far(state)
    return tricks.pass_on(state)
