"""Any `Playable` as a game for OpenSpiel's ISMCTS, and that search as one of our bots.

    bot = Ismcts(seconds=0.03)             # CPU for each decision
    play_out(match, {0: bot, 1: other}, luck)

It is handed an observation as any bot is, and samples its worlds from the rules' `determinise`.
Chance is sampled inside each action, which OpenSpiel calls a sampled stochastic game.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from companion.engine.luck import Luck
from companion.engine.playable import CHANCE

FEWEST_SIMULATIONS = 2
"""The first only opens the root."""


def wins(state):
    """1 for a win, shared among the winners."""
    ledger = state.ledger
    return [
        (seat in ledger.winners) / max(1, len(ledger.winners)) for seat in range(len(ledger.scores))
    ]


def never(start, state, moves):
    return False


class SpielGame:
    """One search's view of the rules. A move gets its action number when it is first listed."""

    TYPE = SimpleNamespace(
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    )

    def __init__(self, seen, rng, worth, enough):
        self.seen, self.rules, self.rng, self.worth, self.enough = (
            seen,
            seen.rules,
            rng,
            worth,
            enough,
        )
        self.moves, self._actions = [], {}

    def get_type(self):
        return self.TYPE

    def action(self, move):
        if (action := self._actions.setdefault(move, len(self.moves))) == len(self.moves):
            self.moves.append(move)
        return action

    def sample(self, *_):
        """A world that fits what was seen, with luck of its own."""
        world = self.rules.determinise(self.seen, self.rng)
        return SpielState(self, world, Luck(str(self.rng.random())))


@dataclass
class SpielState:
    """The part of `pyspiel.State` that ISMCTS uses. Its own base class would deep-copy to clone."""

    game: SpielGame
    state: object
    luck: Luck
    depth: int = 0

    def get_game(self):
        return self.game

    def clone(self):
        return SpielState(self.game, self.state, self.luck, self.depth)

    def is_chance_node(self):
        return False

    def is_terminal(self):
        game, state = self.game, self.state
        return state.ledger.over or game.enough(game.seen.state, state, self.depth)

    def returns(self):
        return np.array(self.game.worth(self.state), float)

    def current_player(self):
        return self.game.rules.actor(self.state)

    def information_state_string(self):
        return str(hash(self.game.rules.observe(self.state, self.current_player()).state))

    def legal_actions(self, player=None):
        return list(map(self.game.action, self.game.rules.legal_moves(self.state)))

    def apply_action(self, action):
        self.play(self.game.moves[action])

    def play(self, move):
        rules = self.game.rules
        self.state, self.depth = rules.apply(self.state, move), self.depth + 1
        while not self.is_terminal() and rules.actor(self.state) is CHANCE:
            self.state = rules.apply(self.state, rules.chance_move(self.state, self.luck))


class Rollout(mcts.RandomRolloutEvaluator):
    """OpenSpiel's random rollout, made on the rules directly, so the adapter costs it nothing."""

    def evaluate(self, state):
        state, game = state.clone(), state.game
        while not state.is_terminal():
            state.play(game.rng.choice(game.rules.legal_moves(state.state)))
        return state.returns()


@dataclass
class Ismcts:
    """It paces its simulations by those so far, so its games vary from run to run."""

    seconds: float
    """The CPU that it is allowed for each decision, on average."""
    worth: Callable[..., Sequence[float]] = wins
    """What a state at the end of a simulation is worth to each seat."""
    enough: Callable[..., bool] = never
    """Ends a simulation early. It is given the first state, the latest, and the moves between."""
    exploration: float = 0.7
    """UCT's constant, on the scale of `worth`."""
    spent: float = field(default=0, init=False)
    decisions: int = field(default=0, init=False)
    simulations: int = field(default=0, init=False)

    def __call__(self, seen, rng):
        if len(legal := seen.rules.legal_moves(seen.state)) == 1:
            return legal
        began, count = time.process_time(), self._affordable()
        game = SpielGame(seen, rng, self.worth, self.enough)
        chance = np.random.RandomState(rng.getrandbits(32))
        search = ismcts.ISMCTSBot(game, Rollout(), self.exploration, count, random_state=chance)
        search.set_resampler(game.sample)
        move = game.moves[search.step(game.sample())]
        self.spent += time.process_time() - began
        self.decisions, self.simulations = self.decisions + 1, self.simulations + count
        return [move]

    def _affordable(self):
        pace = self.simulations / self.spent if self.spent else 0
        return max(FEWEST_SIMULATIONS, round(self.seconds * pace))
