"""Random playouts beside OpenSpiel's: python3 run.py bench playouts [GAME...].

Both sides ask who acts, list every legal move, pick one at random and apply it, from a new game to
its end. Chance's moves count on both. Short spells alternate, so that both meet the same machine.
"""

import sys
import time
from itertools import count
from random import Random
from statistics import median

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401 (importing registers it)

from companion.engine.errors import Refusal
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playable import CHANCE, Playable
from companion.engine.setup import Setup
from companion.games import GAMES

SPELL, SPELLS = 0.2, 7


def playout(rules, rng, luck):
    state, moves = rules.start(), 0
    while not state.ledger.over:
        if rules.actor(state) is CHANCE:
            move = rules.chance_move(state, luck)
        else:
            move = rng.choice(rules.legal_moves(state))
        state, moves = rules.apply(state, move), moves + 1
    return moves


def dominoes(game, rng):
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            action = rng.choice(state.chance_outcomes())[0]  # Every tile is as likely.
        else:
            action = rng.choice(state.legal_actions())
        state.apply_action(action)
        moves += 1
    return moves


def modes(game):
    """Its rules for each number of players at which they are Playable."""
    for seats in game.seats:
        try:
            rules = Match.start(game, Setup(tuple("ABCDEFGH"[:seats]))).rules
        except Refusal:
            continue
        if isinstance(rules, Playable):
            yield seats, rules


def spell(play):
    """Moves and games a second of CPU."""
    began, moves, games = time.process_time(), 0, 0
    while (seconds := time.process_time() - began) < SPELL:
        moves, games = moves + play(), games + 1
    return moves / seconds, games / seconds


def measure(rules):
    rng, seeds, yardstick = Random(0), count(), pyspiel.load_game("python_block_dominoes")
    spells = []
    for _ in range(SPELLS):
        ours, games = spell(lambda: playout(rules, rng, Luck(str(next(seeds)))))
        theirs, _ = spell(lambda: dominoes(yardstick, rng))
        spells.append((games, ours, theirs, ours / theirs))
    return map(median, zip(*spells, strict=True))


if __name__ == "__main__":
    print(f"A second of CPU, the median of {SPELLS} spells")
    print(f"{'':10} {'seats':>5} {'games':>7} {'moves':>9} {'dominoes':>9} {'ratio':>6}")
    for key in sys.argv[1:] or GAMES:
        for seats, rules in modes(GAMES[key]):
            games, ours, theirs, ratio = measure(rules)
            print(f"{key:10} {seats:5} {games:7,.0f} {ours:9,.0f} {theirs:9,.0f} {ratio:6.2f}")
