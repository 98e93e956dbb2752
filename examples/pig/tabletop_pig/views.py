"""What is shown. None of it has to think about secrets, since it is never handed one."""

from collections.abc import Sequence

from companion.engine.rules import Step
from companion.engine.views import Page, Rows
from tabletop_pig.moves import Dare, Hold, Throw
from tabletop_pig.state import PigState


def narrate(step: Step[PigState], name: str) -> str:
    match step.move:
        case Dare(pot):
            return f"{name} dares {pot}"
        case Throw(face):
            return f"{name} rolls {face}"
        case Hold():
            return f"{name} banks {step.before.pot}"
    return f"{name} goes again"


def dares(state: PigState, players: Sequence[str]) -> Page:
    rows = [
        (name, f"{dare or '?'}, best {best}")
        for name, dare, best in zip(players, state.dares, state.best, strict=False)
    ]
    return Page("Dares", (Rows(tuple(rows)),), key="dares")
