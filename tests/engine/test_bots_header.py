"""The `bots:` header."""

import pytest

from companion.engine.record import BadLine, read_record
from companion.engine.setup import Level
from tabletop_pig import GAME

GAMES = {"pig": GAME}


def read(*lines):
    return read_record("\n".join(["game: pig", *lines]), GAMES)


@pytest.mark.parametrize(
    "line",
    [
        'bots: "Bo, Jr."=hard, a=b=easy',
        'BOTS : A=B = Easy,"bo, jr." = HARD  # two of them',
        "bots: “Bo, Jr.”=hard, a=b=easy",
    ],
)
def test_it_names_seats_and_levels_and_round_trips(line):
    record = read(line, 'players: Ann, "Bo, Jr.", a=b')
    assert record.match.setup.bots == {1: Level.HARD, 2: Level.EASY}
    assert read_record(record.text(), GAMES).match.setup == record.match.setup


def test_only_a_bot_may_be_called_drakor():
    assert read("players: Ann, Drakor", "bots: drakor=easy").match.setup.people == ("Ann",)
    with pytest.raises(BadLine, match=r"line 2.*solo opponent"):
        read("players: Ann, Drakor", "bots: Ann=easy")
    with pytest.raises(BadLine, match=r"line 2.*solo opponent"):
        read("players: Ann, Rivals", "bots: Rivals=easy")


@pytest.mark.parametrize(
    ("bots", "reason"),
    [
        ("Cy=easy", "Cy is not playing"),
        ("Bo=mean", "easy, normal or hard, not mean"),
        ("Bo", "Give each bot its level"),
        ("Bo=easy, BO=hard", "named twice"),
    ],
)
def test_a_bad_one_is_refused_on_its_own_line(bots, reason):
    with pytest.raises(BadLine, match=f"line 3.*{reason}"):
        read("players: Ann, Bo", f"bots: {bots}", "dare 5")
