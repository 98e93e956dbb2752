"""The questions of the Thieving phase: what scored, or in a full game every action."""

from collections.abc import Container, Sequence
from functools import partial
from statistics import median_low
from typing import Literal

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats, tell
from companion.engine.views import Page, Part, Text
from companion.games.den import help, moves
from companion.games.den.box import MOST_PRESTIGE, fence_types, witch_key
from companion.games.den.components import (
    LOCATIONS,
    POWER_PRESTIGE,
    POWER_SPOTS,
    POWER_TILES,
    FenceType,
    Treasure,
)
from companion.games.den.dialogues import Context, seat_or_none
from companion.games.den.state import DenState
from companion.games.den.views import direction, limits

_MORE = Phrase("Power tile, Burgle or Recruit", short="More")


def _scores(context: Context) -> Part:
    scores = list(zip(context.players, context.state.ledger.scores, strict=True))
    full = ", ".join(f"{name} has {score}" for name, score in scores)
    brief = ", ".join(f"{name}:{score}" for name, score in scores)
    # A guided game comes back here only after a score, but a full one after every action.
    return Text(Phrase(full, short=brief, spoken=full if context.state.guided else ""))


def guided_turn(context: Context) -> Dialogue[Move]:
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
    return moves.Cleanup() if seat is None else (yield from _ask_gain(context, seat))


def full_turn(context: Context) -> Dialogue[Move]:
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
            return moves.Witch(*(yield from ask_delivery(context)))
        case "more":
            return (yield from _rarer_action(state))
    return moves.Pass()


def _fence(state: DenState) -> Dialogue[Move]:
    choices: list[Choice[FenceType | Literal["none"]]] = [*fence_types()]
    if state.round.may_use_rivals_fence:
        choices.append(Choice("A rival's Fence", "none"))
    kind = yield from Choose("Which Fence?", choices, rule=help.FENCE, key="fence.type")
    question = Phrase("What Prestige does it pay?", short="Its Prestige?")
    return moves.Fence(kind, (yield from _prestige_dial(question, usual_prestige(state))))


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
    free = [tile for tile in POWER_TILES if all(p.power_tile != tile for p in state.powers_used)]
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


# How much Prestige an action paid. The likeliest amounts take one press.


_WITCH_PADS = dict(zip(Treasure, (Pad.UP, Pad.LEFT, Pad.OK, Pad.RIGHT, Pad.DOWN), strict=True))
_RISING = (Pad.DOWN, Pad.LEFT, Pad.RIGHT, Pad.UP)
_PRESTIGE_RULE = f"{help.FENCE} One Power tile gives {POWER_PRESTIGE}."
_OTHER = Phrase("Another amount", short="Other")
_REFILL = Text(Phrase("Move the marker, and replace any Fence", short="Move marker, refill row"))
_SOURCES = Text(Phrase("From a Fence, a Power tile or the Witch", "Fence or Power tile", spoken=""))


def usual_prestige(state: DenState, among: Container[int] | None = None) -> int:
    """The middle of what Fences paid in earlier rounds, so the keys stay the same all round."""
    earlier = (sale for sale in state.sales if sale.round < state.ledger.round)
    paid = [sale.prestige for sale in earlier if among is None or sale.seat in among]
    return min(max(median_low(paid or [5]), 4), MOST_PRESTIGE - 3)


def _prestige_dial(question: str, start: int) -> Number:
    return Number(
        question,
        0,
        MOST_PRESTIGE,
        start,
        show=[_REFILL],
        rule=help.FENCE,
        tap="prestige",
        key="fence.prestige",
    )


def _ask_gain(context: Context, seat: int) -> Dialogue[moves.Gain]:
    name, middle = context.players[seat], usual_prestige(context.state)
    choices = _likeliest(middle)
    if context.state.round.witch_free:
        choices.insert(-1, Choice("Witch", "witch", Pad.DOWN))
    rule = f"{help.FENCE} {help.WITCH} One Power tile gives {POWER_PRESTIGE}."
    answer = yield from Choose(
        _how_much(name), choices, show=[_SOURCES, _REFILL], rule=rule, key="gain.prestige"
    )
    if answer == "witch":
        treasure, prestige = yield from ask_delivery(context)
        return moves.Gain(seat, prestige, treasure)
    return moves.Gain(seat, (yield from _other_amount(context.state, answer, name, middle)))


def ask_earned(state: DenState, name: str) -> Dialogue[int]:
    """What a person scores beside a bot. The bot takes the best Fences, so those are left out."""
    people = [seat for seat in state.seats if not state.magistrate(seat)]
    others = (n for n in _nearest(usual_prestige(state, people)) if n != POWER_PRESTIGE)
    return _by_fours(state, name, [POWER_PRESTIGE, *others], "turn.gain")


def ask_fence_pay(state: DenState, name: str, likely: int) -> Dialogue[int]:
    """What a bot's Fence pays."""
    return _by_fours(state, name, _nearest(likely), "order.prestige")


def _nearest(likely: int) -> list[int]:
    return sorted(range(2, MOST_PRESTIGE + 1), key=lambda n: (abs(n - likely), -n))


def _by_fours(state: DenState, name: str, likeliest: Sequence[int], key: str) -> Dialogue[int]:
    """With no key for the Witch, four amounts fit. Other gives four more, and then the dial."""
    for asked, amounts in ((key, likeliest[:4]), ("gain.other", likeliest[4:8])):
        choices = _amounts(dict(zip(_RISING, sorted(amounts), strict=True)))
        choices.append(Choice(_OTHER, "other", Pad.OK, tap="prestige"))
        answer = yield from Choose(
            _how_much(name), choices, show=[_REFILL], rule=_PRESTIGE_RULE, key=asked
        )
        if isinstance(answer, int):
            return answer
    return (yield from _large_amount(state, name, max(likeliest[:8])))


