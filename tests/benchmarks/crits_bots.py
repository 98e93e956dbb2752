"""The strength and speed of the Crits bots: python3 run.py bench crits_bots [PART...] [--rounds N].

Each trial is one round at three seats, dealt from one deck, with no goals. The bot under test takes
each seat and each Challenge in turn. Its lead is what it earns from Bards and the Challenge, less
the mean of the other two.
"""

import time
from argparse import ArgumentParser
from functools import partial
from itertools import combinations
from statistics import fmean, quantiles, stdev

from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playable import CHANCE, ask
from companion.engine.setup import Level, Setup
from companion.games.crits import GAME, moves
from companion.games.crits.components import FIRST_SUITS, LED_SUITS, Challenge
from companion.games.crits.rules.rounds import challenge_pay
from tests.benchmarks.crits_yardstick import Yardstick

SEATS = 3
EASY, NORMAL, HARD = (GAME.bots[level] for level in Level)


class Timed:
    """Adds up a bot's CPU over the decisions of each turn, its bids included."""

    def __init__(self, bot):
        self.bot, self.turns, self.decisions, self._so_far = bot, [], 0, 0

    def __call__(self, seen, rng):
        began = time.process_time()
        answer = self.bot(seen, rng)
        self._so_far += time.process_time() - began
        self.decisions += len(seen.rules.legal_moves(seen.state)) > 1
        if answer[-1] == moves.Done():
            self.turns.append(self._so_far)
            self._so_far = 0
        return answer


def earnings(state):
    return [own.bards + challenge_pay(state, seat) for seat, own in enumerate(state.seats)]


def leads(state):
    pays = earnings(state)
    return [pay - (sum(pays) - pay) / (SEATS - 1) for pay in pays]


def one_round(bots, challenge, suits, luck):
    terms = {"suits": ", ".join(suits), "goals": "off", "bot-cards": "counts"}
    setup = Setup(("A", "B", "C"), terms=terms, bots=dict.fromkeys(range(SEATS), Level.HARD))
    match = Match.start(GAME, setup).play(moves.Lead(0)).play(moves.SetChallenge(challenge))
    rules, state = match.rules, match.state
    while True:
        if (seat := rules.actor(state)) is not CHANCE:
            turn = ask(bots[seat], rules.observe(state, seat), luck)()
        elif (turn := [rules.chance_move(state, luck)]) == [moves.End()]:
            return state
        for move in turn:
            state = rules.apply(state, move)


def contest(label, bot, others, rounds, suit_sets=(FIRST_SUITS,)):
    results = {challenge: [] for challenge in Challenge}
    for number in range(rounds):
        seat, challenge = number % SEATS, list(Challenge)[number % len(Challenge)]
        bots = [bot if at == seat else others for at in range(SEATS)]
        suits = suit_sets[number // 12 % len(suit_sets)]
        end = one_round(bots, challenge, suits, Luck(f"bench {number}"))
        results[challenge].append(leads(end)[seat])
    every = [lead for each in results.values() for lead in each]
    margin = 1.96 * stdev(every) / len(every) ** 0.5
    each = ", ".join(f"{challenge} {fmean(own):+.2f}" for challenge, own in results.items())
    print(f"{label}: {fmean(every):+.2f} a round, give or take {margin:.2f} ({each})", flush=True)


def yardstick(label, suit_sets, rounds):
    timed = Timed(HARD)
    contest(f"hard over the yardstick, {label}", timed, Yardstick(), rounds, suit_sets)
    cuts = quantiles(timed.turns, n=100)
    print(f"A turn takes {cuts[49] * 1e3:.0f} ms, and 1 in 100 over {cuts[98] * 1e3:.0f}")


def ismcts(rounds):
    """The search plays for the same lead, to the end of the round, with hard's CPU a decision."""
    from tests.benchmarks.spiel import Ismcts

    timed = Timed(HARD)
    contest("hard over random play, to time it", timed, Yardstick(0), 12)
    search = Ismcts(
        sum(timed.turns) / timed.decisions,
        worth=leads,
        enough=lambda start, state, depth: state.played_out and not can_bid(state),
        exploration=3,
    )
    hard = Timed(HARD)
    contest("hard over ISMCTS", hard, search, rounds)
    ours, theirs = sum(hard.turns) / hard.decisions, search.spent / search.decisions
    simulations = search.simulations / search.decisions
    print(
        f"A decision: hard {ours * 1e3:.1f} ms, ISMCTS {theirs * 1e3:.1f} ({simulations:.0f} runs)"
    )


def can_bid(state):
    undecided = (own.bid is None and own.no_bid_after != state.tricks for own in state.seats)
    return state.challenge is Challenge.BRUTAL and any(undecided)


PARTS = {
    "yardstick": partial(yardstick, "first suits", [FIRST_SUITS]),
    "suits": partial(yardstick, "every set of suits", [*combinations(LED_SUITS, 3)]),
    "hard": partial(contest, "hard over normal", HARD, NORMAL),
    "normal": partial(contest, "normal over easy", NORMAL, EASY),
    "easy": partial(contest, "easy over the yardstick", EASY, Yardstick()),
    "random": partial(contest, "random play over the yardstick", Yardstick(0), Yardstick()),
    "ismcts": ismcts,
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS))
    parser.add_argument("--rounds", type=int, default=360)
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.rounds)
