"""Cadwallon as the engine sees it."""

from collections.abc import Sequence
from functools import partial

from companion.engine.box import Box
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Dialogue
from companion.engine.referee import Referee
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Viewer
from companion.games.cadwallon import cards, full, guide, help, narration, odds, rolls, rules, view
from companion.games.cadwallon.moves import MOVES
from companion.games.cadwallon.state import City
from companion.games.cadwallon.terms import DUCATS, read_terms


class CadwallonReferee(Referee[City]):
    moves = MOVES

    def __init__(self, setup: Setup, box: Box) -> None:
        super().__init__(setup, box)
        self.terms = read_terms(setup)
        self.hidden_scores = setup.terms.get(DUCATS.key) != "open"

    def start(self) -> City:
        return rules.start(self.terms, self.setup.track)

    def apply(self, state: City, move: Move) -> City:
        return rules.apply(state, move, self.terms)

    def rejoin(self, state: City) -> City:
        return rules.rejoin(state, self.terms)

    def final_scoring(self, state: City) -> City:
        return rules.final_scoring(state)

    def between_rounds(self, state: City) -> bool:
        return not (state.played or state.turn.moves or state.counting)

    def drop_to_guide(self, state: City) -> City:
        return rules.guided(state)

    def dialogue(self, state: City, luck: Luck) -> Dialogue[Outcome]:
        at = rolls.Asking(state, self.terms, self.box)
        if state.opening:
            return rolls.first_player(at)
        if state.counting:
            return guide.count(at)
        return guide.turn(at) if state.guided else full.turn(at)

    def errands(self, state: City, luck: Luck, steps: Sequence[Step[City]]) -> Sequence[MenuAction]:
        if state.ledger.over or state.counting:
            return ()
        at = rolls.Asking(state, self.terms, self.box)
        advice = [
            MenuAction("Odds of a fight", partial(odds.fight, at)),
            MenuAction("Odds of a lockpick", partial(odds.lockpick, at)),
            *[MenuAction("Odds at the Treasury", partial(odds.treasury, at))]
            * self.terms.has_treasury,
        ]
        if state.opening or state.turn.overloaded:
            return advice
        card = [] if state.guided else [MenuAction("A card or skill", partial(cards.effect, at))]
        fight = MenuAction("Roll a fight", partial(rolls.fight, at))
        return [*card, *advice, fight, *guide.corrections(at)]

    def checklist(self) -> Sequence[str]:
        return help.checklist(self.terms)

    def status(self, state: City) -> str:
        return view.status(state, self.terms)

    def panels(self, state: City, viewer: Viewer) -> Sequence[Page]:
        return view.panels(state, viewer, self.terms)

    def narrate(self, step: Step[City], now: City, viewer: Viewer) -> str:
        return narration.narrate(step.move, step.before.ledger.turn, step.after, self.terms)

    def recap(self, step: Step[City]) -> Sequence[Page]:
        return view.recap(step, self.terms)

    def result(self, state: City) -> Sequence[Page]:
        return view.result(state, self.terms)
