"""The best play for the rest of a solo round, for `companion hint`."""

from companion.engine.errors import Illegal, require
from companion.engine.game import Hint
from companion.engine.ledger import State
from companion.games.eldris.bots.coach import search, tactics
from companion.games.eldris.rules.solo import deciding
from companion.games.eldris.state.solo import SoloState


def hint(state: State) -> Hint:
    """Unlike the coach's advice, it weighs this round alone, and so never resets the Sigil."""
    if not isinstance(state, SoloState):
        raise Illegal("Hints are for solo Thieves of Eldris")
    require(not state.ledger.over, "The game is over, so there is nothing to hint")
    require(state.full, "A hint needs the Square, which only a game with track: full records")
    require(deciding(state), "For a hint, the record has to end with the dice or with your move")
    plan = tactics.plan(state) if state.drawn else search.best_plan(state)
    return Hint(plan.moves, plan.value)
