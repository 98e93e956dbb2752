"""Rounds, turns and dice at both levels, and the lines of a guided game."""

from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import Move
from companion.games.cadwallon import deeds, ducats
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.components import (
    GANG_OF,
    GANG_SIZE,
    TREASURY,
    VALUABLES,
    Treasure,
)
from companion.games.cadwallon.state import City, Place, Thief, Turn
from companion.games.cadwallon.terms import Terms

MOST_DICE = 12


def start(terms: Terms, track: Track) -> City:
    thieves = tuple(
        Thief(character, seat)
        for seat, gang in enumerate(terms.gangs if track is Track.FULL else ())
        for character in GANG_OF
        if GANG_OF[character] is gang
    )
    ledger = Ledger((0,) * len(terms.names), track)
    return City(ledger, thieves, treasury=TREASURY * terms.has_treasury, alarm=terms.alarm == 1)


def apply(state: City, move: Move, terms: Terms) -> City:
    if isinstance(move, m.FULL):
        require(not state.guided, "A guided game follows no characters: it takes only what pays")
    if isinstance(move, m.GUIDED):
        require(state.guided, f"{move.verb} is for a guided game, and this one is fully tracked")
    if isinstance(move, m.Count):
        return _count(state, move, terms)
    require(not state.counting, "Play is over: only the final count is left")
    if isinstance(move, m.First | m.FirstRoll):
        return _choose_first(state, move)
    if (overloaded := state.turn.overloaded) and not isinstance(move, m.Drop | m.Keep):
        raise Illegal(f"{overloaded.title()} carries too much, and must first drop a treasure")
    if isinstance(move, m.End | m.Out):
        return _end_turn(state, move, terms)
    after = _play(replace(state, opening=False, payout=0), move, terms)
    begun = state.turn.begun or isinstance(move, (*m.DEEDS, *m.GUIDED, m.Card))
    return after.with_turn(replace(after.turn, begun=begun, moves=(*state.turn.moves, move)))


def _play(state: City, move: Move, terms: Terms) -> City:
    seat = state.ledger.turn
    match move:
        case m.DieRoll(_, face):
            ducats.check_dice(face)
        case m.Fight():
            _check_fight(state, move, terms)
        case m.Alarm():
            require(not state.alarm, "The alarm has already sounded")
            return replace(state, alarm=True)
        case m.Holds(amount):
            ducats.check_treasury(terms)
            require(amount >= 0, "The Treasury cannot hold less than 0")
            return replace(state, treasury=amount)
        case m.Open(purse):
            return ducats.open_chest(state, purse.die if purse else None)
        case m.Fulfil(count, kind, bonus):
            most = (Treasure.RED if kind == "red" else Treasure.GREEN).copies
            require(1 <= count <= most, f"A Mission pays for 1 to {most} such treasures")
            return ducats.fulfil(state, count, bonus, red=kind == "red")
        case m.Forfeit(loser, None):
            require(loser != seat, "A militiaman cannot attack the mover's own gang")
            _check_in_play(state, terms, loser)
            return ducats.fine(state, loser, terms)
        case m.Forfeit(loser, int() as winner):
            require(loser != winner, "A thief attacks only another gang")
            require(seat in (loser, winner), f"It is {terms.names[seat]} who attacks this turn")
            _check_in_play(state, terms, loser, winner)
            return ducats.forfeit(state, loser, winner)
        case m.Robbed():
            ducats.check_treasury(terms)
            return ducats.rob_treasury(state)
        case m.Cash(die):
            _check_alarm(state, terms)
            return ducats.cash_chests(state, (die,))
        case _:
            return deeds.apply(state, move, terms)
    return state


def _check_alarm(state: City, terms: Terms) -> None:
    require(state.alarm, f"Nobody leaves before the alarm, in round {terms.alarm}")


def _check_in_play(state: City, terms: Terms, *seats: int) -> None:
    for seat in seats:
        require(seat not in state.out, f"{terms.names[seat]} has nobody in the district")


