"""Before a game with company: which three suits are in it."""

from collections.abc import Mapping

from companion.engine.box import Box
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.setup import Setup
from companion.engine.views import Text
from companion.games.crits import help
from companion.games.crits.components import FIRST_SUITS, LED_SUITS
from companion.games.crits.dialogues.asking import suit_choice

_SUIT_PADS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN, Pad.OK)


def choose_suits(setup: Setup, _: Box) -> Dialogue[Mapping[str, str]]:
    if setup.solo:
        return {}
    rule = "Play with three suits and the Bards. " + " ".join(help.SUITS.values())
    choices = [
        Choice("These", True, Pad.OK, key="these"),
        Choice("Others", False, Pad.DOWN, key="others"),
    ]
    show = [Text(", ".join(suit.label for suit in FIRST_SUITS))]
    if (yield from Choose("Which three suits?", choices, key="suits.usual", show=show, rule=rule)):
        return {"suits": ", ".join(FIRST_SUITS)}
    keys, chosen = dict(zip(LED_SUITS, _SUIT_PADS, strict=True)), []
    for ordinal in ("First", "Second", "Third"):
        suit = yield from Choose(
            f"{ordinal} suit?",
            [suit_choice(suit, key) for suit, key in keys.items()],
            key="suits.pick",
            rule=rule,
        )
        chosen.append(suit)
        del keys[suit]
    return {"suits": ", ".join(chosen)}
