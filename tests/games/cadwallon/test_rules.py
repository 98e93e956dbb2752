"""Cadwallon's rules, line by line. Ann leads the Executioners, and Bo the Nocturnis Gang."""

import pytest

from companion.engine import sight
from companion.engine.errors import Illegal, Malformed
from companion.engine.ledger import Track
from companion.engine.setup import BadHeader
from companion.games.cadwallon import GAME
from companion.games.cadwallon.components import Character, Treasure, haul_worth
from tests.games.cadwallon.accounts import WHOLE, example, guided, play

ROUND = "end; end;"
ALARM = ROUND * 4
EQUIPPED = f"pick leona keys; pick harid scroll; {ROUND}"
LOADED = f"pick leona red; {ROUND} pick leona red; {ROUND} pick leona green; {ROUND}"
COUNTING = "scoring 10 10;"


def load(match, name):
    return list(match.state.thief(Character(name)).load)


def test_the_books_activation_example_leaves_four_points():
    assert play("bash davitto red; move davitto").state.turn.points == 4


def test_the_books_lockpick_example_fails_on_a_six():
    match = play("move davitto; roll lock 6")
    assert sight.narrate(match, match.last) == "Lock die 6: fails"


def test_the_books_mission_example_pays_nine():
    match = play("pick leona scroll; pick harid scroll; mission scroll 2")
    assert match.state.payout == 9 and load(match, "leona") == ["scroll"]


def test_treasure_values():
    assert [haul_worth([Treasure.KEYS] * n) for n in range(4)] == [0, 2, 5, 8]
    assert haul_worth([Treasure.RED] * 6 + [Treasure.GREEN, Treasure.SCROLL]) == 16


@pytest.mark.parametrize(("has", "left", "treasury"), [(0, 0, 4), (1, 0, 5), (5, 3, 6)])
def test_the_militia_takes_two_ducats_or_what_there_is(has, left, treasury):
    match = play(f"adjust Bo +{has}; roll militia 3; militia faras")
    assert (match.ledger.scores[1], match.state.treasury) == (left, treasury)


def test_the_treasury_pays_and_refills_or_captures():
    won = play(f"{EQUIPPED} adjust Bo +2; militia faras; treasury leona won harid")
    assert (won.ledger.scores[0], won.state.treasury, load(won, "harid")) == (8, 4, [])
    lost = play(f"{EQUIPPED} treasury leona lost")
    assert lost.state.in_chests(Treasure.KEYS) == 2 and len(lost.state.inside(0)) == 3


def test_a_defender_who_wins_a_fourth_treasure_drops_one_back_into_a_chest():
    match = play(f"{LOADED} end; pick faras keys; move drokan; end; end; move faras")
    match = match.play_lines(["attack faras leona lost keys", "drop red"])
    assert load(match, "leona") == ["red", "green", "keys"]
    assert match.state.in_chests(Treasure.RED) == 5


def test_the_final_count_pays_only_for_what_got_out_and_stops_at_zero():
    lines = f"pick leona keys; pick harid keys; pick iris red; pick davitto chest; {ALARM}"
    match = play(f"{lines} leave leona; move harid; leave harid; leave davitto 6; {ROUND * 3}")
    assert match.ledger.scores == (4 + 9 + 5 - 3, 0) and match.ledger.winners == (0,)


def test_a_gang_that_is_out_has_no_turns_and_the_last_one_out_ends_the_game():
    match = play(f"{ALARM} leave leona; leave harid; leave iris; leave davitto; end; end")
    assert (match.ledger.round, match.ledger.turn) == (6, 1)
    lines = ["leave sanaris", "leave faras", "leave drokan", "leave valdur", "end"]
    assert match.play_lines(lines).ledger.winners == (0, 1)


def test_every_round_starts_with_the_first_player():
    match = play("roll first Ann 1 2; roll first Bo 6 6; first Bo; end; end; end", "Ann Bo Cy")
    assert [step.before.ledger.turn for step in match.steps(since=3)] == [1, 2, 0]
    assert (match.ledger.round, match.ledger.turn) == (2, 1)


