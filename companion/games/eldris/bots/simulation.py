"""The players of simulated solo games, and what is measured in them."""

from collections.abc import Sequence
from functools import partial
from random import Random

from companion.engine.game import Measure, Simulation
from companion.engine.moves import Move
from companion.engine.playable import Observation
from companion.engine.rules import Step
from companion.games.eldris import moves
from companion.games.eldris.bots.coach import tactics
from companion.games.eldris.components.square import COINS
from companion.games.eldris.state.solo import PLAYER, RIVALS, SoloState


def as_coached(seen: Observation[SoloState], rng: Random) -> Sequence[Move]:
    """It does all that the coach advises."""
    state = seen.state
    if (reroll := tactics.best_reroll(state)) and reroll.pays:
        return [moves.Reroll(reroll.dice)]
    plan = tactics.plan(state)
    if look := tactics.free_look(state, plan):
        return [moves.Look(look)]
    return [*plan.moves, moves.Stand()]


def at_random(seen: Observation[SoloState], rng: Random) -> Sequence[Move]:
    """Any kind of move, and then any move of that kind, so that Dexterity's 300 count as one."""
    kinds: dict[object, list[Move]] = {}
    for move in seen.rules.legal_moves(seen.state):
        kinds.setdefault((move.verb, getattr(move, "trait", None)), []).append(move)
    return [rng.choice(rng.choice(list(kinds.values())))]


def _haul(scorer: int, steps: Sequence[Step[SoloState]]) -> float:
    return COINS.value(steps[-1].after.ledger.scores[scorer])


SIMULATION = Simulation(
    players={"best": as_coached, "random": at_random},
    measures=(
        Measure("haul", "Haul", partial(_haul, PLAYER)),
        Measure("rivals", "Rivals' haul", partial(_haul, RIVALS)),
    ),
)