def _check_fight(state: City, fight: m.Fight, terms: Terms) -> None:
    for side in (fight.attack, fight.defence):
        require(1 <= len(side.faces) <= MOST_DICE, f"Each side rolls 1 to {MOST_DICE} dice")
        ducats.check_dice(*side.faces)
    if thieves := fight.thieves:
        require(not state.guided, "A guided game follows no characters: leave their names out")
        deeds.spend(state, m.Attack(*thieves, fight.result), terms)
        deeds.opponent(state, thieves[1])


def _choose_first(state: City, move: m.First | m.FirstRoll) -> City:
    require(state.opening, "The first player is chosen once, before the first turn")
    if isinstance(move, m.FirstRoll):
        ducats.check_dice(*move.dice)
        return replace(state, first_rolls=(*state.first_rolls, move))
    ledger = replace(state.ledger, turn=move.seat)
    return replace(state, ledger=ledger, first=move.seat, opening=False)


def turn_order(state: City) -> list[int]:
    return [(state.first + step) % len(state.seats) for step in state.seats]


def _end_turn(state: City, move: Move, terms: Terms) -> City:
    seat, out = state.ledger.turn, state.out
    if isinstance(move, m.Out):
        _check_alarm(state, terms)
        out |= {seat}
    if not state.guided:
        out = frozenset(each for each in state.seats if not state.inside(each))
    state, order = replace(state, out=out, turn=Turn(), opening=False, payout=0), turn_order(state)
    if later := [each for each in order[order.index(seat) + 1 :] if each not in out]:
        return replace(state, ledger=replace(state.ledger, turn=later[0]), played=state.played + 1)
    return _next_round(state, terms)


def _next_round(state: City, terms: Terms) -> City:
    playing = [seat for seat in turn_order(state) if seat not in state.out]
    if state.ledger.round == terms.rounds or not playing:
        return _await_count(state) if state.guided else ducats.final_count(state, _hauls(state))
    ledger = replace(state.ledger, round=state.ledger.round + 1, turn=playing[0])
    return replace(state, ledger=ledger, played=0, alarm=state.alarm or ledger.round >= terms.alarm)


def _hauls(state: City) -> tuple[m.Count, ...]:
    counts = []
    for seat in state.seats:
        escaped = [t for t in state.thieves if t.seat == seat and t.place is Place.ESCAPED]
        treasures = tuple(treasure for thief in escaped for treasure in thief.load)
        counts.append(m.Count(seat, treasures, m.Behind(GANG_SIZE - len(escaped))))
    return tuple(counts)


def _await_count(state: City) -> City:
    seat = min(set(state.seats) - {count.seat for count in state.counts})
    return replace(state, ledger=replace(state.ledger, turn=seat), counting=True)


def unclaimed(state: City, treasure: Treasure) -> int:
    """How many of a treasure the gangs that are still to be counted can have."""
    return treasure.copies - sum(count.treasures.count(treasure) for count in state.counts)


def _count(state: City, count: m.Count, terms: Terms) -> City:
    require(state.counting, "The final count comes after the last turn")
    name = terms.names[count.seat]
    require(all(c.seat != count.seat for c in state.counts), f"{name}'s gang is already counted")
    require(0 <= count.left_behind <= GANG_SIZE, f"A gang leaves 0 to {GANG_SIZE} behind")
    require(count.left_behind < GANG_SIZE or not count.treasures, "Nobody got out to carry that")
    for treasure in dict.fromkeys(count.treasures):
        require(treasure in VALUABLES, f"{treasure.plural.capitalize()} are paid during play")
        require(
            count.treasures.count(treasure) <= unclaimed(state, treasure),
            f"The game has only {treasure.copies} {treasure.plural}",
        )
    counts = (*state.counts, count)
    if len(counts) == len(state.seats):
        return ducats.final_count(state, counts)
    return _await_count(replace(state, counts=counts))


def guided(state: City) -> City:
    """The same game, no longer knowing who carries what."""
    ledger = replace(state.ledger, track=Track.GUIDE)
    return replace(state, ledger=ledger, thieves=(), spent=(), turn=Turn(), payout=0)


def rejoin(state: City, terms: Terms) -> City:
    return state if state.counting else _next_round(replace(guided(state), opening=False), terms)


def final_scoring(state: City) -> City:
    return _await_count(replace(guided(state), opening=False))
