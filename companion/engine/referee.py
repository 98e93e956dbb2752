"""Rules and presenter as one object, for games and programs that were written that way."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine.box import Box
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome, Presenter
from companion.engine.privacy import seen_state, seen_step, seen_steps
from companion.engine.prompts import Dialogue
from companion.engine.rules import CatchUp, Rules, S, Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Viewer


class Referee(Rules[S], CatchUp[S], Presenter[S]):
    """A whole game in one class. It checks its own tracks, and keeps its own secrets."""

    trusts_presenter = True

    def __init__(self, setup: Setup, box: Box) -> None:
        Rules.__init__(self, setup)
        self.box = box

    def tracks(self, move: Move) -> Collection[Track]:
        return tuple(Track)

    def errands(self, state: S, luck: Luck, steps: Sequence[Step[S]]) -> Sequence[MenuAction]:
        return ()

    def actions(self, state: S, luck: Luck, steps: Sequence[Step[S]]) -> Sequence[MenuAction]:
        return self.errands(state, luck, steps)


class Joined:
    """A game's rules and its presenter, used as a Referee is: with whole states and steps."""

    def __init__(self, presenter: Presenter[Any]) -> None:
        self.presenter, self.rules = presenter, presenter.rules

    def __getattr__(self, name: str) -> Any:
        presenter = object.__getattribute__(self, "presenter")
        return getattr(presenter if hasattr(presenter, name) else presenter.rules, name)

    def dialogue(self, state: Any, luck: Luck) -> Dialogue[Outcome]:
        return self.presenter.dialogue(seen_state(self.rules, state, None), luck)

    def errands(self, state: Any, luck: Luck, steps: Sequence[Step[Any]]) -> Sequence[MenuAction]:
        known = seen_steps(self.rules, steps, state, None)
        return self.presenter.actions(seen_state(self.rules, state, None), luck, known)

    def panels(self, state: Any, viewer: Viewer) -> Sequence[Page]:
        return self.presenter.panels(seen_state(self.rules, state, viewer), viewer)

    def narrate(self, step: Step[Any], now: Any, viewer: Viewer) -> str:
        if (known := seen_step(self.rules, step, now, viewer)) is None:
            return ""
        return self.presenter.narrate(known, seen_state(self.rules, now, viewer), viewer)

    def recap(self, step: Step[Any]) -> Sequence[Page]:
        known = seen_step(self.rules, step, step.after, None)
        return self.presenter.recap(known) if known else ()


@dataclass(frozen=True)
class Joining:
    """What a game that is written in two parts has as its `referee`."""

    rules: Callable[[Setup], Rules[Any]]
    presenter: Callable[[Any, Box], Presenter[Any]]

    def __call__(self, setup: Setup, box: Box) -> Any:
        return Joined(self.presenter(self.rules(setup), box))