def _large_amount(state: DenState, name: str, above: int) -> Number:
    large = [sale.prestige for sale in state.sales if sale.prestige > above]
    return _prestige_dial(_how_much(name), min(median_low(large or [above + 1]), MOST_PRESTIGE))


def _how_much(name: str) -> str:
    return Phrase(f"How much Prestige does {name} gain?", short=f"Prestige for {name}?")


def _amounts(pads: dict[Pad, int]) -> list[Choice[int | str]]:
    return [Choice(f"+{n}", n, pad, tap=f"prestige={n}") for pad, n in pads.items()]


def _likeliest(middle: int) -> list[Choice[int | str]]:
    near = _amounts({Pad.LEFT: middle - 1, Pad.UP: middle, Pad.RIGHT: middle + 1})
    return [*near, Choice(_OTHER, "other", Pad.OK, tap="fence")]


def _other_amount(state: DenState, answer: int | str, name: str, middle: int) -> Dialogue[int]:
    """After Other come four more amounts, and then the dial, from the usual large one."""
    if isinstance(answer, str):
        far = {
            Pad.DOWN: middle - 3,
            Pad.LEFT: middle - 2,
            Pad.RIGHT: middle + 2,
            Pad.UP: middle + 3,
        }
        choices = [*_amounts(far), Choice(_OTHER, "other", Pad.OK, tap="prestige")]
        answer = yield from Choose(
            _how_much(name), choices, show=[_REFILL], rule=help.FENCE, key="gain.other"
        )
    if isinstance(answer, str):
        answer = yield from _large_amount(state, name, middle + 3)
    return answer


def ask_delivery(context: Context) -> Dialogue[tuple[Treasure, int]]:
    free = context.state.round.witch_free
    choices = [Choice(_witch_label(each, context), each, _WITCH_PADS[each]) for each in free]
    question = Phrase("Which Treasure does the Witch get?", short="The Witch gets?")
    treasure = yield from Choose(
        question, choices, rule=help.WITCH, key="witch.treasure"
    ).unless_obvious()
    return treasure, (yield from witch_price(treasure))


def best_delivery(context: Context) -> list[Choice[Treasure]]:
    """The Witch's best free spot, for a spare OK key, once the box has its price."""
    free = [each for each in context.state.round.witch_free if witch_key(each) in context.box]
    free.sort(key=lambda each: -int(context.box[witch_key(each)]))
    return [
        Choice(Phrase(f"The Witch's {each.title()}", f"Witch: {each.title()}"), each, Pad.OK)
        for each in free[:1]
    ]


def _witch_label(treasure: Treasure, context: Context) -> str:
    name, pay = treasure.title(), context.box.get(witch_key(treasure))
    return name if pay is None else Phrase(f"{name}, for {pay}", short=f"{name} {pay}")


def witch_price(treasure: Treasure) -> Number:
    name = treasure.title()
    return Number(
        Phrase(f"What does the Witch pay for the {name}?", short=f"Witch pays for {name}?"),
        0,
        MOST_PRESTIGE,
        2,
        show=[Text("Asked only once")],
        rule=help.WITCH,
        remember=witch_key(treasure),
        key="witch.prestige",
    )


def ask_location(players: Sequence[str]) -> Dialogue[moves.Location | None]:
    """The Locations' texts are unknown, so the table says what one did to a score."""
    rule = help.LOCATION
    seat = yield from Choose("Whose Prestige?", seats(players), rule=rule, key="location.seat")
    question = Phrase("How much Prestige does the Location give or take?", "Gained or lost?")
    change = yield from Number(
        question, -MOST_PRESTIGE, MOST_PRESTIGE, 1, rule=rule, key="location.prestige"
    )
    return moves.Location(seat, change) if change else None


# The rules that the menu looks up.


def _entry(name: str, text: str, key: str = "") -> Choice[Page]:
    page = Page(name, (Text(text),), key="lookup.entry")
    return Choice(name, page, key=key or name.lower().replace(" ", "-"), detail=text)


_TILES = Choose(
    "Which tile?",
    [_entry(tile.label, tile.text, tile.key) for tile in POWER_TILES],
    key="lookup.tile",
    rule=help.POWER,
)
_LOCATIONS = Choose(
    "Which Location?",
    [_entry(name, text) for name, text in LOCATIONS.items()],
    key="lookup.location",
    rule=help.ACTIONS["Steal"],
)
_ACTIONS = Choose(
    "Which action?",
    [_entry(name, text) for name, text in help.ACTIONS.items()],
    key="lookup.action",
    rule=help.THIEVING,
)


def _look_up(index: Choose[Page]) -> Dialogue[None]:
    yield from tell((yield from index), "Done", rule=index.rule)


def _read_limits(players: int) -> Dialogue[None]:
    yield from tell(limits(players), "Done", rule=help.LIMITS)


def lookups(players: int) -> Sequence[MenuAction]:
    return [
        MenuAction("Power tiles", partial(_look_up, _TILES), key="power-tiles"),
        MenuAction("Locations", partial(_look_up, _LOCATIONS), key="locations"),
        MenuAction("Actions", partial(_look_up, _ACTIONS), key="actions"),
        MenuAction("Limits and supply", partial(_read_limits, players), key="limits"),
    ]
