"""A mangled line, at any point of a game, is played or refused. Nothing else may happen."""

import random
from dataclasses import replace

from companion.engine import sight
from companion.engine.errors import Refusal
from companion.testing.random_play import RandomPlay


def mangle(game, track):
    """Returns how many of the mangled lines were played."""
    play, chance = RandomPlay(7), random.Random(7)
    match = play.finish(play.start(game, 3, track, names=("Ann", "Bo", "Cy")))
    steps = match.steps()
    lines = [match.codec.write(step.move).split() for step in steps]
    words = [word for line in lines for word in line] + ["-1", "0", "7", "999", "1000", "x"] * 9
    accepted = 0
    for _ in range(800):
        line = list(chance.choice(lines))
        at = chance.randint(1, len(line))
        line[at : at + chance.randrange(2)] = chance.choices(words, k=chance.randrange(3))
        try:
            after = replace(match, last=chance.choice(steps)).play_lines([" ".join(line)])
        except Refusal:
            continue
        accepted += 1
        assert min(after.ledger.scores) >= 0 and sight.narrate(after, after.last)
        assert sight.view(after, 0) and (after.ledger.over or play.move(after))
    return accepted
