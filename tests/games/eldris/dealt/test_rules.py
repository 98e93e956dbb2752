from dataclasses import replace

import pytest

from companion.engine.errors import Refusal
from companion.engine.frozen import evolve
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.playable import CHANCE
from companion.games.eldris import GAME
from companion.games.eldris.rules.dealt_secrets import public_suspects
from tests.games.eldris.dealt.tables import IDLE, QUIET, STRONG, duel, five, second_round, start
from tests.games.eldris.tables import SQUARE, play, scores

OTHERS_PASS = "; ".join([f"{QUIET}; pass"] * 4)


def with_deck(match, *cards):
    return replace(match, opening=evolve(match.state, deck=cards), last=None)


def test_a_theft_pays_by_its_place_turns_the_card_dark_and_draws_another():
    match = play(duel(), QUIET, "steal str2")
    assert (scores(match), match.state.dark) == ((1.5, 0), {"str2"})
    assert match.rules.actor(match.state) is CHANCE
    assert play(match, "target cha1").state.targets(0) == ("str1", "cha1")


@pytest.mark.parametrize("at", range(1, 5))
def test_strength_opens_the_diagonals_before_among_or_after_the_slips(at):
    lines = STRONG.split(";")
    match = play(duel(), *lines[:at], "ability str", *lines[at:], "steal str1")
    assert scores(match) == (2, 0)


def test_a_correct_reveal_pays_and_the_victim_picks_and_draws_before_play_goes_on():
    match = play(second_round(), "adjust Bo +0.5", QUIET, "reveal Bo con1")
    assert (scores(match), match.state.dark) == ((2.5, 0), {"con1"})
    match = play(match, "cutpurse int4; target cha1; roll str dex con")
    assert match.state.hands[1].cards == ("int4", "con2", "cha1")


def test_a_wrong_reveal_shows_the_accuser_and_clears_the_card():
    match = play(second_round(), QUIET, "reveal Bo int2")
    found = public_suspects(match.state)
    assert (scores(match), found[0]) == ((0, 0), {"dex4"})
    assert len(found[1]) == 22 and not {"int2", "dex4"} & found[1]


def test_thefts_narrow_the_suspects_and_constitution_widens_them():
    match = play(duel(), QUIET, "steal str2; target dex3")
    assert public_suspects(match.state) == {0: {"str1", "str3", "dex4"}}
    match = play(match, "cutpurse con1", QUIET, "pass")
    assert public_suspects(play(match, QUIET, "steal dex3").state)[0] == {"str1", "dex4"}
    assert len(public_suspects(play(match, "roll con con wis; ability con dex4").state)[0]) == 23


def test_strength_on_offer_keeps_the_diagonals_suspect_whether_it_was_taken_or_not():
    match = play(duel(), STRONG, "steal str2")
    assert public_suspects(match.state)[0] == {"str1", "str3", "dex3", "dex4", "con1"}


def test_the_shadow_steps_in_and_the_second_reveal_puts_a_player_out():
    match = play(five(), QUIET, "reveal Bo con1", OTHERS_PASS, QUIET)
    assert match.state.hands[1].cards == ("dex3",)
    match = play(match, "reveal Bo dex3")
    assert (match.ledger.turn, match.state.standing, scores(match)[0]) == (2, [0, 2, 3, 4], 4)


def test_the_display_is_robbed_and_swapped_in_the_open():
    match = play(five(), "roll int int wis; ability int int2 str3; slip d3 d4; slip d4 d3")
    match = play(match, "slip a4 b4; steal int2; target cha1")
    assert (scores(match)[0], match.state.display) == (1, ("str2", "int4", "cha1"))


def test_with_an_empty_deck_nothing_is_drawn_and_the_last_player_with_a_card_wins():
    match = with_deck(second_round(bo="con1 dex3 int2"))
    match = play(match, QUIET, "reveal Bo con1; cutpurse dex3", QUIET, "pass")
    match = play(match, QUIET, "reveal Bo dex3; cutpurse int2", QUIET, "pass")
    match = play(match, QUIET, "reveal Bo int2")
    assert (match.outcome()["winners"], scores(match)) == (["Ann"], (6, 0))