def test_another_adventure_has_its_own_track_and_no_treasury():
    terms = {"adventure": 3, "rounds": 3, "alarm": 2}
    match = play(f"adjust Bo +5; militia faras; {ROUND} leave leona", **terms)
    assert (match.ledger.scores[1], match.state.treasury) == (3, 0)
    assert match.play_lines(["end"] * 4).ledger.over
    with pytest.raises(Illegal, match="Only Adventure 1"):
        play(f"{EQUIPPED} treasury leona lost", **terms)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("move leona", "move leona"),
        ("pick leona fail", "bash leona red"),
        ("move leona; move harid", "skill leona 1"),
        ("skill leona 7", "move harid"),
        ("", "attack leona faras won"),
        ("", "leave leona"),
        ("pick leona red; mission red 0", "mission red 1"),
        ("militia faras", "militia drokan"),
        ("", "militia leona"),
    ],
)
def test_a_card_breaks_a_limit_and_spends_nothing(before, line):
    match = play(before)
    with pytest.raises(Illegal):
        match.play_lines([line])
    assert match.play_lines([f"card {line}"]).state.turn.points == match.state.turn.points


def test_a_card_gives_points_shifts_treasure_and_waives_the_load():
    assert play("card points +2; skill leona 9").state.turn.points == 0
    match = play(f"{LOADED} card shift keys board faras; card shift keys faras leona; card keep")
    assert len(load(match, "leona")) == 4 and match.ledger.scores == (3, 0)
    match = match.play_lines(["card shift red leona box", "card shift red leona board"])
    assert match.state.in_chests(Treasure.RED) == 5


