"""Thieves Den as the engine sees it."""

from collections.abc import Callable, Sequence

from companion.engine.box import Box
from companion.engine.ledger import Ledger
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Dialogue
from companion.engine.referee import Referee
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Viewer
from companion.games.den import dialogues, help, rules, scoring, thieving, view
from companion.games.den.box import read_majorities
from companion.games.den.moves import MOVES, Bonus
from companion.games.den.state import Den, Phase


class DenReferee(Referee[Den]):
    moves = MOVES

    def __init__(self, setup: Setup, box: Box) -> None:
        super().__init__(setup, box)
        self._bonuses: tuple[Bonus, ...] = setup.read("majorities", read_majorities, ())

    def start(self) -> Den:
        return Den(Ledger((0,) * len(self.players), self.setup.track), bonuses=self._bonuses)

    def apply(self, state: Den, move: Move) -> Den:
        return rules.apply(state, move, self.players)

    def rejoin(self, state: Den) -> Den:
        return rules.rejoin(state)

    def final_scoring(self, state: Den) -> Den:
        return rules.final_scoring(state)

    def between_rounds(self, state: Den) -> bool:
        return state.phase in (Phase.SCOUTING, Phase.CLEANUP)

    def adjusted(self, state: Den) -> Den:
        return scoring.settle(state) if state.scored else state

    def dialogue(self, state: Den, luck: Luck) -> Dialogue[Outcome]:
        scripts: dict[Phase, Callable[[dialogues.Asking], Dialogue[Outcome]]] = {
            Phase.SCOUTING: dialogues.scouting,
            Phase.THIEVING: thieving.guided if state.guided else thieving.action,
            Phase.CLEANUP: dialogues.cleanup,
            Phase.MAJORITIES: dialogues.majority,
            Phase.SCHEMES: dialogues.scheme,
            Phase.TIEBREAK: dialogues.tiebreak,
        }
        return scripts[state.phase](dialogues.Asking(state, self.players, self.box))

    def errands(self, state: Den, luck: Luck, steps: Sequence[Step[Den]]) -> Sequence[MenuAction]:
        return () if state.ledger.over else help.errands(len(self.players))

    def checklist(self) -> Sequence[str]:
        return help.checklist(len(self.players), self.players[0])

    def status(self, state: Den) -> str:
        return view.status(state, self.players)

    def panels(self, state: Den, viewer: Viewer) -> Sequence[Page]:
        return view.panels(state, viewer, self.players)

    def narrate(self, step: Step[Den], now: Den, viewer: Viewer) -> str:
        return view.narrate(step, now, viewer, self.players)

    def recap(self, step: Step[Den]) -> Sequence[Page]:
        return view.recap(step, self.players)

    def result(self, state: Den) -> Sequence[Page]:
        return view.result(state, self.players)
