"""The timer and the dice, on phones."""

from functools import partial

from playwright.sync_api import expect


def start_timer(host, limit):
    host.on_table(
        partial(host.table.timer.start, ["Ann", "<b>Bo</b>", "Cy"], limit, chess=False, game=None)
    )
    host.on_table(host.table.restate)


def test_two_phones_that_pass_one_turn_pass_it_once(host):
    start_timer(host, 60)
    host.on_table(host.table.go_home)
    host.choose("Turn timer")
    one, other = host.phone(), host.phone()
    passes = [phone.send("timer", action="pass", turn=0)[0] for phone in (one, other)]
    assert passes == [200, 409]
    assert host.scene.prompt.question == "<b>Bo</b>"
    one.do("timer", action="pause", turn=1)
    timer = other.wait(lambda state: not state["timer"]["running"])["timer"]
    assert timer["name"] == "<b>Bo</b>" and 0 < timer["left"] <= 60


def test_a_phone_counts_down_warns_and_passes_beside_a_game(host, visit):
    host.begin("crits", ["Ann"])
    page = visit(host.port)
    expect(page.locator(".question")).to_be_visible()
    serial = host.scene.serial
    start_timer(host, 12)
    expect(page.locator("#toast")).to_contain_text("Ann: 10 seconds left")
    expect(page.locator("#timer.low .time")).to_contain_text("0:0")
    page.locator("#timer").get_by_text("Pass").tap()
    expect(page.locator("#timer .whose")).to_have_text("<b>Bo</b>")
    assert host.scene.serial == serial


def test_a_coin_and_a_d100_are_rolled_from_a_phone(host, visit):
    page = visit(host.port)
    for label in ("Pad, dice and timer", "Dice", "d100", "Add a die", "coin"):
        page.locator(".stage").get_by_text(label, exact=True).tap()
    (dice, total) = host.scene_on(page).prompt.show
    expect(page.locator(".stage")).to_contain_text(total.text)
    expect(page.locator(".stage")).to_contain_text(dice.dice[1].face, ignore_case=True)
