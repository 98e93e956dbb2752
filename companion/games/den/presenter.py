"""Thieves Den on the screen: which dialogue is next, and what each viewer is shown."""

from collections.abc import Callable, Mapping, Sequence

from companion.engine.luck import Luck
from companion.engine.presenter import MenuAction, Outcome, Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.engine.views import Page, Viewer
from companion.games.den import help
from companion.games.den.dialogues import final_scoring, lookup, opening, thieving
from companion.games.den.dialogues.context import Context
from companion.games.den.dialogues.phases import cleanup, scouting
from companion.games.den.rules import DenRules
from companion.games.den.state import DenState, Phase
from companion.games.den.views import narration, panels, phases, result, teaching


class DenPresenter(Presenter[DenState]):
    rules: DenRules

    def dialogue(self, state: DenState, luck: Luck) -> Dialogue[Outcome]:
        scripts: dict[Phase, Callable[[Context], Dialogue[Outcome]]] = {
            Phase.SCOUTING: opening.totals if self._awaits_totals(state) else scouting,
            Phase.THIEVING: thieving.guided if state.guided else thieving.action,
            Phase.CLEANUP: cleanup,
            Phase.MAJORITIES: final_scoring.majority,
            Phase.SCHEMES: final_scoring.scheme,
            Phase.TIEBREAK: final_scoring.tiebreak,
        }
        return scripts[state.phase](Context(state, self.players, self.box))

    def _awaits_totals(self, state: DenState) -> bool:
        opens = state.phase is Phase.SCOUTING and state.ledger.round == 1
        return opens and not self.rules.followed

    def actions(
        self, state: DenState, luck: Luck, steps: Sequence[Step[DenState]]
    ) -> Sequence[MenuAction]:
        return () if state.ledger.over else lookup.actions(len(self.players))

    def goal(self) -> Sequence[Page]:
        return teaching.GOAL

    def lessons(self) -> Mapping[str, str]:
        return teaching.LESSONS

    def checklist(self) -> Sequence[str]:
        if not self.rules.followed:
            return help.SCORING_CHECKLIST
        return help.checklist(len(self.players), self.players[0])

    def status(self, state: DenState) -> str:
        if self._awaits_totals(state):
            return "Final scoring: Prestige"
        return phases.status(state, self.players)

    def turn(self, state: DenState) -> int | None:
        """The whole table plays the other phases at once, and a guided game follows no turns."""
        if state.phase is Phase.THIEVING:
            return None if state.guided else state.ledger.turn
        return state.ledger.turn if state.phase in (Phase.SCHEMES, Phase.TIEBREAK) else None

    def panels(self, state: DenState, viewer: Viewer) -> Sequence[Page]:
        if self._awaits_totals(state):
            return ()
        return panels.panels(state, viewer, self.players)

    def narrate(self, step: Step[DenState], now: DenState, viewer: Viewer) -> str:
        return narration.narrate(step, self.players)

    def recap(self, step: Step[DenState]) -> Sequence[Page]:
        return phases.recap(step, self.players)

    def result(self, state: DenState) -> Sequence[Page]:
        return result.result(state, self.players)
