"""What the evenings add up to: each player's tallies, the companion's dice, a game's scores."""

from dataclasses import dataclass, replace

from companion.engine.dice import DICE, Die, Face
from companion.engine.match import Match
from companion.engine.names import fold
from companion.store.saves.games import Saves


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


def careers(saves: Saves) -> list[Career]:
    """The latest players first, each spelt as in their latest game."""
    spellings: dict[str, str] = {}
    found: dict[str, dict[str, Career]] = {}
    ranked: dict[tuple[str, str], float] = {}
    for play in saves.each_summary(over=True):
        if play.scores is None or play.shown is None:
            continue
        for name in play.players:
            person, score = fold(name), play.scores[name]
            games = found.setdefault(person, {})
            career = games.get(play.game) or Career(spellings.setdefault(person, name), play.game)
            if not career.plays or score > career.best_score:
                career = replace(career, best_score=score, best_shown=play.shown[name])
            if play.rank and score > ranked.get((person, play.game), -1):
                ranked[person, play.game] = score
                career = replace(career, best_rank=play.rank)
            won = name in play.winners
            games[play.game] = replace(career, plays=career.plays + 1, wins=career.wins + won)
    return [career for games in found.values() for career in games.values()]


def histogram(saves: Saves) -> dict[Die, dict[Face, int]]:
    """How often the companion has rolled each face, for the dice that it has rolled at all."""
    with saves.database.reading() as db:
        tally = {(die, face): count for die, face, count in db.execute("SELECT * FROM tally")}
    counts = {
        die: {face: tally.get((die.name, str(face)), 0) for face in die.faces}
        for die in DICE.values()
    }
    return {die: faces for die, faces in counts.items() if any(faces.values())}


@dataclass(frozen=True)
class Chart:
    """Each list has the opening position, then an entry for every move."""

    rounds: list[int]
    scores: dict[str, list[int | float]]


def chart(match: Match) -> Chart | None:
    """None while the scores are hidden."""
    if match.rules.hidden_scores and not match.ledger.over:
        return None
    ledgers = [match.opening.ledger, *(step.after.ledger for step in match.steps())]
    value = match.rules.currency.value
    return Chart(
        [ledger.round for ledger in ledgers],
        {
            name: [value(ledger.scores[scorer]) for ledger in ledgers]
            for scorer, name in enumerate(match.scorers)
        },
    )
