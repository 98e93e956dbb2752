"""Cadwallon on the buttons."""

import pytest

from companion.engine.errors import Illegal
from companion.engine.record import read_record
from companion.games import GAMES
from companion.games.cadwallon import moves
from companion.games.cadwallon.components import VALUABLES, Treasure
from companion.store.boxes import Tag
from companion.testing import Rig
from companion.ui.terminal import Terminal
from tests.games.cadwallon.accounts import example, guided


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, players=["Ann", "Bo", "Cy"]) as rig:
        yield rig


def choose(rig, *keys):
    for key in keys:
        rig.choose(key)


def begin(rig, *gangs, **options):
    rig.new_game("cadwallon", seats=len(gangs) or 3, track="full" if gangs else "guide", **options)
    choose(rig, *gangs, "first")
    rig.read_on()
    rig.choose("seat-1")


def more(rig, key):
    while key not in rig.keys:
        rig.choose("more" if "more" in rig.keys else "militia")
    rig.choose(key)


def enter_guided(rig, move):
    """Press what a player would for one line. The companion rolls for purses and chests."""
    seat = rig.match.ledger.turn
    match move:
        case moves.End():
            rig.choose("end")
        case moves.Open(None):
            rig.choose("chest")
        case moves.Forfeit(loser, None):
            choose(rig, "militia", f"seat-{loser + 1}")
        case moves.Forfeit(loser, winner):
            key = f"beat-{loser + 1}" if winner == seat else f"lost-to-{winner + 1}"
            choose(rig, "fight", key)
        case moves.Fulfil(count, kind, bonus):
            key = "red" if kind == "red" else ("one", "two-alike", "three-alike")[count - 1]
            key = "two-red" if (kind, count) == ("red", 2) else key
            choose(rig, "mission", str(bonus), key)
            if key == "red":
                rig.number(count)
        case moves.Robbed():
            more(rig, "treasury")
            rig.choose("robbed")
        case moves.Open():
            more(rig, "purse")
        case moves.Cash() | moves.Out():
            more(rig, move.verb)
        case moves.Count(_, treasures):
            rig.choose(str(move.left_behind))
            for at, kind in enumerate(kinds := (Treasure.CHEST, *VALUABLES)):
                if rig.key not in (f"count.{kind}", "count.full"):
                    continue
                if "done" in rig.keys and not set(treasures) & set(kinds[at:]):
                    return rig.choose("done")
                rig.choose(str(treasures.count(kind)))
    return None


def play_guided(rig, name):
    """An example game as its table would have entered it, but for the fixed scores."""
    begin(rig)
    said = []
    for step in guided(example(name)).steps():
        enter_guided(rig, step.move)
        said.append(rig.read_on())
    return " ".join(said)


def test_a_typical_guided_game_of_three_gangs_is_within_130_presses(rig):
    """21 turns, 20 chests, 19 fights for ducats and 7 Missions."""
    said = play_guided(rig, "whole-7.game")
    assert "ALARM!" in said and "Ann's count" in said and "left behind" in said
    assert rig.match.ledger.over and rig.sees("Bo wins!")
    assert rig.presses <= 130


def enter_full(rig, move):
    """The table rolls its own dice, and gives results."""
    state = rig.match.state
    actor = getattr(move, "character", None)
    if "thieves" in rig.keys and not isinstance(move, moves.Militia):
        rig.ok()
    if rig.key == "character" and state.turn.activated[-1:] != (actor,):
        rig.choose("done")
    if actor and rig.key == "gang":
        rig.choose(actor)
    if isinstance(move, moves.Mission | moves.End) and "more" in rig.keys and rig.key == "gang":
        rig.choose("more")

    def if_asked(key):
        if rig.match.state is state and key in rig.keys:
            rig.choose(key)

    match move:
        case moves.Militia(victim):
            rig.choose("attack")
            if_asked(victim)
            rig.choose("won")
        case moves.Pick(_, "fail"):
            choose(rig, "chest", 0, "failed")
        case moves.Pick(_, find, purse) | moves.Bash(_, find, purse):
            choose(rig, "chest", find, "bash" if isinstance(move, moves.Bash) else "picked")
            rig.roll(*[purse] * bool(purse))
        case moves.Attack(_, victim, result, prize):
            rig.choose("attack")
            if_asked(victim)
            rig.choose(result)
            if rig.match.state is state:
                rig.choose(prize)
        case moves.Skill(_, points):
            choose(rig, *([] if "skill" in rig.keys else ["more"]), "skill")
            rig.number(points)
        case moves.Mission(treasure, bonus):
            rig.choose("mission")
            if_asked(treasure)
            rig.choose(str(bonus))
        case moves.Leave(_, dice):
            choose(rig, "more", "leave")
            rig.roll(*dice)
        case moves.Walk() | moves.End():
            rig.choose(move.verb)


