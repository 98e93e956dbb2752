"""The way out for a match's state: what one viewer may see of it, and nothing more."""

from typing import Any

from companion.engine.match import Match
from companion.engine.moves import Adjust, DropToGuide, Rejoin, Scoring, Stop
from companion.engine.referee import Step
from companion.engine.views import Big, Page, Part, Rows, Score, Text, View, Viewer


def sees_score(match: Match, scorer: int, viewer: Viewer) -> bool:
    return match.ledger.over or not match.referee.hidden_scores or scorer == viewer


def status(match: Match) -> str:
    return "Game over" if match.ledger.over else match.referee.status(match.state)


def view(match: Match, viewer: Viewer = None) -> View:
    referee, ledger = match.referee, match.ledger
    scores = tuple(
        Score(
            name,
            referee.currency.show(score) if sees_score(match, scorer, viewer) else None,
            active=scorer == ledger.turn and not ledger.over,
            winner=scorer in ledger.winners,
        )
        for scorer, (name, score) in enumerate(zip(match.scorers, ledger.scores, strict=True))
    )
    return View(status(match), scores, tuple(referee.panels(match.state, viewer)))


def narrate(match: Match, step: Step[Any], viewer: Viewer = None) -> str:
    """A step in a few words, as far as this viewer may know it at this point of the match."""
    match step.move:
        case Adjust(scorer, change) if sees_score(match, scorer, viewer):
            return f"{match.scorers[scorer]} {match.referee.currency.show(change, signed=True)}"
        case Adjust(scorer):
            return f"{match.scorers[scorer]}'s score fixed"
        case Rejoin():
            return "Rejoined the table"
        case Scoring():
            return "On to final scoring"
        case DropToGuide():
            return "Dropped to guide"
        case Stop():
            return "Game ended early"
    return match.referee.narrate(step, match.state, viewer)


def log(match: Match, viewer: Viewer = None, since: int = 0) -> list[str]:
    return [narrate(match, step, viewer) for step in match.steps(since)]


def verdict(match: Match) -> str:
    winners = [match.scorers[seat] for seat in match.ledger.winners]
    if match.setup.solo:
        return "You win!" if winners else "You lose"
    if len(winners) == 1:
        return f"{winners[0]} wins!"
    return "A shared win" if winners else "Nobody wins"


def standings(match: Match) -> Page:
    """The last page of a finished game: who won, then every score from the top."""
    ledger, show = match.ledger, match.referee.currency.show
    order = sorted(
        range(len(ledger.scores)), key=lambda s: (s not in ledger.winners, -ledger.scores[s])
    )
    shared = len(ledger.winners) > 1
    rows = tuple(
        (match.scorers[s] + " wins" * (shared and s in ledger.winners), show(ledger.scores[s]))
        for s in order
    )
    rank: tuple[Part, ...] = (Text(ledger.rank),) if ledger.rank else ()
    return Page("Result", (Big(verdict(match)), *rank, Rows(rows)))
