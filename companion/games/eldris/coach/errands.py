"""The coach's entries in the menu. The search is imported only by the process that runs it."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.presenter import Advice, Job, MenuAction
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.games.eldris.moves import Unmask
from companion.games.eldris.solo.board import Cast
from companion.games.eldris.solo.state import Phase, Solo


def coach_errands(state: Solo, steps: Sequence[Step[Solo]], cast: Cast) -> list[MenuAction]:
    if not state.full:
        return []
    cast = Cast(dict(cast.box))
    if not state.ledger.over:
        deciding = state.phase in (Phase.DRAWN, Phase.SLIP, Phase.WAGER)
        return [MenuAction("Coach", partial(_job, partial(_advise, state, cast)))] * deciding
    # Without the chain of earlier steps, which would be pickled by deep recursion.
    played = [Step(step.before, step.move, step.after) for step in steps]
    any_round = any(isinstance(step.move, Unmask) for step in steps)
    return [MenuAction("Review", partial(_job, partial(_review, played, cast)))] * any_round


def _job(think: Callable[[], Advice]) -> Dialogue[Job]:
    yield from ()
    return Job(think)


def _advise(state: Solo, cast: Cast) -> Advice:
    from companion.games.eldris.coach.advice import advise

    return advise(state, cast)


def _review(steps: Sequence[Step[Solo]], cast: Cast) -> Advice:
    from companion.games.eldris.coach.review import review

    return review(steps, cast)
