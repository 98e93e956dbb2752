import csv
import io
import json
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.store.exchange.sharing import bgstats_link, spreadsheet
from companion.store.saves.history import Career, Chart, careers, chart
from tests.store.pigs import LONE, PIGS, POKE, WIN, start


def play_in(link):
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    assert re.fullmatch(r"[\w%.~-]+", link.partition("=")[2], re.ASCII)
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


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
