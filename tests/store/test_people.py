"""A person has an identity, which their games follow."""

from dataclasses import replace

import pytest

from companion.engine.errors import Refusal
from companion.engine.setup import Level
from companion.store.backup import back_up
from companion.store.history import careers
from companion.store.importing import Arrival
from companion.store.restore import restore
from companion.store.saves import Saves
from companion.store.sharing import bgstats_link
from tests.store.pigs import PIGS, WIN, advance, line_of_play, play_in, start, take


def listed(saves):
    return [person.name for person in saves.people.listed()]


def plays(saves):
    return sorted((career.player, career.plays) for career in careers(saves))


def players(saves, save):
    """As a list of games and the game itself give them, which have to agree."""
    (summary,) = (play for play in saves.summaries() if play.id == save.id)
    assert summary.players == saves.load(save.id).match.setup.players
    return summary.players


def test_a_rename_reaches_games_summaries_careers_and_exports(saves):
    ann = saves.people.add("Ann")
    won = saves.create(start(["adjust Ann +1", *WIN]))
    sent = play_in(bgstats_link(won))["players"][0]
    saves.people.rename(ann.id, "Anna B")

    after = saves.load(won.id)
    assert "players: Anna B, Bo" in after.record().text()
    assert 'adjust "Anna B" +1' in after.record().text()
    assert after.match.outcome()["winners"] == ["Anna B"]
    (summary,) = saves.summaries()
    assert (summary.winners, summary.scores) == (("Anna B",), {"Anna B": 31, "Bo": 0})
    assert play_in(bgstats_link(after))["players"][0] == sent | {"name": "Anna B"}
    saves.create(start(WIN, players=("anna b", "Bo")))
    assert plays(saves) == [("Anna B", 2), ("Bo", 2)]


@pytest.mark.parametrize("reloaded", [True, False])
def test_the_game_in_play_follows_a_rename_with_its_redo_list(saves, reloaded):
    save = saves.create(start(["adjust Ann +1", "adjust Ann +2"]).undo())
    saves.people.rename(save.people[0], "Anna")
    assert saves.summaries()[0].status == "R1 Anna"
    save = saves.load(save.id) if reloaded else save
    advance(saves, save, save.match.redo().play_lines(["roll 2"]).undo())
    assert line_of_play(saves.load(save.id).match) == [
        [("adjust Anna +1", False), ("adjust Anna +2", False)],
        [("roll 2", False)],
    ]


def test_two_people_can_swap_names(saves):
    save = saves.create(start(["adjust Ann +5", "stop"]))
    ann, bo = save.people
    for id, name in ((ann, "X"), (bo, "Ann"), (ann, "Bo")):
        saves.people.rename(id, name)
    assert saves.load(save.id).match.outcome()["scores"] == {"Bo": 5, "Ann": 0}
    assert saves.summaries()[0].winners == ("Bo",)


@pytest.mark.parametrize("change", ["rename", "remove"])
def test_someone_who_takes_a_name_that_was_given_up_inherits_nothing(saves, change):
    old = saves.people.add("Ann")
    first = saves.create(start(WIN))
    saves.people.rename(old.id, "Anna") if change == "rename" else saves.people.remove(old.id)
    new = saves.people.add("Ann")
    second = saves.create(start(WIN))
    assert [play.id for play in saves.summaries(person=old.id)] == [first.id]
    assert [play.id for play in saves.summaries(person=new.id)] == [second.id]
    assert (saves.people.first_named("ann").id, saves.people.named("ann").id) == (old.id, new.id)
    with pytest.raises(Refusal, match="Someone else is now called Ann"):
        saves.people.undo()


def test_names_that_meet_in_one_game_are_told_apart(saves):
    save = saves.create(start(["adjust Bo +3"], players=("Ann", "Bo", "Cy"), bots={2: Level.EASY}))
    ann, bo, _ = save.people
    saves.people.remove(ann)
    saves.people.rename(bo, "Ann")
    assert players(saves, save) == ("Ann (2)", "Ann", "Cy")
    saves.people.rename(bo, "Cy")
    assert players(saves, save) == ("Ann", "Cy (2)", "Cy")
    assert take(saves, saves.load(save.id).record().text()) == [Arrival.KNOWN]


def test_a_merge_joins_two_records_and_is_undone_after_more_play_and_a_restart(data):
    with Saves(data, PIGS) as saves:
        typo, ann = saves.people.add("Anm"), saves.people.add("Ann")
        saves.create(start(WIN))
        save = saves.create(start(players=("Anm", "Bo")))
        saves.people.merge(typo.id, into=ann.id)
        save = saves.load(save.id)
        advance(saves, save, save.match.play_lines(["adjust Ann +1", *WIN]))
        assert (listed(saves), plays(saves)) == (["Ann"], [("Ann", 2), ("Bo", 2)])
        assert saves.people.get(typo.id) == saves.people.first_named("Anm") == ann
        assert len(saves.summaries(person=ann.id)) == 2
    with Saves(data, PIGS) as saves:
        assert saves.people.last_change == saves.people.undo() == "Merged Anm into Ann"
        assert listed(saves) == ["Anm", "Ann"]
        assert plays(saves) == [("Anm", 1), ("Ann", 1), ("Bo", 2)]
        assert saves.people.last_change is None


