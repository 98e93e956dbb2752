"""What Cadwallon shows, and to whom."""

import pytest

from companion.engine import sight
from companion.engine.conversation import converse
from companion.engine.errors import Malformed
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.setup import Setup
from companion.games.cadwallon import GAME
from companion.games.cadwallon import moves as m
from tests.games.cadwallon.accounts import play
from tests.games.random_play import rolled_by
from tests.games.test_conformance import seen

LUCK = Luck("x")


def answer(script, *labels, luck=LUCK):
    talk = converse(script, rolled_by(luck))
    for label in labels:
        talk = talk.answer([choice.label for choice in talk.prompt.choices].index(label))
    return talk


def ask(match, *labels, luck=LUCK):
    return answer(lambda: match.referee.dialogue(match.state, luck), *labels, luck=luck)


@pytest.mark.parametrize(
    ("track", "lines"),
    [("full", "move leona; attack leona faras won"), ("guide", "forfeit Bo Ann")],
)
def test_a_gang_too_poor_to_pay_looks_like_any_other(track, lines):
    poor, rich = (play(f"adjust Bo +{has}; {lines}", "Ann Bo Cy", track) for has in (1, 30))
    assert poor.ledger.scores[0] != rich.ledger.scores[0]
    for viewer in (None, 2):
        assert seen(poor, viewer, LUCK) == seen(rich, viewer, LUCK)


def test_a_seat_sees_its_ducats_points_and_loads():
    own, gang, *_ = sight.view(play("adjust Ann +40; bash iris keys"), 0).panels
    assert own.parts[0].rows == (("Ducats", "41"), ("Action points", "5"))
    assert ("Iris", "keys") in gang.parts[0].rows


@pytest.mark.parametrize(("ducats", "shown"), [("hidden", None), ("open", "41")])
def test_the_house_rule_opens_the_ducats(ducats, shown):
    match = play("adjust Ann +40; bash iris keys", ducats=ducats)
    assert sight.view(match).scores[0].shown == sight.view(match, 1).scores[0].shown == shown


def test_a_payout_is_shown_with_its_sum():
    match = play("pick leona scroll; pick harid scroll; mission scroll 2")
    assert sight.log(match)[-1] == "Mission: 5 + 2x2 = +9"


def test_box_values_go_into_the_header_and_judge_the_dice():
    box, setup = {"militia.sleep": 1, "thieves.mind": 2}, Setup(("Ann", "Bo"), Track.GUIDE)
    header = answer(lambda: GAME.prepare(setup, box), "Adventure 1").outcome
    match = play("roll militia 1; roll militia 6; roll lock 3", **header)
    assert sight.log(match) == [
        "Militia die 1: asleep",
        "Militia die 6: walks 6",
        "Lock die 3: fails",
    ]


def test_those_tied_for_first_player_roll_again():
    rerolls = 0
    for seed in range(40):
        *rolls, first = ask(play(), "Roll for it", luck=Luck(str(seed))).outcome
        ann, bo = (sum(roll.dice) for roll in rolls[-2:])
        assert ann != bo and first == m.First(int(bo > ann))
        rerolls += len(rolls) > 2
    assert rerolls


def test_the_attacker_wins_a_tie_and_a_bonus_counts():
    match = play("move leona; roll fight leona faras dice 1 5 dice 5 2")
    assert ask(match).prompt.question == "Leona wins the tie"
    match = play("move leona; roll fight leona faras dice 1 5 dice 5 2 plus 1")
    assert ask(match).prompt.question == "Faras wins 6 to 5"
    assert ask(match, "A card turns it").outcome.result == "won"


def test_a_militiaman_is_paid_only_when_he_wins():
    won = play("first Ann; roll fight militia dice 4 1 dice 4 2", track="guide")
    assert ask(won).prompt.question == "Who pays the militia?"
    assert ask(won, "Bo").outcome == m.Forfeit(1)
    lost = play("first Ann; roll fight militia dice 3 1 dice 4 2", track="guide")
    assert ask(lost).prompt.question == "Ann's turn"
    assert [page.title for page in lost.referee.recap(lost.last)] == ["Thief wins 4 to 3"]


def test_a_second_roll_in_a_turn_is_new_but_other_moves_change_no_roll():
    def purposes(lines):
        match = play(f"first Ann; open; {lines}", track="guide")
        return ask(match, "More", "Lockpick die").exchanges[-1].prompt.purpose

    assert purposes("") == purposes("open; roll militia 2") != purposes("roll lock 5")


def test_each_kind_of_card_is_taught_and_described():
    answers = (("Cursed", "Dorak"), ("Green gem",), ("Scroll", "+2"))
    taught = [
        card.describe(answer(lambda card=card: card.teach({}), *labels).outcome, {})
        for card, labels in zip(GAME.cards, answers, strict=True)
    ]
    assert taught == ["Dorak", "Green gem", "Mission: scrolls +2"]


@pytest.mark.parametrize(
    "facts",
    [{"character": "leona", "gang": "cursed"}, {"treasure": "crown"}, {"mission": "scroll"}],
)
def test_a_badly_edited_tag_is_refused(facts):
    (card,) = (card for card in GAME.cards if card.key in facts)
    with pytest.raises(Malformed, match="This card's"):
        card.describe(facts, {})
