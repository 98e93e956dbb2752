"""What History and the exports make of an evening on the pad."""

import csv
import json
from urllib.parse import unquote

import pytest

from companion.engine import sight
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.store import checksums, person, rows
from companion.store.save import Save, Team
from companion.store.saves import Saves
from companion.store.sharing import BG_STATS, bgstats_link, spreadsheet
from companion.table.preferences import Preferences
from tests.games.pad.test_rules import record

IN_TEAMS = "teams: 1, 2; score A 5; score B 70; score C 95.5; score D 10; end"


@pytest.fixture
def saves(tmp_path):
    with Saves(tmp_path, GAMES) as saves:
        yield saves


def stored(saves, lines, players="A, B, C, D"):
    """Its summary, its link and its rows of the spreadsheet."""
    save = saves.load(saves.add(Save.of(record(lines, players))).id)
    (summary,) = saves.summaries(limit=1)
    link = json.loads(unquote(bgstats_link(save).removeprefix(BG_STATS)))
    return summary, link, list(csv.DictReader(spreadsheet([summary], GAMES).splitlines()))


def column(entries, key):
    return [entry.get(key) for entry in entries]


def test_a_game_with_no_scores_has_winners_and_no_numbers(saves):
    summary, link, table = stored(saves, "end winners B", "A, B")
    assert (summary.winners, summary.has_points, summary.scored) == (("B",), False, ())
    assert link["game"]["noPoints"] and column(link["players"], "score") == [None, None]
    assert column(link["players"], "rank") == [2, 1]
    assert (column(table, "score"), column(table, "winner")) == (["", ""], ["no", "yes"])


def test_a_broken_tie_and_its_decimals_reach_every_export(saves):
    lines = "score A 47.5; score B 47.5; score C 29.75; score C .25; end winners B"
    summary, link, table = stored(saves, lines, "A, B, C")
    assert json.dumps(summary.scores) == '{"A": 47.5, "B": 47.5, "C": 30}'
    assert json.dumps(column(link["players"], "score")) == "[47.5, 47.5, 30]"
    assert column(link["players"], "rank") == [2, 1, 3]
    assert column(table, "score") == ["47.5", "47.5", "30"]


def test_teams_are_named_and_placed_together(saves):
    summary, link, table = stored(saves, IN_TEAMS)
    assert summary.teams == (
        Team("Team 1", ("A", "C"), 100.5, 1),
        Team("Team 2", ("B", "D"), 80, 2),
    )
    assert sight.verdict(saves.latest().match) == "Team 1 wins!"
    assert column(link["players"], "rank") == [1, 2, 1, 2]
    assert column(link["players"], "role") == column(table, "team") == ["Team 1", "Team 2"] * 2
    assert link["comments"] == "Team 1 (A, C): 100.5\nTeam 2 (B, D): 80"
    assert [(row["team_score"], row["team_place"]) for row in table[:2]] == [
        ("100.5", "1"),
        ("80", "2"),
    ]


@pytest.mark.parametrize(
    ("lines", "decided"),
    [("score A 4; score B 8; score C 4", False), ("score A 4; score B 4; score C 4", True)],
)
def test_an_early_end_is_decided_by_the_teams_totals(saves, lines, decided):
    summary, link, _ = stored(saves, f"teams: 1, 2; {lines}; stop", "A, B, C")
    assert summary.decided == decided == any(column(link["players"], "winner"))


GOLF = "wins: lowest; rounds: 2; score A 4; score B 3"


@pytest.mark.parametrize(
    ("lines", "scored"),
    [
        (f"{GOLF}; round; score A 4; score B 0; round", "AB"),
        (f"{GOLF}; leave B; round; score A 4; round", "A"),
        (f"{GOLF}; end", ""),
        (f"{GOLF}; stop", ""),
        ("wins: lowest; late: 1; score A 4; round; join B; score B 1; end", "A"),
        ("wins: lowest; score A 4; end", "A"),
        ("score A 4; score B 0; end", "AB"),
        ("score A 4; score B 9", ""),
    ],
)
def test_only_a_score_that_was_played_out_can_be_a_best(saves, lines, scored):
    assert stored(saves, lines, "A, B")[0].scored == tuple(scored)


def test_somebody_who_left_is_ranked_last(saves):
    _, link, _ = stored(saves, f"{GOLF}; score C 9; leave B; end", "A, B, C")
    assert column(link["players"], "rank") == [1, 3, 2]


def test_a_standing_from_before_teams_and_leavers_were_stored_gains_them(saves):
    wanted = stored(saves, IN_TEAMS.replace("; end", "; leave D; end"))[0]

    def as_release_2_wrote_it(db):
        kept = json.loads(db.execute("SELECT standing FROM games").fetchone()[0])
        old = {k: v for k, v in kept.items() if k not in ("void", "has_points", "scored", "teams")}
        row = {"over": True, "standing": json.dumps(old)}
        rows.change(db, 1, {**row, "standing_checksum": checksums.of_standing(row)})

    saves.database.write(as_release_2_wrote_it)
    assert saves.summaries() == [wanted] and wanted.scored == ("A", "B", "C")


def test_somebody_who_was_already_called_player_12_stays_a_person(saves):
    id = saves.database.write(
        lambda db: person.store(db, person.Person("f" * 12, "Player 12", place=0))
    ).id
    Preferences(saves).remember(GAMES["pad"], Setup(("Player 12", "Player 13")))
    assert stored(saves, "end", "Player 12, Player 13")[0].people == (id, None)
    assert Preferences(saves).players == ("Player 12",)
