"""A fully tracked turn: action points, activation, and who carries what."""

from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.engine.moves import Move
from companion.games.cadwallon import ducats
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.components import LOAD, VALUABLES, Character, Treasure
from companion.games.cadwallon.state import City, Place, Thief
from companion.games.cadwallon.terms import Terms

COSTS: dict[type[Move], int] = {
    m.Militia: 0,
    m.Walk: 1,
    m.Pick: 1,
    m.Bash: 2,
    m.Attack: 1,
    m.Mission: 3,
    m.Raid: 2,
    m.Leave: 1,
}
ACTIONS = (m.Pick, m.Bash, m.Attack, m.Raid)


def apply(state: City, move: Move, terms: Terms) -> City:
    match move:
        case m.Card(deed):
            return _do(state, deed, terms)
        case m.Drop(treasure):
            thief = _overloaded(state)
            return _relieved(state.with_thief(_holding(thief, treasure).without(treasure)))
        case m.Keep():
            _overloaded(state)
            return _relieved(state)
        case m.Points(change):
            points = state.turn.points + change
            require(points >= 0, _too_few(state, -change))
            return state.with_turn(replace(state.turn, points=points))
        case m.Shift():
            return _shift(state, move)
        case m.Capture(character):
            return _capture(state, present(state, character))
        case m.Return(character):
            thief = _playing(state, character)
            require(thief.place is not Place.DISTRICT, f"{thief.name} is in the district")
            return state.with_thief(replace(thief, place=Place.DISTRICT))
    assert isinstance(move, m.DEEDS)
    return _do(spend(state, move, terms), move, terms)


# The limits of a turn, which a card can break.


def spend(state: City, deed: m.Deed, terms: Terms) -> City:
    turn = state.turn
    if isinstance(deed, m.Militia):
        require(not turn.begun, "The militia moves once, at the start of the turn")
        victim = present(state, deed.victim)
        require(victim.seat != state.ledger.turn, "A militiaman cannot attack the mover's own gang")
    elif isinstance(deed, m.Mission):
        require(not turn.mission, "A gang fulfils only one Mission a turn")
        turn = replace(turn, mission=True)
    else:
        name = _own(state, deed.character, terms).name
        require(deed.character not in turn.activated[:-1], f"{name} is done for this turn")
        if deed.character not in turn.activated:
            activated = (*turn.activated, deed.character)
            turn = replace(turn, activated=activated, moved=False, acted=False)
        if isinstance(deed, m.Walk):
            require(not turn.moved, f"{name} has already moved this turn")
            turn = replace(turn, moved=True)
        if isinstance(deed, ACTIONS):
            require(not turn.acted, f"{name} has already taken an action this turn")
            require(turn.moved or not isinstance(deed, m.Attack), f"{name} must move to attack")
            turn = replace(turn, acted=True)
        if isinstance(deed, m.Leave):
            require(state.alarm, f"Nobody leaves before the alarm, in round {terms.alarm}")
    cost = deed.points if isinstance(deed, m.Skill) else COSTS[type(deed)]
    require(cost <= turn.points, _too_few(state, cost))
    return state.with_turn(replace(turn, points=turn.points - cost))


def _too_few(state: City, cost: int) -> str:
    return f"Not enough action points: it takes {cost}, with {state.turn.points} left"


# What happens, and what has to be on the table for it.


def _do(state: City, deed: m.Deed, terms: Terms) -> City:
    match deed:
        case m.Militia(victim):
            return ducats.fine(state, present(state, victim).seat, terms)
        case m.Mission(treasure, bonus):
            require(treasure in VALUABLES, f"No Mission asks for {treasure.plural}")
            count = state.carried(treasure)
            require(count, f"The gang carries no {treasure.plural} in the district")
            return ducats.fulfil(state, count, bonus, red=treasure is Treasure.RED)
    thief = _own(state, deed.character, terms)
    match deed:
        case m.Pick(_, Treasure() as find, purse) | m.Bash(_, find, purse):
            return _open(state, thief, find, purse)
        case m.Pick(_, _, purse):
            require(purse is None, "A failed lockpick pays nothing, so it takes no number")
        case m.Skill(_, points):
            require(points >= 0, "A skill costs 0 or more action points")
        case m.Attack():
            return _attack(state, thief, deed)
        case m.Raid():
            return _raid(state, thief, deed, terms)
        case m.Leave(_, dice):
            return _leave(state, thief, dice)
    return state


def _playing(state: City, character: Character) -> Thief:
    if thief := state.thief(character):
        return thief
    raise Illegal(f"{character.title()}'s gang is not in this game")


