"""Joins the dialogues and the views of Crits & Tricks."""

from collections.abc import Mapping, Sequence
from functools import partial

from companion.engine.luck import Luck
from companion.engine.presenter import MenuAction, Outcome, Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Step
from companion.engine.views import Page, Viewer
from companion.games.crits import help
from companion.games.crits.dialogues import advice, asking, plays, rounds, ruling, solo
from companion.games.crits.options import options_of
from companion.games.crits.rules.rounds import bidders
from companion.games.crits.state import DRAKOR, CritsState
from companion.games.crits.views import lessons, log, sums, table


class CritsPresenter(Presenter[CritsState]):
    def dialogue(self, state: CritsState, luck: Luck) -> Dialogue[Outcome]:
        if state.turn:
            return plays.rest_of_turn(state)
        if state.played_out:
            return rounds.ending(state)
        if state.options.solo:
            return _solo_dialogue(state)
        if state.lead is None:
            return rounds.initiative(state)
        if not state.begun:
            return rounds.challenge(state, luck)
        return plays.turn(state) if state.full else rounds.guided_trick(state)

    def actions(
        self, state: CritsState, luck: Luck, steps: Sequence[Step[CritsState]]
    ) -> list[MenuAction]:
        if state.ledger.over:
            return []
        guided_table = not state.full and not state.options.solo
        offered = [
            ("best-play", "Best play", advice.best_play, advice.on_offer(state)),
            ("odds", "Odds for a die", advice.odds_for_a_die, advice.on_offer(state)),
            ("judge", "Judge a trick", ruling.judge_a_trick, guided_table),
            ("bid", rounds.bid_label(state), rounds.bid, bidders(state)),
            ("quest", "Claim a Quest", asking.quest, asking.questers(state)),
            ("roll", "Roll a die", asking.roll_a_die, state.begun),
        ]
        return [
            MenuAction(label, partial(ask, state), key=key)
            for key, label, ask, now in offered
            if now
        ]

    def goal(self) -> Sequence[Page]:
        return lessons.goal(options_of(self.setup))

    def lessons(self) -> Mapping[str, str]:
        return lessons.LESSONS

    def checklist(self) -> Sequence[str]:
        return help.checklist(options_of(self.setup))

    def status(self, state: CritsState) -> str:
        return table.status(state)

    def panels(self, state: CritsState, viewer: Viewer) -> Sequence[Page]:
        return table.panels(state)

    def narrate(self, step: Step[CritsState], now: CritsState, viewer: Viewer) -> str:
        return log.narrate(step)

    def recap(self, step: Step[CritsState]) -> Sequence[Page]:
        return log.recap(step)

    def result(self, state: CritsState) -> Sequence[Page]:
        return sums.result(state)


def _solo_dialogue(state: CritsState) -> Dialogue[Outcome]:
    if not state.begun:
        return solo.challenge(state)
    if state.drakor_choosing:
        return solo.drakor_takes(state)
    if state.waiting[:1] == (DRAKOR,):
        return solo.drakor_follows(state) if state.suit else solo.drakor_leads(state)
    if state.full:
        return plays.turn(state)
    return solo.who_won(state) if state.suit else solo.guided_lead(state)
