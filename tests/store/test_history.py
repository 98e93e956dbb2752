import csv
import io
import re
from dataclasses import replace

import pytest

from companion.engine.errors import Refusal
from companion.engine.setup import Level
from companion.store.history import Career, Chart, Tally, careers, chart, histogram
from companion.store.sharing import bgstats_link, spreadsheet
from tests.store.pigs import GOLF, LONE, PIGS, POKE, TROTTER, WIN, advance, play_in, start


def test_careers_count_finished_games_under_the_latest_spelling(saves):
    saves.create(start(WIN, players=("ANN", "Bo")))
    for score in (12, 25, 3):
        saves.create(start([f"scoring {score}"], LONE, ("Ann",)))
    saves.create(start(["roll 2", "hold", *WIN]))
    saves.create(start(["adjust Bo +99"]))
    assert careers(saves) == [
        Career("Ann", "pig", plays=2, wins=1, best_score=30, best_shown="30"),
        Career("Ann", "lone", plays=3, wins=1, best_score=25, best_shown="25", best_rank="Boar"),
        Career("Bo", "pig", plays=2, wins=1, best_score=30, best_shown="30"),
    ]


def test_hidden_scores_stay_out_of_charts_links_and_sheets_until_the_end(saves):
    save = saves.create(start(["roll 3", "hold", "roll 1"], POKE))
    assert chart(save.match) is None
    assert all("score" not in player for player in play_in(bgstats_link(save))["players"])
    rows = csv.DictReader(io.StringIO(spreadsheet(saves.summaries(), PIGS)))
    assert [(row["score"], row["winner"]) for row in rows] == [("", "")] * 2

    scores = {"Ann": [0, 0, 1.5, 1.5, 1.5], "Bo": [0] * 5}
    assert chart(save.match.play_lines(["stop"])) == Chart([1, 1, 1, 2, 2], scores)


def test_a_bg_stats_link_holds_the_play(saves):
    players = ("A&B +1%", "Zoë #2", "Cy", "Di")
    save = saves.create(start(["scoring 1.5 4 1.5 0"], POKE, players))
    play = play_in(bgstats_link(replace(save, date="2026-12-25 20:45:00", minutes=45)))
    seats = [(p["name"], p["score"], p["rank"], p["winner"]) for p in play["players"]]
    assert seats == [
        ("A&B +1%", 1.5, 2, False),
        ("Zoë #2", 4, 1, True),
        ("Cy", 1.5, 2, False),
        ("Di", 0, 4, False),
    ]
    assert [player["startPlayer"] for player in play["players"]] == [True, False, False, False]
    assert (play["playDate"], play["durationMin"]) == ("2026-12-25 20:45:00", 45)
    assert play["sourcePlayId"] == save.uid
    assert (play["game"]["highestWins"], play["game"]["noPoints"]) == (True, False)

    alone = saves.create(start(["adjust cy +5", "stop"], LONE, ("CY",)))
    later = play_in(bgstats_link(alone, now="2027-01-01 00:00:00"))
    assert later["players"][0]["sourcePlayerId"] == play["players"][2]["sourcePlayerId"]
    assert (later["playDate"], later["players"][0]["winner"]) == ("2027-01-01 00:00:00", False)
    assert re.fullmatch(r"[\d-]{10} [\d:]{8}", play_in(bgstats_link(alone))["playDate"])


@pytest.mark.parametrize("name", ["=A1+2", "+1", "-x", "@cmd", "007", "1/2", "True", "'Arry"])
def test_a_name_stays_text_in_a_spreadsheet(saves, name):
    saves.create(start(WIN, players=(name, 'Zoë;=1, "Z"')))
    sheet = spreadsheet(saves.summaries(), PIGS).encode().decode("utf-8-sig")
    rows = [(r["player"], r["score"], r["winner"]) for r in csv.DictReader(io.StringIO(sheet))]
    assert rows == [(f"'{name}", "30", "yes"), ('Zoë;=1, "Z"', "0", "no")]


def sheet_of(saves):
    return list(csv.DictReader(io.StringIO(spreadsheet(saves.summaries(), PIGS))))


