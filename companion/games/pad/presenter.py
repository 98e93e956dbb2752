"""Joins the dialogues and the views for the engine."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome, Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.engine.views import Grid, Page, Viewer
from companion.games.pad import dialogues, help, views
from companion.games.pad.rules import PadRules
from companion.games.pad.state import PadState


class PadPresenter(Presenter[PadState]):
    rules: PadRules

    def dialogue(self, state: PadState, luck: Luck) -> Dialogue[Outcome]:
        return dialogues.next_entry(self.rules, state)

    def actions(
        self, state: PadState, luck: Luck, steps: Sequence[Step[PadState]]
    ) -> Sequence[MenuAction]:
        if state.ledger.over:
            return ()
        rules = self.rules
        actions = [MenuAction("Finish the game", partial(dialogues.finish, rules), key="finish")]
        if len(state.playing) + len(state.gone) > 1:
            script = partial(dialogues.leave_or_return, rules, state)
            actions.append(MenuAction("Leave or come back", script, key="leave"))
        # Last, so that the round's first score moves no button on anybody's phone.
        if state.now.begun and not rules.is_last_round(state):
            actions.append(MenuAction("Next round", dialogues.next_round, key="round"))
        return actions

    def grid(self, state: PadState) -> Grid:
        return views.grid(self.rules, state)

    def fill(self, state: PadState, row: str, seat: int, value: int) -> Sequence[Move]:
        return dialogues.fill(self.rules, state, *views.place(self.rules, row), seat, value)

    def goal(self) -> Sequence[Page]:
        return [views.goal(self.rules)]

    def lessons(self) -> Mapping[str, str]:
        return help.LESSONS

    def checklist(self) -> Sequence[str]:
        return ()

    def status(self, state: PadState) -> str:
        return views.status(self.rules, state)

    def turn(self, state: PadState) -> None:
        return None

    def out(self, state: PadState) -> Collection[int]:
        return state.awaited | state.gone

    def panels(self, state: PadState, viewer: Viewer) -> Sequence[Page]:
        return [*views.sides(self.rules, state), views.this_round(self.rules, state)]

    def narrate(self, step: Step[PadState], now: PadState, viewer: Viewer) -> str:
        return views.narrate(self.rules, step)

    def result(self, state: PadState) -> Sequence[Page]:
        return views.result(self.rules, state)
