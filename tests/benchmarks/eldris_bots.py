"""The Eldris bots' strength and speed: python3 run.py bench eldris_bots [--games N] [MATCH...].

A MATCH names the player of each seat, as in hard,greedy. Each deal is played once with each of
them starting. `ismcts` is OpenSpiel's search with random playouts to the end, and `ismcts-near`
stops them after two rounds and counts the hauls. Both get the CPU that the first player takes.
"""

import argparse
import time
from collections import Counter
from math import exp
from statistics import median, quantiles

from companion.cli._simulate import rate_interval
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playout import play_out
from companion.engine.setup import Setup
from companion.games.eldris import GAME
from tests.benchmarks.eldris_yardsticks import YARDSTICKS

MATCHES = """
    hard,greedy hard,greedy-eager hard,greedy-plain hard,casual hard,casual-plain easy,casual
    easy,casual-plain normal,greedy normal,easy hard,normal hard,normal,normal,normal
    hard,normal,normal,normal,normal,normal hard,ismcts hard,ismcts-near
""".split()  # noqa: SIM905
DECISIONS = 4.5
"""In a turn of a player who decides one move at a time. The search's allowance is shared out."""


class Timed:
    """Adds up a player's CPU by turn, a choice of Cutpurse and a reroll included."""

    def __init__(self, bot):
        self.bot, self.game, self.turns = bot, 0, Counter()

    def __call__(self, seen, rng):
        began, state = time.process_time(), seen.state
        moves = self.bot(seen, rng)
        own_turns = sum(turn.seat == seen.seat for turn in state.turns)
        self.turns[self.game, own_turns] += time.process_time() - began
        return moves

    @property
    def mean(self):
        return self.turns.total() / len(self.turns) if self.turns else 0.02


def by_hauls(state):
    """1 for a win, and before that each seat's share, with $1.5 ahead as about two to one."""
    ledger = state.ledger
    weights = [
        seat in ledger.winners if ledger.over else exp(n / 4)
        for seat, n in enumerate(ledger.scores)
    ]
    return [weight / sum(weights) for weight in weights]


def two_rounds(start, state, moves):
    return len(state.turns) >= len(start.turns) + 2 * len(state.hands)


def player(name):
    if not name.startswith("ismcts"):
        return {**GAME.bots, **YARDSTICKS}[name]
    from tests.benchmarks.spiel import Ismcts

    return Ismcts(0) if name == "ismcts" else Ismcts(0, by_hauls, two_rounds, exploration=0.3)


def contest(names, games, seed):
    players, count, wins = [Timed(player(name)) for name in names], len(names), 0
    start = Match.start(GAME, Setup(tuple("ABCDEF"[:count]), terms={"dealer": "companion"}))
    for game in range(games):
        for each in players:
            each.game = game
            if hasattr(each.bot, "seconds"):
                each.bot.seconds = players[0].mean / DECISIONS
        seated = {(at + game) % count: each for at, each in enumerate(players)}
        end = play_out(start, seated, Luck(f"{seed}/{game // count}"))
        wins += game % count in end.ledger.winners
    return wins, players


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", default=MATCHES, metavar="MATCH")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", default="0")
    asked = parser.parse_args()
    print("The first player's wins with a 95% interval, and CPU for a turn in ms")
    for match in asked.matches:
        wins, (first, second, *_) = contest(match.split(","), asked.games, asked.seed)
        (low, high), turns = rate_interval(wins, asked.games), list(first.turns.values())
        print(
            f"{match:26} {asked.games} games {wins / asked.games:6.1%} ({low:.1%} to {high:.1%})"
            f"  median {median(turns) * 1000:.1f}, 99th {quantiles(turns, n=100)[-1] * 1000:.1f},"
            f" mean {first.mean * 1000:.1f} against {second.mean * 1000:.1f}",
            flush=True,
        )
