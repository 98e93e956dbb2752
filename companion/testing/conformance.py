"""The suite that every game has to pass. In a test file, this is all that it takes:

from companion.testing.conformance import conformance
from tabletop_pig import GAME

test_conformance = conformance(GAME)
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

import pytest

from companion.engine.game import Game
from companion.testing.checks import play, playable, prompts, secrecy
from companion.testing.sitting import Disguise, Sitting, recorded, sittings

T = TypeVar("T")

CHECKS: tuple[Callable[[Sitting], None], ...] = (
    play.random_play_ends_with_a_result,
    play.a_record_round_trips,
    play.undo_restores_and_redo_returns,
    play.it_can_be_fixed_stopped_and_caught_up_anywhere,
    play.only_a_full_game_drops_to_guide,
    play.a_move_outside_its_tracks_is_refused,
    play.the_rules_pickle_and_hold_no_box,
    prompts.prompts_can_be_answered_and_have_a_rule,
    prompts.a_roll_is_a_move_before_anyone_sees_it,
    prompts.everything_has_a_key,
    prompts.every_step_is_taught,
    prompts.everything_can_be_spoken,
    playable.playouts_end_and_every_listed_move_applies,
    playable.determinise_fits_what_was_seen,
    playable.bots_are_repeatable,
    secrecy.no_viewer_gets_a_secret,
    secrecy.the_seed_shows_in_no_menu,
)


def conformance(
    game: Game,
    *,
    records: Iterable[str] = (),
    disguise: Disguise | None = None,
    counts: Sequence[int] = (),
) -> Callable[..., None]:
    """A pytest test with a case for each check, at each player count, track and level of bot.

    The secrecy check also looks at these `records`, for private moves that no dialogue makes.
    A slow game can name the only player `counts` to try.
    """
    every = sittings(game, disguise, counts)
    written = [recorded(game, record, disguise) for record in records]
    cases = [
        *(_case(str(sitting), check, sitting) for sitting in every for check in CHECKS),
        *(_case(f"{s}-record", secrecy.no_viewer_gets_a_secret, s) for s in written),
        _case(game.key, secrecy.every_secret_has_a_twin, written + every),
    ]

    @pytest.mark.parametrize("check", cases)
    def test(check: Callable[[], None]) -> None:
        check()

    return test


def _case(name: str, check: Callable[[T], None], subject: T) -> object:
    return pytest.param(partial(check, subject), id=f"{name}-{check.__name__}")
