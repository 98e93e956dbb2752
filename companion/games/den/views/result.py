"""The sums of a finished game."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Rows, Text
from companion.games.den.rules import scoring
from companion.games.den.state import DenState

_PAGE_ROWS = 5


def result(state: DenState, players: Sequence[str]) -> list[Page]:
    scores = state.ledger.scores
    if not state.scored:
        rows = tuple(zip(players, map(str, scores), strict=True))
        return [Page("Prestige so far", (Rows(rows),), key="result.so-far")]
    schemes = tuple(
        (
            players[each.seat],
            f"{each.sets} x {each.worth} = {each.sets * each.worth}" if each.sets else "0",
        )
        for each in sorted(state.schemes, key=lambda scheme: scheme.seat)
    )
    sums = tuple((players[seat], _sum(state, seat)) for seat in state.seats)
    tokens = tuple((players[each.seat], str(each.count)) for each in state.tokens)
    return [
        *_majority_pages(state, players),
        Page("Schemes: sets x worth", (Rows(schemes),), key="result.schemes"),
        Page(
            Phrase("Track + Fences + Scheme", short="Track+Fences+Scheme"),
            (Rows(sums),),
            key="result.sums",
        ),
        *([Page("Tie: most tokens wins", (Rows(tokens),), key="result.tokens")] if tokens else []),
    ]


def _sum(state: DenState, seat: int) -> str:
    total = state.ledger.scores[seat]
    fences, scheme = scoring.majority_prestige(state, seat), scoring.scheme_prestige(state, seat)
    return f"{total - fences - scheme}+{fences}+{scheme} = {total}"


def _majority_pages(state: DenState, players: Sequence[str]) -> list[Page]:
    won = [
        (f"{most.type.title()} +{state.bonus(most.type)}", players[most.seat])
        for most in state.majorities
        if most.seat is not None
    ]
    if not won:
        return [Page("Most Fences", (Text("Nobody leads any type"),), key="result.majorities")]
    starts = range(0, len(won), _PAGE_ROWS)
    return [
        Page(
            "Most Fences", (Rows(tuple(won[start : start + _PAGE_ROWS])),), key="result.majorities"
        )
        for start in starts
    ]
