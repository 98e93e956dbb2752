"""Ten games for a lone player, in the order that `run.py bench eldris_ladder` finds them harder."""

from companion.engine.setup import Level, Rung

_BARE = {"threats": "unlisted", "starting-coin": "no", "sigil-token": "no"}


def _head_start(dollars: int) -> Rung:
    about = f"No Threat tokens, coin or Sigil. The Rivals start with ${dollars}. Unofficial."
    return Rung(about, {**_BARE, "head-start": str(dollars)})


def _race(against: str, *bots: Level) -> Rung:
    return Rung(f"A race to $8 against {against}. Unofficial.", bots=bots)


LADDER = (
    Rung("The book's solo game."),
    _race("an easy bot", Level.EASY),
    Rung("The book's harder game: no Threat tokens. Unofficially, no coin or Sigil.", _BARE),
    _head_start(1),
    _race("a normal bot", Level.NORMAL),
    _head_start(4),
    _race("two normal bots", Level.NORMAL, Level.NORMAL),
    _head_start(6),
    _race("a hard bot", Level.HARD),
    _head_start(10),
)
