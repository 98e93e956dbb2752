"""Ten set-ups for a lone player, each harder than the last."""

from companion.engine.setup import Level, Rung
from companion.games.cadwallon.options import HANDICAP, HEAD_START


def _rung(level: Level, head_start: int = 0) -> Rung:
    about = f"{level.title()} rival gang"
    if not head_start:
        return Rung(about, bots=(level,))
    return Rung(f"{about}, {head_start} ducats ahead", {HEAD_START.key: str(head_start)}, (level,))


def _slowed(points: str) -> Rung:
    about = f"Easy rival gang, {HANDICAP.choices[points]} a turn"
    return Rung(about, {HANDICAP.key: points}, (Level.EASY,))


LADDER = (
    _slowed("3"),
    _slowed("1"),
    *(_rung(Level.EASY, ducats) for ducats in (0, 6)),
    *(_rung(Level.NORMAL, ducats) for ducats in (0, 3, 9)),
    *(_rung(Level.HARD, ducats) for ducats in (0, 6, 12)),
)
