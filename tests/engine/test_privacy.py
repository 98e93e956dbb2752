"""The one filter, tried on a presenter that says all that it is told."""

from dataclasses import replace

from companion.engine import sight
from companion.engine.match import Match
from companion.engine.rules import Secret
from companion.engine.setup import Setup
from tabletop_pig import GAME
from tabletop_pig.moves import Again
from tabletop_pig.presenter import PigPresenter
from tabletop_pig.rules import PigRules

LINES = ["dare 17", "dare 19", "roll 6", "again", "roll 5", "hold"]


class Gossip(PigPresenter):
    def narrate(self, step, now, viewer):
        return f"{step.move} {step.before} {step.after} {now} {step.previous}"


class Sly(PigRules):
    hidden_scores = True

    def secret(self, step, now):
        if step.move == Again():
            return Secret([step.before.ledger.turn], whole=True)
        return super().secret(step, now)


def played(**parts):
    return Match.start(replace(GAME, **parts), Setup(("Ann", "Bo"))).play_lines(LINES)


def test_a_presenter_is_never_handed_what_its_viewer_may_not_know():
    match = played(presenter=Gossip)
    told = {viewer: " ".join(sight.log(match, viewer)) for viewer in (None, 0, 1)}
    assert {viewer: ("17" in text, "19" in text) for viewer, text in told.items()} == {
        None: (False, False),
        0: (True, False),
        1: (False, True),
    }


def test_the_end_of_the_game_shows_everything():
    assert sight.log(played())[:2] == ["Ann dares ?", "Bo dares ?"]
    assert sight.log(played().play_lines(["stop"]))[:2] == ["Ann dares 17", "Bo dares 19"]


def test_a_wholly_private_move_is_neither_logged_nor_counted_for_the_others():
    match = played(rules=Sly)
    assert ("Ann goes again" in sight.log(match, 0), sight.length(match, 0)) == (True, 6)
    assert ("Ann goes again" in sight.log(match, 1), sight.length(match, 1)) == (False, 5)


def test_a_bot_observes_its_own_secrets_and_score_alone():
    match = played(rules=Sly)
    seen = match.rules.observe(match.state, 1).state
    assert (seen.dares, seen.ledger.scores) == ((None, 19), (0, 0))
    assert match.ledger.scores == (11, 0)
