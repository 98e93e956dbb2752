"""A game opens with a choice: follow it from the start, or only score it once it is over."""

from collections.abc import Mapping

from companion.engine.box import Box
from companion.engine.ledger import PLAIN
from companion.engine.moves import Scoring
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.setup import Setup
from companion.engine.views import Text
from companion.games.den import help
from companion.games.den.dialogues.context import Context
from companion.games.den.options import FOLLOW, majorities_header

_FIRST_TOTAL = 25
"""Where the dial starts. Each later player's starts at the total before."""

_OPENING = Choose(
    Phrase("Follow the game, or only score a finished one?", short="Follow, or only score?"),
    [
        Choice(
            Phrase("Only score a finished game", short="Only score it"),
            False,
            Pad.DOWN,
            key="score",
        ),
        Choice("Follow the game", True, Pad.OK, key="follow"),
    ],
    start=1,
    rule=help.OPENING,
    key="opening",
)


def prepare(setup: Setup, box: Box) -> Dialogue[Mapping[str, str]]:
    """A game with a bot has to be followed. A bonus that the box lacks is asked for when won."""
    follow = bool(setup.bots) or (yield from _OPENING)
    return {**majorities_header(box), **({} if follow else {FOLLOW: "no"})}


def totals(context: Context) -> Dialogue[Scoring]:
    found: list[int] = []
    for name in context.players:
        total = yield from Number(
            Phrase(f"Where is {name}'s Score Marker?", short=f"{name}'s Prestige?"),
            0,
            PLAIN.most,
            found[-1] if found else _FIRST_TOTAL,
            show=[Text(Phrase("Before Fence bonuses and Schemes", short="As on the score track"))],
            rule=help.TOTALS,
            key="opening.total",
        )
        found.append(total)
    return Scoring(tuple(found))
