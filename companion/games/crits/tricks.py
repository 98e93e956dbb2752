"""The rules of a trick: cards, dice and CRITs in a full game, and Drakor's turn in either."""

from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.games.crits import moves
from companion.games.crits.judge import judge, strength
from companion.games.crits.pieces import CRITS_A_ROUND, Level, Suit, Throw
from companion.games.crits.state import DRAKOR, PLAYER, Played, Tavern, Verdict


def require_begun(state: Tavern) -> None:
    require(state.house.solo or state.lead is not None, "The round starts with who leads")
    require(state.begun, "The round's Challenge comes first")


def require_trick(state: Tavern) -> None:
    require_begun(state)
    require(not state.played_out, "All six tricks are played: end the round")


def require_suit(state: Tavern, suit: Suit) -> None:
    require(suit is not Suit.BARD, "A Bard stands for one of the three suits")
    require(suit in state.house.suits, f"{suit.label}s are not in this game")


def require_face(die: int, value: int) -> Throw:
    require(1 <= value <= die, f"A d{die} shows 1 to {die}, not {value}")
    return Throw(die, value)


def to_play(state: Tavern) -> int:
    """The player whose turn it is."""
    require_trick(state)
    require(state.waiting, "Say first who won this trick")
    require(not state.house.solo or state.waiting[0] == PLAYER, "It is Drakor's turn")
    return state.waiting[0]


def _require_unused(state: Tavern, seat: int, die: int) -> None:
    for trick, throw in enumerate(state.parties[seat].used, start=1):
        if throw.die == die:
            raise Illegal(f"{state.house.names[seat]} used the d{die} in trick {trick}")


def _lay(state: Tavern, seat: int, card: Suit, throw: Throw) -> Tavern:
    state = state.changing(seat, used=(*state.parties[seat].used, throw))
    return replace(state, plays=(*state.plays, Played(seat, card, throw)))


def _pass_on(state: Tavern) -> Tavern:
    state = state.queue(state.waiting[1:])
    if state.waiting or not state.full:
        return state
    assert state.suit
    return award(state, judge(state.suit, state.plays, state.house.druid_ranks_cards))


def award(state: Tavern, verdict: Verdict) -> Tavern:
    party = state.parties[verdict.winner]
    bards = party.bards + sum(play.card is Suit.BARD for play in verdict.plays)
    state = state.changing(verdict.winner, tricks=party.tricks + 1, bards=bards)
    state = replace(state, sneaked=False, suit=None, plays=(), last=verdict)
    return state.queue(state.house.clockwise(verdict.winner))


def _spend(state: Tavern, seat: int, crit: moves.Crit) -> Tavern:
    in_play = crit.suit is Suit.BARD or crit.suit in state.house.suits
    require(in_play, f"No {crit.verb.title()}: {crit.suit.label}s are not in this game")
    spent = state.parties[seat].crits
    require(spent < CRITS_A_ROUND, f"{state.house.names[seat]} has used both CRITs this round")
    return state.changing(seat, crits=spent + 1)


def sneak(state: Tavern, move: moves.Sneak) -> Tavern:
    seat = to_play(state)
    return replace(_spend(state, seat, move), sneaked=True).queue((*state.waiting[1:], seat))


def play(state: Tavern, move: moves.Play) -> Tavern:
    return _pass_on(midplay(state, move))


def midplay(state: Tavern, move: moves.Play) -> Tavern:
    """The card is down and its CRITs are used, but the turn has not passed."""
    seat, (card, declared) = to_play(state), move.card
    if card is Suit.BARD and state.suit is None:
        require(declared, "A leading Bard declares a suit, as in bard/" + state.house.suits[0])
    else:
        require(not declared, "Only a Bard who leads declares a suit")
    if card is not Suit.BARD or declared:
        require_suit(state, declared or card)
    _require_unused(state, seat, move.die)
    state = replace(state, suit=state.suit or declared or card)
    state = _lay(state, seat, card, require_face(move.die, move.value))
    for crit in move.crits:
        state = _use(_spend(state, seat, crit), crit)
    return state


def _use(state: Tavern, crit: moves.DieCrit) -> Tavern:
    own = state.plays[-1]
    die, value = own.throw
    match crit:
        case moves.Rage(raged):
            require(1 <= abs(raged - value) <= 3, f"Rage moves a {value} by 1, 2 or 3")
            return _turn(state, replace(own, throw=require_face(die, raged)))
        case moves.Improvise(rolled):
            return _turn(state, replace(own, throw=require_face(die, rolled)))
        case moves.Defend():
            return _turn(state, replace(own, defends=True))
        case moves.Transmute(wanted):
            party = state.parties[own.seat]
            require(wanted != die, f"The d{die} is already the current die")
            require(wanted != party.bid_die, f"The d{wanted} is locked in as the bid")
            kept = next((throw for throw in party.used if throw.die == wanted), None)
            if kept is None:
                raise Illegal(f"Transmute takes a die that was used, and the d{wanted} was not")
            return _turn(state, replace(own, throw=kept))
        case moves.Entangle(seat, rolled):
            require(seat != own.seat, "Entangle is for an opponent's die")
            victim = next((play for play in state.plays if play.seat == seat), None)
            if victim is None:
                raise Illegal(f"{state.house.names[seat]} has not played in this trick yet")
            return _turn(state, replace(victim, throw=require_face(victim.throw.die, rolled)))


def _turn(state: Tavern, changed: Played) -> Tavern:
    """Change a card's die, in the trick and among its owner's used dice."""
    plays = tuple(changed if play.seat == changed.seat else play for play in state.plays)
    party = state.parties[changed.seat].showing(changed.throw)
    return replace(state, plays=plays).with_party(changed.seat, party)


def drakor(state: Tavern, move: moves.Drakor) -> Tavern:
    require_trick(state)
    require(state.waiting, "Say first who won this trick")
    require(state.waiting[0] == DRAKOR, f"It is {state.house.names[PLAYER]}'s turn")
    suit = state.suit or move.suit
    if suit is None:
        raise Illegal("Drakor leads, so name the suit of his card")
    require(not (state.suit and move.suit), "Drakor follows with a Bard, so name no suit")
    require_suit(state, suit)
    for throw in move.throws:
        _require_unused(state, DRAKOR, throw.die)
        require_face(*throw)
    unused = state.parties[DRAKOR].unused
    listed = tuple(sorted(throw.die for throw in move.throws))
    require(listed == unused, f"Drakor rolls each unused die once: {dice_names(unused)}")

    taken = best = max(move.throws, key=lambda throw: strength(suit, throw))
    if move.takes:
        require(move.takes.die in unused, f"Drakor did not roll a d{move.takes.die}")
        taken = next(throw for throw in move.throws if throw.die == move.takes.die)
    by_choice = state.house.drakor is not Level.BOOK
    require(taken == best or by_choice, f"By the book Drakor takes his best die, the d{best.die}")
    state = replace(state, suit=suit, drakor_rolled=tuple(sorted(move.throws)))
    return _pass_on(_lay(state, DRAKOR, move.suit or Suit.BARD, taken))


def dice_names(dice: tuple[int, ...]) -> str:
    return " ".join(f"d{die}" for die in dice)
