"""The questions of the Thieving phase: what scored, or in a full game every action."""

from statistics import median_low
from typing import Literal

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Part, Text
from companion.games.den import help, moves
from companion.games.den.box import MOST_PRESTIGE, fence_types, witch_key
from companion.games.den.components import (
    POWER_SPOTS,
    POWER_TILES,
    FenceType,
    Treasure,
)
from companion.games.den.dialogues.context import Context, seat_or_none
from companion.games.den.state import DenState
from companion.games.den.views.phases import direction

_WITCH_PADS = dict(zip(Treasure, (Pad.UP, Pad.LEFT, Pad.OK, Pad.RIGHT, Pad.DOWN), strict=True))
_MORE = Phrase("Power tile, Burgle or Recruit", short="More")
_OTHER = Phrase("Another amount", short="Other")
REFILL = Text(Phrase("Move the marker, and replace any Fence", short="Move marker, refill row"))


def _usual_prestige(state: DenState) -> int:
    """The middle of what Fences paid in earlier rounds, so that the pad holds for a round."""
    paid = [sale.prestige for sale in state.sales if sale.round < state.ledger.round]
    return min(max(median_low(paid or [5]), 4), MOST_PRESTIGE - 3)


def _witch_free(state: DenState) -> list[Treasure]:
    return [treasure for treasure in Treasure if treasure not in state.round.witch]


def _scores(context: Context) -> Part:
    scores = list(zip(context.players, context.state.ledger.scores, strict=True))
    full = ", ".join(f"{name} has {score}" for name, score in scores)
    brief = ", ".join(f"{name}:{score}" for name, score in scores)
    # A guided game comes back here only after a score, but a full one after every action.
    return Text(Phrase(full, short=brief, spoken=full if context.state.guided else ""))


def _witch_label(treasure: Treasure, context: Context) -> str:
    name, pay = treasure.title(), context.box.get(witch_key(treasure))
    return name if pay is None else Phrase(f"{name}, for {pay}", short=f"{name} {pay}")


def _witch(context: Context) -> Dialogue[tuple[Treasure, int]]:
    choices = [
        Choice(
            _witch_label(each, context),
            each,
            _WITCH_PADS[each],
        )
        for each in _witch_free(context.state)
    ]
    treasure = yield from Choose(
        Phrase("Which Treasure does the Witch get?", short="The Witch gets?"),
        choices,
        rule=help.WITCH,
        key="witch.treasure",
    ).unless_obvious()
    prestige = yield from Number(
        Phrase(
            f"What does the Witch pay for the {treasure.title()}?",
            short=f"Witch pays for {treasure.title()}?",
        ),
        0,
        MOST_PRESTIGE,
        2,
        show=[Text("Asked only once")],
        rule=help.WITCH,
        remember=witch_key(treasure),
        key="witch.prestige",
    )
    return treasure, prestige


def _fence_prestige(question: str, start: int) -> Number:
    return Number(
        question,
        0,
        MOST_PRESTIGE,
        start,
        show=[REFILL],
        rule=help.FENCE,
        tap="prestige",
        key="fence.prestige",
    )


def _amounts(pads: dict[Pad, int]) -> list[Choice[int | str]]:
    return [Choice(f"+{n}", n, pad, tap=f"prestige={n}") for pad, n in pads.items()]


def guided(context: Context) -> Dialogue[Move]:
    state, players = context.state, context.players
    done = Phrase("All passed", short="Done") if len(players) == 5 else "All passed"
    seat = yield from seat_or_none(
        players,
        "Who scores Prestige?",
        done,
        key="thieving.scorer",
        show=[_scores(context)],
        rule=help.THIEVING,
    )
    if seat is None:
        return moves.Cleanup()
    usual, name = _usual_prestige(state), players[seat]
    question = Phrase(f"How much Prestige does {name} gain?", short=f"{name} gains?")
    choices = _amounts({Pad.LEFT: usual - 1, Pad.UP: usual, Pad.RIGHT: usual + 1})
    if _witch_free(state):
        choices.append(Choice("Witch", "witch", Pad.DOWN))
    choices.append(Choice(_OTHER, "other", Pad.OK, tap="fence"))
    source = Phrase(
        "From a Fence, a Power tile or the Witch", short="Fence or Power tile", spoken=""
    )
    show, rule = [Text(source), REFILL], f"{help.FENCE} {help.WITCH} One Power tile gives 3."
    answer = yield from Choose(question, choices, show=show, rule=rule, key="gain.prestige")
    if answer == "witch":
        treasure, prestige = yield from _witch(context)
        return moves.Gain(seat, prestige, treasure)
    if answer == "other":
        pads = {Pad.DOWN: usual - 3, Pad.LEFT: usual - 2, Pad.RIGHT: usual + 2, Pad.UP: usual + 3}
        choices = [*_amounts(pads), Choice(_OTHER, "other", Pad.OK, tap="prestige")]
        answer = yield from Choose(question, choices, show=show, rule=rule, key="gain.other")
    if isinstance(answer, str):
        answer = yield from _fence_prestige(question, min(usual + 4, MOST_PRESTIGE))
    return moves.Gain(seat, answer)


