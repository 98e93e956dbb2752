"""The coach's entries in the menu."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.presenter import Advice, Job, MenuAction
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.games.eldris.bots.coach.advice import advise
from companion.games.eldris.bots.coach.review import review
from companion.games.eldris.moves import Unmask
from companion.games.eldris.rules.solo import deciding
from companion.games.eldris.state.solo import SoloState
from companion.games.eldris.views.cast import Cast


def coach_actions(
    state: SoloState, steps: Sequence[Step[SoloState]], cast: Cast
) -> list[MenuAction]:
    if not state.full:
        return []
    cast = Cast(dict(cast.box))
    if not state.ledger.over:
        coach = MenuAction("Coach", partial(_job, partial(advise, state, cast)), key="coach")
        return [coach] if deciding(state) else []
    # Without the chain of earlier steps, which would be pickled by deep recursion.
    played = [Step(step.before, step.move, step.after) for step in steps]
    action = MenuAction("Review", partial(_job, partial(review, played, cast)), key="review")
    return [action] if any(isinstance(step.move, Unmask) for step in played) else []


def _job(think: Callable[[], Advice]) -> Dialogue[Job]:
    yield from ()
    return Job(think)
