"""How often one stand-in wins each rung: python3 run.py bench crits_ladder [GAMES] [RUNG...].

It plays as the coach does against Drakor, and as a normal bot beside bots, fully tracked. Its
Quests are made up, and do not change its play: each of nine is completed two times in three, and
pays $2, $3 or $4. A game counts as the exact chance that those Quests would have won it.
"""

import sys
from collections import Counter
from dataclasses import replace
from statistics import fmean, stdev

from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playable import CHANCE, ask
from companion.engine.setup import Level, Setup
from companion.games.crits import GAME, moves
from companion.games.crits.components import ROUNDS
from companion.games.crits.rules.rounds import SOLO_WIN, challenge_pay
from companion.games.crits.state import PLAYER

QUEST = {0: 1 / 3, 2: 2 / 9, 3: 2 / 9, 4: 2 / 9}


def quest_totals():
    totals = Counter({0: 1.0})
    for _ in range(3 * ROUNDS):
        before, totals = totals, Counter()
        for total, chance in before.items():
            totals.update({total + pay: chance * share for pay, share in QUEST.items()})
    return totals


def seated(rung):
    players = tuple("ABCD"[: 1 + len(rung.bots)])
    setup = Setup(players, terms=rung.terms)
    if not rung.bots:
        bots = {PLAYER: GAME.simulation().players["best"], **GAME.simulation().opponents(setup)}
        return Match.start(GAME, setup).rules, bots
    levels = dict(enumerate((Level.NORMAL, *rung.bots)))
    bots = {seat: GAME.bots[level] for seat, level in levels.items()}
    return Match.start(GAME, replace(setup, bots=levels)).rules, bots


def shortfall(rules, bots, luck):
    """What the Quests have to pay for a win. Half a dollar stands for a tie."""
    state, challenges = rules.start(), 0
    while not state.ledger.over and state.ledger.round <= ROUNDS:
        if (seat := rules.actor(state)) is CHANCE:
            turn = [rules.chance_move(state, luck)]
        else:
            turn = ask(bots[seat], rules.observe(state, seat), luck)()
        for move in turn:
            if move == moves.End():
                challenges += challenge_pay(state, PLAYER)
            state = rules.apply(state, move)
            if isinstance(move, moves.Goals) and move.seat == PLAYER:
                state = state.changing(PLAYER, goals=())
    own, *others = state.ledger.scores
    return max(others) - own + 0.5 if others else SOLO_WIN - challenges


if __name__ == "__main__":
    games, *numbers = [*map(int, sys.argv[1:])] or [100]
    totals = quest_totals()
    for number in numbers or range(1, len(GAME.ladder) + 1):
        rung = GAME.ladder[number - 1]
        rules, bots = seated(rung)
        needs = [shortfall(rules, bots, Luck(f"ladder {game}")) for game in range(games)]
        wins = [sum(chance for total, chance in totals.items() if total >= need) for need in needs]
        margin = 1.96 * stdev(wins) / games**0.5
        print(
            f"{number:2} {fmean(wins):4.0%}, give or take {margin:3.0%}  {rung.about}", flush=True
        )
