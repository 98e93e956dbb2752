"""Cadwallon on the buttons."""

import pytest

from companion.games.cadwallon import moves as m
from companion.games.cadwallon.components import VALUABLES
from companion.store.boxes.shelf import Tag
from tests.games.cadwallon.accounts import example, guided
from tests.journeys.rig import Rig


@pytest.fixture
def rig(tmp_path, monkeypatch):
    with Rig(tmp_path, monkeypatch, players=["Ann", "Bo", "Cy"]) as rig:
        yield rig


def choose(rig, *labels):
    for label in labels:
        rig.choose(label)


def begin(rig, *gangs, **options):
    rig.new_game("cadwallon", seats=len(gangs) or 3, track="full" if gangs else "guide", **options)
    choose(rig, *gangs, "Adventure 1")
    rig.read_on()
    rig.choose("Ann")


def more(rig, label):
    choose(rig, *(["More"] if "More" in rig.labels else ["Militia", "Purse, more"]), label)


def enter_guided(rig, move):
    """Press what a player would for one line. The companion rolls for purses and chests."""
    names, seat = rig.match.setup.players, rig.match.ledger.turn
    match move:
        case m.End():
            rig.choose("End turn")
        case m.Open(None):
            rig.choose("Chest +1")
        case m.Forfeit(loser, None):
            choose(rig, "Militia", names[loser])
        case m.Forfeit(loser, winner):
            label = f"Beat {names[loser]}" if winner == seat else f"Lost to {names[winner]}"
            choose(rig, "Fight", label)
        case m.Fulfil(count, kind, bonus):
            label = "Red" if kind == "red" else f"{count} alike" if count > 1 else "Just 1"
            choose(rig, "Mission", f"+{bonus}", label)
            if kind == "red":
                rig.number(count)
        case m.Robbed():
            more(rig, "Treasury")
            rig.choose("Robbed it")
        case m.Open() | m.Cash() | m.Out():
            more(
                rig,
                {m.Open: "Chest with a purse", m.Cash: "Chest out", m.Out: "Gang is out"}[
                    type(move)
                ],
            )
        case m.Count(_, treasures):
            rig.choose(str(move.left_behind or "None"))
            for at, kind in enumerate(VALUABLES):
                if rig.prompt.question != f"How many {kind.plural}?":
                    continue
                if "No more loot" in rig.labels and not set(treasures) & set(VALUABLES[at:]):
                    return rig.choose("No more loot")
                rig.choose(str(treasures.count(kind) or "None"))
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
    if "On to the thieves" in rig.labels and not isinstance(move, m.Militia):
        rig.ok()
    if "Done" in rig.labels and rig.prompt.question != f"{str(actor).title()} does?":
        rig.choose("Done")
    if actor and rig.prompt.question == "Who acts?":
        rig.choose(actor)
    if isinstance(move, m.Mission | m.End) and "Mission or end" in rig.labels:
        rig.choose("Mission or end")

    def if_asked(label):
        if rig.match.state is state and label.title() in [x.split()[0] for x in rig.labels]:
            rig.choose(label)

    match move:
        case m.Militia(victim):
            rig.choose("He attacks")
            if_asked(victim)
            rig.choose("Won")
        case m.Pick(_, "fail"):
            choose(rig, "Chest", 0, "Failed")
        case m.Pick(_, find, purse) | m.Bash(_, find, purse):
            choose(rig, "Chest", find.label, "Bash" if isinstance(move, m.Bash) else "Picked")
            rig.roll(*[purse] * bool(purse))
        case m.Attack(_, victim, result, prize):
            rig.choose("Attack")
            if_asked(victim)
            rig.choose(result)
            if rig.match.state is state:
                rig.choose(prize.label)
        case m.Skill(_, points):
            choose(rig, *([] if "Skill" in rig.labels else [len(rig.labels) - 1]), "Skill")
            rig.number(points)
        case m.Mission(treasure, bonus):
            rig.choose("Mission")
            if_asked(treasure)
            rig.choose(f"+{bonus}")
        case m.Leave(_, dice):
            choose(rig, "Leave, more", "Leave the district")
            rig.roll(*dice)
        case m.Walk() | m.End():
            rig.choose(move.verb)


