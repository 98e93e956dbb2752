"""Joins the dialogues and the views for the engine."""

from collections.abc import Mapping, Sequence

from companion.engine.luck import Luck
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome, Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.engine.views import Page, Text, Viewer
from tabletop_pig import dialogues, help, views
from tabletop_pig.moves import Throw
from tabletop_pig.options import GOAL
from tabletop_pig.state import PigState


class PigPresenter(Presenter[PigState]):
    def dialogue(self, state: PigState, luck: Luck) -> Dialogue[Outcome]:
        name = self.players[state.ledger.turn]
        if state.daring:
            return dialogues.dare(name)
        return dialogues.roll(state, name) if state.rolling else dialogues.again_or_hold(state)

    def goal(self) -> Sequence[Page]:
        text = help.GOAL.format(goal=self.setup.terms[GOAL.key])
        return [Page("How to win", (Text(text),), key="goal")]

    def lessons(self) -> Mapping[str, str]:
        return help.LESSONS

    def checklist(self) -> Sequence[str]:
        return help.CHECKLIST

    def status(self, state: PigState) -> str:
        number, name = state.ledger.round, self.players[state.ledger.turn]
        return Phrase(f"Round {number}, {name}'s turn", short=f"R{number} {name}")

    def panels(self, state: PigState, viewer: Viewer) -> Sequence[Page]:
        return [views.dares(state, self.players)]

    def narrate(self, step: Step[PigState], now: PigState, viewer: Viewer) -> str:
        return views.narrate(step, self.players[step.before.ledger.turn])

    def recap(self, step: Step[PigState]) -> Sequence[Page]:
        seat = step.before.ledger.turn
        if step.move != Throw(1) or seat in self.setup.bots:  # A bot's turn is announced whole.
            return ()
        return [Page("A 1!", (Text(f"{self.players[seat]} loses the pot."),), key="lost")]

    def result(self, state: PigState) -> Sequence[Page]:
        return [views.dares(state, self.players)]
