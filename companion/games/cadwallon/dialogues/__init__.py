"""What Cadwallon asks. This module holds what every dialogue draws on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.engine.box import Box
from companion.engine.moves import Move
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.rules import CadwallonRules
from companion.games.cadwallon.state import CadwallonState


@dataclass(frozen=True)
class Context:
    """Everything that a dialogue draws on. `seat` and `name` are of the gang whose turn it is."""

    state: CadwallonState
    rules: CadwallonRules
    box: Box

    @property
    def options(self) -> Options:
        return self.rules.options

    @property
    def players(self) -> Sequence[str]:
        return self.rules.players

    @property
    def seat(self) -> int:
        return self.state.ledger.turn

    @property
    def name(self) -> str:
        return self.players[self.seat]


FollowUp = Callable[[Context], Dialogue[Outcome]]
Choices = list[Choice[Move | FollowUp]]


def follow(context: Context, prompt: Choose[Move | FollowUp]) -> Dialogue[Outcome]:
    """Ask for a move, or for the dialogue that leads to one."""
    answer = yield from prompt
    return answer if isinstance(answer, Move) else (yield from answer(context))
