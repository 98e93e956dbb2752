"""Pig in the shapes that the store has to cope with."""

from dataclasses import replace

from companion.engine.box import BoxField, CardKind
from companion.engine.errors import require
from companion.engine.ledger import Currency
from companion.engine.match import Match
from companion.engine.setup import Setup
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
POKE = replace(PIG, key="poke", title="Pig in a Poke", referee=PigInAPoke)
LONE = replace(PIG, key="lone", title="Lone Pig", seats=range(1, 2), referee=LonePig)
PIGS = {"pig": BOXED, "poke": POKE, "lone": LONE}


def start(lines=(), game=BOXED, players=("Ann", "Bo")):
    return Match.start(game, Setup(players)).play_lines(lines)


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
