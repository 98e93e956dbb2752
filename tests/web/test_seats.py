"""Private questions, hands, short cuts and corrections, through the routes."""

import json
from dataclasses import replace

import pytest

from companion.engine import sight
from companion.engine.ledger import Track
from companion.engine.record import read_record
from companion.engine.setup import Level, Setup
from companion.engine.views import Page, Text
from companion.games import GAMES
from tabletop_pig import GAME
from tabletop_pig.presenter import PigPresenter
from tests.web.client import Refused
from tests.web.host import Host


class Private(PigPresenter):
    def audience(self, state):
        return state.ledger.turn if state.daring else None

    def hand(self, state, seat):
        return Page("Your hand", (Text(f"hand-of-{seat}"),))

    def lessons(self):
        return {"dare": "A dare is a secret."}


@pytest.fixture
def pig(tmp_path):
    with Host(tmp_path, games={"pig": replace(GAME, presenter=Private)}) as host:
        setup = Setup(("Ann", "Bo", "Bot 1"), Track.FULL, {}, {2: Level.EASY})
        host.on_table(lambda: host.table.begin(host.games["pig"], setup))
        host.play(until=lambda scene: scene.prompt.key == "dare")
        yield host


def test_only_its_audience_sees_or_answers_a_question(pig):
    ann, *others = (pig.phone(name) for name in ("Ann", "Bo", None))
    assert ann.state["prompt"]["private"] and ann.state["prompt"]["lesson"]
    for phone in others:
        assert phone.state["prompt"] is None and phone.state["audience"] == 0
        for verb in ("answer", "pick", "swipe", "roll"):
            reply = phone.send(verb, answer=10, path=[0], start="a1", end="a2")
            assert reply == (422, {"error": "That question is for another player"})
    for phone in (ann, *others):
        assert phone.state["speech"]["text"] == "A private step for Ann."
    assert not ann.do("skip_lessons")["prompt"]["lesson"]
    assert ann.answer(10)["audience"] == 1


def test_a_phone_has_its_own_hand_and_never_a_bots(pig):
    for name, hands in (("Ann", [0]), ("Bo", [1]), ("Bot 1", []), (None, [])):
        phone = pig.phone(name)
        phone.get("/api/games/1")
        assert phone.request("/api/games/1/record").status == 403
        assert [seat for seat in range(3) if b"hand-of-%d" % seat in phone.heard] == hands
        assert all(p["secret"] for p in phone.state["game"]["panels"] if p["title"] == "Your hand")


def test_a_swipe_is_a_whole_slip_or_nothing(host):
    host.begin("eldris", ["Ann"], "full")
    host.play(until=lambda scene: scene.match.state.unspent and scene.prompt.key[:4] == "turn")
    phone, length = host.phone(), host.scene.match.length
    (board,) = (part for part in phone.state["prompt"]["show"] if part["kind"] == "board")
    still = {cell["place"] for row in board["rows"] for cell in row} - set(phone.state["swipes"])
    start = phone.state["swipes"][0]
    for wrong in ((start, start), (start, "z9"), (min(still), start)):
        assert phone.send("swipe", start=wrong[0], end=wrong[1])[0] == 422
    assert host.scene.serial == phone.state["serial"]

    for _ in range(3):
        start = phone.state["swipes"][0]
        end = start[0] + ("2" if start[1] == "1" else str(int(start[1]) - 1))
        phone.do("swipe", start=start, end=end)
        match = host.scene.match
        assert match.codec.write(match.last.move) == f"slip {start} {end}"
    assert match.length == length + 3 and phone.state["swipes"] == []


def unfolded(phone):
    return {choice["label"]: choice["path"] for choice in phone.state["unfolded"]}


