"""Known hands, turns in steps, and what a bot is given."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from companion.engine import sight
from companion.engine.errors import Illegal
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playable import CHANCE, any_move
from companion.engine.playout import play_out
from companion.engine.record import Record, read_record
from companion.engine.setup import Level, Setup
from companion.games import GAMES
from companion.games.crits import GAME, moves
from companion.games.crits.components import DICE, Challenge, Suit
from tests.games.crits.games import HIS_ROLL, NAMES, dialogue, game, play, talk

OPEN = "lead Ann; challenge brutal;"
HAND = "hand Bo rogue rogue rogue rogue wizard wizard wizard bard;"
KNOWN = f"{OPEN} {HAND} dice Bo {HIS_ROLL}; play wizard d4 1;"
TABLES = [
    (1, {"drakor": "book"}),
    (1, {"drakor": "sly"}),
    (2, {"suits": "druid, paladin, rogue"}),
    (3, {}),
    (4, {"suits": "barbarian, wizard, druid"}),
]


def played(seats, terms, seed="a"):
    return play_out(game(seats, **terms), dict.fromkeys(range(4), any_move), Luck(seed))


def choices_made(match):
    return [step for step in match.steps() if match.rules.actor(step.before) is not CHANCE]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("lead Ann;" + HAND, "Challenge comes first"),
        (OPEN + HAND + HAND, "already has Bo's hand"),
        (OPEN + "play rogue d4 1;" + HAND, "before the round's first card"),
        (OPEN + "hand Bo rogue", "eight cards"),
        (OPEN + HAND.replace("bard", "druid"), "suits in play"),
        (OPEN + "sneak; hand Ann" + " wizard" * 8, "Rogue of each Sneak"),
        (OPEN + "dice Bo d4=1 d4=2 d8=1 d10=1 d12=1 d20=1", "each of the six"),
        (OPEN + "dice Bo " + HIS_ROLL.replace("d4=2", "d4=5"), "1 to 4"),
        (KNOWN + "play rogue d4 2", "follow suit"),
        (KNOWN + "play barbarian d4 2", "holds no Barbarian"),
        (KNOWN + "play wizard d4 3", "unless it was rerolled"),
        (KNOWN + "play wizard d4 2 rage 3", "no Barbarian to spend"),
        (KNOWN + "play bard d4 2 improvise 3", "no Bard to spend"),
        (KNOWN + "done", "starts with lay"),
        (KNOWN + "shows 2", "No die is being rolled"),
        (KNOWN + "lay wizard d4 reroll; done", "what the die shows"),
        (KNOWN + "lay wizard d4; shows 3", "unless it was rerolled"),
        (KNOWN + "lay wizard d4 reroll; shows 5", "1 to 4"),
        (KNOWN + "lay wizard d4; shows 2; sneak", "not done"),
        (KNOWN + "lay wizard d4; shows 2; use improvise; shows 1; again; shows 1; again", "once"),
        (OPEN + "lay wizard d4; nil Bo", "before the first trick"),
    ],
)
def test_a_known_hand_and_a_turn_in_steps_are_refereed(lines, reason):
    *before, last = (line for line in lines.split(";") if line.strip())
    match = game(2, ";".join(before))
    with pytest.raises(Illegal, match=reason):
        play(match, last)


def test_any_seat_may_say_that_it_rerolled():
    state = game(2, OPEN + "play rogue d4 1 rerolled rage 3").state
    assert state.plays[0].throw == (4, 3)
    assert game(2, KNOWN + "play wizard d6 1 rerolled improvise 5").state.last.winner == 1


@pytest.mark.parametrize(("seats", "terms"), TABLES)
def test_the_steps_of_a_turn_come_to_its_one_line(seats, terms):
    match, one_line = played(seats, terms), game(seats, **terms)
    for step in match.steps():
        if step.move == moves.Done():
            one_line = one_line.play(step.before.turn.play)
            assert one_line.state == step.after
        elif not step.after.turn:
            one_line = one_line.play(step.move)
    assert one_line.ledger.over
    assert read_record(Record(match).text(), GAMES).match.state == match.state


def every_move(state, seat):
    cards = [moves.Card(suit) for suit in Suit] + [moves.Card(Suit.BARD, suit) for suit in Suit]
    crits = [*map(moves.Rage, range(22)), *map(moves.Transmute, DICE), moves.Defend()]
    yield from (moves.Lay(*each) for each in product(cards, DICE, (False, True)))
    yield from map(moves.Use, crits)
    yield from map(moves.UseEntangle, range(len(state.seats)))
    yield from map(moves.Takes, DICE)
    yield from map(moves.SetChallenge, Challenge)
    yield from (moves.Sneak(), moves.UseImprovise(), moves.RollAgain(), moves.Done())


def accepts(rules, state, move):
    try:
        return bool(rules.apply(state, move))
    except Illegal:
        return False


@pytest.mark.parametrize(("seats", "terms"), TABLES)
def test_the_legal_moves_are_those_that_the_rules_accept(seats, terms):
    match = played(seats, terms)
    rules = match.rules
    for step in choices_made(match):
        state, seat = step.before, rules.actor(step.before)
        legal, tried = rules.legal_moves(rules.observe(state, seat).state), every_move(state, seat)
        if moves.NoBid(seat) in legal:
            tried = (moves.Nil(seat), moves.Bid(seat), moves.NoBid(seat))
        assert Counter(legal) == Counter(move for move in tried if accepts(rules, state, move))


@pytest.mark.parametrize(("seats", "terms"), TABLES)
def test_a_guessed_world_fits_what_was_seen_and_can_be_played_out(seats, terms):
    match, rng = played(seats, terms), Random(1)
    rules, options = match.rules, match.state.options
    for step in choices_made(match)[::5]:
        seen = rules.observe(step.before, rules.actor(step.before))
        world = rules.determinise(seen, rng)
        assert rules.observe(world, seen.seat).state == seen.state
        if not world.begun:
            continue
        cards = Counter(world.drakor_led)
        for own in world.seats[:seats]:
            assert len(own.hand + own.spent) == 8 and not set(own.hand) & set(own.void)
            cards.update(own.hand + own.spent)
        assert all(cards[suit] <= options.each_suit for suit in options.suits)
        guessed = replace(match, opening=world, last=None)
        assert play_out(guessed, dict.fromkeys(range(4), any_move), Luck("b")).ledger.over


def test_beside_people_only_bots_are_dealt_to_and_asked_for_bids():
    match = play(Match.start(GAME, Setup(NAMES[:3], bots={1: Level.EASY})), OPEN)
    match = play_out(match, {1: any_move}, Luck("a"))
    assert [(step.move.verb, step.move.seat) for step in match.steps(2)][:2] == [
        ("hand", 1),
        ("dice", 1),
    ]
    assert match.length == 6 and match.rules.actor(match.state) == 0


def test_every_step_has_words_and_a_record_may_stop_at_any():
    for match in (played(*TABLES[1]), played(*TABLES[2])):
        for step in match.steps()[:-1]:
            stopped = replace(match, last=step)
            assert sight.narrate(stopped, step) and sight.view(stopped, 0).status
            asked = talk(dialogue(stopped))[0]
            assert asked.prompt.key if asked.prompt else stopped.play(asked.outcome)


def test_the_buttons_finish_a_turn_and_ask_about_a_known_die():
    match = game(2, KNOWN)
    assert talk(dialogue(match), "wizard", "d4", [1], "yes")[0].outcome.rerolled
    match = play(match, "lay wizard d4; shows 2")
    assert talk(dialogue(match), "improvise", [4])[0].outcome == (
        moves.UseImprovise(),
        moves.Shows(4),
    )
    assert talk(dialogue(match), "done")[0].outcome == moves.Done()
