"""Whole games of Thieves of Eldris on the buttons, and the screens with the owner's names."""

import random
from pathlib import Path

import pytest

from companion.devices.keys import Key
from companion.engine import sight
from companion.engine.dice import SLIP, Reading
from companion.engine.ledger import Track
from companion.engine.record import read_record
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.games.eldris.components import CARDS
from companion.games.eldris.state import EventKind
from companion.store.boxes import Tag
from companion.testing import Rig, gallery
from companion.testing.random_play import any_answer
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


def the_stated_game(rig, pick):
    """Eight thefts, three Wagers, Charisma and Intelligence. `pick` chooses among cards."""
    rounds = [
        (["wager", pick], ["centre", "no", "corner", "no", "no", pick]),
        (["ability", "cha"], ["edge", "no", "edge", "no", "stiff", pick]),
        (["ability", "int", pick, "wager", pick], ["edge", "no", "corner", "no", "no", pick]),
        (["wager", pick], ["corner", "no", "centre", "no", "no"]),
    ]
    rig.new_game("eldris")
    rig.read_on()
    rig.at("cutpurse").ok()
    for turn, thefts in rounds:
        rig.at("turn.guide")
        for key in (*turn, "unmask", *thefts):
            rig.choose(key(rig.keys) if key is pick else key)
    return rig.read_on()


@pytest.mark.parametrize("nth", [0, 2, 5])
def test_guided_solo_within_its_ceiling(rig, nth):
    sums = the_stated_game(rig, lambda keys: keys[nth % len(keys)])
    caught = sum(event.kind is EventKind.WAGER_WON for event in rig.match.state.events)
    assert "Thefts +$6.5 +$6" in " ".join(sums.split())
    assert rig.match.outcome()["scores"] == {"Ann": 1 + 6.5 - 3 + 3 * caught - 1.5, "Rivals": 7.5}
    assert rig.sees(rig.match.ledger.rank)
    assert rig.presses <= 49


def test_guided_solo_with_the_cardboard_deck(rig):
    rig.new_game("eldris", deck="cardboard")
    for _ in range(4):
        rig.read_on()
        choose(rig, "unmask", "edge", "no", "corner", "no", "no")
    rig.read_on()
    assert rig.sees("You win!") and rig.sees("Skilled Swindler") and rig.sees("$9")
    assert rig.presses == 30


def test_no_to_a_target_still_asks_about_stiff_competition(rig):
    rig.new_game("eldris", deck="cardboard")
    rig.read_on()
    choose(rig, "unmask", "no")
    assert rig.sees("Target next to you?")
    rig.choose("no")
    assert rig.sees("Rival next to you?") and rig.match.ledger.round == 1
    rig.choose("stiff")
    assert rig.match.outcome()["scores"] == {"Ann": 0, "Rivals": 1}


@pytest.mark.parametrize("real_dice", [True, False])
@pytest.mark.parametrize("deck", ["companion", "cardboard"])
def test_the_screen_that_says_to_roll_takes_the_trays_dice(rig, deck, real_dice):
    rig.new_game("eldris", deck=deck, real_dice=real_dice)
    rig.ok()
    rig.ok()
    assert rig.at("turn.guide").sees("roll")
    if real_dice:
        rig.readers.rolled([Reading(SLIP, face) for face in ("wis", "str", "wis")])
    else:
        for face in ("wis", "str", "wis"):
            rig.readers.showed(face)
    rig.settle()
    assert rig.match.state.throw.faces == ("wis", "str", "wis")
    assert rig.at("turn.guide").sees("Slip WIS STR WIS") and "wis" in rig.keys
    rig.back()
    assert rig.key == "misread"


def test_back_after_a_guided_nick_phase_says_all_that_went(rig):
    rig.new_game("eldris")
    rig.read_on()
    choose(rig, 0, "unmask", "edge", "no", "corner")
    spared, *gone = (NAMED[f"characters.{card}"] for card in rig.match.state.targets)
    choose(rig, "no", "stiff", spared)
    rig.undo()
    went = f"Rivals rob a Target: $1.5; You rob a Target: $2; Targets gone: {', '.join(gone)}"
    assert rig.notice.startswith(f"Undid: {went}; Stiff Competition, and round 1 done")
    assert rig.sees("Rivals rob $1.5; You rob $2") and rig.sees("round 1 done")
    assert rig.key == "theft.rivals" and rig.match.ledger.scores == (2, 0)


def test_back_after_the_coachs_plan_says_all_that_went(rig):
    rig.new_game("eldris", track="full")
    rig.read_on()
    choose(rig, "deal", 0)
    rig.read_on()
    before = rig.match.length
    rig.menu("coach")
    rig.read_on()
    rig.choose("play")
    plan = sight.log(rig.match, since=before)
    rig.back()
    assert len(plan) >= 3 and rig.notice == f"Undid: {'; '.join(plan)}"
    assert rig.match.length == before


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
    assert "Deal 3 Townsfolk each" in rig.read_on()
    for turn in turns.split(","):
        assert rig.key == "group.who"
        choose(rig, *(SEATS.get(word, word.lower()) for word in turn.split()))
        said = rig.read_on()
    assert "Bo Steals: 3 +$5 Reveals: 1 +$3 Total $8" in said and rig.sees("Bo wins!")
    assert rig.match.outcome()["scores"] == {"Ann": 4, "Bo": 8, "Cy": 6, "Di": 5}
    assert rig.presses <= 50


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
                while rig.screen.scene.prompt.key != "result":
                    yield rig.screen.scene
                    rig.screen.answer(
                        rig.screen.scene.serial, any_answer(rig.screen.scene.prompt, chance)
                    )

    pictures, faults = gallery.collect(scenes())
    assert faults == [] and len(pictures) > 30
