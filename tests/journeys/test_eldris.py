"""Whole games of Thieves of Eldris on the buttons, and the screens with the owner's names."""

import random
from pathlib import Path

import pytest

from companion.devices.keys import Key
from companion.engine.ledger import Track
from companion.engine.record import read_record
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.games.eldris.components.cards import CARDS
from companion.store.boxes.shelf import Tag
from companion.testing import Rig
from companion.ui.oled import gallery, tour
from tests.games.eldris.tables import NAMED

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
SEATS = {name: f"seat-{seat}" for seat, name in enumerate(PLAYERS, 1)}
RECORDS = Path(__file__).parents[1] / "records"


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, players=PLAYERS, seed="eldris") as rig:
        rig.table.boxes.update("eldris", NAMED)
        yield rig


def choose(rig, *keys):
    for key in keys:
        rig.choose(key)


def offered(rig):
    return [choice.key for choice in rig.prompt.choices]


def test_guided_solo_within_its_ceiling(rig):
    """Three Wagers, Charisma and Intelligence, and eight thefts."""
    rounds = [
        (["wager", 0], ["player", "corner", "rivals", "centre", "nobody", "no"]),
        (["ability", "cha", "next"], ["nobody", "player", "edge", "rivals", "edge", "yes"]),
        (
            ["ability", "int", 1, "next", "wager", 1],
            ["player", "corner", "nobody", "rivals", "edge", "no"],
        ),
        (["wager", 0], ["rivals", "corner", "player", "centre", "nobody", "no"]),
    ]
    rig.new_game("eldris")
    rig.read_on()
    assert rig.key == "cutpurse"
    rig.ok()
    caught = 0
    for number, (turn, thefts) in enumerate(rounds, 1):
        said, state = rig.read_on(), rig.match.state
        assert f"Round {number}: place tokens" in said
        assert all(NAMED[f"characters.{card}"] in said for card in state.targets)
        choose(rig, *turn, "unmask")
        said = rig.read_on()
        assert all(NAMED[f"characters.{card}"] in said for card in rig.match.last.move.threats)
        caught += said.count("is caught")
        choose(rig, *thefts)
        assert rig.key == "round.end" and rig.sees(f"Round {number}")
    assert "Your haul Start +$1 Thefts +$6.5" in rig.read_on()
    assert rig.match.outcome()["scores"] == {"Ann": 1 + 6.5 - 3 + 3 * caught - 1.5, "Rivals": 7.5}
    assert rig.sees(rig.match.ledger.rank)
    assert rig.presses <= 80


def test_guided_solo_with_the_cardboard_deck(rig):
    rig.new_game("eldris", deck="cardboard")
    for _ in range(4):
        rig.read_on()
        choose(rig, "unmask", "rivals", "edge", "player", "corner", "nobody", "no")
    rig.read_on()
    assert rig.sees("You win!") and rig.sees("Skilled Swindler") and rig.sees("$9")
    assert rig.presses <= 80


def test_full_solo_through_a_power_cut(rig):
    rig.new_game("eldris", track="full")
    rig.read_on()
    choose(rig, "deal", 0)
    for number in range(1, 5):
        assert "Foes:" in rig.read_on()
        for _ in range(3):
            if rig.key == "turn.slip":
                rig.ok()
            square = rig.match.state.square
            rig.ok()
            assert rig.key == "slip.step"
            assert rig.sees("FIG") or rig.sees("fig")
            rig.press(Key.LEFT if "left" in offered(rig) else Key.RIGHT)
            slip = rig.match.last.move
            assert abs(slip.to - slip.start) == 1
            assert rig.match.state.square[slip.to] == square[slip.start]
        if number == 2:
            before = rig.match.state
            rig.restart()
            assert rig.match.state == before and rig.key == "turn.nick"
        if "wager" in offered(rig):
            choose(rig, "wager", 0)
        rig.choose("unmask")
        assert rig.key == "nick.unmasked"
    assert "Round 4 done" in rig.read_on()
    assert rig.sees("You win!" if rig.match.ledger.winners else "You lose")


