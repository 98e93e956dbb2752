"""How much Prestige an action paid. The likeliest amounts take one press."""

from collections.abc import Container, Sequence
from statistics import median_low

from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Text
from companion.games.den import help, moves
from companion.games.den.box import MOST_PRESTIGE, witch_key
from companion.games.den.components import POWER_PRESTIGE, Treasure
from companion.games.den.dialogues.context import Context
from companion.games.den.state import DenState

_WITCH_PADS = dict(zip(Treasure, (Pad.UP, Pad.LEFT, Pad.OK, Pad.RIGHT, Pad.DOWN), strict=True))
_RISING = (Pad.DOWN, Pad.LEFT, Pad.RIGHT, Pad.UP)
_RULE = f"{help.FENCE} One Power tile gives {POWER_PRESTIGE}."
_OTHER = Phrase("Another amount", short="Other")
_REFILL = Text(Phrase("Move the marker, and replace any Fence", short="Move marker, refill row"))
_SOURCES = Text(Phrase("From a Fence, a Power tile or the Witch", "Fence or Power tile", spoken=""))


def usual(state: DenState, among: Container[int] | None = None) -> int:
    """The middle of what Fences paid in earlier rounds, so that the pad holds for a round."""
    earlier = (sale for sale in state.sales if sale.round < state.ledger.round)
    paid = [sale.prestige for sale in earlier if among is None or sale.seat in among]
    return min(max(median_low(paid or [5]), 4), MOST_PRESTIGE - 3)


def dial(question: str, start: int) -> Number:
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


def gain(context: Context, seat: int) -> Dialogue[moves.Gain]:
    name, middle = context.players[seat], usual(context.state)
    choices = _likeliest(middle)
    if context.state.round.witch_free:
        choices.insert(-1, Choice("Witch", "witch", Pad.DOWN))
    rule = f"{help.FENCE} {help.WITCH} One Power tile gives {POWER_PRESTIGE}."
    answer = yield from Choose(
        _question(name), choices, show=[_SOURCES, _REFILL], rule=rule, key="gain.prestige"
    )
    if answer == "witch":
        treasure, prestige = yield from delivery(context)
        return moves.Gain(seat, prestige, treasure)
    return moves.Gain(seat, (yield from _settled(context.state, answer, name, middle)))


def earned(state: DenState, name: str) -> Dialogue[int]:
    """What a person scores against a bot, whose own Fences are no guide: it takes the best."""
    people = [seat for seat in state.seats if not state.magistrate(seat)]
    others = (n for n in _nearest(usual(state, people)) if n != POWER_PRESTIGE)
    return _by_fours(state, name, [POWER_PRESTIGE, *others], "turn.gain")


def amount(state: DenState, name: str, likely: int) -> Dialogue[int]:
    """What a bot's Fence pays."""
    return _by_fours(state, name, _nearest(likely), "order.prestige")


def _nearest(likely: int) -> list[int]:
    return sorted(range(2, MOST_PRESTIGE + 1), key=lambda n: (abs(n - likely), -n))


def _by_fours(state: DenState, name: str, likeliest: Sequence[int], key: str) -> Dialogue[int]:
    """With no key for the Witch, four amounts fit. Other gives four more, and then the dial."""
    for asked, amounts in ((key, likeliest[:4]), ("gain.other", likeliest[4:8])):
        choices = _amounts(dict(zip(_RISING, sorted(amounts), strict=True)))
        choices.append(Choice(_OTHER, "other", Pad.OK, tap="prestige"))
        answer = yield from Choose(_question(name), choices, show=[_REFILL], rule=_RULE, key=asked)
        if isinstance(answer, int):
            return answer
    return (yield from _large(state, name, max(likeliest[:8])))


def _large(state: DenState, name: str, above: int) -> Number:
    large = [sale.prestige for sale in state.sales if sale.prestige > above]
    return dial(_question(name), min(median_low(large or [above + 1]), MOST_PRESTIGE))


def _question(name: str) -> str:
    return Phrase(f"How much Prestige does {name} gain?", short=f"Prestige for {name}?")


def _amounts(pads: dict[Pad, int]) -> list[Choice[int | str]]:
    return [Choice(f"+{n}", n, pad, tap=f"prestige={n}") for pad, n in pads.items()]


def _likeliest(middle: int) -> list[Choice[int | str]]:
    near = _amounts({Pad.LEFT: middle - 1, Pad.UP: middle, Pad.RIGHT: middle + 1})
    return [*near, Choice(_OTHER, "other", Pad.OK, tap="fence")]


def _settled(state: DenState, answer: int | str, name: str, middle: int) -> Dialogue[int]:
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
            _question(name), choices, show=[_REFILL], rule=help.FENCE, key="gain.other"
        )
    if isinstance(answer, str):
        answer = yield from _large(state, name, middle + 3)
    return answer


def delivery(context: Context) -> Dialogue[tuple[Treasure, int]]:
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
