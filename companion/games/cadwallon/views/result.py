"""Each gang's sum in a finished game."""

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Rows
from companion.games.cadwallon import moves
from companion.games.cadwallon.components import LEFT_BEHIND, VALUABLES, haul_worth
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState


def result(state: CadwallonState, options: Options) -> list[Page]:
    if not state.before_count:
        rows = tuple(zip(options.players, map(str, state.ledger.scores), strict=True))
        return [Page("Ducats so far", (Rows(rows),), key="result.so-far")]
    return [_sum(state, count, options) for count in sorted(state.counts, key=lambda c: c.seat)]


def _sum(state: CadwallonState, count: moves.Count, options: Options) -> Page:
    ducats, total = state.before_count[count.seat], state.ledger.scores[count.seat]
    hauls = [haul_worth(t for t in count.treasures if t is kind) for kind in VALUABLES]
    parts = "+".join(str(value) for value in hauls if value)
    penalty = LEFT_BEHIND * count.left_behind
    loot = f"Loot {parts}" if "+" in parts else "Loot"
    fine = Phrase(f"-{penalty}", spoken=f"minus {penalty}")
    rows = (
        ("Ducats", str(ducats)),
        (Phrase(loot, spoken="Loot"), Phrase(f"+{sum(hauls)}", spoken=str(sum(hauls)))),
        (f"{count.left_behind} left behind", fine if penalty else "0"),
        ("Total" if ducats + sum(hauls) >= penalty else "Total, at least 0", str(total)),
    )
    return Page(
        f"{options.players[count.seat]}'s count", (Rows(rows, total=True),), key="result.count"
    )