def test_an_example_game_with_every_card_tapped(rig):
    text = (RECORDS / "eldris-solo" / "whole-1.game").read_text(encoding="utf-8")
    example = read_record(text, GAMES).match
    uids = {card: f"04{index:012x}" for index, card in enumerate(CARDS)}
    for card, uid in uids.items():
        rig.table.boxes.teach(Tag(uid, "eldris", {"character": card}))

    def tap(*cards):
        for card in cards:
            rig.readers.tapped(uids[card])
            rig.settle()

    rig.new_game("eldris", track="full", deck="cardboard", real_dice=True)
    rig.read_on()
    presses, (square, *steps) = rig.presses, example.steps()
    tap(*square.move.cards)
    assert rig.match.state.square == square.move.cards and rig.presses == presses
    for step in steps:
        rig.read_on()
        match example.codec.write(step.move).split():
            case ["cutpurse" | "target", card]:
                tap(card)
            case ["foes", card, *traits]:
                tap(card)
                choose(rig, *traits)
            case ["roll", *faces]:
                rig.roll(*faces)
            case ["sigil", *faces]:
                choose(rig, "sigil", "die-1", "die-2", "die-3")
                rig.roll(*faces)
            case ["ability", trait, *cells]:
                choose(rig, trait, *cells)
            case ["slip", *cells]:
                if rig.key == "turn.slip":
                    rig.choose("slip")
                choose(rig, *cells)
            case ["unmask", *cards]:
                rig.choose("unmask")
                for card in cards:
                    if rig.key == "unmask.threat" and card in offered(rig):
                        tap(card)
        assert rig.match.last.move == step.move
    rig.read_on()
    assert rig.match.outcome()["scores"] == {"Ann": 0, "Rivals": 14} and rig.sees("You lose")


def test_guided_at_four_within_its_ceiling(rig):
    """Thirteen steals and three Reveals."""
    turns = """Ann Edge, Bo Centre, Di Corner, Ann Centre, Cy Edge, Di Reveal Ann Correct,
        Bo Corner, Cy Centre, Ann Edge, Bo Reveal Cy Wrong, Cy Corner, Di Centre, Ann Centre,
        Bo Reveal Di Correct, Cy Edge, Bo Corner"""
    rig.new_game("eldris", seats=4)
    assert "a Cutpurse and 2 Targets" in rig.read_on()
    for turn in turns.split(","):
        assert rig.key == "group.who"
        choose(rig, *(SEATS.get(word, word.lower()) for word in turn.split()))
        said = rig.read_on()
    assert "Bo Steals: 3 +$5 Reveals: 1 +$3 Total $8" in said and rig.sees("Bo wins!")
    assert rig.match.outcome()["scores"] == {"Ann": 4, "Bo": 8, "Cy": 6, "Di": 5}
    assert rig.presses <= 75


def test_full_at_two(rig):
    rig.new_game("eldris", seats=2, track="full")
    rig.read_on()
    choose(rig, "sigil", "die-1", "reroll")
    assert "sigil" not in offered(rig)
    for turn in range(4):
        assert rig.sees(f"Ann has ${2 * turn}") and rig.sees(rig.match.state.throw.faces[0].upper())
        choose(rig, "steal", "corner")
        if turn < 3:
            rig.choose("pass")
    rig.read_on()
    assert rig.sees("Ann wins!")


@pytest.mark.parametrize("length", [24])
def test_every_solo_screen_fits_with_the_owners_names(rig, length):
    table, chance = rig.table, random.Random(length)
    table.boxes.update("eldris", {f"characters.{c}": c.title().ljust(length, "m") for c in CARDS})

    def scenes():
        for track in Track:
            for deck in ("companion", "cardboard"):
                terms = {"deck": deck, "constitution": "swap"}
                table.begin(GAMES["eldris"], Setup(("Ann",), track, terms), checklist=True)
                while table.scene.prompt.key != "result":
                    yield table.scene
                    table.answer(table.scene.serial, tour.any_answer(table.scene.prompt, chance))

    pictures, faults = gallery.collect(scenes())
    assert faults == [] and len(pictures) > 30
