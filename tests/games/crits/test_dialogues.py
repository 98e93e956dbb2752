import itertools
import random

import pytest

from companion.engine.setup import Setup
from companion.engine.views import Big, Text
from companion.games.crits import GAME, moves
from companion.games.crits.judge import beats, judge
from companion.games.crits.pieces import DICE, FIRST_SUITS, Suit, Throw, faces
from companion.games.crits.state import Played
from companion.games.crits.view import what_beats
from tests.games.crits.games import HIS_ROLL, NAMES, dialogue, errand, game, play, talk

OPEN = "lead Ann; challenge brutal;"


def line(match, *answers):
    return match.codec.write(talk(dialogue(match), *answers)[0].outcome)


def test_a_plain_play_is_card_die_and_value():
    assert line(game(3, OPEN), "Rogue", "d8", [3]) == "play rogue d8 3"


def test_crits_are_behind_one_key():
    match = game(2, OPEN + "play rogue d4 1; play rogue d6 3")
    answers = "More", "CRIT", "Bard", "Wizard", "d8", [8], "Transmute", "Rage", "4"
    assert line(match, *answers) == "play bard/wizard d8 8 transmute d4 rage 4"
    assert line(match, "More", "Sneak") == "sneak"
    assert line(match, "More", "Bid", "Bo") == "bid Bo"
    assert line(match, "More", "Quest", "More", "$7", "Bo") == "quest Bo 7"


@pytest.mark.parametrize(
    ("seats", "start", "dealer", "quests"),
    [
        (4, "lead Ann", "Di", "Draft Quests to the left"),
        (3, "rejoin 1 5 0; lead Bo", "Ann", "Draft Quests to the right"),
        (2, "lead Bo", "Ann", "Turn up 6 Quests"),
    ],
)
def test_a_round_opens_with_the_dealer_and_the_draft(seats, start, dealer, quests):
    prompt = talk(dialogue(game(seats, start, "guide")))[0].prompt
    assert prompt.show[1:] == [Text(f"{dealer} deals 8 each"), Text(quests)]
    assert ("Creative" in [choice.label for choice in prompt.choices]) == (seats > 2)


def test_a_tie_for_the_poorest_is_rolled_off():
    match = game(3, "rejoin 5 1 1; lead Ann", "guide")
    match = play(match, line(match, "Roll", [4], [4]))
    match = play(match, line(match, [2], [19]))
    assert talk(dialogue(match))[0].prompt.question == "Cy picks one"


def test_the_deck_and_the_suits_are_set_up_for_the_count():
    chosen = talk(lambda: GAME.prepare(Setup(NAMES), {}), "Others", "Paladin", "Rogue", "Druid")
    for seats, each, bards in ((2, 4, 6), (3, 6, 6), (4, 8, 8)):
        checklist = game(seats, **chosen[0].outcome).referee.checklist()
        assert f"Shuffle {each} each of Rogue, Druid, Paladin with {bards} Bards." in checklist


def test_a_guided_tally_asks_only_what_pays():
    tricks = "trick Ann; bid Ann 6;" + "trick Ann;" * 5
    match = game(2, OPEN + tricks, "guide")
    assert line(match, "Score", "2") == "tally Ann bards 2"
    match = play(match, "tally Ann bards 2")
    assert talk(dialogue(match), "Yes")[1] == ["Was the bid nil?"]
    assert play(match, line(match, "Yes") + "; end").ledger.scores == (7, 5)


def test_a_ruling_asks_for_dice_and_order_only_in_a_tie():
    ruling = errand(game(3, OPEN, "guide"), "Judge a trick")
    plain = talk(ruling, "Wizard", "Cy", "No more", 7, 4)[0]
    assert plain.prompt.show == [Big("Bo wins"), Text("4 is nearest 5")]
    tie = ("Wizard", "Nobody", 6, 4, 9)
    assert talk(ruling, *tie, "d8", "d6")[0].prompt.show[1] == Text("Tie at 4/6: larger die")
    assert talk(ruling, *tie, "d8", "d8", "Ann", "Count it")[0].outcome == moves.Trick(0)
    assert talk(ruling, "Rogue", "Ann", "Cy")[0].prompt.show[0] == Big("Bo wins")


@pytest.mark.parametrize("suits", ["druid, paladin, rogue", "barbarian, druid, wizard"])
def test_a_ruling_agrees_with_the_full_referee(suits):
    match, chance = game(4, OPEN, "guide", suits=suits), random.Random(suits)
    house, ruling = match.state.house, errand(match, "Judge a trick")
    for _ in range(60):
        suit, order = chance.choice(house.suits), [0, 1, 2, 3]
        if Suit.ROGUE in house.suits:
            chance.shuffle(order)
        plays = [
            Played(
                seat,
                suit if seat == order[0] else chance.choice([suit, suit, Suit.BARD, *house.suits]),
                Throw(chance.choice((6, 6, 8)), chance.randint(4, 6)),
                Suit.PALADIN in house.suits and chance.random() < 0.3,
            )
            for seat in order
        ]
        answers = []
        while not (prompt := talk(ruling, *answers)[0].prompt).question.startswith(suit.label):
            answers.append(truthfully(prompt, suit, plays))
        verdict = judge(suit, plays)
        assert prompt.show[0] == Big(f"{NAMES[verdict.winner]} wins")


def truthfully(prompt, suit, plays):
    question, labels = prompt.question, [c.label for c in getattr(prompt, "choices", ())]
    listed = [play for play in plays if NAMES[play.seat] in labels]
    if about := [play for play in plays if NAMES[play.seat] + "'s" in question]:
        return f"d{about[0].throw.die}" if labels else about[0].throw.value
    if question == "Suit led?":
        return suit.label
    if "Defended" in question:
        listed = [play for play in listed if play.defends]
    elif "played last" not in question:
        size = plays[0].throw.die
        listed = [
            play
            for play in listed
            if play.card not in (suit, Suit.BARD)
            or (suit is Suit.PALADIN and play.throw.die != size)
        ]
    return NAMES[listed[-1].seat] if listed else labels[-1]


def test_what_beats_drakor():
    assert what_beats(Suit.WIZARD, Throw(10, 4), leading=False) == "Beat: 5, or 4/6 on d10+"
    assert what_beats(Suit.WIZARD, Throw(10, 4), leading=True) == "Beat: 5, or 4/6 on d12+"
    assert what_beats(Suit.BARBARIAN, Throw(20, 14), leading=False) == "Beat: 15+, or 14 on d20"
    assert what_beats(Suit.ROGUE, Throw(20, 1), leading=True) == "Nothing beats it"
    throws = [throw for die in DICE for throw in faces(die)]
    for suit, his, leading in itertools.product(FIRST_SUITS, throws, (True, False)):
        said = what_beats(suit, his, leading=leading)
        beatable = any(beats(suit, mine, his, leading=leading) for mine in throws)
        assert len(said) <= 25 and said.startswith("Beat") == beatable


def test_a_solo_sneak_hands_drakor_the_lead():
    match = game(1, f"challenge 2; drakor rogue {HIS_ROLL}; won", "guide")
    match = play(match, line(match, "Sneak"))
    assert talk(dialogue(match))[0].prompt.question == "Flip his card. Suit?"


def test_cards_are_taught_and_described():
    mercenary, quest = GAME.cards
    facts = talk(lambda: mercenary.teach({}), "Druid")[0].outcome
    assert mercenary.describe(facts, {}) == "Druid"
    facts = talk(lambda: quest.teach({}), "More", "$6")[0].outcome
    assert quest.describe(facts, {}) == "Quest for $6"