def test_a_full_game_with_real_dice_ends_as_its_record_does(rig):
    begin(rig, "cursed", "nocturnis", real_dice=True)
    record = example("whole-0.game")
    for step in record.steps():
        if isinstance(step.move, moves.Skill) and rig.key == "gang":
            rig.choose(step.move.character)
        enter_full(rig, step.move)
        assert rig.match.last.move == step.move
        rig.read_on()
    assert rig.match.ledger.scores == record.ledger.scores == (16, 16)
    assert rig.sees("A shared win")


def test_the_companion_rolls_for_first_player_the_militia_and_a_fight(rig):
    rig.new_game("cadwallon", seats=2, track="full")
    choose(rig, "executioners", "nocturnis", "first")
    rig.read_on()
    rig.choose("roll")
    first = rig.match.setup.players[rig.match.state.first]
    assert f"{first} starts" in rig.read_on()
    rig.choose("roll")
    assert rig.sees(f"Militia die {rig.match.last.move.face}")
    choose(rig, "thieves", 0, "attack", 0, "roll", "attack", "go")
    fight = rig.match.last.move
    assert fight.attack.score == max(fight.attack.faces) + 1 and rig.sees("wins")
    rig.ok()
    assert rig.match.last.move.result == fight.result and rig.sees("5AP")


def test_the_odds_are_two_answers_from_the_menu(rig):
    begin(rig)
    rig.menu("odds-fight", "go")
    assert rig.sees("Attacker 61%") and rig.table.save.coached


def test_another_adventure_is_asked_once(rig):
    rig.new_game("cadwallon", seats=2)
    rig.choose("another")
    for number in (3, 8, 6):
        rig.number(number)
    assert rig.table.boxes.box("cadwallon") == {"adventures.3.rounds": 8, "adventures.3.alarm": 6}
    rig.read_on()
    rig.choose("seat-2")
    assert rig.sees("R1/8 Bo")


def tap(rig, facts):
    rig.table.boxes.teach(Tag("04a1b2c3", "cadwallon", facts))
    rig.readers.tapped("04a1b2c3")
    rig.settle()


def test_taps_play_a_full_turn(rig):
    begin(rig, "executioners", "nocturnis")
    tap(rig, {"character": "iris", "gang": "executioners"})
    tap(rig, {"treasure": "scroll"})
    rig.choose("picked")
    tap(rig, {"character": "leona", "gang": "executioners"})
    tap(rig, {"character": "faras", "gang": "nocturnis"})
    rig.choose("won")
    tap(rig, {"mission": "scroll", "bonus": "2"})
    lines = [rig.match.codec.write(step.move) for step in rig.match.steps(since=1)]
    assert lines == ["pick iris scroll", "move leona", "attack leona faras won", "mission scroll 2"]


def test_taps_play_a_guided_turn(rig):
    begin(rig)
    tap(rig, {"treasure": "purse", "purse": "yes"})
    tap(rig, {"treasure": "red"})
    tap(rig, {"mission": "red", "bonus": "1"})
    rig.choose("one")
    purse, *others = (step.move for step in rig.match.steps(since=1))
    assert purse.purse and others == [moves.Open(), moves.Fulfil(1, "alike", 1)]


def test_a_rolled_fight_asks_who_pays(rig):
    begin(rig)
    choose(rig, "chest", "chest")
    assert rig.sees("chest 2, +1")
    choose(rig, "fight", "roll", "thief", "go")
    won = rig.match.last.move.result == "won"
    rig.read_on()
    rig.choose("seat-2")
    assert rig.match.last.move == (moves.Forfeit(1, 0) if won else moves.Forfeit(0, 1))


