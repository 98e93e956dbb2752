"""Why a rival gang gave an order, from the order and the state that it was given in."""

from companion.games.cadwallon.bots import wishes
from companion.games.cadwallon.bots.orders import raid_gain
from companion.games.cadwallon.components import Treasure, worth
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.rules.thieves import present
from companion.games.cadwallon.state import CadwallonState

_WALKS: dict[rival.Goal, str] = {
    "chest": "Spare points take thieves towards next turn's chests.",
    "enemy": "The chests are gone, so it stalks your thieves.",
    "treasury": "The Treasury is worth a try, but out of reach.",
    "exit": "A thief who is left inside loses the loot and 3 ducats.",
}


def why(order: rival.Order, state: CadwallonState, options: Options) -> str:
    seat = state.ledger.turn
    match order:
        case rival.Militia(die):
            return f"It rolled a {die} for the militia, whose win costs you 2 ducats."
        case rival.Survey(who):
            return f"It works out how soon {who.title()} has to run for an exit."
        case rival.Mission((kind, *_)):
            pays = worth(state.carried(kind), red=kind is Treasure.RED)
            return f"A Mission for its {kind.plural} would pay at least {pays} ducats."
        case rival.Loot(who, way, (kind, *_)):
            adds = wishes.value(kind, wishes.held(state, seat, kind) + 1)
            how = "A bash cannot fail." if way == "bash" else "A lockpick saves a point."
            return f"{who.title()} has room, and {kind.one} would add {adds:g} ducats. {how}"
        case rival.Mug():
            return "An attacker wins ties, and what it takes you lose. The least laden go first."
        case rival.Raid(who):
            gain = raid_gain(state, present(state, who), options)
            return f"A try at the Treasury's {state.treasury} ducats gains {gain:.1f} on average."
        case rival.Flee(who):
            load = wishes.load_value(state, present(state, who))
            return f"{who.title()} has {load:g} ducats of loot to lose, and time is short."
    assert isinstance(order, rival.Walk)
    return _WALKS[order.goal]
