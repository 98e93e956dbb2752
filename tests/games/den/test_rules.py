"""Thieves Den's rules, line by line."""

import pytest

from companion.engine.errors import Illegal
from companion.engine.ledger import Track
from companion.engine.setup import BadHeader
from companion.games.den import moves
from companion.games.den.components import POWER_TILES, FenceType, thief_supply, treasure_supply
from companion.games.den.state import Phase
from tests.games.den.accounts import BOARD, WHOLE, example, guided, play

ROUND = "pass; pass; pass;"
TO_SCHEMES = f"{ROUND} direction Ann; {ROUND} direction Ann; {ROUND}"
TIED = f"{TO_SCHEMES} scheme Ann 1 3; scheme Bo 1 3; scheme Cy 0 3;"
TO_FENCES = "cleanup; direction Ann; cleanup; direction Ann; cleanup;"


def test_the_supply_table():
    supply = [(treasure_supply(players), thief_supply(players)) for players in range(2, 6)]
    assert supply == [(5, 6), (7, 9), (9, 12), (11, 15)]


def test_the_books_power_tile_example_gives_three_prestige():
    assert play("power prestige").ledger.scores == (3, 0, 0)


def test_round_two_goes_the_other_way_and_skips_whoever_passed():
    match = play(f"{ROUND} direction Bo; steal; pass; steal; steal; steal")
    assert [step.before.ledger.turn for step in match.steps(since=4)] == [1, 0, 2, 1, 2]


def test_extra_actions_stay_with_the_player():
    match = play("power twice; steal; fence noble 4; power again; fence none 5")
    assert (match.ledger.scores, match.ledger.turn) == ((4, 5, 0), 2)
    assert not any(match.state.fences(1, kind) for kind in FenceType)


def test_each_of_the_twelve_power_tiles_has_a_line_of_its_own():
    lines = set()
    for tile in POWER_TILES:
        for effect in tile.effects:
            match = play().play(moves.Power(effect, tile.tile))
            assert (match.ledger.turn == 0) == (effect in ("again", "twice"))
            lines.add(match.codec.write(match.last.move))
    assert len(POWER_TILES) == 12 and len(lines) == 14


def test_cleanup_frees_the_witch_and_the_power_tiles():
    lines = f"witch tome 3; power; power; power; {ROUND} direction Bo; witch tome 3; power"
    assert play(lines).ledger.scores == (3, 3, 0)


def test_a_majority_pays_its_sole_leader_with_the_last_scheme():
    match = play(f"fence noble 1; fence agent 1; fence agent 1; {TO_SCHEMES} scheme Cy 2 3")
    assert match.play_lines(["scheme Ann 0 3"]).ledger.scores == (1, 1, 1)
    assert match.play_lines(["scheme Ann 0 3", "scheme Bo 0 0"]).ledger.scores == (6, 1, 7)


@pytest.mark.parametrize(("bo", "winners"), [(4, (0,)), (5, (0, 1)), (6, (1,))])
def test_tokens_break_a_tie_or_the_win_is_shared(bo, winners):
    assert play(f"{TIED} tokens Bo {bo}; tokens Ann 5").ledger.winners == winners