def action(context: Context) -> Dialogue[Move]:
    state = context.state
    name, owed = context.players[state.ledger.turn], state.round.owed
    pads = {"Steal": Pad.OK}
    if state.round.may_fence:
        pads["Fence"] = Pad.UP
    if not owed:
        if _witch_free(state):
            pads["Witch"] = Pad.LEFT
        pads |= {"More": Pad.RIGHT, "Pass": Pad.DOWN}
    choices = [
        Choice(
            _MORE if label == "More" else label,
            label.lower(),
            pad,
            tap="fence" if label == "Fence" else None,
            detail=help.ACTIONS.get(label, "A Power tile, Burgle or Recruit."),
        )
        for label, pad in pads.items()
    ]
    what = "extra action" if owed else "action"
    question = Phrase(f"What is {name}'s {what}?", short=f"{name}'s {what}?")
    rule = f"{help.THIEVING} This round goes {direction(state)}."
    match (yield from Choose(question, choices, show=[_scores(context)], rule=rule, key="action")):
        case "steal":
            return moves.Steal()
        case "fence":
            return (yield from _fence(state))
        case "witch":
            return moves.Witch(*(yield from _witch(context)))
        case "more":
            return (yield from _rarer_action(state))
    return moves.Pass()


def _fence(state: DenState) -> Dialogue[Move]:
    choices: list[Choice[FenceType | Literal["none"]]] = [*fence_types()]
    if state.round.may_use_rivals_fence:
        choices.append(Choice("A rival's Fence", "none"))
    kind = yield from Choose("Which Fence?", choices, rule=help.FENCE, key="fence.type")
    return moves.Fence(
        kind,
        (
            yield from _fence_prestige(
                Phrase("What Prestige does it pay?", short="Its Prestige?"), _usual_prestige(state)
            )
        ),
    )


def _rarer_action(state: DenState) -> Dialogue[Move]:
    used = state.round.powers
    choices: list[Choice[Move]] = [
        Choice("Burgle", moves.Burgle(), Pad.LEFT, detail=help.ACTIONS["Burgle"], key="burgle"),
        Choice(
            "Recruit", moves.Recruit(), Pad.RIGHT, detail=help.ACTIONS["Recruit"], key="recruit"
        ),
    ]
    if len(used) < POWER_SPOTS:
        choices.append(Choice("Power tile", moves.Power(), Pad.UP, detail=help.POWER, key="power"))
    show = [Text(f"Power tiles free: {POWER_SPOTS - len(used)}")]
    rule = " ".join(f"{choice.label}: {choice.detail}" for choice in choices)
    move = yield from Choose("Which action?", choices, show=show, rule=rule, key="action.more")
    if move != moves.Power():
        return move
    free = [tile for tile in POWER_TILES if all(p.power_tile != tile for p in used)]
    tiles = [Choice(tile.label, tile, detail=tile.text, key=tile.key) for tile in free]
    tile = yield from Choose("Which Power tile?", tiles, rule=help.POWER, key="power.tile")
    effects = [
        Choice(
            "Steal or Fence" if effect else "No",
            effect,
            Pad.OK if effect else Pad.DOWN,
            key="yes" if effect else "no",
        )
        for effect in tile.effects
    ]
    effect = yield from Choose(
        "Act again?", effects, rule=tile.text, key="power.again"
    ).unless_obvious()
    return moves.Power(effect, tile.tile)
