"""Games of Thieves Den to test with, and the guided account of a fully tracked one."""

from dataclasses import replace
from pathlib import Path

from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.record import read_record
from companion.engine.setup import Setup
from companion.games.den import GAME, moves
from companion.games.den.components import Effect, FenceType
from companion.games.den.state import Phase

RECORDS = Path(__file__).parents[2] / "records" / "den"
WHOLE = sorted(path.name for path in RECORDS.glob("whole-*.game"))
BOARD = "noble=5, agent=4, collector=6, warlock=5, mercenary=6, peddler=3, tinkerer=4"


def play(lines="", players="Ann Bo Cy", track="full", box=None, majorities=BOARD):
    """The lines are separated by semicolons."""
    terms = {"majorities": majorities} if majorities else {}
    match = Match.start(GAME, Setup(tuple(players.split()), Track(track), terms), box)
    return match.play_lines(line for line in lines.split(";") if line.strip())


def example(name):
    return read_record((RECORDS / name).read_text(encoding="utf-8"), {"den": GAME}).match


def guided_moves(full):
    """What a guided table would have told the companion."""
    for step in full.steps():
        seat = step.before.ledger.turn
        match step.move:
            case moves.Fence(_, prestige):
                yield moves.Gain(seat, prestige)
            case moves.Witch(treasure, prestige):
                yield moves.Gain(seat, prestige, treasure)
            case moves.Power(Effect.PRESTIGE):
                yield moves.Gain(seat, 3)
            case moves.Pass() if not step.after.playing:
                yield moves.Cleanup()
                if step.after.phase is Phase.SCHEMES:
                    yield from _count_the_cards(full)
            case move if not isinstance(move, moves.ACTIONS):
                yield move


def _count_the_cards(full):
    for kind in FenceType:
        owners = [s.before.ledger.turn for s in full.steps() if getattr(s.move, "type", 0) is kind]
        most = max(map(owners.count, owners), default=0)
        leaders = {seat for seat in owners if owners.count(seat) == most}
        yield moves.Most(kind, leaders.pop() if len(leaders) == 1 else None)


def guided(full):
    match = Match.start(GAME, replace(full.setup, track=Track.GUIDE))
    for move in guided_moves(full):
        match = match.play(move)
    return match