def test_a_card_captures_frees_and_sounds_the_alarm():
    match = play("card capture faras; card return faras; card alarm; militia faras; leave leona")
    assert len(match.state.inside()) == 7


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("move faras", "Ann's turn"),
        ("card move faras", "Ann's turn"),
        ("move jehlan", "not in this game"),
        ("move leona; move leona", "already moved"),
        ("pick leona fail; pick leona fail", "already taken an action"),
        ("move leona; move harid; pick leona fail", "done for this turn"),
        ("skill leona 6; bash leona red", "takes 2, with 1 left"),
        ("skill leona -1", "0 or more"),
        ("card points -8", "Not enough action points"),
        ("move leona; militia faras", "start of the turn"),
        ("militia leona", "own gang"),
        ("pick leona purse", "needs its die"),
        ("pick leona purse 7", "no face 7"),
        ("pick leona red 3", "Only a purse"),
        ("pick leona fail 3", "takes no number"),
        ("pick leona keys; pick harid keys; pick iris keys; pick davitto keys", "No keys are left"),
        ("attack leona faras won", "must move"),
        ("move leona; attack leona harid won", "only another gang"),
        ("move leona; attack leona faras won red", "Faras carries no red gems"),
        (f"{LOADED} move leona; attack leona faras lost", "name the one"),
        (f"{LOADED} pick leona keys; end", "must first drop"),
        (f"{LOADED} pick leona keys; drop scroll", "carries no scrolls"),
        ("pick leona red; drop red", "gets a fourth"),
        ("card keep", "gets a fourth"),
        ("mission red 0", "carries no red gems"),
        ("pick leona chest; mission chest 0", "No Mission"),
        ("pick leona red; mission red 3", "0, 1 or 2"),
        (f"pick leona red; {ALARM} leave leona; mission red 0", "in the district"),
        ("treasury leona lost", "carries no keys"),
        (f"pick leona keys; {ROUND} treasury leona lost", "takes a scroll"),
        (f"{EQUIPPED} treasury leona won", "whose scroll"),
        (f"{EQUIPPED} treasury leona won iris", "Iris carries no scrolls"),
        (f"{EQUIPPED} treasury leona lost harid", "names nobody else"),
        (f"{EQUIPPED} treasury leona lost; move leona", "captured"),
        ("leave leona", "round 5"),
        (f"{ALARM} leave leona 3", "Leona has 0"),
        (f"pick leona chest; {ALARM} leave leona", "Leona has 1"),
        (f"pick leona chest; {ALARM} leave leona 0", "no face 0"),
        (f"{ALARM} leave leona; end; militia leona", "has left"),
        ("card shift purse board leona", "never carried"),
        ("card shift red board board", "already there"),
        ("card return leona", "is in the district"),
        (f"{ALARM} card alarm", "already sounded"),
        ("end; first Bo", "chosen once"),
        ("roll first Ann 0 7", "no face 0"),
        ("roll militia 9", "no face 9"),
        ("roll fight dice dice 3", "1 to 12 dice"),
        ("roll fight leona faras dice 1 dice 3", "must move"),
        ("treasury holds -1", "less than 0"),
        ("open", "for guided games"),
        ("end; track guide", "between rounds"),
        ("track guide; move leona", "for fully tracked games"),
        ("track guide; roll fight leona faras dice 1 dice 3", "leave their names out"),
        ("track guide; forfeit Ann", "own gang"),
        ("track guide; forfeit Ann Ann", "only another gang"),
        ("track guide; fulfil 4 alike 0", "1 to 3"),
        ("track guide; fulfil 0 red 0", "1 to 6"),
        ("track guide; cash 3", "before the alarm"),
        ("track guide; out", "before the alarm"),
        (f"track guide; {ALARM} out; forfeit Ann", "nobody in the district"),
        ("track guide; count Ann", "after the last turn"),
        (f"{COUNTING} open", "only the final count"),
        (f"{COUNTING} count Ann; count Ann", "already counted"),
        (f"{COUNTING} count Ann behind 5", "0 to 4"),
        (f"{COUNTING} count Ann red behind 4", "Nobody got out"),
        (f"{COUNTING} count Ann chest", "paid during play"),
        (f"{COUNTING} count Ann keys keys; count Bo keys keys", "only 3 keys"),
    ],
)
def test_a_forbidden_line_is_refused(lines, reason):
    before, _, last = lines.rpartition(";")
    match = play(before)
    with pytest.raises(Illegal, match=reason):
        match.play_lines([last])


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"gangs": "cursed"}, "a gang for each player"),
        ({"gangs": "cursed, cursed"}, "both lead"),
        ({"gangs": "cursed, pirates"}, "not a gang"),
        ({"adventure": 2}, "needs its rounds"),
        ({"adventure": 9}, "1 to 8"),
        ({"rounds": 4}, "after the last round"),
        ({"mind": "4, 5"}, "1 to 6"),
        ({"sleep": "six"}, "not a number"),
        ({"ducats": "maybe"}, "hidden or open"),
    ],
)
def test_a_bad_header_is_refused(terms, reason):
    with pytest.raises(BadHeader, match=reason):
        play(**terms)


def test_a_box_whose_alarm_comes_after_the_end_is_refused():
    with pytest.raises(Malformed, match="after the last of its 5 rounds"):
        GAME.check_box({"adventures.2.rounds": 5, "adventures.2.alarm": 6})


def test_a_rejoin_starts_the_next_round_guided_and_after_the_last_comes_the_count():
    match = play(f"{ROUND * 3} pick leona red; rejoin 9 4")
    assert (match.ledger.round, match.ledger.track, match.state.alarm) == (5, Track.GUIDE, True)
    match = match.play_lines(["rejoin 9 4"] * 3 + ["count Bo red keys keys behind 1", "count Ann"])
    assert match.ledger.scores == (9, 8)


@pytest.mark.parametrize("name", WHOLE)
def test_a_guided_and_a_full_account_agree(name):
    full = example(name)
    account = guided(full)
    assert (account.outcome(), account.state.treasury) == (full.outcome(), full.state.treasury)
