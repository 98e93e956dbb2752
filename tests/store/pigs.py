"""Pig in the shapes that the store has to cope with, and what the store's tests share."""

import json
import re
import resource
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from companion.engine.box import BoxField, CardKind
from companion.engine.dice import Die
from companion.engine.errors import require
from companion.engine.ledger import Currency
from companion.engine.match import Match
from companion.engine.setup import Level, Rung, Setup
from companion.store.importing import import_records
from companion.store.record_files import records_in
from tests.engine.pig import PIG, Pig

WIN = ["roll 6"] * 5 + ["hold"]


class PigInAPoke(Pig):
    """Hidden scores, in halves."""

    hidden_scores = True
    currency = Currency("${}", units=2)


class LonePig(Pig):
    """Alone, with ranks."""

    def stop(self, state):
        score = state.ledger.scores[0]
        rank = "Boar" if score >= 20 else "Piglet" if score >= 10 else None
        return replace(state, ledger=state.ledger.finish([0] * (score >= 20), rank))


class GolfPig(Pig):
    """The lowest score wins, and may be below 0."""

    def start(self):
        state = super().start()
        return replace(state, ledger=replace(state.ledger, negative=True, lowest_wins=True))


def _check_box(box):
    require(box.get("pot.least", 0) <= box.get("pot.most", 99), "The least is above the most")


BOXED = replace(
    PIG,
    box_fields=[
        BoxField("pot.least", "Least", "Pot", range(100)),
        BoxField("pot.most", "Most", "Pot", range(100)),
        BoxField("sty.front.name", "Front sty", "Sties"),
        BoxField("sty.back.name", "Back sty", "Sties"),
        BoxField("owner", "Owner", "Box"),
    ],
    check_box=_check_box,
    cards=[CardKind("face", "Face", None, lambda facts, box: "ABCDEF"[int(facts["face"]) - 1])],
)
POKE = replace(PIG, key="poke", title="Pig in a Poke", rules=PigInAPoke)
LONE = replace(PIG, key="lone", title="Lone Pig", seats=range(1, 2), rules=LonePig)
TROTTER = Die("trotter", (0, 0, 1, 2))
GOLF = replace(PIG, key="golf", title="Golf Pig", rules=GolfPig, dice=[TROTTER])
CLIMB = replace(PIG, key="climb", ladder=[Rung("A hog.", bots=(Level.EASY,))] * 5)
PIGS = {"pig": BOXED, "poke": POKE, "lone": LONE, "golf": GOLF, "climb": CLIMB}


def start(lines=(), game=BOXED, players=("Ann", "Bo"), bots=()):
    return Match.start(game, Setup(players, bots=dict(bots))).play_lines(lines)


def rung(number, won, name="Ann"):
    setup = Setup((name, "Hog"), terms={"rung": str(number)}, bots={1: Level.EASY})
    return Match.start(CLIMB, setup).play_lines(["scoring 9 0" if won else "scoring 0 9"])


def advance(saves, save, match, rolls=(), **marks):
    new = replace(save, match=match, **marks)
    saves.commit(save, new, rolls)
    return new


def line_of_play(match):
    """The moves played, and those that redo would play."""
    return [
        [(match.codec.write(step.move), step.automatic) for step in steps]
        for steps in (match.steps(), match.undone)
    ]


@contextmanager
def no_file_may_pass(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def run(file, query):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        return db.execute(query).fetchall()


def play_in(link):
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    assert re.fullmatch(r"[\w%.~-]+", link.partition("=")[2], re.ASCII)
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def take(saves, text, encoding="utf-8"):
    return import_records(saves, lambda: records_in(text.encode(encoding), PIGS))