def test_a_full_game_with_real_dice_ends_as_its_record_does(rig):
    begin(rig, "Cursed", "Nocturnis", real_dice=True)
    record = example("whole-0.game")
    for step in record.steps():
        if isinstance(step.move, m.Skill) and rig.prompt.question == "Who acts?":
            rig.choose(step.move.character)
        enter_full(rig, step.move)
        assert rig.match.last.move == step.move
        rig.read_on()
    assert rig.match.ledger.scores == record.ledger.scores == (16, 16)
    assert rig.sees("A shared win")


def test_the_companion_rolls_for_first_player_the_militia_and_a_fight(rig):
    rig.new_game("cadwallon", seats=2, track="full")
    choose(rig, "Executioners", "Nocturnis", "Adventure 1")
    rig.read_on()
    rig.choose("Roll for it")
    first = rig.match.setup.players[rig.match.state.first]
    assert f"{first} starts" in rig.read_on()
    rig.choose("Roll his die")
    assert rig.sees(f"Militia die {rig.match.last.move.face}")
    choose(rig, "On to the thieves", 0, "Attack", 0, "Roll", "Attack +1", "Go")
    fight = rig.match.last.move
    assert fight.attack.score == max(fight.attack.faces) + 1 and rig.sees("wins")
    rig.ok()
    assert rig.match.last.move.result == fight.result and rig.sees("5AP")


def test_the_odds_are_two_answers_from_the_menu(rig):
    begin(rig)
    rig.menu("Odds of a fight", "Go")
    assert rig.sees("Attacker 61%") and rig.table.save.coached


def test_another_adventure_is_asked_once(rig):
    rig.new_game("cadwallon", seats=2)
    rig.choose("Another")
    for number in (3, 8, 6):
        rig.number(number)
    assert rig.table.boxes.box("cadwallon") == {"adventures.3.rounds": 8, "adventures.3.alarm": 6}
    rig.read_on()
    rig.choose("Bo")
    assert rig.sees("R1/8 Bo")


def tap(rig, facts):
    rig.table.boxes.teach(Tag("04a1b2c3", "cadwallon", facts))
    rig.readers.tapped("04a1b2c3")
    rig.settle()


def test_taps_play_a_full_turn(rig):
    begin(rig, "Executioners", "Nocturnis")
    tap(rig, {"character": "iris", "gang": "executioners"})
    tap(rig, {"treasure": "scroll"})
    rig.choose("Picked")
    tap(rig, {"character": "leona", "gang": "executioners"})
    tap(rig, {"character": "faras", "gang": "nocturnis"})
    rig.choose("Won")
    tap(rig, {"mission": "scroll", "bonus": "2"})
    lines = [rig.match.codec.write(step.move) for step in rig.match.steps(since=1)]
    assert lines == ["pick iris scroll", "move leona", "attack leona faras won", "mission scroll 2"]


def test_taps_play_a_guided_turn(rig):
    begin(rig)
    tap(rig, {"treasure": "purse", "purse": "yes"})
    tap(rig, {"treasure": "red"})
    tap(rig, {"mission": "red", "bonus": "1"})
    rig.choose("Just 1")
    purse, *others = (step.move for step in rig.match.steps(since=1))
    assert purse.purse and others == [m.Open(), m.Fulfil(1, "alike", 1)]


def test_a_rolled_fight_asks_who_pays(rig):
    begin(rig)
    choose(rig, "Chest +1", "Chest +1")
    assert rig.sees("chest 2, +1")
    choose(rig, "Fight", "Roll", "A thief", "Go")
    won = rig.match.last.move.result == "won"
    rig.read_on()
    rig.choose("From Bo" if won else "To Bo")
    assert rig.match.last.move == (m.Forfeit(1, 0) if won else m.Forfeit(0, 1))


def test_a_rolled_militia_attack_says_so_in_the_record(rig):
    begin(rig)
    choose(rig, "Fight", "Roll", "A militiaman")
    rig.number(2)
    rig.choose("Go")
    assert rig.match.codec.write(rig.match.last.move).startswith("roll fight militia dice ")


def test_a_guided_turn_offers_one_mission(rig):
    begin(rig)
    choose(rig, "Mission", 0, "Just 1")
    assert "Mission" not in rig.labels


def test_catching_up_keeps_hidden_ducats_and_offers_no_round_after_the_last(rig):
    begin(rig)
    rig.choose("Chest +1")
    scores = rig.match.ledger.scores
    while rig.match.ledger.round < 7:
        rig.menu("Catch up", "Rejoin", *["Keep it"] * len(scores))
        rig.read_on()
    assert rig.match.ledger.scores == scores and scores[0] == 1
    rig.menu("Catch up")
    assert rig.labels == ["Go to final scoring"]
