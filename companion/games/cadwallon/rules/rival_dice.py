"""The rival gang's dice and secret +1s, which the companion keeps whoever rolls the people's.

A roll's purpose leaves out who makes it, so undoing and naming another thief changes no die.
"""

from companion.engine.dice import D6
from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.games.cadwallon.components import Character, Treasure
from companion.games.cadwallon.moves import Plus, Purse, Side, rival
from companion.games.cadwallon.options import PROWESS, Options
from companion.games.cadwallon.rules.thieves import playing
from companion.games.cadwallon.state import CadwallonState, Rival


def gang_at(state: CadwallonState, seat: int) -> Rival:
    if gang := state.rival(seat):
        return gang
    raise Illegal("That is for a rival gang, and a person plays this seat")


def gang_of(state: CadwallonState, character: Character) -> Rival:
    return gang_at(state, playing(state, character).seat)


def deal(state: CadwallonState, tricks: rival.Tricks) -> CadwallonState:
    gang = gang_at(state, tricks.seat)
    require(gang.tricks is None, "A rival gang is dealt its +1s only once")
    require(tricks.count >= 0, "A rival gang is dealt 0 or more +1s")
    return state.with_rival(evolve(gang, tricks=tricks.count))


def due(state: CadwallonState, luck: Luck, options: Options) -> Move | None:
    for gang in state.rivals:
        if gang.tricks is None:
            counts = PROWESS[options.levels[gang.seat]].tricks
            return rival.Tricks(gang.seat, counts[luck.number("tricks", gang.seat) % len(counts)])

    def roll(line: type[Move], count: int) -> tuple[int, ...]:
        earlier = sum(isinstance(move, line) for move in state.turn.moves)
        purpose = (line.verb, state.ledger.round, state.ledger.turn, earlier)
        return tuple(map(int, luck.rolls([D6] * count, *purpose)))

    match state.turn.open:
        case (rival.Loot(who, way), rival.Found(treasure)):
            lock, purse = roll(rival.Chest, 2)
            pays = treasure is Treasure.PURSE and (way == "bash" or lock <= options.mind)
            picked = rival.Lock(lock) if way == "pick" else None
            return rival.Chest(who, treasure, picked, Purse(purse) if pays else None)
        case (rival.Raid(who), rival.Reached()):
            return rival.Raids(who, *roll(rival.Raids, 1))
        case (rival.Flee(who), rival.Reached()):
            chests = playing(state, who).load.count(Treasure.CHEST)
            return rival.Leaves(who, roll(rival.Leaves, chests))
        case (rival.Mug(), rival.Reached(who)) | (rival.Attacked(who),):
            # It plays a +1 whenever a treasure is at stake, before it has seen any dice.
            at_stake = len(state.turn.open) > 1 or playing(state, who).load
            plus = Plus(1) if at_stake and gang_of(state, who).tricks else None
            return rival.Rolls(who, Side(roll(rival.Rolls, options.combat), plus))
    return None
