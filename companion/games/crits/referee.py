"""Joins the rules, the dialogues and the views into the engine's referee."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.engine.box import Box
from companion.engine.ledger import Ledger
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Dialogue, Roll
from companion.engine.referee import Referee
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Viewer
from companion.games.crits import rules, scoring, view, wording
from companion.games.crits.dialogues import advice, asking, plays, rounds, ruling, solo
from companion.games.crits.moves import MOVES, Rolled
from companion.games.crits.options import house_of
from companion.games.crits.pieces import DICE, ROUNDS, Throw, solid
from companion.games.crits.state import DRAKOR, LOOT, Earnings, Tavern


class Barkeep(Referee[Tavern]):
    moves = MOVES
    currency = LOOT

    def __init__(self, setup: Setup, box: Box) -> None:
        super().__init__(setup, box)
        self.house = house_of(setup)

    def start(self) -> Tavern:
        seats = len(self.players)
        ledger = Ledger((0,) * seats, self.setup.track)
        return scoring.new_round(ledger, self.house, (Earnings(),) * seats)

    def apply(self, state: Tavern, move: Move) -> Tavern:
        return rules.apply(state, move)

    def rejoin(self, state: Tavern) -> Tavern:
        return scoring.next_round(state)

    def final_scoring(self, state: Tavern) -> Tavern:
        ledger = replace(state.ledger, round=max(ROUNDS, state.ledger.round))
        return scoring.next_round(replace(state, ledger=ledger))

    def stop(self, state: Tavern) -> Tavern:
        return scoring.finish(state)

    def between_rounds(self, state: Tavern) -> bool:
        """Up to the first card, since a round often opens by itself."""
        return not state.tricks and not state.suit

    def adjusted(self, state: Tavern) -> Tavern:
        """A roll-off was between those who were tied before."""
        return replace(state, tied=())

    def dialogue(self, state: Tavern, luck: Luck) -> Dialogue[Outcome]:
        if state.played_out:
            return rounds.ending(state)
        if self.house.solo:
            return _solo_dialogue(state)
        if state.lead is None:
            return rounds.initiative(state)
        if not state.begun:
            return rounds.challenge(state, luck)
        return plays.turn(state) if state.full else rounds.guided_trick(state)

    def errands(self, state: Tavern, luck: Luck, steps: Sequence[Step[Tavern]]) -> list[MenuAction]:
        if state.ledger.over:
            return []
        offered = {
            "Best play": (advice.best_play, advice.on_offer(state)),
            "Odds for a die": (advice.odds_for_a_die, advice.on_offer(state)),
            "Judge a trick": (ruling.judge_a_trick, not state.full and not self.house.solo),
            rounds.bid_label(state): (rounds.bid, rounds.bidders(state)),
            "Claim a Quest": (asking.quest, asking.questers(state)),
            "Roll a die": (_roll_a_die, state.begun),
        }
        return [
            MenuAction(label, partial(ask, state)) for label, (ask, now) in offered.items() if now
        ]

    def checklist(self) -> Sequence[str]:
        return wording.checklist(self.house)

    def status(self, state: Tavern) -> str:
        return view.status(state)

    def panels(self, state: Tavern, viewer: Viewer) -> Sequence[Page]:
        return view.panels(state)

    def narrate(self, step: Step[Tavern], now: Tavern, viewer: Viewer) -> str:
        return view.narrate(step)

    def recap(self, step: Step[Tavern]) -> Sequence[Page]:
        return view.recap(step)

    def result(self, state: Tavern) -> Sequence[Page]:
        return view.result(state)


def _solo_dialogue(state: Tavern) -> Dialogue[Outcome]:
    if not state.begun:
        return solo.challenge(state)
    if state.waiting[:1] == (DRAKOR,):
        return solo.drakor_follows(state) if state.suit else solo.drakor_leads(state)
    if state.full:
        return plays.turn(state)
    return solo.who_won(state) if state.suit else solo.guided_lead(state)


def _roll_a_die(state: Tavern) -> Dialogue[Outcome]:
    die = yield from asking.which_die("Roll which die?", DICE, wording.ROLL)
    purpose = ("request", state.ledger.round, state.rolls)
    (value,) = yield from Roll(f"The d{die}", (solid(die),), purpose, rule=wording.ROLL).numbers()
    return Rolled(Throw(die, value))