def test_what_the_pad_folds_away_is_one_tap(host):
    host.begin("den", ["Ann", "Bo", "Cy", "Dee", "Eve"])
    host.play(until=lambda scene: scene.prompt.key == "thieving.scorer")
    phone, length = host.phone(), host.scene.match.length
    assert list(unfolded(phone)) == ["Eve", "All passed"]
    for wrong in ([], [4], [0, 0], [4, 2], [4, -1]):
        assert phone.send("pick", path=wrong)[0] == 422
    phone.do("pick", path=unfolded(phone)["All passed"])
    assert host.scene.match.length > length

    host.begin("cadwallon", ["Ann", "Bo"])
    host.play(until=lambda scene: scene.prompt.key == "turn")
    phone.reach(host.scene.serial)
    assert any("purse" in label and len(path) > 1 for label, path in unfolded(phone).items())


def test_a_guided_game_flags_no_turn_and_marks_who_is_out(host):
    five = ["Ann", "Bo", "Cy", "Dee", "Eve"]
    host.begin("den", five)
    host.play(until=lambda scene: scene.prompt.key == "thieving.scorer")
    phone = host.phone()
    assert not any(score["active"] for score in phone.state["game"]["scores"])
    record = "game: eldris\nplayers: Ann, Bo, Cy, Dee, Eve\ntrack: guide\n"
    match = read_record(record + "reveal Cy correct by Ann\nreveal Cy correct by Bo\n", GAMES).match
    host.on_table(lambda: host.screen.resume(host.table.saves.create(match).id))
    scores = phone.reach(host.scene.serial)["game"]["scores"]
    assert not any(score["active"] for score in scores)
    assert [score["name"] for score in scores if score["out"]] == ["Cy"]


def finish(host, key, players):
    host.begin(key, players)
    host.play()
    return host.scene.save.id


def test_a_past_game_is_corrected_and_keeps_its_date_and_place(host):
    past = finish(host, "crits", ["Ann", "Bo"])
    host.begin("den", ["Ann", "Cy"])
    host.play(until=lambda scene: scene.match.length == 2)
    phone, playing = host.phone(), host.scene.save.id
    for verb in ("undo_ending", "fix_score"):
        assert phone.send(verb, game=playing) == (422, {"error": "That game is not over"})
    assert phone.send("set_date", game=past, date="2026-02-30")[0] == 400
    phone.do("set_date", game=past, date="2026-02-03")
    assert host.scene.save.id == playing

    phone.do("fix_score", game=past)
    phone.choose("Bo")
    phone.answer(phone.state["prompt"]["start"] + 100)
    latest, fixed = phone.get("/api/games")["games"]
    assert (latest["id"], fixed["date"], fixed["winners"]) == (playing, "2026-02-03", ["Bo"])
    assert not phone.do("undo_ending", game=past)["game"]["over"]
    assert phone.get("/api/games")["games"][1]["date"] == "2026-02-03"


def test_history_filters_and_tells_all_in_the_owners_words(host):
    host.begin("eldris", ["Ann"], "full")
    host.play(until=lambda scene: scene.match.length > 4)
    phone = host.phone()
    assert phone.get("/api/games")["games"][0]["heading"] == sight.heading(host.scene.match)
    phone.do("menu")
    phone.choose("End the game now")
    host.play()
    host.begin("den", ["Ann", "Bo"])
    phone.do("set_box", box="eldris", key=GAMES["eldris"].box_fields[0].key, value="Zorro")
    game = phone.get("/api/games/1")
    assert game["ended_early"] and "Zorro" in json.dumps(game["replay"])

    ids = {person["name"]: person["id"] for person in phone.get("/api/players")["people"]}
    for query, found in (
        ("game=eldris", [1]),
        (f"person={ids['Ann']}", [2, 1]),
        (f"person={ids['Bo']}&game=eldris", []),
        ("person=nobody", []),
    ):
        assert [game["id"] for game in phone.get(f"/api/games?{query}")["games"]] == found


def test_a_stale_page_cannot_remove_whom_someone_was_merged_into(lan):
    phone = lan.phone()
    ann, _ = (person["id"] for person in phone.get("/api/players")["people"])
    phone.do("merge_player", name=ann, into="Bo")
    with pytest.raises(Refused, match="no longer"):
        phone.do("remove_player", name=ann)
    assert phone.get("/api/players")["players"] == ["Bo"]
