"""What bots and simulations rely on."""

import pickle
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from companion.engine.errors import Refusal
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playable import CHANCE, Observation, Playable, ask
from companion.engine.playout import play_for
from companion.engine.record import Record
from companion.testing.random_play import LONGEST_GAME, RandomPlay
from companion.testing.sitting import Sitting

POSITIONS = 8
"""How many decisions of each playout are looked at closely."""


def is_playable(sitting: Sitting) -> bool:
    return isinstance(sitting.start(RandomPlay(sitting.seats)).rules, Playable)


def playouts_end_and_every_listed_move_applies(sitting: Sitting) -> None:
    for match, seen in _decisions(sitting):
        listed = list(seen.rules.legal_moves(match.state))
        for move in listed:
            try:
                match.play(move)
            except Refusal as refusal:
                problem = f"{move} is listed as legal, but refused: {refusal}"
                raise AssertionError(_after(match, problem)) from None
        own = list(seen.rules.legal_moves(seen.state))
        assert own == listed, _after(match, "The legal moves depend on what the seat cannot see")


def determinise_fits_what_was_seen(sitting: Sitting) -> None:
    for match, seen in _decisions(sitting):
        rules, rng = seen.rules, Random(match.length)
        world = rules.determinise(seen, rng)
        fits = rules.observe(world, seen.seat).state == seen.state
        assert fits, _after(match, "`determinise` gave a world that the seat can tell is false")
        try:
            _play_at_random(replace(match, opening=world, last=None), rng)
        except Exception as error:
            problem = f"A world from `determinise` cannot be played out: {error!r}"
            raise AssertionError(_after(match, problem)) from error


def bots_are_repeatable(sitting: Sitting) -> None:
    """The same position gives the same moves, even when the question has been pickled."""
    bot = sitting.game.bots[sitting.level] if sitting.level else None
    assert bot
    for match, seen in _decisions(sitting):
        think = ask(bot, seen, Luck("bots"))
        try:
            elsewhere = pickle.loads(pickle.dumps(think))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise AssertionError(f"The {sitting.level} bot cannot be pickled: {error}") from None
        moves = think()
        same = moves == elsewhere() == think()
        assert same, _after(match, f"The {sitting.level} bot gave two answers to one position")
        play_for(match, seen.seat, moves)


def _decisions(sitting: Sitting) -> Iterator[tuple[Match, Observation[Any]]]:
    """Positions from a random playout in which a seat has to act, and what that seat sees."""
    start = sitting.start(RandomPlay(sitting.seats))
    rules = start.rules
    assert isinstance(rules, Playable), "Bots need Playable rules"
    end = _play_at_random(start, Random(0))
    steps = [step for step in end.steps() if rules.actor(step.before) is not CHANCE]
    for step in steps[:: max(1, len(steps) // POSITIONS)]:
        seat = rules.actor(step.before)
        assert seat is not CHANCE
        yield replace(end, last=step.previous), rules.observe(step.before, seat)


def _play_at_random(match: Match, rng: Random) -> Match:
    rules, luck = match.rules, Luck(str(rng.random()))
    assert isinstance(rules, Playable)
    for _ in range(LONGEST_GAME):
        if match.ledger.over:
            return match
        if rules.actor(match.state) is CHANCE:
            move = rules.chance_move(match.state, luck)
        else:
            listed = rules.legal_moves(match.state)
            assert listed, _after(match, "The seat that acts has no legal move")
            move = rng.choice(listed)
        try:
            match = match.play(move)
        except Refusal as refusal:
            problem = f"{move} is listed as legal or drawn by chance, but refused: {refusal}"
            raise AssertionError(_after(match, problem)) from None
    raise AssertionError(f"A random playout had not ended after {LONGEST_GAME:,} moves")


def _after(match: Match, problem: str) -> str:
    return f"{problem}\n\nIt happens after:\n{Record(match).text()}"
