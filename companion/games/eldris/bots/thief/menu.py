"""The review's entry in the menu."""

from collections.abc import Sequence
from functools import partial

from companion.engine.presenter import Advice, Job, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.games.eldris.bots.thief.review import beliefs, secrets
from companion.games.eldris.state.dealt import DealtState
from companion.games.eldris.views import group
from companion.games.eldris.views.cast import Cast


def review(
    state: DealtState, steps: Sequence[Step[DealtState]], setup: Setup, cast: Cast
) -> Dialogue[Outcome]:
    parts = [Choice("Every secret", "secrets", Pad.UP), Choice("The sums", "sums", Pad.DOWN)]
    if setup.bots:
        parts.append(Choice("What bots believed", "beliefs", Pad.OK))
    if (part := (yield from Choose("Review", parts, key="dealt.review"))) == "sums":
        return Advice(tuple(group.result(state, setup.players)))
    # Without the chain of earlier steps, which would be pickled by deep recursion.
    played = [Step(step.before, step.move, step.after) for step in steps]
    pages = beliefs if part == "beliefs" else secrets
    return Job(partial(pages, played, setup, Cast(dict(cast.box))))
