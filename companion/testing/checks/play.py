"""A game ends, replays and undoes, and the moves that all games share work anywhere in it."""

import pickle
from dataclasses import replace
from typing import Any, NoReturn

from companion.engine import sight
from companion.engine.errors import Illegal
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.moves import Adjust, DropToGuide, Move, Rejoin, Scoring, Stop
from companion.engine.record import Record, read_record
from companion.engine.rules import CatchUp
from companion.testing.random_play import RandomPlay
from companion.testing.sitting import Sitting


def random_play_ends_with_a_result(sitting: Sitting) -> None:
    for _, match in sitting.played:
        ledger = match.ledger
        assert ledger.negative or min(ledger.scores) >= 0, f"A score is below 0: {ledger.scores}"
        assert ledger.winners or match.setup.solo, "A game for several players had no winner"
        assert match.presenter.checklist() or match.game.sheets, "The set-up list is empty"
        _has_a_result(match)
        _refuses(match, Adjust(0, 1), "over")


def a_record_round_trips(sitting: Sitting) -> None:
    for _, match in sitting.played:
        _round_trips(match)


def undo_restores_and_redo_returns(sitting: Sitting) -> None:
    for _, match in sitting.played:
        states, back = [step.before for step in match.steps()], match
        while not all(step.automatic for step in back.steps()):
            back = back.undo()
            assert back.state == states[back.length], f"Undo to move {back.length} went wrong"
        while back.undone:
            back = back.redo()
        assert back.state == match.state, "Redo did not return to the end"


def it_can_be_fixed_stopped_and_caught_up_anywhere(sitting: Sitting) -> None:
    for index, (play, match) in enumerate(sitting.midway()):
        assert match.play(Stop()).ledger.over, "`stop` did not end the game"
        ledger = match.ledger
        least = ledger.scores[0] - 999 if ledger.negative else max(0, ledger.scores[0] - 999)
        fixed = match.play(Adjust(0, -999)).ledger.scores[0]
        assert fixed == least, f"Taking 999 from a score left {fixed}, not {least}"
        totals = tuple(2 + 2 * scorer for scorer in range(len(match.scorers)))
        move = (Adjust(0, 6), Rejoin(totals), Scoring(totals))[index % 3]
        if isinstance(move, Adjust) or isinstance(match.rules, CatchUp):
            end = RandomPlay(play.seed).finish(match.play(move))
            _round_trips(end)
            _has_a_result(end)
        else:
            _refuses(match, move, "not a move")


def it_keeps_to_its_track(sitting: Sitting) -> None:
    _only_a_full_game_drops_to_guide(sitting)
    a_move_outside_its_tracks_is_refused(sitting)


def _only_a_full_game_drops_to_guide(sitting: Sitting) -> None:
    play, match = sitting.played[0]
    if not isinstance(rules := match.rules, CatchUp):
        return _refuses(replace(match, last=None), DropToGuide(), "not a move")
    breaks = [step.previous for step in match.steps() if rules.between_rounds(step.before)]
    assert breaks, "`between_rounds` was never true"
    middle = replace(match, last=breaks[len(breaks) // 2])
    if middle.ledger.track is Track.GUIDE:
        return _refuses(middle, DropToGuide(), "already")
    guided = middle.play(DropToGuide())
    expected = replace(middle.ledger, track=Track.GUIDE)
    assert guided.ledger == expected, "Dropping to guide changed the round, turn or scores"
    end = RandomPlay(play.seed).finish(guided)
    assert end.ledger.track is Track.GUIDE, "The game went back to the full track"
    return None


def a_move_outside_its_tracks_is_refused(sitting: Sitting) -> None:
    for _, match in sitting.played:
        for step in match.steps():
            for track in set(Track) - set(match.rules.tracks(step.move)):
                there = replace(step.before, ledger=replace(step.before.ledger, track=track))
                _refuses(replace(match, opening=there, last=None), step.move, f"track: {track}")


class _UnpicklableBox(dict[str, Any]):
    def __bool__(self) -> bool:
        return True  # An empty box would be swapped for a plain one.

    def __reduce__(self) -> NoReturn:
        raise AssertionError("The rules hold the box, which only the presenter may read")


def the_rules_pickle_and_hold_no_box(sitting: Sitting) -> None:
    """Bots search in another process."""
    _, match = sitting.played[0]
    steps = match.steps()
    rules = Match.start(match.game, match.setup, _UnpicklableBox()).rules
    try:
        rules, state, moves = pickle.loads(
            pickle.dumps((rules, match.opening, [step.move for step in steps]))
        )
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise AssertionError(f"The rules, a state or a move cannot be pickled: {error}") from None
    presenter = match.game.present(match.setup, {})
    presenter.rules = rules
    copy = replace(match, presenter=presenter, opening=state, last=None)
    for move, step in zip(moves, steps, strict=True):
        copy = copy.play(move)
        assert copy.state == step.after, f"Once pickled, the rules play {move} differently"


def _has_a_result(match: Match) -> None:
    assert all(sight.log(match)), "A move has no words for the log"
    assert match.presenter.result(match.state), "`result` gives no page for a finished game"


def _round_trips(match: Match) -> None:
    text = Record(match).text()
    again = read_record(text, {match.game.key: match.game})
    assert again.match.state == match.state, f"This record replays to another state:\n{text}"
    assert again.text() == text, f"This record is written differently once it is read:\n{text}"


def _refuses(match: Match, move: Move, reason: str) -> None:
    try:
        match.play(move)
    except Illegal as refusal:
        assert reason in str(refusal), f"{move} was refused for the wrong reason: {refusal}"
    else:
        raise AssertionError(f"{move} was not refused ({reason})")
