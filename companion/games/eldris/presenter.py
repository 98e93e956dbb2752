"""Which dialogue comes next and what is shown, for each way to play."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from companion.engine.box import Box
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.presenter import MenuAction, Outcome, Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Rules, S, Step
from companion.engine.views import Page, Viewer
from companion.games.eldris.bots.menu import coach_actions
from companion.games.eldris.bots.thief.menu import review
from companion.games.eldris.components.cards import Trait
from companion.games.eldris.dialogues import dealing, thefts
from companion.games.eldris.dialogues import group as group_dialogues
from companion.games.eldris.dialogues.dealt.choices import Player
from companion.games.eldris.dialogues.dealt.turn import next_step, read_deductions
from companion.games.eldris.dialogues.dice import read_about
from companion.games.eldris.dialogues.guided import GuidedTurn
from companion.games.eldris.dialogues.turn import Turn
from companion.games.eldris.help import (
    group_abilities,
    group_checklist,
    solo_abilities,
    solo_checklist,
)
from companion.games.eldris.rules.dealt import DealtRules
from companion.games.eldris.rules.solo import SoloRules
from companion.games.eldris.state.dealt import DealtState
from companion.games.eldris.state.group import GroupState
from companion.games.eldris.state.solo import Phase, SoloState
from companion.games.eldris.views import group as group_views
from companion.games.eldris.views import solo as solo_views
from companion.games.eldris.views import teaching
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dealt import board as dealt_views
from companion.games.eldris.views.dealt import news
from companion.games.eldris.views.dealt import teaching as dealt_teaching


class EldrisPresenter(Presenter[S]):
    """What every way to play has in common."""

    def abilities_action(self, texts: dict[Trait, str]) -> MenuAction:
        return MenuAction("Abilities", partial(read_about, texts), key="abilities")


class SoloPresenter(EldrisPresenter[SoloState]):
    def __init__(self, rules: SoloRules, box: Box) -> None:
        super().__init__(rules, box)
        self.house, self.cast = rules.house, Cast(box)

    def _cast(self, state: SoloState) -> Cast:
        return self.cast.without(state.unnamed).on(state.square)

    def dialogue(self, state: SoloState, luck: Luck) -> Dialogue[Outcome]:
        cast = self._cast(state)
        if state.rejoined:
            return dealing.catch_up(state, cast)
        match state.phase:
            case Phase.SQUARE:
                return dealing.square(state, cast, luck)
            case Phase.CUTPURSE:
                return dealing.cutpurse(state, cast, luck)
            case Phase.TARGETS:
                return dealing.target(state, cast, luck)
            case Phase.FOES:
                return dealing.foes(state, cast, luck)
            case Phase.ROLL:
                return Turn(state, cast, luck).roll()
            case Phase.DRAWN:
                return dealing.put_back(state, cast)
            case Phase.THEFTS:
                return thefts.settle(state, cast)
        turn = (Turn if state.full else GuidedTurn)(state, cast, luck)
        return turn.carry_out() if state.declared else turn.play()

    def actions(
        self, state: SoloState, luck: Luck, steps: Sequence[Step[SoloState]]
    ) -> Sequence[MenuAction]:
        abilities = self.abilities_action(solo_abilities(self.house))
        return [*coach_actions(state, steps, self.cast.without(state.unnamed)), abilities]

    def goal(self) -> Sequence[Page]:
        return teaching.SOLO_GOAL

    def lessons(self) -> Mapping[str, str]:
        return teaching.solo_lessons(self.house, self.setup.track)

    def checklist(self) -> Sequence[str]:
        return solo_checklist(self.rules.start())

    def status(self, state: SoloState) -> str:
        return solo_views.status(state)

    def panels(self, state: SoloState, viewer: Viewer) -> Sequence[Page]:
        return solo_views.panels(state, self._cast(state))

    def narrate(self, step: Step[SoloState], now: SoloState, viewer: Viewer) -> str:
        return solo_views.narrate(step, self._cast(step.before))

    def recap(self, step: Step[SoloState]) -> Sequence[Page]:
        return solo_views.recap(step, self._cast(step.before))

    def result(self, state: SoloState) -> Sequence[Page]:
        return solo_views.result(state)


class GroupPresenter(EldrisPresenter[GroupState]):
    def dialogue(self, state: GroupState, luck: Luck) -> Dialogue[Outcome]:
        return group_dialogues.turn(state, self.players)

    def actions(
        self, state: GroupState, luck: Luck, steps: Sequence[Step[GroupState]]
    ) -> Sequence[MenuAction]:
        actions = [self.abilities_action(group_abilities(shadows=state.shadows))]
        if state.ledger.over:
            return actions
        if state.ledger.track is Track.GUIDE:
            roll = partial(group_dialogues.roll_for_someone, state, self.players)
            actions.insert(0, MenuAction("Roll the Slip Dice", roll, key="roll"))
        if not state.deck_size:
            stalled = MenuAction("The game has stalled", group_dialogues.stalled, key="stalled")
            actions.append(stalled)
        return actions

    def goal(self) -> Sequence[Page]:
        return teaching.GROUP_GOAL

    def lessons(self) -> Mapping[str, str]:
        return teaching.GROUP_LESSONS

    def turn(self, state: GroupState) -> int | None:
        return state.ledger.turn if state.knows_turn else None

    def out(self, state: GroupState) -> Collection[int]:
        return set(range(len(self.players))) - set(state.standing)

    def checklist(self) -> Sequence[str]:
        return group_checklist(len(self.players))

    def status(self, state: GroupState) -> str:
        return group_views.status(state, self.players)

    def panels(self, state: GroupState, viewer: Viewer) -> Sequence[Page]:
        return group_views.panels(state, self.players)

    def narrate(self, step: Step[GroupState], now: GroupState, viewer: Viewer) -> str:
        return group_views.narrate(step, self.players)

    def recap(self, step: Step[GroupState]) -> Sequence[Page]:
        return group_views.recap(step, self.players)

    def result(self, state: GroupState) -> Sequence[Page]:
        return group_views.result(state, self.players)


class DealtPresenter(EldrisPresenter[DealtState]):
    def __init__(self, rules: DealtRules, box: Box) -> None:
        super().__init__(rules, box)
        self.cast, self.shadows = Cast(box), rules.start().shadows
        self.watched = len(self.setup.people) > 1

    def dialogue(self, state: DealtState, luck: Luck) -> Dialogue[Outcome]:
        cast = self.cast.on(state.square)
        return next_step(Player(state, cast, self.players, luck, self.watched))

    def audience(self, state: DealtState) -> Viewer:
        """A whole turn is private, so that its map can show the player's own cards."""
        return state.seat if state.deciding and state.seat not in self.setup.bots else None

    def actions(
        self, state: DealtState, luck: Luck, steps: Sequence[Step[DealtState]]
    ) -> Sequence[MenuAction]:
        abilities = self.abilities_action(group_abilities(shadows=self.shadows))
        if state.ledger.over:
            script = partial(review, state, steps, self.setup, self.cast)
            return [MenuAction("Review", script, key="review"), abilities]
        deduce = partial(read_deductions, state, self.cast, self.players)
        return [MenuAction("Who could they be?", deduce, key="suspects"), abilities]

    def goal(self) -> Sequence[Page]:
        return dealt_teaching.goal(shadows=self.shadows)

    def lessons(self) -> Mapping[str, str]:
        return dealt_teaching.LESSONS

    def checklist(self) -> Sequence[str]:
        return dealt_teaching.CHECKLIST

    def status(self, state: DealtState) -> str:
        return dealt_views.status(state, self.players)

    def turn(self, state: DealtState) -> int:
        return state.seat

    def out(self, state: DealtState) -> Collection[int]:
        return set(range(len(self.players))).difference(state.standing)

    def panels(self, state: DealtState, viewer: Viewer) -> Sequence[Page]:
        return dealt_views.panels(state, self.cast, self.players, viewer)

    def hand(self, state: DealtState, seat: int) -> Page | None:
        return dealt_views.hand(state, self.cast, seat)

    def narrate(self, step: Step[DealtState], now: DealtState, viewer: Viewer) -> str:
        return news.narrate(step, self.cast, self.players)

    def recap(self, step: Step[DealtState]) -> Sequence[Page]:
        return news.recap(step, self.cast, self.setup)

    def announce(
        self, seat: int, steps: Sequence[Step[DealtState]], now: DealtState
    ) -> Sequence[Page]:
        """The recap of its Nick tells the whole turn, as it does for a person."""
        return ()

    def result(self, state: DealtState) -> Sequence[Page]:
        return [dealt_views.unmasked(state, self.cast, self.players)]


def presenter_for(rules: Rules[Any], box: Box) -> EldrisPresenter[Any]:
    if isinstance(rules, DealtRules):
        return DealtPresenter(rules, box)
    return SoloPresenter(rules, box) if isinstance(rules, SoloRules) else GroupPresenter(rules, box)
