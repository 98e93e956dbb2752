"""Cadwallon on the screen: which dialogue is next, and what each viewer is shown."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from companion.engine.luck import Luck
from companion.engine.presenter import MenuAction, Outcome, Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.engine.views import Page, Viewer
from companion.games.cadwallon import help
from companion.games.cadwallon.dialogues import (
    card_effects,
    corrections,
    final_count,
    full_turn,
    guided_turn,
    odds,
    rival_menu,
    rival_turn,
    rolls,
)
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.moves.rival import Line
from companion.games.cadwallon.rules import CadwallonRules
from companion.games.cadwallon.state import CadwallonState
from companion.games.cadwallon.views import narration, panels, recaps, result, rival_log, teaching


class CadwallonPresenter(Presenter[CadwallonState]):
    rules: CadwallonRules

    def dialogue(self, state: CadwallonState, luck: Luck) -> Dialogue[Outcome]:
        context = Context(state, self.rules, self.box)
        if state.opening:
            return rolls.first_player(context)
        if state.counting:
            return final_count.count(context)
        if rival_turn.is_next(context):
            return rival_turn.turn(context, luck)
        return guided_turn.turn(context) if state.guided else full_turn.turn(context)

    def actions(
        self, state: CadwallonState, luck: Luck, steps: Sequence[Step[CadwallonState]]
    ) -> Sequence[MenuAction]:
        if state.ledger.over or state.counting:
            return ()
        context = Context(state, self.rules, self.box)
        actions = [
            *rival_menu.actions(context, steps),
            MenuAction("Odds of a fight", partial(odds.fight, context), key="odds-fight"),
            MenuAction("Odds of a lockpick", partial(odds.lockpick, context), key="odds-lockpick"),
        ]
        if self.rules.options.has_treasury:
            raid = partial(odds.treasury, context)
            actions.append(MenuAction("Odds at the Treasury", raid, key="odds-treasury"))
        if state.opening or state.turn.overloaded:
            return actions
        if rival_turn.is_next(context):
            return [*actions, *corrections.actions(context)]
        if not state.guided:
            effect = partial(card_effects.effect, context)
            actions.insert(0, MenuAction("A card or skill", effect, key="card"))
        actions.append(MenuAction("Roll a fight", partial(rolls.fight, context), key="roll-fight"))
        return [*actions, *corrections.entries(context), *corrections.actions(context)]

    def goal(self) -> Sequence[Page]:
        return teaching.goal(self.rules.options)

    def lessons(self) -> Mapping[str, str]:
        return teaching.lessons(self.rules.options)

    def checklist(self) -> Sequence[str]:
        return help.checklist(self.rules.options)

    def status(self, state: CadwallonState) -> str:
        return panels.status(state, self.rules.options)

    def turn(self, state: CadwallonState) -> int | None:
        return None if state.opening else state.ledger.turn

    def out(self, state: CadwallonState) -> Collection[int]:
        return () if state.counting or state.ledger.over else state.out

    def panels(self, state: CadwallonState, viewer: Viewer) -> Sequence[Page]:
        return panels.panels(state, viewer, self.rules.options)

    def hand(self, state: CadwallonState, seat: int) -> Page | None:
        return panels.purse(state, seat) if self.rules.hidden_scores else None

    def narrate(self, step: Step[CadwallonState], now: CadwallonState, viewer: Viewer) -> str:
        if isinstance(step.move, Line):
            return rival_log.narrate(step.move, step.after, self.rules.options)
        return narration.narrate(step.move, step.before.ledger.turn, step.after, self.rules.options)

    def recap(self, step: Step[CadwallonState]) -> Sequence[Page]:
        return recaps.recap(step, self.rules.options)

    def announce(
        self, seat: int, steps: Sequence[Step[CadwallonState]], now: CadwallonState
    ) -> Sequence[Page]:
        """Each of a rival's questions says what came before it, and a recap ends its turn."""
        return ()

    def result(self, state: CadwallonState) -> Sequence[Page]:
        return result.result(state, self.rules.options)
