"""Who wins each game once a total has been corrected, and what its result then says."""

import pytest

from companion.engine import sight, speech
from companion.engine.prompts import tell
from companion.engine.record import read_record
from companion.games import GAMES
from companion.games.den.components import FenceType
from tests.games.eldris.dealt.tables import QUIET, duel
from tests.games.eldris.tables import play as play_on


def play(game, players, lines):
    text = f"game: {game}\nplayers: {players}\ntrack: guide\n" + lines.replace(";", "\n")
    return read_record(text, GAMES).match


MOST = "; ".join(f"most {kind}" for kind in FenceType)
DEN = f"scoring 30 30 20; {MOST}; scheme Ann 0 0; scheme Bo 0 0; scheme Cy 0 0"
DEN += "; tokens Ann 5; tokens Bo 3"
BO_IS_OUT = "reveal Bo correct by Ann; reveal Bo correct by Ann; steal corner by Ann"
BO_IS_OUT += "; steal corner by Ann"
COUNTED = "scoring 10 8; count Ann red; count Bo"


@pytest.mark.parametrize(
    ("game", "players", "lines", "winners", "rank"),
    [
        ("crits", "Ann", "scoring 30; correct Ann 24", [], None),
        ("crits", "Ann", "scoring 20; correct Ann 35", ["Ann"], "Savvy Gambler"),
        ("crits", "Ann", "challenge 3; stop; correct Ann 40", [], None),
        ("crits", "Ann, Bo", "scoring 9 5; correct Bo 10", ["Bo"], None),
        ("crits", "Ann, Bo", "scoring 9 5; correct Bo 9", ["Ann", "Bo"], None),
        ("eldris", "Ann", "scoring 3 7; correct Ann 7", ["Ann"], "Skilled Swindler"),
        ("eldris", "Ann", "scoring 7 7; correct Ann 6.5", [], "Street Scoundrel"),
        ("eldris", "Ann", "scoring 10 7; correct Rivals 10.5", [], "Legend Among Thieves"),
        ("eldris", "Ann, Bo", "scoring 8 6; correct Ann 5.5", ["Bo"], None),
        ("eldris", "Ann, Bo, Cy, Di, Eli", f"{BO_IS_OUT}; correct Bo 9", ["Ann"], None),
        ("den", "Ann, Bo, Cy", f"{DEN}; correct Cy 25", ["Ann"], None),
        ("den", "Ann, Bo, Cy", f"{DEN}; correct Bo 31", ["Bo"], None),
        ("den", "Ann, Bo, Cy", f"{DEN}; correct Bo 31; correct Bo 30", ["Ann"], None),
        # Bo has fewer tokens than Ann, whatever Cy has.
        ("den", "Ann, Bo, Cy", f"{DEN}; correct Cy 30", ["Ann", "Cy"], None),
        ("cadwallon", "Ann, Bo", f"{COUNTED}; correct Bo 13", ["Bo"], None),
        ("cadwallon", "Ann, Bo", f"{COUNTED}; correct Bo 12", ["Ann", "Bo"], None),
    ],
)
def test_the_winners_and_the_rank_follow_the_rules(game, players, lines, winners, rank):
    outcome = play(game, players, lines).outcome()
    assert (outcome["over"], outcome["winners"], outcome["rank"]) == (True, winners, rank)


def test_a_dealt_game_goes_to_the_richest():
    match = play_on(duel(), "adjust Ann +6.5", QUIET, "steal str2; correct Bo 9")
    assert match.outcome()["winners"] == ["Bo"]


def said(match):
    return " ".join(speech.of_prompt(tell(page)) for page in sight.sums(match))


@pytest.mark.parametrize(
    ("game", "players", "lines"),
    [
        ("crits", "Ann, Bo", "scoring 9 5"),
        ("eldris", "Ann, Bo", "scoring 8 6"),
        ("den", "Ann, Bo, Cy", DEN),
        ("cadwallon", "Ann, Bo", COUNTED),
    ],
)
def test_the_sums_stay_as_played_and_the_correction_follows_them(game, players, lines):
    played, corrected = (play(game, players, lines + fix) for fix in ("", "; correct Bo 41"))
    assert said(corrected).startswith(said(played)) and "Bo corrected from" in said(corrected)
    assert "Tie:" not in said(corrected) and sight.verdict(corrected) == "Bo wins!"
