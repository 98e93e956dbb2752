"""The guided Nick Phase, in which the player reads the Square and the companion does the sums.

A theft is one press, on where its Target stood. Who the Targets were is asked once, at the end.
"""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import COINS, Place
from companion.games.eldris.dialogues.dealing import pick_card
from companion.games.eldris.dialogues.places import place_choices
from companion.games.eldris.help import COUNT_RULE, PLACE_RULE, STIFF_RULE, TARGET_RULE, THEFT_RULE
from companion.games.eldris.rules.solo import apply
from companion.games.eldris.rules.solo.nick import STIFF_COMPETITION
from companion.games.eldris.state.solo import DISPLAY, ROUNDS, THREATS, SoloState
from companion.games.eldris.views import orders
from companion.games.eldris.views.cast import Cast


def count_wagers(state: SoloState) -> Dialogue[Move]:
    placed, where = 1, Text("Put $1 on each. They must be next to you, with a Threat token.")
    if (most := state.wagers_left) > 1:
        placed = yield from Number(
            "How many Wagers?", 1, most, 1, key="wagers.count", show=[where], rule=COUNT_RULE
        )
    counts = [Choice(str(won or "None"), won) for won in range(min(placed, THREATS) + 1)]
    show = [Text(orders.SPREAD if most > 1 else "Put $1 on a Threat next to you. " + orders.SPREAD)]
    question = Phrase("How many Wagers were right?", short="How many were right?")
    won = yield from Choose(question, counts, key="wagers.won", show=show, rule=COUNT_RULE)
    return moves.Wagers(placed, "won", won)


def settle(state: SoloState, cast: Cast) -> Dialogue[tuple[Move, ...]]:
    made: list[Move] = []
    while len(state.thefts) < DISPLAY and (place := (yield from _by_rivals(state, cast))):
        made.append(moves.RivalsRob(None, place))
        state = apply(state, made[-1])
    while isinstance(near := (yield from _by_player(state, cast)), Place):
        made.append(moves.Rob(None, near))
        state = apply(state, made[-1])
    if state.robbed_unnamed and state.ledger.round < ROUNDS:
        made.append(moves.Gone((yield from _who_was_robbed(state, cast))))
    return (*made, moves.End(stiff=near))


def _by_rivals(state: SoloState, cast: Cast) -> Choose[Place | None]:
    if state.thefts:
        question = Phrase("Is another Target next to a Rival?", short="Another by a Rival?")
        lines = [orders.after_a_theft(state), orders.NO_DIAGONALS]
    else:
        question = Phrase(
            "Is a Target next to a Rival, and where?", short="Target next to a Rival?"
        )
        lines = orders.after_unmasking(state, cast)
    choices: list[Choice[Place | None]] = [*place_choices(), Choice("No", None, Pad.OK, key="no")]
    rule = f"{THEFT_RULE} {PLACE_RULE}"
    return Choose(question, choices, key="theft.rivals", show=[*map(Text, lines)], rule=rule)


def _by_player(state: SoloState, cast: Cast) -> Choose[Place | bool]:
    """A Target's place, or else whether there is Stiff Competition, which ends the round."""
    owed, left = COINS.show(min(STIFF_COMPETITION, state.haul)), len(state.thefts) < DISPLAY
    yes, no = ("No Target, but a Rival", "Neither") if left else ("Yes", "No")
    choices: list[Choice[Place | bool]] = [
        *(place_choices() if left else ()),
        Choice(
            Phrase(f"{yes}: pay {owed}", short=f"Rival: pay {owed}"), True, Pad.LEFT, key="stiff"
        ),
        Choice(Phrase(no, short="No"), False, Pad.OK, key="no"),
    ]
    # The Rivals' question has given the order for their thefts, unless it had no Target left.
    untold = state.thefts and (state.thefts[-1].player or not left)
    lines = [orders.after_a_theft(state)] if untold else []
    lines.append(orders.your_reach(state) if left else orders.NO_DIAGONALS)
    me = cast.line("you, the {}", state.cutpurse) if state.cutpurse else "you"
    question = Phrase(f"Is a Target next to {me}, or else a Rival?", short="Target next to you?")
    if not left:
        question = Phrase(f"Is a Rival next to {me}?", short="Rival next to you?")
    rule = f"{THEFT_RULE} {STIFF_RULE}"
    return Choose(question, choices, key="theft.player", show=[*map(Text, lines)], rule=rule)


def _who_was_robbed(state: SoloState, cast: Cast) -> Dialogue[tuple[Card, ...]]:
    def pick(key: str, question: str, among: Sequence[Card]) -> Choose[Card]:
        return pick_card(state, cast, key, question, among, TARGET_RULE)

    targets, count = state.targets, state.robbed_unnamed
    if count == len(targets):
        return targets
    if count == 1:
        return ((yield from pick("theft.robbed", "Who was robbed?", targets)),)
    spared = yield from pick("theft.spared", "Who is still a Target?", targets)
    return tuple(card for card in targets if card != spared)
