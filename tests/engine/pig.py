"""Pig with no secrets and no bots, in one file: the plainest game for the tests to play.

On your turn, roll until you hold and bank the pot, or lose it with a 1. The first to 30 wins.
"""

from dataclasses import dataclass, replace

from companion.engine.dice import D6
from companion.engine.errors import Illegal, require
from companion.engine.game import Game
from companion.engine.ledger import Ledger, State
from companion.engine.moves import Move
from companion.engine.presenter import Presenter
from companion.engine.prompts import Choice, Choose, Roll
from companion.engine.rules import CatchUp, Rules
from companion.engine.setup import HouseRule
from companion.engine.views import Big, Page, Text

RULE = "A 1 loses it."


@dataclass(frozen=True)
class Throw(Move):
    verb = "roll"
    face: int


@dataclass(frozen=True)
class Hold(Move):
    verb = "hold"


@dataclass(frozen=True)
class Table(State):
    pot: int = 0
    throws: int = 0


class Pig(Rules, CatchUp):
    moves = (Throw, Hold)

    def start(self):
        return Table(Ledger((0,) * len(self.players), self.setup.track))

    def apply(self, state, move):
        match move:
            case Throw(1):
                return self._next_turn(state.ledger)
            case Throw(face):
                require(face in D6.faces, f"A d6 has no face {face}")
                return replace(state, pot=state.pot + face, throws=state.throws + 1)
        require(state.pot, "Roll before you hold")
        ledger = state.ledger.pay(state.ledger.turn, state.pot)
        if ledger.scores[ledger.turn] >= int(self.setup.terms["goal"]):
            return Table(ledger.finish([ledger.turn]))
        return self._next_turn(ledger)

    def _next_turn(self, ledger):
        turn = (ledger.turn + 1) % len(self.players)
        return Table(replace(ledger, turn=turn, round=ledger.round + (turn == 0)))

    def rejoin(self, state):
        return Table(replace(state.ledger, turn=0, round=state.ledger.round + 1))

    def final_scoring(self, state):
        if not any(state.ledger.scores):
            raise Illegal("Nobody has scored")
        return self.stop(state)

    def between_rounds(self, state):
        return state.ledger.turn == 0 and not state.pot


class PigPresenter(Presenter):
    def dialogue(self, state, luck):
        ledger, pot = state.ledger, [Big(f"Pot {state.pot}")]
        choices = [Choice("Roll", False), Choice("Hold", True)]
        if state.pot and (yield from Choose("Again?", choices, key="again", show=pot, rule=RULE)):
            return Hold()
        purpose = (ledger.round, ledger.turn, state.throws)
        (face,) = yield from Roll(
            "Your roll", (D6,), purpose, key="roll", rule="Roll one die."
        ).numbers()
        return Throw(face)

    def goal(self):
        return [Page("How to win", (Text("Bank points first."),), key="goal")]

    def lessons(self):
        return {"again": RULE, "roll": "Each roll adds to the pot."}

    def result(self, state):
        return [Page("Game over", (Text(f"It took {state.ledger.round} rounds."),), key="rounds")]

    def checklist(self):
        return ["Find a d6."]

    def status(self, state):
        return f"R{state.ledger.round} {self.players[state.ledger.turn]}"

    def narrate(self, step, now, viewer):
        name = self.players[step.before.ledger.turn]
        return f"{name} holds" if step.move == Hold() else f"{name} rolls {step.move.face}"


GOAL = HouseRule("goal", "Play to", {"30": "30 points", "100": "100 points"})
PIG = Game(
    "pig",
    "Pig",
    "Pig",
    bgg_id=0,
    seats=range(2, 5),
    rules=Pig,
    presenter=PigPresenter,
    house_rules=[GOAL],
)
