import json
import time
from pathlib import Path

import pytest

from companion.engine.errors import Refusal
from companion.engine.views import Code
from companion.games import GAMES
from companion.store.saves import Saves
from companion.testing.stand_ins import Clock, eventually
from companion.ui.web.pairing import MAX_PHONES, Pairing, Seat
from tests.web.client import Phone, Refused
from tests.web.host import Host

FROZEN = Path(__file__).parents[1] / "frozen" / "phones" / "format-1.json"


def wrong(pin):
    return pin[:-1] + str(9 - int(pin[-1]))


def test_a_stranger_gets_nothing_wherever_it_claims_to_be(lan):
    stranger = Phone(lan.port, seat="Ann")
    claims = {"X-Forwarded-For": "127.0.0.1", "Forwarded": "for=127.0.0.1", "Cookie": "companion=x"}
    reads = "events events?as=Ann players boxes boxes/den/file games games/1 games/1/record"
    for path in (*reads.split(), "records", "rolls"):
        assert stranger.request(f"/api/{path}", headers=claims).status == 401
    for path in ("command", "boxes/den/file"):
        assert stranger.request(f"/api/{path}", {}, claims).status == 401
    with pytest.raises(Refused, match="not showing a PIN"):
        stranger.pair("000000")


def test_a_pin_is_good_once_for_a_cookie_that_is_stored_hashed(lan):
    pin, phone = lan.offer_pin("Ann"), Phone(lan.port)
    (code,) = (part.text for part in lan.scene.prompt.show if isinstance(part, Code))
    assert code == f"{lan.url}/phone#/pair/{pin}"
    assert len(code.replace(lan.url, "http://192.168.100.100:65535")) <= 53

    cookie = phone.pair(pin).getheader("Set-Cookie").lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    assert lan.scene.notice.text == "Phone paired" and not lan.scene.local
    with pytest.raises(Refused):
        Phone(lan.port).pair(pin)
    secret = phone.cookie.partition("=")[2].encode()
    assert not any(secret in file.read_bytes() for file in lan.data.iterdir() if file.is_file())


def test_five_wrong_tries_in_all_end_a_pin(lan):
    pin = lan.offer_pin()
    for left in (4, 3, 2, 1):
        with pytest.raises(Refused, match=f"Tries left: {left}"):
            Phone(lan.port).pair(wrong(pin))
    with pytest.raises(Refused, match="5 times"):
        Phone(lan.port).pair("é\ud800")
    with pytest.raises(Refused, match="not showing"):
        Phone(lan.port).pair(pin)
    assert lan.scene.notice.text == "Too many wrong PINs"


def test_a_pin_lasts_two_minutes_and_only_while_it_is_shown(tmp_path):
    with Host(tmp_path, lan=True, pace=Clock()) as host:
        pin = host.offer_pin()
        host.pace.advance(119)
        Phone(host.port).pair(pin)

        pin = host.offer_pin()
        host.pace.advance(121)
        with pytest.raises(Refused, match="not showing"):
            Phone(host.port).pair(pin)
        assert host.scene.notice.text == "The PIN has expired"

        pin = host.offer_pin()
        host.press("back")
        with pytest.raises(Refused, match="not showing"):
            Phone(host.port).pair(pin)


def test_a_phone_can_neither_open_pairing_nor_see_nor_close_it(lan):
    phone = lan.phone()
    with pytest.raises(Refused, match="press on the device"):
        phone.choose("Device", "Pair a phone")

    pin = lan.offer_pin("Bo")
    assert phone.do("back")["prompt"]["key"] == phone.do("menu")["prompt"]["key"] == "home"
    phone.choose("New game", "Crits", "Start")
    phone.do("add_player", name="Cy")
    assert f'"{pin}"'.encode() not in phone.heard and b"/pair/" not in phone.heard
    Phone(lan.port).pair(pin)


def test_pairing_and_revoking_both_outlast_a_restart(lan):
    ann, bo = lan.phone("Ann"), lan.phone("Bo")
    lan.device_menu("Unpair a phone", "Bo")
    eventually(lambda: not bo.connected)
    assert ann.connected and bo.send("menu")[0] == 401

    lan.switch_off()
    lan.switch_on()
    assert ann.connect().state["you"]["name"] == "Ann"
    with pytest.raises(Refused, match="not paired"):
        bo.connect()


