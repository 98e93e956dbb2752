"""The solo game, as the engine sees it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.engine.box import Box
from companion.engine.ledger import Ledger, Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Dialogue
from companion.engine.referee import Referee
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Viewer
from companion.games.eldris import abilities
from companion.games.eldris.coach.errands import coach_errands
from companion.games.eldris.moves import MOVES
from companion.games.eldris.solo import dealing, nick, rules, thefts, view
from companion.games.eldris.solo.board import Cast
from companion.games.eldris.solo.house import House
from companion.games.eldris.solo.state import Phase, Solo
from companion.games.eldris.solo.turn import Turn, ability_texts
from companion.games.eldris.square import COINS, DOLLAR


class SoloReferee(Referee[Solo]):
    moves = MOVES
    currency = COINS
    opponent = "Rivals"

    def __init__(self, setup: Setup, box: Box) -> None:
        super().__init__(setup, box)
        self.house, self.cast = House.of(setup), Cast(box)

    def start(self) -> Solo:
        return Solo(Ledger((DOLLAR, 0), self.setup.track), self.house)

    def apply(self, state: Solo, move: Move) -> Solo:
        return rules.apply(state, move)

    def rejoin(self, state: Solo) -> Solo:
        """The Square is no longer known. Threats that nobody has seen go back into the deck."""
        state = nick.next_round(self.drop_to_guide(state))
        return replace(state, rejoined=state.follows_cards and bool(state.targets))

    def final_scoring(self, state: Solo) -> Solo:
        return nick.finish(state)

    def stop(self, state: Solo) -> Solo:
        return nick.finish(state)

    def reveals(self, move: Move) -> bool:
        """With the cardboard deck the companion has no secret, so an undo only fixes an entry."""
        return move.reveals and not self.house.cardboard

    def between_rounds(self, state: Solo) -> bool:
        # The cards are dealt and the dice rolled unasked, so a round starts with its first slip.
        return not (state.slipped or state.drawn or state.wagers or state.unmasked)

    def drop_to_guide(self, state: Solo) -> Solo:
        state = replace(state, ledger=replace(state.ledger, track=Track.GUIDE), square=())
        return state if state.follows_cards else replace(state, stack=None)

    def dialogue(self, state: Solo, luck: Luck) -> Dialogue[Outcome]:
        cast = self.cast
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
        return Turn(state, cast, luck).play()

    def errands(self, state: Solo, luck: Luck, steps: Sequence[Step[Solo]]) -> Sequence[MenuAction]:
        read_about = partial(abilities.read_about, ability_texts(self.house))
        return [*coach_errands(state, steps, self.cast), MenuAction("Abilities", read_about)]

    def checklist(self) -> Sequence[str]:
        return view.checklist(self.start(), self.cast)

    def status(self, state: Solo) -> str:
        return view.status(state)

    def panels(self, state: Solo, viewer: Viewer) -> Sequence[Page]:
        return view.panels(state, self.cast)

    def narrate(self, step: Step[Solo], now: Solo, viewer: Viewer) -> str:
        return view.narrate(step, self.cast)

    def recap(self, step: Step[Solo]) -> Sequence[Page]:
        return view.recap(step, self.cast)

    def result(self, state: Solo) -> Sequence[Page]:
        return view.result(state)
