"""An entry in progress, and a game that was set up, outlast whatever happens beside them."""

from dataclasses import replace

import pytest

from companion.engine.box import BoxField
from companion.engine.prompts import Choice, Choose, Number
from companion.testing import Rig
from tabletop_pig import GAME
from tabletop_pig.moves import Dare
from tabletop_pig.presenter import PigPresenter


def long_dare(second_key="parts.second"):
    class InParts(PigPresenter):
        def dialogue(self, state, luck):
            if not state.daring:
                return (yield from super().dialogue(state, luck))
            first = yield from Number("First part?", 0, 9, key="parts.first")
            second = yield from Number("Second part?", 0, 9, key=second_key)
            return Dare(
                first + second + (yield from Number("Third part?", 0, 9, key="parts.third"))
            )

    return {
        "pig": replace(
            GAME, presenter=InParts, box_fields=[BoxField("pen", "Pen", "Pens", range(9))]
        )
    }


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, players=["Ann", "Bo"], games=long_dare()) as rig:
        yield rig


def halfway(rig):
    rig.new_game("pig", 2)
    rig.read_on()
    rig.number(4)
    rig.number(5)


def edit_the_box(rig):
    rig.table.boxes.update("pig", {"pen": 3})
    rig.table.refresh()


def rename(rig):
    people = rig.table.saves.people
    people.rename(people.named("Ann").id, "Anna")
    rig.table.refresh()


def fix_a_score(rig):
    rig.menu("fix", "seat-2")
    rig.number(3)


def go_home_and_resume(rig):
    rig.menu("home")
    rig.choose("resume")


@pytest.mark.parametrize(
    "upset", [Rig.restart, edit_the_box, rename, fix_a_score, go_home_and_resume]
)
def test_a_long_entry_is_kept(rig, upset):
    halfway(rig)
    upset(rig)
    rig.settle()
    rig.at("parts.third").number(2)
    assert rig.match.last.move == Dare(11)


def test_an_entry_is_dropped_with_a_word_if_an_upgrade_changed_the_questions(rig):
    halfway(rig)
    rig.games = long_dare("parts.other")
    rig.restart()
    assert rig.key == "parts.first" and "starts again" in rig.notice


def test_a_name_that_is_added_during_set_up_is_offered_and_drops_nothing(rig):
    for wanted in ("new", "pig", "players", "3 players", "Bo"):
        rig.choose(wanted)
    rig.table.saves.people.add("Cy")
    rig.table.refresh()
    rig.settle()
    for wanted in ("Cy", "Ann", "start"):
        rig.choose(wanted)
    assert rig.match.setup.players == ("Bo", "Cy", "Ann")


def test_a_name_that_was_given_up_and_is_spelt_at_set_up_is_a_new_person(rig):
    people = rig.table.saves.people
    people.remove(old := people.named("Ann").id)
    rig.table.go_home()
    for wanted in ("new", "pig", "players", "2 players", "Bo", "new-name"):
        rig.choose(wanted)
    rig.spell("Ann")
    rig.choose("start")
    assert rig.table.save.people[1] not in (old, None)


@pytest.mark.parametrize("asks", [True, False])
def test_only_a_game_with_no_choice_in_it_is_dropped_for_the_next(tmp_path, asks):
    def prepare(setup, box):
        if asks:
            yield from Choose("Which pen?", [Choice("Big", "big")], key="pen")
        return {}

    with Rig(tmp_path, games={"pig": replace(GAME, prepare=prepare)}) as rig:
        for _ in range(2):
            rig.new_game("pig", 2)
            if asks:
                rig.choose("big")
            rig.menu("home")
        assert len(rig.table.saves.summaries()) == (2 if asks else 1)


def test_whose_dice_they_are_stays_with_the_game_when_the_reader_is_gone(tmp_path):
    with Rig(tmp_path, games={"pig": GAME}) as rig:
        rig.table.preferences.reader_attached = True
        for wanted in ("new", "pig", "start", "next"):
            rig.choose(wanted)
        rig.number(10)
        rig.number(10)
        rig.restart()
        assert (rig.key, rig.match.length) == ("roll", 2)
