"""How much Prestige an action paid. The likeliest amounts take one press."""

from statistics import median_low

from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Text
from companion.games.den import help, moves
from companion.games.den.box import MOST_PRESTIGE, witch_key
from companion.games.den.components import Treasure
from companion.games.den.dialogues.context import Context
from companion.games.den.state import DenState

_WITCH_PADS = dict(zip(Treasure, (Pad.UP, Pad.LEFT, Pad.OK, Pad.RIGHT, Pad.DOWN), strict=True))
_OTHER = Phrase("Another amount", short="Other")
_REFILL = Text(Phrase("Move the marker, and replace any Fence", short="Move marker, refill row"))
_SOURCES = Text(Phrase("From a Fence, a Power tile or the Witch", "Fence or Power tile", spoken=""))


def usual(state: DenState) -> int:
    """The middle of what Fences paid in earlier rounds, so that the pad holds for a round."""
    paid = [sale.prestige for sale in state.sales if sale.round < state.ledger.round]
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


def gain(context: Context, seat: int, *, witch: bool = True) -> Dialogue[moves.Gain]:
    name, middle = context.players[seat], usual(context.state)
    choices = _likeliest(middle)
    if witch and context.state.round.witch_free:
        choices.insert(-1, Choice("Witch", "witch", Pad.DOWN))
    rule = f"{help.FENCE} {help.WITCH} One Power tile gives 3."
    answer = yield from Choose(
        _question(name), choices, show=[_SOURCES, _REFILL], rule=rule, key="gain.prestige"
    )
    if answer == "witch":
        treasure, prestige = yield from delivery(context)
        return moves.Gain(seat, prestige, treasure)
    return moves.Gain(seat, (yield from _settled(context.state, answer, name, middle)))


def amount(state: DenState, name: str, likely: int) -> Dialogue[int]:
    """What a bot's Fence pays."""
    middle = min(max(likely, 3), MOST_PRESTIGE - 3)
    answer = yield from Choose(
        _question(name), _likeliest(middle), show=[_REFILL], rule=help.FENCE, key="order.prestige"
    )
    return (yield from _settled(state, answer, name, middle))


def _question(name: str) -> str:
    return Phrase(f"How much Prestige does {name} gain?", short=f"{name} gains?")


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
        large = [sale.prestige for sale in state.sales if sale.prestige > middle + 3]
        start = median_low(large or [middle + 4])
        answer = yield from dial(_question(name), min(start, MOST_PRESTIGE))
    return answer


def delivery(context: Context) -> Dialogue[tuple[Treasure, int]]:
    free = context.state.round.witch_free
    choices = [Choice(_witch_label(each, context), each, _WITCH_PADS[each]) for each in free]
    question = Phrase("Which Treasure does the Witch get?", short="The Witch gets?")
    treasure = yield from Choose(
        question, choices, rule=help.WITCH, key="witch.treasure"
    ).unless_obvious()
    return treasure, (yield from witch_price(treasure))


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
