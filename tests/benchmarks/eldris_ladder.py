"""How often a strong player wins each Eldris rung: python3 run.py bench eldris_ladder [--games N].

The coach plays the solo rungs. It knows only the solo game, so the greedy yardstick plays the bots,
from the first seat as a person does.
"""

import argparse
from math import sqrt

from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playout import play_out, seated_bots
from companion.engine.setup import Setup
from companion.games.eldris import GAME
from companion.games.eldris.bots.coach import as_coached
from companion.table.ladder import setup_for
from tests.benchmarks.eldris_yardsticks import GREEDY


def wins(number, games, seed="ladder"):
    setup = GAME.seating(setup_for(GAME, number, "Ann", Setup(("Ann",), Track.FULL)))
    match = Match.start(GAME, setup)
    players = {0: GREEDY if setup.bots else as_coached, **seated_bots(match)}
    ends = (play_out(match, players, Luck(f"{seed} {game}")) for game in range(games))
    return sum(0 in end.ledger.winners for end in ends)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rungs", type=int, nargs="*", default=range(1, len(GAME.ladder) + 1))
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    for number in options.rungs:
        rate = wins(number, options.games) / options.games
        margin = 1.96 * sqrt(rate * (1 - rate) / options.games)
        print(
            f"{number:2} {rate:4.0%} ± {margin:3.0%}  {GAME.ladder[number - 1].about}", flush=True
        )