def test_where_the_lowest_score_wins_it_is_the_best_and_ranks_first(saves):
    players = ("Ann", "Bo", "Cy")
    saves.create(start(["scoring 2 0 0"], GOLF, players))
    save = saves.create(start(["adjust Ann -4", "scoring -4 0 -1"], GOLF, players))
    assert [(c.best_shown, c.wins) for c in careers(saves)] == [("-4", 1), ("0", 1), ("-1", 1)]
    play = play_in(bgstats_link(saves.load(save.id)))
    assert [(p["score"], p["rank"]) for p in play["players"]] == [(-4, 1), (0, 3), (-1, 2)]
    assert play["game"]["highestWins"] is False
    assert chart(save.match).lowest_wins and saves.summaries()[0].lowest_wins
    assert chart(save.match).scores["Ann"] == [0, -4, -4]
    assert (sheet_of(saves)[0]["score"], sheet_of(saves)[0]["winner"]) == ("-4", "yes")


def test_a_games_own_die_is_counted_by_face(saves):
    save = saves.create(start(game=GOLF))
    advance(saves, save, save.match, [("a", TROTTER, 0), ("a", TROTTER, 0), ("b", TROTTER, 2)])
    assert histogram(saves) == {TROTTER: {0: 2, 1: 0, 2: 1}}


def test_bots_have_no_career_and_results_against_them_are_kept_by_level(saves):
    saves.create(start(WIN))
    saves.create(start(WIN, bots={1: Level.EASY}))
    saves.create(start(["roll 1", *WIN], bots={1: Level.HARD}))
    saves.create(start(WIN, players=("Ann", "X", "Y"), bots={1: Level.HARD, 2: Level.EASY}))
    ann, bo = careers(saves)
    assert (ann.plays, ann.wins, bo.plays, bo.wins) == (4, 3, 1, 0)
    assert ann.against_bots == {Level.EASY: Tally(1, 1), Level.HARD: Tally(2, 1)}
    assert saves.summaries()[0].bots == {"X": Level.HARD, "Y": Level.EASY}
    assert [row["bot"] for row in sheet_of(saves)[:3]] == ["", "hard", "easy"]


def test_an_early_end_that_decided_nothing_is_no_win_and_no_play(saves):
    level = saves.create(start(["stop"]))
    abandoned = saves.create(start(["adjust Ann +25", "stop"], LONE, ("Ann",)))
    assert careers(saves) == []
    assert {(p.ended_early, p.decided, p.winners, p.rank) for p in saves.summaries()} == {
        (True, False, (), None)
    }
    assert {(row["winner"], row["ended_early"]) for row in sheet_of(saves)} == {("no", "yes")}
    for save in (level, abandoned):
        assert not any(player["winner"] for player in play_in(bgstats_link(save))["players"])

    saves.create(start(["adjust Bo +1", "stop"]))
    assert [(c.player, c.plays, c.wins) for c in careers(saves)] == [("Ann", 1, 0), ("Bo", 1, 1)]


def test_a_corrected_game_keeps_its_place_and_its_date(saves):
    old, later = saves.create(start(WIN)), saves.create(start())
    saves.set_date(old.id, "2026-03-06")
    fixed = old.match.undo().play_lines(["adjust Bo +40", "stop"])
    saves.commit(old, replace(old, match=fixed, date="2030-01-01 00:00:00"), keep_place=True)
    assert [(play.id, play.date, play.winners) for play in saves.summaries()] == [
        (later.id, None, ()),
        (old.id, "2026-03-06", ("Bo",)),
    ]


@pytest.mark.parametrize("date", ["2026-02-30", "6 March", "20260306", "2026-03-06T10:00:00"])
def test_a_bad_date_is_refused(saves, date):
    with pytest.raises(Refusal, match="The date is"):
        saves.set_date(saves.create(start()).id, date)


def test_history_is_filtered_by_game_and_by_person(saves):
    ann, _ = saves.create(start()).people
    saves.create(start(players=("Bo", "Cy")))
    saves.create(start(game=POKE, players=("Cy", "Ann")))
    filters = ({"game": "pig"}, {"person": ann}, {"game": "pig", "person": ann}, {"person": "?"})
    found = [[play.id for play in saves.summaries(**wanted)] for wanted in filters]
    assert found == [[2, 1], [3, 1], [1], []]
