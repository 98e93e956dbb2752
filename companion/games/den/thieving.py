"""The questions of the Thieving phase: what scored, or at the full level every action."""

from statistics import median_low
from typing import Literal

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Part, Text
from companion.games.den import help, rules, view
from companion.games.den import moves as m
from companion.games.den.box import MOST_PRESTIGE, fence_types, witch_key
from companion.games.den.components import POWER_SPOTS, POWER_TILES
from companion.games.den.dialogues import Asking, seat_or_none
from companion.games.den.state import Den

_WITCH_KEYS = dict(zip(m.Treasure, (Pad.UP, Pad.LEFT, Pad.OK, Pad.RIGHT, Pad.DOWN), strict=True))


def _usual_prestige(state: Den) -> int:
    """The middle of what Fences have paid. It holds for a round, so the keys do not shift."""
    paid = [sale.prestige for sale in state.sales if sale.round < state.ledger.round]
    return min(max(median_low(paid or [5]), 4), MOST_PRESTIGE - 3)


def _witch_free(state: Den) -> list[m.Treasure]:
    return [treasure for treasure in m.Treasure if treasure not in state.round.witch]


def _track(at: Asking) -> Part:
    scores = zip(at.names, at.state.ledger.scores, strict=True)
    return Text(", ".join(f"{name}:{score}" for name, score in scores))


def _witch(at: Asking) -> Dialogue[tuple[m.Treasure, int]]:
    choices = [
        Choice(f"{each.title()} {at.box.get(witch_key(each), '')}".strip(), each, _WITCH_KEYS[each])
        for each in _witch_free(at.state)
    ]
    treasure = yield from Choose("The Witch gets?", choices, rule=help.WITCH).unless_obvious()
    prestige = yield from Number(
        f"Witch pays for {treasure.title()}?",
        0,
        MOST_PRESTIGE,
        2,
        show=[Text("Asked only once")],
        rule=help.WITCH,
        remember=witch_key(treasure),
    )
    return treasure, prestige


def _fence_prestige(question: str, start: int) -> Number:
    return Number(question, 0, MOST_PRESTIGE, start, rule=help.FENCE, tap="prestige")


def _amounts(keys: dict[Pad, int]) -> list[Choice[int | str]]:
    return [Choice(f"+{n}", n, key, tap=f"prestige={n}") for key, n in keys.items()]


def guided(at: Asking) -> Dialogue[Move]:
    state, names = at.state, at.names
    done = "Done" if len(names) == 5 else "All passed"
    seat = yield from seat_or_none(names, "Who scores Prestige?", done, [_track(at)], help.THIEVING)
    if seat is None:
        return m.Cleanup()
    usual, question = _usual_prestige(state), f"{names[seat]} gains?"
    choices = _amounts({Pad.LEFT: usual - 1, Pad.UP: usual, Pad.RIGHT: usual + 1})
    if _witch_free(state):
        choices.append(Choice("Witch", "witch", Pad.DOWN))
    choices.append(Choice("Other", "other", Pad.OK, tap="fence"))
    show, rule = [Text("Fence or Power tile")], f"{help.FENCE} {help.WITCH} One Power tile gives 3."
    answer = yield from Choose(question, choices, show=show, rule=rule)
    if answer == "witch":
        treasure, prestige = yield from _witch(at)
        return m.Gain(seat, prestige, treasure)
    if answer == "other":
        keys = {Pad.DOWN: usual - 3, Pad.LEFT: usual - 2, Pad.RIGHT: usual + 2, Pad.UP: usual + 3}
        choices = [*_amounts(keys), Choice("Other", "other", Pad.OK, tap="prestige")]
        answer = yield from Choose(question, choices, show=show, rule=rule)
    if isinstance(answer, str):
        answer = yield from _fence_prestige(question, min(usual + 4, MOST_PRESTIGE))
    return m.Gain(seat, answer)


def action(at: Asking) -> Dialogue[Move]:
    state = at.state
    name, owed = at.names[state.ledger.turn], state.round.owed
    keys = {"Steal": Pad.OK}
    if not owed or rules.extra_fence(state):
        keys["Fence"] = Pad.UP
    if not owed:
        keys |= {"Witch": Pad.LEFT} if _witch_free(state) else {}
        keys |= {"More": Pad.RIGHT, "Pass": Pad.DOWN}
    choices = [
        Choice(
            label,
            label,
            key,
            tap="fence" if label == "Fence" else None,
            detail=help.ACTIONS.get(label, "A Power tile, Burgle or Recruit."),
        )
        for label, key in keys.items()
    ]
    question = f"{name}'s extra action?" if owed else f"{name}'s action?"
    rule = f"{help.THIEVING} This round goes {view.way(state)}."
    match (yield from Choose(question, choices, show=[_track(at)], rule=rule)):
        case "Steal":
            return m.Steal()
        case "Fence":
            return (yield from _fence(state))
        case "Witch":
            return m.Witch(*(yield from _witch(at)))
        case "More":
            return (yield from _rarer_action(state))
    return m.Pass()


def _fence(state: Den) -> Dialogue[Move]:
    choices: list[Choice[m.FenceType | Literal["none"]]] = [*fence_types()]
    if rules.rivals_fence(state):
        choices.append(Choice("A rival's Fence", "none"))
    kind = yield from Choose("Which Fence?", choices, rule=help.FENCE)
    return m.Fence(kind, (yield from _fence_prestige("Its Prestige?", _usual_prestige(state))))


def _rarer_action(state: Den) -> Dialogue[Move]:
    used = state.round.powers
    choices: list[Choice[Move]] = [
        Choice("Burgle", m.Burgle(), Pad.LEFT, detail=help.ACTIONS["Burgle"]),
        Choice("Recruit", m.Recruit(), Pad.RIGHT, detail=help.ACTIONS["Recruit"]),
    ]
    if len(used) < POWER_SPOTS:
        choices.append(Choice("Power tile", m.Power(), Pad.UP, detail=help.POWER))
    show = [Text(f"Power tiles free: {POWER_SPOTS - len(used)}")]
    rule = " ".join(f"{choice.label}: {choice.detail}" for choice in choices)
    move = yield from Choose("Which action?", choices, show=show, rule=rule)
    if move != m.Power():
        return move
    free = [tile for tile in POWER_TILES if not any(map(tile.matches, used))]
    tiles = [Choice(tile.label, tile, detail=tile.text) for tile in free]
    tile = yield from Choose("Which Power tile?", tiles, rule=help.POWER)
    effects = [
        Choice("Steal or Fence" if effect else "No", effect, Pad.OK if effect else Pad.DOWN)
        for effect in tile.effects
    ]
    effect = yield from Choose("Act again?", effects, rule=tile.text).unless_obvious()
    return m.Power(effect, tile.tile)