def test_a_rolled_militia_attack_says_so_in_the_record(rig):
    begin(rig)
    choose(rig, "fight", "roll", "militia")
    rig.number(2)
    rig.choose("go")
    assert rig.match.codec.write(rig.match.last.move).startswith("roll fight militia dice ")


def test_a_guided_turn_offers_one_mission(rig):
    begin(rig)
    choose(rig, "mission", 0, "one")
    assert "mission" not in rig.keys


def test_catching_up_keeps_hidden_ducats_and_offers_no_round_after_the_last(rig):
    begin(rig)
    rig.choose("chest")
    scores = rig.match.ledger.scores
    while rig.match.ledger.round < 7:
        rig.menu("catch-up", "rejoin", *["yes"] * len(scores))
        rig.read_on()
    assert rig.match.ledger.scores == scores and scores[0] == 1
    rig.menu("catch-up")
    assert rig.keys == ["scoring"]


def test_the_count_stops_at_what_one_thief_can_carry(rig):
    begin(rig)
    rig.menu("catch-up", "scoring", *["yes"] * 3)
    choose(rig, "3", "0", "3")
    assert rig.key == "count.full" and rig.sees("More, by card")
    rig.ok()
    assert rig.match.codec.write(rig.match.last.move) == "count Ann red red red behind 3"


def type_in(rig, lines):
    for line in lines.split(";"):
        Terminal(rig.screen).obey(line.strip())
    rig.settle()
    rig.read_on()


@pytest.mark.parametrize("real_dice", [True, False])
def test_the_count_asks_for_a_ducat_chest_that_left_unpaid(rig, real_dice):
    begin(rig, real_dice=real_dice)
    type_in(rig, "card alarm")
    for _ in range(3):
        more(rig, "out")
    rig.at("count.behind").choose("0")
    assert rig.sees("Unpaid ducat chests?")
    choose(rig, "1", "0", "done")
    rig.roll(*[5] * real_dice)
    count = rig.match.last.move
    (die,) = count.chest_dice
    assert rig.match.codec.write(count) == f"count Ann cash {5 if real_dice else die}"
    rig.choose("0")
    assert rig.keys == ["0", "1", "2", "done"]
    choose(rig, "done", "4")
    assert f"Chests {die}+3 +{die + 3}" in rig.read_on()
    assert rig.match.ledger.scores == (die + 3, 0, 0)


@pytest.mark.parametrize(
    ("key", "line", "named"),
    [
        ("purse", "open purse 4", "3 purses"),
        ("cash", "cash 4", "3 ducat chests"),
        ("treasury", "treasury robbed", "3 keys"),
    ],
)
def test_the_box_has_no_fourth(rig, key, line, named):
    begin(rig)
    type_in(rig, f"card alarm; {line}; end; {line}; {line}")
    before = rig.match
    more(rig, key)
    assert named in rig.read_on()
    with pytest.raises(Illegal, match=named):
        type_in(rig, line)
    assert rig.match.state == before.state
    rig.undo()
    type_in(rig, line)
    assert rig.match.state == before.state


def test_the_box_has_fifteen_missions(rig):
    begin(rig)
    type_in(rig, ";".join(["fulfil 1 red 0; end"] * 14))
    choose(rig, "mission", 0, "one", "end")
    assert "mission" not in rig.at("turn").keys
    with pytest.raises(Illegal, match="15 Missions"):
        type_in(rig, "fulfil 1 red 0")


def test_a_stored_game_with_too_many_is_played_to_its_end(rig):
    lines = "card alarm\n" + "open purse 1\ncash 1\ntreasury robbed\n" * 4
    old = read_record(f"game: cadwallon\nplayers: Ann, Bo\ntrack: guide\n{lines}", GAMES).match
    rig.table.resume(rig.table.saves.create(old, seed="old").id)
    rig.restart()
    rig.read_on()
    for _ in range(2):
        more(rig, "out")
    choose(rig, "0", "2", "done", "4")
    assert rig.match.ledger.over and rig.match.ledger.scores == (44, 0)