def test_the_game_ends_at_8_with_no_draw():
    match = play(duel(), "adjust Ann +6.5", QUIET, "steal str2")
    assert match.outcome()["winners"] == ["Ann"] and match.state.deck_size == 18


def test_a_guided_table_that_asks_for_the_dealer_is_followed_in_full():
    match = Match.start(GAME, replace(start().setup, track=Track.GUIDE))
    assert play(match, SQUARE).ledger.track is Track.FULL


@pytest.mark.parametrize(
    ("position", "lines", "reason"),
    [
        (start, "deal Ann str1 str2 str3", "Square has to be laid out"),
        (start, f"{SQUARE}; deal Bo str1 str2 str3", "seat order"),
        (start, f"{SQUARE}; deal Ann str1 str2", "3 different cards"),
        (start, f"{SQUARE}; deal Ann str1 str2 str3; deal Bo str1 con1 con2", "off the deck"),
        (start, f"{SQUARE}; deal Ann str1 str2 str3; roll str dex con", "still to be dealt"),
        (lambda: start(5), f"{SQUARE}; target str1; deal Ann con1 con2", "Target has to be drawn"),
        (duel, "slip a1 b1", "have to be rolled"),
        (duel, "roll cha cha wis; slip e4 f4; pass", "dice are left"),
        (duel, f"{QUIET}; pass; roll str dex con", "Cutpurse has to be chosen"),
        (duel, f"{QUIET}; pass; cutpurse str1", "card of the hand"),
        (duel, f"{QUIET}; steal dex3", "Target next to"),
        (duel, f"{QUIET}; steal str1", "Target next to"),
        (duel, f"{STRONG}; steal str1", "Target next to"),
        (duel, f"{QUIET}; steal edge", "not a character"),
        (duel, f"{QUIET}; ability str", "do not offer"),
        (duel, f"{QUIET}; reveal Bo con1", "no Cutpurse"),
        (duel, f"{QUIET}; reveal Ann con1", "their own"),
        (duel, f"{QUIET}; steal str2; target con1", "off the deck"),
        (duel, f"{QUIET}; pass by Bo", "another player's turn"),
        (duel, "roll str str wis; ability str; sigil con con con", "no longer open"),
        (duel, "roll str str str; ability str; ability dex a1 b1", "no longer open"),
        (duel, "roll cha cha wis; slip e4 f4; ability cha cha1", "before the slips"),
        (duel, f"roll cha cha wis; ability cha cha1; {IDLE}; steal str2; target cha2", "off the"),
        (duel, "roll con con wis; ability con con1", "card of the hand"),
        (duel, "roll con con wis; ability con", "Say what it does"),
        (duel, "roll int int wis; ability int cha1 dex4", "has to be a Target"),
        (duel, "roll int int wis; draw cha1; ability int cha2 cha2", "not the card that was drawn"),
        (duel, "roll int int wis; reroll 1; sigil str str wis", "was not rerolled"),
        (lambda: with_deck(duel()), "roll cha cha wis; ability cha cha1", "deck is empty"),
        (lambda: with_deck(duel()), "roll int int wis; look int", "deck is empty"),
        (second_round, f"{QUIET}; reveal Bo con2", "next to your Cutpurse"),
        (second_round, f"{QUIET}; reveal Bo con1; roll str dex con", "Cutpurse has to be chosen"),
        (five, f"{QUIET}; steal str2; target cha1; {OTHERS_PASS}; {QUIET}; reveal Bo str2", "left"),
        (five, "roll int int wis; ability int cha1 str1", "has to be a Target"),
        (duel, "rejoin 1 1", "not a move"),
    ],
)
def test_a_forbidden_line_is_refused_for_its_reason(position, lines, reason):
    *allowed, last = lines.split(";")
    match = play(position(), *allowed)
    with pytest.raises(Refusal, match=reason):
        play(match, last)