def test_two_who_sat_in_one_game_cannot_be_merged_even_through_a_third(saves):
    ann, bo = saves.create(start()).people
    cy = saves.people.add("Cy")
    saves.people.merge(bo, into=cy.id)
    with pytest.raises(Refusal, match="sat in one game"):
        saves.people.merge(cy.id, into=ann)
    for seats in (("Bo", "Cy"), ("Cy", "Bo")):
        assert len(set(saves.create(start(players=seats)).people)) == 2


def test_the_list_keeps_its_order_through_undo(saves):
    ann, bo, cy = (saves.people.add(name).id for name in ("Ann", "Bo", "Cy"))
    saves.people.rename(ann, "Anna")
    saves.people.reorder([cy])
    saves.people.undo()
    assert listed(saves) == ["Cy", "Ann", "Bo"]
    saves.people.remove(ann)
    saves.people.undo()
    saves.people.reorder([bo, cy])
    assert listed(saves) == ["Bo", "Cy", "Ann"]


@pytest.mark.parametrize("name", ["player 2", "BO", "", "x" * 25, "Drakor"])
def test_a_bad_name_is_refused(saves, name):
    ann, _ = saves.people.add("Ann"), saves.people.add("Bo")
    for change in (saves.people.add, lambda name: saves.people.rename(ann.id, name)):
        with pytest.raises(Refusal):
            change(name)
    assert listed(saves) == ["Ann", "Bo"]


def test_bots_and_unnamed_seats_are_nobody(saves):
    ann = saves.people.add("Ann")
    save = saves.create(start(players=("Player 1", "Ann"), bots={1: Level.HARD}))
    saves.people.rename(ann.id, "Anna")
    assert (save.people, players(saves, save)) == ((None, None), ("Player 1", "Ann"))
    assert play_in(bgstats_link(save))["players"][1]["sourcePlayerId"] != ann.id


def test_a_rematch_can_name_its_people(saves):
    old = saves.create(start(WIN))
    saves.people.remove(old.people[0])
    saves.people.add("Ann")
    assert saves.create(start(), people=old.people).people == old.people


def test_an_export_from_before_a_rename_is_the_same_game(saves):
    save = saves.create(start(["adjust Ann +1"]))
    text = save.record().text()
    saves.people.rename(save.people[0], "Anna")
    assert take(saves, text) == [Arrival.KNOWN]
    assert take(saves, text + "adjust Ann +2\n") == [Arrival.FURTHER]
    assert saves.summaries()[0].scores == {"Anna": 3, "Bo": 0}
    assert take(saves, text.replace("Ann", "Zed")) == [Arrival.ASIDE]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ((), ["Anna", "Bo"]),
        (("Zed", "Anna"), ["Zed", "Anna", "Bo"]),
        (("Ann",), ["Ann", "Anna", "Bo"]),
    ],
)
def test_restore_brings_the_people_to_a_card_that_was_played_on(saves, data, typed, expected):
    ann, _ = saves.people.add("Ann"), saves.people.add("Bo")
    saves.create(start(WIN))
    saves.people.rename(ann.id, "Anna")
    back_up(data, PIGS, backup := data.with_name("games.zip"))
    with Saves(card := data.with_name("card"), PIGS) as new:
        new.people.list_by_name(list(typed))
        new.create(start(players=("Player 1", "Player 2")))
    for _ in range(2):
        restore(backup, card, PIGS)
        with Saves(card, PIGS) as new:
            assert (listed(new), plays(new)) == (expected, [("Anna", 1), ("Bo", 1)])
            assert new.people.named("Anna").id == ann.id


def test_restoring_an_older_backup_takes_back_no_rename_merge_or_removal(saves, data):
    ann, bo, cy, di = (saves.people.add(name).id for name in ("Ann", "Bo", "Cy", "Di"))
    save = saves.create(start(["adjust Ann +1"]))
    back_up(data, PIGS, backup := data.with_name("games.zip"))
    saves.people.rename(ann, "Anna")
    saves.people.merge(bo, into=cy)
    saves.people.remove(di)
    save = saves.load(save.id)
    saves.commit(save, replace(save, match=save.match.play_lines(WIN)))
    saves.close()
    assert "1 already here" in restore(backup, data, PIGS)[-1]
    with Saves(data, PIGS) as saves:
        assert (listed(saves), plays(saves)) == (["Anna", "Cy"], [("Anna", 1), ("Cy", 1)])


def test_a_merge_comes_apart_whatever_has_happened_since(saves):
    jon, john = (saves.people.add(name).id for name in ("Jon", "John"))
    for name in ("Jon", "John"):
        saves.create(start(WIN, players=(name, "Bo")))
    saves.people.merge(jon, into=john)
    take(saves, "\n".join(["game: pig", "players: Jon, Cy", *WIN]))
    saves.people.rename(john, "Johnny")
    saves.people.add("Jon")
    saves.people.separate(jon)
    assert listed(saves) == ["Johnny", "Jon", "Jon (2)"]
    assert plays(saves) == [("Bo", 2), ("Cy", 1), ("Johnny", 1), ("Jon (2)", 2)]
    with pytest.raises(Refusal, match="no longer merged"):
        saves.people.separate(jon)
    saves.create(start(players=("Jon (2)", "Johnny")))
    with pytest.raises(Refusal, match="sat in one game"):
        saves.people.undo()
