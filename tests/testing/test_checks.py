"""Each check of the suite fails, with a message that names the fault, on a game that has it."""

import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from companion.engine.ledger import Track
from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction
from companion.engine.prompts import Choice, Choose, tell
from companion.engine.setup import Level
from companion.engine.views import Page
from companion.testing import checks, secrecy
from companion.testing.checks import Sitting
from companion.testing.conformance import CHECKS
from tabletop_pig import GAME
from tabletop_pig.moves import Dare, Hold
from tabletop_pig.presenter import PigPresenter
from tabletop_pig.rules import PigRules


def with_rules(**methods):
    return replace(GAME, rules=type("Faulty", (PigRules,), methods))


def with_presenter(**methods):
    return replace(GAME, presenter=type("Faulty", (PigPresenter,), methods))


def asking(prompt):
    def dialogue(self, state, luck):
        yield from prompt
        return (yield from PigPresenter.dialogue(self, state, luck))

    return with_presenter(dialogue=dialogue)


def sharing_the_box(self, rules, box):
    PigPresenter.__init__(self, rules, box)
    rules.box = box


def peeking(self, state):
    if state.daring or None not in state.dares:
        return PigRules.legal_moves(self, state)
    return [Hold()]


def restless(seen, rng):
    return [random.choice(seen.rules.legal_moves(seen.state))]


KEYS, LEGAL = checks.everything_has_a_key, checks.playouts_end_and_every_listed_move_applies
FAULTS = {
    "has no key": (KEYS, asking(Choose("Go?", [Choice("Go", "go")]))),
    "'Go' in go has no key": (KEYS, asking(Choose("Go?", [Choice("Go", None)], key="go"))),
    "have the key '1'": (KEYS, asking(Choose("Go?", [Choice("A", 1), Choice("B", 1)], key="go"))),
    "The page 'Sums'": (KEYS, with_presenter(result=lambda *_: [Page("Sums", ())])),
    "'Odds' in the menu has no key": (
        KEYS,
        with_presenter(actions=lambda *_: [MenuAction("Odds", lambda: (yield from ()))]),
    ),
    "`lessons` has nothing for go": (
        checks.every_step_is_taught,
        asking(Choose("Go?", [Choice("Go", "go")], key="go")),
    ),
    "one to three pages": (checks.every_step_is_taught, with_presenter(goal=lambda _: [])),
    "cannot say 'R1' in go": (
        checks.everything_can_be_spoken,
        asking(Choose("R1 go?", [Choice("Go", "go")], key="go")),
    ),
    "go has no spoken form": (
        checks.everything_can_be_spoken,
        asking(Choose(Phrase("Go", spoken=""), [Choice("Go", "go")], key="go")),
    ),
    "has no `rule`": (checks.prompts_can_be_answered_and_have_a_rule, asking(tell(Page("A", ())))),
    "gives no page": (checks.random_play_ends_with_a_result, with_presenter(result=lambda *_: [])),
    "hold the box": (
        checks.the_rules_pickle_and_hold_no_box,
        with_presenter(__init__=sharing_the_box),
    ),
    "cannot be pickled": (checks.the_rules_pickle_and_hold_no_box, with_rules()),
    "listed as legal": (LEGAL, with_rules(legal_moves=lambda *_: [Dare(5), Hold()])),
    "what the seat cannot see": (LEGAL, with_rules(legal_moves=peeking)),
    "had not ended": (LEGAL, with_rules(goal=10**9)),
    "can tell is false": (
        checks.determinise_fits_what_was_seen,
        with_rules(determinise=lambda self, seen, rng: replace(seen.state, pot=99)),
    ),
    "two answers": (checks.bots_are_repeatable, replace(GAME, bots={Level.EASY: restless})),
    "gives the seed away": (
        secrecy.the_seed_shows_in_no_menu,
        with_presenter(
            actions=lambda self, state, luck, steps: [
                MenuAction(str(luck.number()), lambda: (yield from ()))
            ]
        ),
    ),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(message):
    check, game = FAULTS[message]
    with pytest.raises(AssertionError, match=message):
        check(Sitting(game, 2, Track.FULL, Level.EASY))


class InDebt(PigRules):
    def start(self):
        state = super().start()
        return replace(state, ledger=replace(state.ledger, scores=(-5, -500), negative=True))


def test_scores_may_be_negative_where_a_game_says_so():
    sitting = Sitting(replace(GAME, rules=InDebt), 2, Track.FULL, Level.HARD)
    for check in CHECKS[:4]:
        check(sitting)
    assert min(sitting.played[0][1].ledger.scores) < 0


def test_a_move_that_gets_past_its_tracks_is_noticed(monkeypatch):
    sitting = Sitting(with_rules(tracks=lambda self, move: [Track.FULL]), 2, Track.FULL)
    checks.a_move_outside_its_tracks_is_refused(sitting)
    monkeypatch.setattr("companion.engine.match._apply", lambda rules, *to: rules.apply(*to))
    with pytest.raises(AssertionError, match="was not refused"):
        checks.a_move_outside_its_tracks_is_refused(sitting)


def test_the_kit_needs_neither_pytest_nor_these_tests():
    code = (
        "import sys; sys.modules.update(pytest=None, tests=None)\n"
        "import companion.testing\n"
        "from companion.testing import checks, secrecy"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
