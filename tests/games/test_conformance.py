"""What every registered game has to get right, at every player count and both levels."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import pytest

from companion.engine import sight
from companion.engine.conversation import Source, converse
from companion.engine.errors import Illegal
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import Adjust, DropToGuide, Rejoin, Scoring, Stop
from companion.engine.prompts import Choose, Number, Roll
from companion.engine.record import Record, read_record
from companion.engine.views import Board
from companion.games import GAMES
from tests.engine.pig import PIG
from tests.games.random_play import RandomPlay, table_id, tables

ALL = {**GAMES, "pig": PIG}
SEEDS = range(3)

pytestmark = pytest.mark.parametrize("table", tables(ALL), ids=table_id)


@cache
def _played(key, seats, track, seed):
    play = RandomPlay(seed)
    return play, play.finish(play.start(ALL[key], seats, track))


def played(table):
    game, seats, track = table
    return [_played(game.key, seats, track, seed) for seed in SEEDS]


def midway(table, count=4):
    """Some unfinished positions from each game."""
    for play, match in played(table):
        steps = match.steps()[:-1]
        for step in steps[:: max(1, len(steps) // count)]:
            yield play, replace(match, last=step)


def test_random_play_ends_with_a_result_and_nothing_may_follow(table):
    for _, match in played(table):
        assert min(match.ledger.scores) >= 0
        assert match.ledger.winners or match.setup.solo
        assert match.presenter.checklist()
        assert match.presenter.result(match.state) or match.game is PIG
        with pytest.raises(Illegal, match="over"):
            match.play(Adjust(0, 1))


def test_a_record_round_trips(table):
    for _, match in played(table):
        text = Record(match).text()
        again = read_record(text, ALL)
        assert again.match.state == match.state
        assert again.text() == text


def test_undo_restores_and_redo_returns(table):
    for _, match in played(table):
        states, back = {step.number - 1: step.before for step in match.steps()}, match
        with suppress(Illegal):
            while True:
                back = back.undo()
                assert back.state == states[back.length]
        assert all(step.automatic for step in back.steps())
        while back.undone:
            back = back.redo()
        assert back.state == match.state


def test_prompts_can_be_answered_and_have_a_rule(table):
    for play, _ in played(table):
        for match, prompt in play.asked:
            assert prompt.rule or match is None, prompt.question
            if isinstance(prompt, Choose):
                pads = [choice.pad for choice in prompt.choices if choice.pad]
                assert len(set(pads)) == len(pads) in (0, len(prompt.choices)), prompt.question
                assert 0 <= prompt.start < len(prompt.choices)
                boards = [part for part in prompt.show if isinstance(part, Board)]
                places = {cell.place for board in boards for row in board.rows for cell in row}
                assert {choice.cell for choice in prompt.choices} <= {None, *places}
            if isinstance(prompt, Number):
                assert prompt.low <= prompt.start <= prompt.high


def test_a_roll_is_a_move_before_anyone_sees_it(table):
    for play, _ in played(table):
        for talk in play.conversations:
            rolled = [exchange.source is Source.UNASKED for exchange in talk.exchanges]
            assert rolled == sorted(rolled), talk.exchanges[-1].prompt.question
            assert talk.outcome or not any(rolled)
            own = [e.prompt for e in talk.exchanges if e.source is Source.UNASKED]
            assert not any(isinstance(prompt, Roll) and prompt.hidden for prompt in own)


def test_a_game_can_be_fixed_stopped_rejoined_and_scored_from_anywhere(table):
    for index, (play, match) in enumerate(midway(table)):
        totals = tuple(2 + 2 * scorer for scorer in range(len(match.scorers)))
        assert match.play(Stop()).ledger.over
        assert match.play(Adjust(0, -999)).ledger.scores[0] == 0
        move = (Adjust(0, 6), Rejoin(totals), Scoring(totals))[index % 3]
        end = RandomPlay(play.seed).finish(match.play(move))
        assert read_record(Record(end).text(), ALL).match.state == end.state
        assert sight.log(end) and (end.referee.result(end.state) or match.game is PIG)


def test_only_a_full_game_drops_to_guide_and_then_plays_on(table):
    play, match = played(table)[0]
    breaks = [step for step in match.steps()[:-1] if match.referee.between_rounds(step.after)]
    middle = replace(match, last=breaks[len(breaks) // 2])
    if middle.ledger.track is Track.GUIDE:
        with pytest.raises(Illegal, match="already"):
            middle.play(DropToGuide())
        return
    guided = middle.play(DropToGuide())
    assert guided.ledger == replace(middle.ledger, track=Track.GUIDE)
    assert RandomPlay(play.seed).finish(guided).ledger.track is Track.GUIDE


def seen(match, viewer, luck):
    """Everything that a screen could show this viewer now."""
    referee, state = match.referee, match.state
    errands = referee.errands(state, luck, match.steps())
    scripts = [lambda: referee.dialogue(state, luck), *(errand.script for errand in errands)]
    prompts = [converse(script).prompt for script in scripts]
    return (
        sight.view(match, viewer),
        sight.log(match, viewer),
        referee.recap(match.last),
        [errand.label for errand in errands],
        [(p.question, p.show, p.rule, getattr(p, "start", 0)) for p in prompts if p],
        [[(c.label, c.detail) for c in p.choices] for p in prompts if isinstance(p, Choose)],
    )


def test_no_view_holds_another_viewers_secret(table):
    """Two games that differ only in a secret must look the same to whoever may not know it.

    A game with secrets has a tests/games/KEY/secrets.py, whose `disguise(match, viewer)` gives the
    moves of such a twin.
    """
    name = f"tests.games.{table[0].key}.secrets"
    disguise = lambda match, _: [step.move for step in match.steps()]  # noqa: E731
    if table[0] is not PIG and find_spec(name):
        disguise = import_module(name).disguise
    for play, match in midway(table, count=3):
        for viewer in (None, *range(len(match.setup.players))):
            twin = Match.start(match.game, match.setup)
            for move in disguise(match, viewer):
                twin = twin.play(move)
            assert seen(twin, viewer, play.luck) == seen(match, viewer, play.luck)
            if match.rules.hidden_scores:
                other = 1 if viewer == 0 else 0
                poorer, richer = (match.play(Adjust(other, change)) for change in (-999, 50))
                assert seen(poorer, viewer, play.luck) == seen(richer, viewer, play.luck)


def test_the_seed_shows_in_no_view(table):
    """What is still to be drawn comes from the seed, and only a dialogue that draws gets it."""
    for play, match in midway(table):
        other = Luck("another seed")
        assert seen(match, None, other)[:4] == seen(match, None, play.luck)[:4]
