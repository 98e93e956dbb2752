"""The game for two to six, as the engine sees it."""

from collections.abc import Sequence
from functools import partial

from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.moves import Move, Stop
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Dialogue, tell
from companion.engine.referee import Referee
from companion.engine.rules import Step
from companion.engine.views import Page, Text, Viewer
from companion.games.eldris import abilities
from companion.games.eldris.group import dialogues, rules, view
from companion.games.eldris.group.rules import Race
from companion.games.eldris.moves import MOVES
from companion.games.eldris.square import COINS


class GroupReferee(Referee[Race]):
    moves = MOVES
    currency = COINS

    def start(self) -> Race:
        return rules.start(len(self.players), self.setup.track)

    def apply(self, state: Race, move: Move) -> Race:
        return rules.apply(state, move, self.players)

    def rejoin(self, state: Race) -> Race:
        return rules.next_round(state)

    def final_scoring(self, state: Race) -> Race:
        return rules.richest_wins(state)

    def stop(self, state: Race) -> Race:
        return rules.richest_wins(state)

    def between_rounds(self, state: Race) -> bool:
        """Both levels keep the same state, so nothing is lost at any point."""
        return True

    def dialogue(self, state: Race, luck: Luck) -> Dialogue[Outcome]:
        return dialogues.turn(state, self.players)

    def errands(self, state: Race, luck: Luck, steps: Sequence[Step[Race]]) -> Sequence[MenuAction]:
        errands = [
            MenuAction("Abilities", partial(abilities.read_about, dialogues.ability_texts(state)))
        ]
        if state.ledger.over:
            return errands
        if state.ledger.track is Track.GUIDE:
            roll = partial(dialogues.roll_for_someone, state, self.players)
            errands.insert(0, MenuAction("Roll the Slip Dice", roll))
        return errands + [MenuAction("The game has stalled", _stalled)] * (state.deck_size == 0)

    def checklist(self) -> Sequence[str]:
        return view.checklist(len(self.players))

    def status(self, state: Race) -> str:
        return view.status(state, self.players)

    def panels(self, state: Race, viewer: Viewer) -> Sequence[Page]:
        return view.panels(state, self.players)

    def narrate(self, step: Step[Race], now: Race, viewer: Viewer) -> str:
        return view.narrate(step, self.players, viewer)

    def recap(self, step: Step[Race]) -> Sequence[Page]:
        return view.recap(step, self.players)

    def result(self, state: Race) -> Sequence[Page]:
        return view.result(state, self.players)


def _stalled() -> Dialogue[Move]:
    rule = "With the deck empty, nobody may be able to reach $8. The richest thief still in wins."
    yield from tell(Page("Stalled", (Text(rule),)), "End the game", rule=rule)
    return Stop()
