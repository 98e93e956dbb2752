"""Drakor's turn on either track, and the tricks of a guided solo game."""

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.crits import moves
from companion.games.crits.components import BARD, DrakorStyle, Suit, Throw
from companion.games.crits.rules import tricks
from companion.games.crits.rules.judge import STRENGTH
from companion.games.crits.state import DRAKOR, PLAYER, CritsState, Verdict


def drakor(state: CritsState, move: moves.Drakor) -> CritsState:
    state = rolls(state, move)
    assert state.suit
    return takes(state, move.takes or moves.Takes(strongest(state.suit, move.throws).die))


def rolls(state: CritsState, move: moves.Drakor | moves.DrakorRolls) -> CritsState:
    if tricks.next_up(state) != DRAKOR:
        raise Illegal(f"It is {state.options.names[PLAYER]}'s turn")
    if state.drakor_choosing:
        raise Illegal("Drakor has rolled: say which die he takes")
    if (suit := state.suit or move.suit) is None:
        raise Illegal("Drakor leads, so name the suit of his card")
    if state.suit and move.suit:
        raise Illegal("Drakor follows with a Bard, so name no suit")
    tricks.require_suit(state, suit)
    throws, unused = tuple(sorted(move.throws)), state.seats[DRAKOR].unused
    if not tricks.is_roll_of(unused, throws):
        for die, value in throws:
            tricks.require_unused(state, DRAKOR, die)
            tricks.require_face(die, value)
        raise Illegal(f"Drakor rolls each unused die once: {dice_names(unused)}")
    led = (*state.drakor_led, suit) if move.suit else state.drakor_led
    return evolve(state, suit=suit, drakor_led=led, drakor_choosing=throws)


def strongest(suit: Suit, throws: tuple[Throw, ...]) -> Throw:
    return max(throws, key=STRENGTH[suit].__getitem__)


def may_take(state: CritsState) -> tuple[Throw, ...]:
    assert state.suit
    if state.options.drakor is DrakorStyle.BOOK:
        return (strongest(state.suit, state.drakor_choosing),)
    return state.drakor_choosing


def takes(state: CritsState, move: moves.Takes) -> CritsState:
    require(state.drakor_choosing, "Drakor has not rolled")
    allowed = {throw.die: throw for throw in may_take(state)}
    if move.die not in allowed:
        require(move.die in state.seats[DRAKOR].unused, f"Drakor did not roll a d{move.die}")
        raise Illegal(f"By the book Drakor takes his best die, the d{min(allowed)}")
    assert state.suit
    card = moves.Card(state.suit if PLAYER in state.waiting else BARD)
    state = evolve(state, drakor_rolled=state.drakor_choosing, drakor_choosing=())
    return tricks.pass_on(tricks.lay(state, DRAKOR, card, allowed[move.die]))


def led(state: CritsState, move: moves.Led) -> CritsState:
    tricks.to_play(state)
    require(move.best is None, "best is for a table with bots")
    require(state.suit is None, "Drakor has led this trick")
    tricks.require_suit(state, move.suit)
    return state.queue((DRAKOR,), suit=move.suit)


def won_or_lost(state: CritsState, move: moves.Won | moves.Lost) -> CritsState:
    tricks.require_trick(state)
    require(state.plays, "Drakor has not rolled for this trick")
    return tricks.award(state, Verdict(PLAYER if isinstance(move, moves.Won) else DRAKOR))


def dice_names(dice: tuple[int, ...]) -> str:
    return " ".join(f"d{die}" for die in dice)
