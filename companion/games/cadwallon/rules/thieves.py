"""What can happen to a thief whom the companion follows, in a full game or in a rival gang."""

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.cadwallon.components import LOAD, Character, Treasure
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.rules import ducats
from companion.games.cadwallon.state import CadwallonState, Place, Thief


def playing(state: CadwallonState, character: Character) -> Thief:
    if thief := state.thief(character):
        return thief
    where = "a rival gang" if state.guided else "in this game"
    raise Illegal(f"{character.title()}'s gang is not {where}")


def present(state: CadwallonState, character: Character) -> Thief:
    thief = playing(state, character)
    require(thief.place is not Place.ESCAPED, f"{thief.name} has left the district")
    require(thief.place is not Place.CAPTURED, f"{thief.name} has been captured")
    return thief


def holding(thief: Thief, treasure: Treasure) -> Thief:
    require(treasure in thief.load, f"{thief.name} carries no {treasure.plural}")
    return thief


def take(state: CadwallonState, thief: Thief, treasure: Treasure) -> CadwallonState:
    return state.with_thief(holding(thief, treasure).without(treasure))


def check_carriable(treasure: Treasure) -> None:
    require(treasure is not Treasure.PURSE, "A purse is never carried: it pays at once")


def give(state: CadwallonState, thief: Thief, treasure: Treasure) -> CadwallonState:
    overloaded = thief.character if len(thief.load) >= LOAD else None
    state = state.with_thief(evolve(thief, load=(*thief.load, treasure)))
    return state.with_turn(evolve(state.turn, overloaded=overloaded))


def discard(state: CadwallonState, *treasures: Treasure) -> CadwallonState:
    return evolve(state, spent=(*state.spent, *treasures))


def check_chests(state: CadwallonState, treasure: Treasure) -> None:
    require(state.in_chests(treasure), f"No {treasure.plural} are left on the board")


def take_from_chest(
    state: CadwallonState, thief: Thief, find: Treasure, purse: int | None
) -> CadwallonState:
    check_chests(state, find)
    if find is Treasure.PURSE:
        require(purse is not None, "A purse needs its die, as in: purse 4")
        return discard(ducats.open_chest(state, purse), find)
    require(purse is None, "Only a purse is rolled for when it is found")
    return give(ducats.open_chest(state, None), thief, find)


def capture(state: CadwallonState, thief: Thief) -> CadwallonState:
    return discard(state.with_thief(evolve(thief, place=Place.CAPTURED, load=())), *thief.load)


def raid_treasury(state: CadwallonState, thief: Thief, holder: Character) -> CadwallonState:
    """A raid that succeeds. It spends the thief's keys, and the scroll of its `holder`."""
    state = take(state, thief, Treasure.KEYS)
    state = take(state, present(state, holder), Treasure.SCROLL)
    return discard(ducats.rob_treasury(state), Treasure.KEYS, Treasure.SCROLL)


def check_alarm(state: CadwallonState, options: Options) -> None:
    require(state.alarm, f"Nobody leaves before the alarm, in round {options.alarm}")


def leave(state: CadwallonState, thief: Thief, dice: tuple[int, ...]) -> CadwallonState:
    chests = thief.load.count(Treasure.CHEST)
    require(len(dice) == chests, f"Give one die for each ducat chest: {thief.name} has {chests}")
    load = tuple(treasure for treasure in thief.load if treasure is not Treasure.CHEST)
    state = state.with_thief(evolve(thief, place=Place.ESCAPED, load=load))
    return discard(ducats.cash_chests(state, dice), *[Treasure.CHEST] * chests)
