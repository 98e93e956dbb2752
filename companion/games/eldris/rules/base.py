"""What every way to play has in common."""

from companion.engine.rules import CatchUp, Rules, S
from companion.games.eldris.components.square import COINS
from companion.games.eldris.moves import MOVES


class EldrisRules(Rules[S], CatchUp[S]):
    moves = MOVES
    currency = COINS

    def stop(self, state: S) -> S:
        return self.final_scoring(state)
