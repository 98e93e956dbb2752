"""What the evenings add up to: each player's tallies, the companion's dice, a game's scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.engine import sight
from companion.engine.dice import TOOL_DICE, Die, Face
from companion.engine.game import dice_of
from companion.engine.match import Match
from companion.engine.names import fold
from companion.engine.setup import Level
from companion.engine.views import Viewer
from companion.store.save import Summary
from companion.store.saves import Saves


@dataclass(frozen=True)
class Tally:
    plays: int = 0
    wins: int = 0


@dataclass(frozen=True)
class Career:
    """One player's finished plays of one game, alone or in company."""

    player: str
    game: str
    plays: int = 0
    wins: int = 0
    best_score: int | float = 0
    best_shown: str = ""
    """The best score in the game's currency."""
    best_rank: str | None = None
    """The rank of the best solo game that reached one."""
    against_bots: Mapping[Level, Tally] = field(default_factory=dict)
    """The part of the plays and wins that had bots, each under the level of its hardest bot."""
    person: str | None = field(default=None, compare=False)
    """The player's id. An unnamed seat has none, and its games are added up by its name."""
    title: str | None = None
    """A game that is played from sheets has a career for each title."""


def careers(saves: Saves) -> list[Career]:
    """The latest players first. Bots, and games that decided nothing, are left out."""
    spellings: dict[str, str] = {}
    found: dict[str, dict[str, Career]] = {}
    ranked: dict[tuple[str, str], float] = {}
    for play in saves.each_summary(over=True):
        if not play.decided or play.scores is None or play.shown is None:
            continue
        sign, game = -1 if play.lowest_wins else 1, f"{play.game} {fold(play.title or '')}"
        for name, id in zip(play.players, play.people, strict=False):
            if name in play.bots:
                continue
            person = id or fold(name)
            games, score = found.setdefault(person, {}), play.scores[name]
            first = Career(
                spellings.setdefault(person, name), play.game, person=id, title=play.title
            )
            career = games.get(game, first)
            if not career.plays or sign * score > sign * career.best_score:
                career = replace(career, best_score=score, best_shown=play.shown[name])
            if play.rank and sign * score > ranked.get((person, game), float("-inf")):
                ranked[person, game] = sign * score
                career = replace(career, best_rank=play.rank)
            games[game] = _counted(career, play, won=name in play.winners)
    return [career for games in found.values() for career in games.values()]


def _counted(career: Career, play: Summary, *, won: bool) -> Career:
    against = dict(career.against_bots)
    if play.bots:
        level = max(play.bots.values(), key=list(Level).index)
        tally = against.get(level, Tally())
        against[level] = Tally(tally.plays + 1, tally.wins + won)
    in_order = {level: against[level] for level in Level if level in against}
    return replace(career, plays=career.plays + 1, wins=career.wins + won, against_bots=in_order)


def histogram(saves: Saves) -> dict[Die, dict[Face, int]]:
    """How often the companion has rolled each face, for the dice that it has rolled at all."""
    with saves.database.reading() as db:
        tally = {(die, face): count for die, face, count in db.execute("SELECT * FROM tally")}
    counts = {
        die: {face: tally.get((die.name, str(face)), 0) for face in die.faces}
        for die in (*dice_of(saves.games.values()).values(), *TOOL_DICE)
    }
    return {die: faces for die, faces in counts.items() if any(faces.values())}


@dataclass(frozen=True)
class Chart:
    """Each list has the opening position, then an entry for every move."""

    rounds: list[int]
    scores: dict[str, list[int | float]]
    lowest_wins: bool = False


def chart(match: Match, viewer: Viewer = None) -> Chart | None:
    """Of the moves that this viewer knows of. None while the scores are hidden."""
    if match.rules.hidden_scores and not match.ledger.over:
        return None
    ledgers = [match.opening.ledger, *(step.after.ledger for step in sight.steps(match, viewer))]
    value = match.rules.currency.value
    return Chart(
        [ledger.round for ledger in ledgers],
        {
            name: [value(ledger.scores[scorer]) for ledger in ledgers]
            for scorer, name in enumerate(match.scorers)
        },
        match.ledger.lowest_wins,
    )