def test_pairing_again_replaces_the_old_secret(lan):
    phone, thief = lan.phone("Ann"), Phone(lan.port)
    thief.cookie = phone.cookie
    phone.pair(lan.offer_pin("Bo"))
    assert phone.connect().state["you"]["name"] == "Bo"
    assert thief.request("/api/games").status == 401


def seat_of(phone, host):
    state = phone.reach(host.scene_on(phone).serial)
    shown = [seat for seat, score in enumerate(state["game"]["scores"]) if score["shown"]]
    assert shown == [seat for seat in [state["you"]["seat"]] if seat is not None]
    return state["you"]["seat"]


def test_a_pairing_follows_its_person_from_seat_to_seat(lan):
    ann = lan.phone("Ann")
    for players, seat in ((["Ann", "Bo"], 0), (["Bo", "Cy", "ANN"], 2), (["Bo", "Cy"], None)):
        lan.begin("cadwallon", players)
        assert seat_of(ann, lan) == seat
    ann.do("remove_player", name="Bo")
    ann.do("rename_player", name="Ann", to="Bo")
    assert ann.get(f"/api/games/{lan.scene.save.id}?as=Bo")["scores"][0]["shown"] is None
    assert ann.connect("/api/events?as=Bo").state["you"]["seat"] is None


def test_a_pairing_follows_a_rename_a_merge_and_its_undoing(lan):
    ann = lan.phone("Ann")
    lan.begin("cadwallon", ["Bo", "Ann"])
    state = ann.do("rename_player", name="Ann", to="Anna")
    assert state["game"]["players"] == ["Bo", "Anna"] and state["you"]["name"] == "Anna"
    assert seat_of(ann, lan) == 1

    ann.do("add_player", name="Ann")
    lan.begin("cadwallon", ["Ann", "Bo"])
    assert seat_of(ann, lan) is None
    ann.do("merge_player", name="Anna", into="Ann")
    assert seat_of(ann, lan) == 0
    assert ann.send("undo_players", change="Renamed Ann to Anna")[0] == 422
    ann.do("undo_players", change=ann.get("/api/players")["undo"])
    assert seat_of(ann, lan) is None

    ann.do("remove_player", name="Anna")
    ann.do("add_player", name="Anna")
    lan.switch_off()
    lan.switch_on()
    lan.begin("cadwallon", ["Anna", "Bo"])
    assert seat_of(ann.connect(), lan) is None


def test_a_default_name_is_paired_for_one_game_only(lan):
    lan.begin("cadwallon", ["Ann", "Player 2"])
    second = lan.phone("Player 2")
    assert seat_of(second, lan) == 1
    lan.begin("cadwallon", ["Ann", "Player 2"])
    assert seat_of(second, lan) is None


@pytest.mark.parametrize("file", sorted(FROZEN.parent.iterdir()), ids=lambda file: file.stem)
def test_stored_pairings_open_and_follow_their_people(tmp_path, file):
    with Saves(tmp_path, GAMES) as saves:
        zoe = saves.people.add("Zoë").id
        saves.people.rename(zoe, "Zo")
        saves.people.add("Zoë")
        saves.prefer("phones", json.loads(file.read_text()))
        pairing = Pairing(saves, time.monotonic)
        seats = [pairing.find(secret).seat for secret in ("the-table", "zoe", "second")]
        assert seats == [Seat(), Seat("Zo", person=zoe), Seat("Player 2", "0123456789abcdef")]


def test_a_released_pairing_whose_name_is_nobodys_never_passes_to_a_newcomer(tmp_path):
    with Saves(tmp_path, GAMES) as saves:
        saves.prefer("phones", json.loads(FROZEN.read_text()))
        Pairing(saves, time.monotonic)
        saves.people.add("Zoë")
        assert Pairing(saves, time.monotonic).find("zoe").seat == Seat()


def test_a_newer_releases_pairings_are_left_alone(tmp_path):
    with Saves(tmp_path, GAMES) as saves:
        saves.prefer("phones", newer := {**json.loads(FROZEN.read_text()), "format": 3})
        pairing = Pairing(saves, time.monotonic)
        with pytest.raises(Refusal, match="newer release"):
            pairing.open(Seat())
        assert pairing.find("zoe") is None and saves.preference("phones") == newer


def test_there_is_a_limit_on_phones(tmp_path):
    with Saves(tmp_path, GAMES) as saves:
        pairing = Pairing(saves, time.monotonic)
        for _ in range(MAX_PHONES):
            pairing.redeem(pairing.open(Seat()).pin)
        with pytest.raises(Refusal, match="unpair one"):
            pairing.open(Seat())
