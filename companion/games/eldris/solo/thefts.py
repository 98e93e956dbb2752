"""The guided Nick Phase, in which the player reads the Square and the companion does the sums."""

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Big, Part, Text
from companion.games.eldris import moves
from companion.games.eldris.cards import Card
from companion.games.eldris.places import PLACE_RULE, place_choices
from companion.games.eldris.solo import rules
from companion.games.eldris.solo.board import Cast
from companion.games.eldris.solo.state import DISPLAY, THREATS, Solo

_THEFT_RULE = (
    "Rivals go first, and rob each Target that is orthogonally next to any of them. You then rob"
    " those left that are next to your Cutpurse, with Strength diagonally too."
)
_STIFF_RULE = "If any Rival is orthogonally next to your Cutpurse, you pay the Rivals up to $1.5."
_COUNT_RULE = "A Wager costs $1. One on a real Threat returns $3, and that Threat leaves the game."


def count_wagers(state: Solo) -> Dialogue[Move]:
    placed = 1
    if state.wagers_left > 1:
        placed = yield from Number("How many Wagers?", 1, state.wagers_left, 1, rule=_COUNT_RULE)
    counts = [Choice(str(won or "None"), won) for won in range(min(placed, THREATS) + 1)]
    won = yield from Choose("Unmask. How many right?", counts, rule=_COUNT_RULE)
    return moves.Wagers(placed, "won", won)


def settle(state: Solo, cast: Cast) -> Dialogue[tuple[Move, ...]]:
    made: list[Move] = []
    unnamed = (None,) * (DISPLAY - len(state.thefts))
    for target in state.targets if state.follows_cards else unnamed:
        if theft := (yield from _theft(state, cast, target)):
            made.append(theft)
            state = rules.apply(state, theft)
        elif target is None:
            break
    answers = [Choice("Yes", True, Pad.UP), Choice("No", False, Pad.OK)]
    prompt = Choose("A Rival next to you?", answers, show=_rivals(state, cast), rule=_STIFF_RULE)
    return (*made, moves.End(stiff=state.haul > 0 and (yield from prompt)))


def _theft(state: Solo, cast: Cast, target: Card | None) -> Dialogue[Move | None]:
    show = [Big(cast.name(target))] if target else [Text("Rivals rob first, then you.")]
    thieves: list[Choice[type[moves.Rob] | None]] = [
        Choice("A Rival", moves.RivalsRob, Pad.UP),
        Choice("Only me" if target else "Me", moves.Rob, Pad.DOWN),
        Choice("Nobody", None, Pad.OK),
    ]
    unnamed = "Who robs another?" if state.thefts else "Who robs a Target?"
    question = "Who is next to Target" if target else unnamed
    if not (kind := (yield from Choose(question, thieves, show=show, rule=_THEFT_RULE))):
        return None
    where = Choose(
        "Where is the Target?", place_choices(), show=show * bool(target), rule=PLACE_RULE
    )
    return kind(target, (yield from where))


def _rivals(state: Solo, cast: Cast) -> list[Part]:
    names = f"Rivals: {cast.names(state.rivals)}"
    fits = state.follows_cards and len(names) <= 60
    return [Text(names if fits else "Above, below, left or right of your Cutpurse.")]
