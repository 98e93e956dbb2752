"""Spelling a name on five keys."""

from string import ascii_lowercase

import pytest

from companion.devices.keys import Key, Press
from companion.engine.names import MAX_LENGTH
from companion.engine.prompts import Name
from companion.testing import Rig
from companion.ui.oled.speller import Speller


def press(speller, keys):
    return [speller.press(Press(Key[key])) for key in keys.upper().split()][-1]


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        yield rig


def ask(rig, *suggestions):
    given = []

    def dialogue():
        given.append((yield from Name("Name?", suggestions)))

    rig.screen.open(dialogue)
    rig.settle()
    return given


@pytest.mark.parametrize("name", [f"A{ascii_lowercase[:13]}", f"A {ascii_lowercase[13:].title()}"])
def test_every_letter_and_the_space_can_be_typed(rig, name):
    given = ask(rig)
    rig.spell(name)
    assert given == [name]


def test_a_common_letter_takes_two_presses_and_finishing_one():
    assert press(Speller(Name("Name?")), "left left right up right up ok") == "Ann"


def test_a_completion_is_picked_and_never_forced():
    prompt = Name("Name?", ["Bo", "Anna", "Annabel"])
    assert press(Speller(prompt), "left left ok up") == "Annabel"
    assert press(Speller(prompt), "left left right up right up ok ok") == "Ann"


def test_a_held_key_and_a_stray_ok_type_nothing():
    speller = Speller(Name("Name?"))
    assert press(speller, "ok left") is None
    speller.press(Press(Key.LEFT, repeat=True))
    assert press(speller, "ok ok ok") is None and speller.text == ""


def test_back_closes_a_group_before_it_rubs_out_a_letter():
    speller = Speller(Name("Name?"), "A")
    press(speller, "down ok")
    steps = [(speller.rub_out(), speller.text) for _ in range(3)]
    assert steps == [(True, "A"), (True, ""), (False, "")]


def test_a_name_stops_at_the_limit():
    speller = Speller(Name("Name?"), "A" * MAX_LENGTH)
    assert press(speller, "left left ok") == "A" * MAX_LENGTH


def test_the_longest_words_all_fit_on_the_screen(rig):
    ask(rig, *(f"A{letter * (MAX_LENGTH - 1)}" for letter in "bcde"))
    for key in (Key.LEFT, Key.LEFT, Key.OK):
        rig.press(key)
    assert all(rig.sees(words) for words in ("Name?", "A_", "Abbb", "Accc", "Addd", "Aeee", "Done"))
