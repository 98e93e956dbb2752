"""Games of Cadwallon to test with, and the guided account of a fully tracked one."""

from dataclasses import replace
from pathlib import Path

from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.record import read_record
from companion.engine.setup import Setup
from companion.games.cadwallon import GAME, moves
from companion.games.cadwallon.components import Treasure
from companion.games.cadwallon.state import Place

RECORDS = Path(__file__).parents[2] / "records" / "cadwallon"
WHOLE = sorted(path.name for path in RECORDS.glob("whole-*.game"))
GANGS = ("executioners", "nocturnis", "kaldern", "cursed")


def play(lines="", players="Ann Bo", track="full", box=None, **terms):
    """The lines are separated by semicolons. Ann has Leona's gang, and Bo has Sanaris's."""
    names = tuple(players.split())
    terms = {"gangs": ", ".join(GANGS[: len(names)]), **{k: str(v) for k, v in terms.items()}}
    match = Match.start(GAME, Setup(names, Track(track), terms), box)
    return match.play_lines(line for line in lines.split(";") if line.strip())


def example(name):
    return read_record((RECORDS / name).read_text(encoding="utf-8"), {"cadwallon": GAME}).match


def guided_moves(full):
    """What a guided table would have told the companion."""
    for step in full.steps():
        before, seat = step.before, step.before.ledger.turn
        match step.move:
            case moves.Militia(victim):
                yield moves.Forfeit(before.thief(victim).seat)
            case moves.Pick(_, Treasure(), purse) | moves.Bash(_, _, purse):
                yield moves.Open(purse and moves.Purse(purse))
            case moves.Attack(_, victim, result, None):
                rival = before.thief(victim).seat
                yield moves.Forfeit(rival, seat) if result == "won" else moves.Forfeit(seat, rival)
            case moves.Mission(treasure, bonus):
                count = before.carried(treasure)
                yield moves.Fulfil(
                    count, "red" if treasure == "red" and count > 1 else "alike", bonus
                )
            case moves.Raid(_, "won"):
                yield moves.Robbed()
            case moves.Leave(_, dice):
                yield from map(moves.Cash, dice)
            case moves.End():
                yield moves.End() if before.inside(seat) else moves.Out()
            case move if not isinstance(move, moves.FULL):
                yield move
    for seat in full.state.seats:
        out = [t for t in full.state.thieves if t.seat == seat and t.place is Place.ESCAPED]
        loot = sorted((each for thief in out for each in thief.load), key=list(Treasure).index)
        yield moves.Count(seat, tuple(loot), moves.Behind(4 - len(out)) if len(out) < 4 else None)


def guided(full):
    match = Match.start(GAME, replace(full.setup, track=Track.GUIDE))
    for move in guided_moves(full):
        match = match.play(move)
    return match