def present(state: City, character: Character) -> Thief:
    thief = _playing(state, character)
    require(thief.place is not Place.ESCAPED, f"{thief.name} has left the district")
    require(thief.place is not Place.CAPTURED, f"{thief.name} has been captured")
    return thief


def _own(state: City, character: Character, terms: Terms) -> Thief:
    thief, seat = _playing(state, character), state.ledger.turn
    require(thief.seat == seat, f"It is {terms.names[seat]}'s turn: {thief.name} is a rival")
    return present(state, character)


def _holding(thief: Thief, treasure: Treasure) -> Thief:
    require(treasure in thief.load, f"{thief.name} carries no {treasure.plural}")
    return thief


def _overloaded(state: City) -> Thief:
    if state.turn.overloaded is None:
        raise Illegal("A treasure is dropped only by a character who gets a fourth")
    return _playing(state, state.turn.overloaded)


def _relieved(state: City) -> City:
    return state.with_turn(replace(state.turn, overloaded=None))


def _give(state: City, thief: Thief, treasure: Treasure) -> City:
    overloaded = thief.character if len(thief.load) >= LOAD else None
    state = state.with_thief(replace(thief, load=(*thief.load, treasure)))
    return state.with_turn(replace(state.turn, overloaded=overloaded))


def _discard(state: City, *treasures: Treasure) -> City:
    return replace(state, spent=(*state.spent, *treasures))


def _check_chests(state: City, treasure: Treasure) -> None:
    require(state.in_chests(treasure), f"No {treasure.plural} are left on the board")


def _open(state: City, thief: Thief, find: Treasure, purse: int | None) -> City:
    _check_chests(state, find)
    if find is Treasure.PURSE:
        require(purse is not None, "A purse needs its die, as in: purse 4")
        return _discard(ducats.open_chest(state, purse), find)
    require(purse is None, "Only a purse is rolled for when it is found")
    return _give(ducats.open_chest(state, None), thief, find)


def opponent(state: City, character: Character) -> Thief:
    victim = present(state, character)
    require(victim.seat != state.ledger.turn, "A thief attacks only another gang")
    return victim


def _attack(state: City, thief: Thief, attack: m.Attack) -> City:
    victim = opponent(state, attack.victim)
    winner, loser = (thief, victim) if attack.result == "won" else (victim, thief)
    if attack.prize is None:
        require(not loser.load, f"{loser.name} carries treasure: name the one that is taken")
        return ducats.forfeit(state, loser.seat, winner.seat)
    state = state.with_thief(_holding(loser, attack.prize).without(attack.prize))
    return _give(state, winner, attack.prize)


def _capture(state: City, thief: Thief) -> City:
    return _discard(state.with_thief(replace(thief, place=Place.CAPTURED, load=())), *thief.load)


def _raid(state: City, thief: Thief, raid: m.Raid, terms: Terms) -> City:
    ducats.check_treasury(terms)
    _holding(thief, Treasure.KEYS)
    require(state.carried(Treasure.SCROLL), "The Treasury takes a scroll, carried in the district")
    if raid.result == "lost":
        require(raid.holder is None, "A failed raid names nobody else")
        return _capture(state, thief)
    if raid.holder is None:
        raise Illegal("Name the character whose scroll is used")
    state = state.with_thief(thief.without(Treasure.KEYS))
    holder = _holding(_own(state, raid.holder, terms), Treasure.SCROLL)
    state = state.with_thief(holder.without(Treasure.SCROLL))
    return _discard(ducats.rob_treasury(state), Treasure.KEYS, Treasure.SCROLL)


def _leave(state: City, thief: Thief, dice: tuple[int, ...]) -> City:
    chests = thief.load.count(Treasure.CHEST)
    require(len(dice) == chests, f"Give one die for each ducat chest: {thief.name} has {chests}")
    load = tuple(treasure for treasure in thief.load if treasure is not Treasure.CHEST)
    state = state.with_thief(replace(thief, place=Place.ESCAPED, load=load))
    return _discard(ducats.cash_chests(state, dice), *[Treasure.CHEST] * chests)


def _shift(state: City, shift: m.Shift) -> City:
    treasure = shift.treasure
    require(shift.source != shift.target, "The treasure is already there")
    if isinstance(shift.source, Character):
        source = _holding(present(state, shift.source), treasure)
        state = state.with_thief(source.without(treasure))
    else:
        _check_chests(state, treasure)
    if isinstance(shift.target, Character):
        require(treasure is not Treasure.PURSE, "A purse is never carried: it pays at once")
        return _give(state, present(state, shift.target), treasure)
    return _discard(state, treasure) if shift.target == "box" else state
