"""Games of Cadwallon to test with, and the guided account of a fully tracked one."""

from dataclasses import replace
from pathlib import Path

from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.record import read_record
from companion.engine.setup import Setup
from companion.games.cadwallon import GAME
from companion.games.cadwallon import moves as m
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
            case m.Militia(victim):
                yield m.Forfeit(before.thief(victim).seat)
            case m.Pick(_, Treasure(), purse) | m.Bash(_, _, purse):
                yield m.Open(purse and m.Purse(purse))
            case m.Attack(_, victim, result, None):
                rival = before.thief(victim).seat
                yield m.Forfeit(rival, seat) if result == "won" else m.Forfeit(seat, rival)
            case m.Mission(treasure, bonus):
                count = before.carried(treasure)
                yield m.Fulfil(count, "red" if treasure == "red" and count > 1 else "alike", bonus)
            case m.Raid(_, "won"):
                yield m.Robbed()
            case m.Leave(_, dice):
                yield from map(m.Cash, dice)
            case m.End():
                yield m.End() if before.inside(seat) else m.Out()
            case move if not isinstance(move, m.FULL):
                yield move
    for seat in full.state.seats:
        out = [t for t in full.state.thieves if t.seat == seat and t.place is Place.ESCAPED]
        loot = sorted((each for thief in out for each in thief.load), key=list(Treasure).index)
        yield m.Count(seat, tuple(loot), m.Behind(4 - len(out)) if len(out) < 4 else None)


def guided(full):
    match = Match.start(GAME, replace(full.setup, track=Track.GUIDE))
    for move in guided_moves(full):
        match = match.play(move)
    return match
