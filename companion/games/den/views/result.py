"""The sums of a finished game."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Rows, Text
from companion.games.den.components import FenceType
from companion.games.den.moves import Scheme
from companion.games.den.rules import scoring
from companion.games.den.state import DenState

_PAGE_ROWS = 6


def result(state: DenState, players: Sequence[str]) -> list[Page]:
    scores = state.ledger.scores
    if not state.scored:
        rows = tuple(zip(players, map(str, scores), strict=True))
        return [Page("Prestige so far", (Rows(rows),), key="result.so-far")]
    in_order = sorted(state.schemes, key=lambda scheme: scheme.seat)
    schemes = tuple((players[each.seat], _sets(each)) for each in in_order)
    sums = tuple((players[seat], _sum(state, seat)) for seat in state.seats)
    tokens = tuple((players[each.seat], str(each.count)) for each in state.tokens)
    worths = Phrase("Schemes: sets x worth", spoken="Schemes")
    totals = Phrase("Track + Fences + Scheme", short="Track+Fences+Scheme", spoken="Totals")
    pages = [
        Page(worths, (Rows(schemes),), key="result.schemes"),
        Page(totals, (Rows(sums),), key="result.sums"),
    ]
    if len(schemes) + len(sums) < _PAGE_ROWS:
        pages = [Page(worths, (Rows(schemes), Text(totals), Rows(sums)), key="result.sums")]
    return [
        *_majority_pages(state, players),
        *pages,
        *([Page("Tie: most tokens wins", (Rows(tokens),), key="result.tokens")] if tokens else []),
    ]


def _sum(state: DenState, seat: int) -> str:
    total = state.ledger.scores[seat]
    fences, scheme = scoring.majority_prestige(state, seat), scoring.scheme_prestige(state, seat)
    track = total - fences - scheme
    return Phrase(
        f"{track} + {fences} + {scheme} = {total}",
        short=f"{track}+{fences}+{scheme} = {total}",
        spoken=f"{track}, plus {fences} for Fences, plus {scheme} for the Scheme, is {total}",
    )


def _sets(scheme: Scheme) -> str:
    if not scheme.sets:
        return Phrase("0", spoken="no sets")
    sets, worth, total = scheme.sets, scheme.worth, scheme.sets * scheme.worth
    return Phrase(f"{sets} x {worth} = {total}", spoken=f"{sets} times {worth} is {total}")


def _bonus(kind: FenceType, prestige: int | None) -> str:
    return Phrase(
        f"{kind.plural} +{prestige}",
        short=f"{kind.title()} +{prestige}",
        spoken=f"{prestige} for {kind.plural}",
    )


def _majority_pages(state: DenState, players: Sequence[str]) -> list[Page]:
    won = [
        (_bonus(most.type, state.bonus(most.type)), players[most.seat])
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