def test_a_fixed_score_can_settle_the_tie():
    assert play(f"{TIED} adjust Bo +1").ledger.winners == (1,)
    assert not play(f"{TIED} tokens Ann 2; adjust Cy +3; tokens Bo 1").ledger.over


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("witch tome 3; witch tome 3", "already has her Tome"),
        ("witch tome -1", "below 0"),
        ("fence noble -1", "below 0"),
        ("power; power; power; power", "All three"),
        ("power swap; power swap", "That Power tile is taken"),
        ("power again swap", "not what the swap tile does"),
        ("power crowd", "not what the crowd tile does"),
        ("power again; pass", "calls for a Steal or a Fence"),
        ("power twice; steal; witch tome 1", "calls for a Steal or a Fence"),
        ("power again owner; fence noble 3", "calls for a Steal$"),
        ("fence none 3", "rival's Fence"),
        ("power twice; fence none 3", "rival's Fence"),
        ("power again scout; fence none 3", "rival's Fence"),
        ("steal; scouted", "Scouting is over"),
        ("direction Ann", "once everyone has passed"),
        (f"{ROUND} steal", "Everyone has passed"),
        (f"fence noble 1; {ROUND} direction Ann", "fewest Prestige: Bo or Cy"),
        (f"{ROUND} scheme Ann 1 3", "round 3"),
        (f"{TO_SCHEMES} direction Ann", "stays put"),
        (f"{TO_SCHEMES} scheme Bo 1 3; scheme Bo 1 3", "already scored"),
        (f"{TO_SCHEMES} scheme Bo -1 -3", "below 0"),
        (f"{TO_SCHEMES} tokens Ann 1", "after the Schemes"),
        (f"{TIED} tokens Cy 1", "not tied"),
        (f"{TIED} tokens Ann 1; tokens Ann 1", "already counted"),
        (f"{TIED} tokens Ann 15", "0 to 14"),
        (f"{TIED} tokens Ann -1", "0 to 14"),
        (f"{TIED} bonus noble 3", "already paid"),
        ("bonus noble -1", "below 0"),
        ("gain Ann 3", "for guided games"),
        ("track guide; steal", "for fully tracked games"),
        ("steal; track guide", "between rounds"),
        ("track guide; gain Ann 1 tome; gain Bo 1 tome", "already has her Tome"),
        ("track guide; most noble Ann", "after round 3"),
        (f"track guide; {TO_FENCES} most noble; most noble Bo", "already counted"),
        (f"track guide; {TO_FENCES} scheme Ann 1 3", "all seven"),
        ("rejoin 4 4 9; gain Ann 3", "who has the Direction tile"),
        ("rejoin 4 4 9; direction Cy", "Ann or Bo"),
    ],
)
def test_a_forbidden_line_is_refused(lines, reason):
    before, _, last = lines.rpartition(";")
    match = play(before)
    with pytest.raises(Illegal, match=reason):
        match.play_lines([last])


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("noble=5", "no bonus for agent"),
        (f"{BOARD}, noble=2", "twice"),
        (BOARD.replace("noble", "king"), "Expected noble=5"),
        (BOARD.replace("=5", "=five"), "not a number"),
        (BOARD.replace("=5", "=-5"), "below 0"),
    ],
)
def test_a_bad_header_is_refused(header, reason):
    with pytest.raises(BadHeader, match=reason):
        play(majorities=header)


def test_without_the_header_a_won_majority_needs_its_bonus_line():
    rounds = TO_SCHEMES.replace("Ann", "Bo")
    match = play(f"fence noble 1; {rounds} scheme Ann 0 0; scheme Bo 0 0", majorities=None)
    with pytest.raises(Illegal, match="bonus noble N"):
        match.play_lines(["scheme Cy 0 0"])
    assert match.play_lines(["bonus noble 7", "scheme Cy 0 0"]).ledger.scores == (8, 0, 0)


def test_a_rejoin_starts_the_next_round_guided_with_the_poorest():
    ledger = play("fence noble 3; rejoin 9 4 7").ledger
    assert (ledger.round, ledger.turn, ledger.track) == (2, 1, Track.GUIDE)
    assert play("rejoin 4 4 9; direction Bo").ledger.round == 2
    assert play("rejoin 1 2 3; rejoin 4 5 6; rejoin 7 8 9").state.phase is Phase.MAJORITIES


def test_a_jump_to_scoring_never_pays_twice():
    assert play(f"{TIED} scoring 3 4 0").outcome()["scores"] == {"Ann": 3, "Bo": 4, "Cy": 0}


@pytest.mark.parametrize("name", WHOLE)
def test_a_guided_and_a_full_account_agree(name):
    full = example(name)
    assert guided(full).outcome() == full.outcome()
