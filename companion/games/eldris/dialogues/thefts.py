"""The guided Nick Phase, in which the player reads the Square and the companion does the sums."""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Big, Part, Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card
from companion.games.eldris.dialogues.places import place_choices
from companion.games.eldris.help import COUNT_RULE, PLACE_RULE, STIFF_RULE, THEFT_RULE
from companion.games.eldris.rules.solo import apply
from companion.games.eldris.state.solo import DISPLAY, THREATS, SoloState
from companion.games.eldris.views.cast import Cast


def count_wagers(state: SoloState) -> Dialogue[Move]:
    placed = 1
    if state.wagers_left > 1:
        placed = yield from Number(
            "How many Wagers?", 1, state.wagers_left, 1, key="wagers.count", rule=COUNT_RULE
        )
    counts = [Choice(str(won or "None"), won) for won in range(min(placed, THREATS) + 1)]
    won = yield from Choose("Unmask. How many right?", counts, key="wagers.won", rule=COUNT_RULE)
    return moves.Wagers(placed, "won", won)


def settle(state: SoloState, cast: Cast) -> Dialogue[tuple[Move, ...]]:
    made: list[Move] = []
    unnamed = (None,) * (DISPLAY - len(state.thefts))
    for target in state.targets if state.follows_cards else unnamed:
        if theft := (yield from _theft(state, cast, target)):
            made.append(theft)
            state = apply(state, theft)
        elif target is None:
            break
    answers = [Choice("Yes", True, Pad.UP), Choice("No", False, Pad.OK)]
    prompt = Choose(
        "A Rival next to you?",
        answers,
        key="theft.stiff",
        show=_rivals(state, cast),
        rule=STIFF_RULE,
    )
    return (*made, moves.End(stiff=state.haul > 0 and (yield from prompt)))


def _theft(state: SoloState, cast: Cast, target: Card | None) -> Dialogue[Move | None]:
    show = [Big(cast.name(target))] if target else [Text("Rivals rob first, then you.")]
    thieves: list[Choice[type[moves.Rob] | None]] = [
        Choice("A Rival", moves.RivalsRob, Pad.UP, key="rivals"),
        Choice("Only me" if target else "Me", moves.Rob, Pad.DOWN, key="player"),
        Choice("Nobody", None, Pad.OK, key="nobody"),
    ]
    unnamed = "Who robs another?" if state.thefts else "Who robs a Target?"
    named = Phrase("Who is next to this Target?", short="Who is next to Target")
    who = Choose(named if target else unnamed, thieves, key="theft.who", show=show, rule=THEFT_RULE)
    if not (kind := (yield from who)):
        return None
    where = Choose(
        "Where is the Target?",
        place_choices(),
        key="theft.place",
        show=show if target else (),
        rule=PLACE_RULE,
    )
    return kind(target, (yield from where))


def _rivals(state: SoloState, cast: Cast) -> list[Part]:
    names = f"Rivals: {cast.names(state.rivals)}"
    fits = state.follows_cards and len(names) <= 60
    return [Text(names if fits else "Above, below, left or right of your Cutpurse.")]
