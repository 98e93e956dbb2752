"""The score pad on phones."""

import pytest
from playwright.sync_api import expect

from companion.engine.setup import Setup
from tests.web.client import Refused


def begin(host, players=("Ann", "Bo"), **terms):
    setup = Setup(players, terms=terms)
    host.on_table(lambda: host.table.begin(host.games["pad"], setup))
    return host.scene.save.id


def test_two_phones_make_a_sheet_and_fill_it_in_at_once(host, visit):
    host.on_table(lambda: host.table.preferences.name_players(["Ann", "Bo"]))
    ann, bo = visit(host.port, "/phone#/sheets"), visit(host.port)
    ann.get_by_text("A new sheet").tap()
    ann.get_by_label("Title").fill("<i>Birds</i>")
    ann.get_by_label("Rows").fill("Eggs\n<b>Food</b>\n")
    ann.get_by_text("Save", exact=True).tap()
    expect(ann.get_by_label("Edit <i>Birds</i>")).to_be_visible()
    ann.get_by_text("Table", exact=True).tap()
    for label in ("New game", "Score pad", "Sheet: Plain pad", "<i>Birds</i>", "Start", "Next"):
        bo.locator(".stage").get_by_text(label, exact=True).first.tap()

    ann.get_by_label("Ann, Eggs").fill("12")
    ann.locator(".signs").get_by_text("+", exact=True).tap()
    for row, value in (("Eggs", "4"), ("<b>Food</b>", "5")):
        bo.get_by_label(f"Bo, {row}").fill(value)
        bo.keyboard.press("Enter")
    expect(ann.get_by_label("Bo, <b>Food</b>")).to_have_value("5")
    ann.keyboard.type("7-3\n")
    expect(bo.get_by_label("Ann, Eggs")).to_have_value("16")

    food = ann.get_by_label("Ann, <b>Food</b>")
    food.fill("2+")
    ann.keyboard.press("Enter")
    expect(food).to_have_attribute("aria-invalid", "true")
    food.fill("2+1")
    ann.keyboard.press("Enter")
    expect(bo.locator("tfoot td")).to_have_text(["19", "9"])
    bo.locator(".stage").get_by_text("Finish").tap()
    expect(ann.locator(".eyebrow").first).to_have_text("<i>Birds</i>")
    expect(food).to_be_disabled()
    assert host.scene.match.outcome()["winners"] == ["Ann"]


@pytest.mark.parametrize("scores", [(-40, -3), (0, 0), (999_999, -999_999), range(-2, 6)])
def test_the_chart_holds_every_score_and_tells_the_players_apart(host, visit, scores):
    game, phone = begin(host, tuple("ABCDEFGH")[: len(scores)], wins="lowest"), host.phone()
    for seat, value in enumerate(scores):
        phone.do("fill", game=game, row="1.0", seat=seat, value=value)
    chart = visit(host.port, f"/phone#/game/{game}").locator(".chart")
    expect(chart).to_contain_text("The lowest wins")
    drawing = chart.locator("> svg")
    frame, lines = drawing.bounding_box(), drawing.locator(".line").all()
    for part in (*lines, *drawing.locator("text").all()):
        box = part.bounding_box()
        assert frame["x"] <= box["x"] and frame["y"] <= box["y"]
        assert box["y"] + box["height"] <= frame["y"] + frame["height"]
    for look in ("class", "stroke-dasharray"):
        assert len({line.get_attribute(look) for line in lines}) == len(scores)


def test_a_cell_counts_once_in_its_own_round_and_is_undone_singly(host):
    game, phone = begin(host), host.phone()
    for seat, value in ((0, 3), (0, 3), (1, "4"), (0, "10-1")):
        phone.do("fill", game=game, row="1.0", seat=seat, value=value)
    rows = phone.state["game"]["grid"]["rows"]
    assert [row["cells"] for row in rows] == [[9, 4], [None, None]]
    assert phone.do("back")["game"]["grid"]["totals"] == [3, 4]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"value": "2*3"}, "a sum such as"),
        ({"value": "999999+1"}, "limit of 999,999"),
        ({"value": "1+" * 500 + "1"}, "a sum such as"),
        ({"row": "9.0"}, "cannot be written"),
        ({"seat": -1}, "cannot be written"),
        ({"game": 99}, "no longer on the table"),
    ],
)
def test_a_bad_cell_is_refused(host, fields, reason):
    good = {"game": begin(host), "row": "1.0", "seat": 0, "value": 1}
    with pytest.raises(Refused, match=reason):
        host.phone().do("fill", **good | fields)
    assert host.scene.match.length == 0
