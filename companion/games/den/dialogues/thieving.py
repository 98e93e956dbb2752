"""The questions of the Thieving phase: what scored, or in a full game every action."""

from typing import Literal

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Part, Text
from companion.games.den import help, moves
from companion.games.den.box import fence_types
from companion.games.den.components import POWER_SPOTS, POWER_TILES, FenceType
from companion.games.den.dialogues import prestige
from companion.games.den.dialogues.context import Context, seat_or_none
from companion.games.den.state import DenState
from companion.games.den.views.phases import direction

_MORE = Phrase("Power tile, Burgle or Recruit", short="More")


def _scores(context: Context) -> Part:
    scores = list(zip(context.players, context.state.ledger.scores, strict=True))
    full = ", ".join(f"{name} has {score}" for name, score in scores)
    brief = ", ".join(f"{name}:{score}" for name, score in scores)
    # A guided game comes back here only after a score, but a full one after every action.
    return Text(Phrase(full, short=brief, spoken=full if context.state.guided else ""))


def guided(context: Context) -> Dialogue[Move]:
    players = context.players
    done = Phrase("All passed", short="Done") if len(players) == 5 else "All passed"
    seat = yield from seat_or_none(
        players,
        "Who scores Prestige?",
        done,
        key="thieving.scorer",
        show=[_scores(context)],
        rule=help.THIEVING,
    )
    return moves.Cleanup() if seat is None else (yield from prestige.gain(context, seat))


def action(context: Context) -> Dialogue[Move]:
    state = context.state
    name, owed = context.players[state.ledger.turn], state.round.owed
    pads = {"Steal": Pad.OK}
    if state.round.may_fence:
        pads["Fence"] = Pad.UP
    if not owed:
        if state.round.witch_free:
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
            return moves.Witch(*(yield from prestige.delivery(context)))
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
            yield from prestige.dial(
                Phrase("What Prestige does it pay?", short="Its Prestige?"), prestige.usual(state)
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
