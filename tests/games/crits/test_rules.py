import random
from contextlib import suppress
from pathlib import Path

import pytest

from companion.engine import sight
from companion.engine.errors import Illegal, Refusal
from companion.engine.record import read_record
from companion.engine.setup import BadHeader
from companion.games import GAMES
from companion.games.crits import moves
from companion.games.crits.components import Challenge
from companion.games.crits.rules.rounds import contenders, matches
from tests.games.crits.games import HIS_ROLL, NAMES, game, play

RECORDS = Path(__file__).parents[2] / "records"
WHOLE = sorted(RECORDS.glob("crits-*/whole-*.game"))
OPEN = "lead Ann; challenge brutal;"
ONE_TRICK = OPEN + "play rogue d4 1; play rogue d6 3;"
ALL_SUITS = {"suits": "druid, paladin, rogue"}


def trick(plays, suits="barbarian, rogue, wizard", **terms):
    """The winner's name and the reason, with Ann leading."""
    lines = OPEN + ";".join(f"play {play}" for play in plays)
    verdict = game(len(plays), lines, suits=suits, **terms).state.last
    return NAMES[verdict.winner], verdict.reason


@pytest.mark.parametrize(
    ("plays", "winner", "reason"),
    [
        (["barbarian d8 7", "barbarian d20 9", "rogue d12 12"], "Bo", "9 is highest"),
        (["rogue d8 7", "wizard d4 1"], "Ann", "Nobody followed suit"),
        # The rulebook's two examples: both are 1 from 5, and a Bard led as a Rogue.
        (["wizard d10 6", "wizard d6 4", "wizard d20 9"], "Ann", "Tie at 4/6: larger die"),
        (["bard/rogue d8 3", "rogue d6 2", "bard d4 4"], "Bo", "2 is lowest"),
        (["rogue d8 2", "bard d8 2", "rogue d4 2"], "Bo", "Tie at 2: later play"),
        (["wizard d8 8", "wizard d6 1 rage 4"], "Bo", "4 is nearest 5"),
        (["wizard d8 4", "wizard d6 1 improvise 2 rage 5"], "Bo", "5 is spot on"),
    ],
)
def test_a_trick_goes_by_its_suit_and_says_why(plays, winner, reason):
    assert trick(plays) == (winner, reason)


@pytest.mark.parametrize(
    ("plays", "winner", "reason"),
    [
        (["druid d10 9", "druid d12 9", "druid d4 4"], "Cy", "4 is second highest"),
        (["druid d10 9", "druid d12 9"], "Bo", "Tie at 9: larger die"),
        (["paladin d6 2", "paladin d20 20", "bard d6 3"], "Cy", "3 is highest"),
        (["paladin d6 2", "paladin d8 8"], "Ann", "No other Paladin on a d6"),
        (["rogue d4 1 defend", "rogue d20 1"], "Ann", "Tie at 1: Defend"),
        (["rogue d8 1 defend", "rogue d4 1 defend", "rogue d20 1"], "Bo", "Tie at 1: last Defend"),
        (["rogue d4 2 defend", "rogue d20 1"], "Bo", "1 is lowest"),
        (["rogue d8 1", "rogue d4 3 entangle Ann 7"], "Bo", "3 is lowest"),
    ],
)
def test_druids_paladins_and_their_crits(plays, winner, reason):
    assert trick(plays, **ALL_SUITS) == (winner, reason)


def test_the_druid_house_rule_ranks_cards():
    plays = ["druid d12 9", "druid d10 9", "druid d4 4"]
    assert trick(plays, druid="cards", **ALL_SUITS) == ("Ann", "Tie at 9: larger die")


def test_a_paladin_trick_uses_the_leaders_die_after_transmute():
    lines = ONE_TRICK + "play paladin d8 8 transmute d4; play paladin d4 2"
    state = game(2, lines, suits="paladin, rogue, wizard").state
    assert state.last.winner == 1
    assert state.seats[0].used == ((4, 1), (8, 8))


def test_the_last_to_sneak_plays_last_and_a_leader_passes_the_lead_on():
    assert game(3, OPEN + "sneak; sneak").state.waiting == (2, 0, 1)


def guided_round(challenge, winners, tallies, before=""):
    tricks = "".join(f"trick {name};" for name in winners.split())
    lines = f"lead Ann; challenge {challenge}; {before} {tricks} {tallies}; end"
    return game(3, lines, "guide").ledger.scores


def test_each_challenge_pays_as_printed():
    tallies = "tally Ann bards 0 match; tally Bo bards 1"
    assert guided_round("tricky", "Ann " * 4 + "Bo Bo", tallies) == (0, 5, 4)
    assert guided_round("friendly", "Ann " * 4 + "Bo Bo", tallies) == (3, 1, 0)
    assert guided_round("creative", "Ann " * 4 + "Bo Bo", tallies) == (2, 1, 3)
    assert guided_round("creative", "Ann Bo " * 3, tallies) == (0, 1, 3)
    assert guided_round("creative", "Ann " * 6, "tally Ann bards 0") == (2, 0, 0)
    assert guided_round("brutal", "Ann Bo " * 3, tallies, "nil Cy;") == (5, 1, 5)
    assert guided_round("brutal", "Ann Bo " * 3, tallies + "; tally Cy bards 0") == (5, 1, 0)


@pytest.mark.parametrize(
    ("purse", "rank"),
    [
        (24, None),
        (25, "Street Hustler"),
        (34, "Coinspinner"),
        (35, "Savvy Gambler"),
        (40, "Master of Fortune"),
    ],
)
def test_solo_ranks(purse, rank):
    outcome = game(1, f"scoring {purse}").outcome()
    assert (outcome["rank"], outcome["winners"]) == (rank, ["Ann"] if rank else [])


def test_a_tie_after_three_rounds_plays_on():
    match = game(3, "scoring 9 9 2")
    assert (match.ledger.over, match.ledger.round) == (False, 4)
    assert play(match, "rejoin 12 10 20").outcome()["winners"] == ["Cy"]


def test_roll_offs_settle_the_lead_and_who_picks():
    match = game(3, "rolloff Ann 17 Bo 3 Cy 17; rolloff Cy 9 Ann 8")
    assert contenders(match.state) == (2,)
    match = game(3, "rejoin 5 1 1; lead Ann; rolloff Bo 2 Cy 1")
    assert contenders(match.state) == (1,)


@pytest.mark.parametrize(
    ("seats", "track", "lines", "reason"),
    [
        (2, "full", "challenge tricky", "starts with who leads"),
        (2, "full", "lead Ann; lead Bo", "already started"),
        (2, "full", "lead Ann; play rogue d4 1", "Challenge comes first"),
        (2, "full", "lead Ann; challenge creative", "two players"),
        (2, "full", "lead Ann; challenge 3", "tricky, friendly or brutal"),
        (2, "full", OPEN + "challenge tricky", "already has"),
        (2, "full", "rejoin 1 2; lead Ann", "most loot leads: Bo"),
        (2, "full", "rolloff Ann 1 Bo 2; lead Ann", "highest roll leads: Bo"),
        (2, "full", "rolloff Ann 1 Ann 2", "One d20 each"),
        (2, "full", "rolloff Ann 21 Bo 2", "1 to 20"),
        (2, "full", "rejoin 1 2; rolloff Ann 1 Bo 2", "no tie"),
        (2, "full", OPEN + "play bard d4 1", "declares a suit"),
        (2, "full", OPEN + "play bard/bard d4 1", "one of the three"),
        (2, "full", OPEN + "play bard/druid d4 1", "Druids are not"),
        (2, "full", OPEN + "play rogue/wizard d4 1", "Only a Bard who leads"),
        (2, "full", OPEN + "play rogue d4 1; play bard/rogue d4 1", "Only a Bard who leads"),
        (2, "full", OPEN + "play rogue d4 0", "1 to 4"),
        (2, "full", OPEN + "play rogue d4 2 rage 2", "1, 2 or 3"),
        (2, "full", OPEN + "play rogue d4 3 rage 5", "1 to 4"),
        (2, "full", OPEN + "play rogue d4 3 improvise 5", "1 to 4"),
        (2, "full", OPEN + "play rogue d4 3 transmute d4", "already the current"),
        (2, "full", OPEN + "play rogue d4 3 transmute d6", "d6 was not"),
        (2, "full", OPEN + "play rogue d4 3 defend", "Paladins are not"),
        (2, "full", OPEN + "sneak; sneak; play rogue d4 1 rage 2 rage 3", "both CRITs"),
        (2, "full", OPEN + "quest Ann 3", "after a trick"),
        (2, "full", OPEN + "bid Ann", "after a trick"),
        (2, "full", OPEN + "nil Ann; nil Ann", "already bid nil"),
        (2, "full", OPEN + "play rogue d4 1; nil Bo", "before the first trick"),
        (2, "full", OPEN + "sneak; nil Bo", "before the first trick"),
        (2, "full", ONE_TRICK + "sneak; bid Bo", "after a trick"),
        (2, "full", ONE_TRICK + "sneak; quest Bo 1", "after a trick"),
        (2, "full", "lead Ann; challenge tricky; nil Bo", "Brutal"),
        (2, "full", ONE_TRICK + "play rogue d4 1", "Ann used the d4 in trick 1"),
        (2, "full", ONE_TRICK + "play rogue d6 1; quest Ann 1", "after a trick"),
        (2, "full", ONE_TRICK + "quest Ann -1", "less than"),
        (2, "full", ONE_TRICK + "bid Bo; bid Bo", "already bid 3"),
        (2, "full", ONE_TRICK + "bid Bo 2", "no number"),
        (2, "full", ONE_TRICK + "bid Ann; play rogue d6 1 transmute d4", "locked in"),
        (2, "full", ONE_TRICK + "end", "this is trick 2"),
        (2, "full", ONE_TRICK + "track guide", "between rounds"),
        (2, "full", OPEN + "trick Ann", "for guided games"),
        (2, "full", OPEN + f"drakor rogue {HIS_ROLL}", "for the solo game"),
        (2, "guide", OPEN + "play rogue d4 1", "for fully tracked games"),
        (2, "guide", OPEN + "sneak", "for fully tracked games"),
        (2, "guide", OPEN + "trick Ann; bid Ann", "value of the bid"),
        (2, "guide", OPEN + "tally Ann bards 0", "after the sixth"),
        (2, "guide", OPEN + "trick Ann;" * 7, "All six"),
        (2, "guide", OPEN + "trick Ann;" * 6 + "end", "Ann's tally"),
        (2, "guide", OPEN + "trick Ann;" * 6 + "tally Ann bards 7", "0 to 6 Bards"),
        (2, "guide", OPEN + "nil Ann;" + "trick Ann;" * 6 + "tally Ann bards 0 match", "bid nil"),
        (1, "full", "lead Ann", "not for the solo"),
        (1, "full", "challenge 0", "1 to 6"),
        (1, "full", "challenge tricky", "1 to 6"),
        (1, "full", "challenge 1; sneak", "Drakor's turn"),
        (1, "full", f"challenge 1; drakor {HIS_ROLL}", "name the suit"),
        (1, "full", f"challenge 1; drakor bard {HIS_ROLL}", "one of the three"),
        (1, "full", f"challenge 1; drakor rogue {HIS_ROLL} d4=1", "each unused die once"),
        (1, "full", f"challenge 1; drakor rogue {HIS_ROLL} takes d6", "best die, the d4"),
        (1, "full", f"challenge 1; drakor rogue {HIS_ROLL}; drakor d6=1", "Ann's turn"),
        (1, "guide", "challenge 1; won", "has not rolled"),
        (1, "guide", f"challenge 1; drakor rogue {HIS_ROLL}; led rogue", "has led"),
    ],
)
def test_a_forbidden_move_is_refused_with_its_reason(seats, track, lines, reason):
    *before, last = (line for line in lines.split(";") if line.strip())
    match = game(seats, ";".join(before), track)
    with pytest.raises(Illegal, match=reason):
        play(match, last)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sneak; play rogue d4 1 entangle Bo 1", "opponent's die"),
        ("play rogue d4 1 entangle Bo 1", "has not played"),
        ("play rogue d4 1; play rogue d20 1 entangle Ann 5", "1 to 4"),
    ],
)
def test_entangle_needs_an_opponents_die_in_this_trick(line, reason):
    with pytest.raises(Illegal, match=reason):
        game(2, OPEN + line, **ALL_SUITS)


@pytest.mark.parametrize(
    ("seats", "suits"),
    [
        (2, "rogue, rogue, wizard"),
        (2, "rogue, wizard"),
        (2, "rogue, wizard, bard"),
        (1, "druid, rogue, wizard"),
    ],
)
def test_the_suits_header_is_checked(seats, suits):
    with pytest.raises(BadHeader):
        game(seats, suits=suits)


def guided_lines(step):
    """What a guided table would have entered for this step of a full game."""
    before, after, move = step.before, step.after, step.move
    solo, judged = before.options.solo, after.tricks > before.tricks
    match move:
        case moves.Play() if solo and not before.suit:
            yield moves.Led(after.suit)
        case moves.End() if not solo:
            for seat, party in enumerate(before.seats):
                match = before.challenge is not Challenge.CREATIVE and matches(
                    party, before.challenge
                )
                yield moves.Tally(seat, moves.Bards(party.bards), match)
            yield move
        case moves.Sneak() if solo:
            yield move
        case moves.Play() | moves.Sneak() | moves.Bid() | moves.Nil():
            pass
        case _:
            yield move
    if judged and solo:
        yield moves.Lost() if after.last.winner else moves.Won()
    elif judged:
        yield moves.Trick(after.last.winner)


def test_a_guided_and_a_full_account_end_alike():
    assert len(WHOLE) == 24
    for path in WHOLE:
        text = path.read_text(encoding="utf-8")
        full = read_record(text, GAMES).match
        header = text.split("\n\n")[0].replace("track: full", "track: guide")
        guided = read_record(header, GAMES).match
        for step in full.steps():
            for move in guided_lines(step):
                guided = guided.play(move)
        assert guided.outcome() == full.outcome(), path.name
        assert guided.state.earnings == full.state.earnings


def test_a_mangled_line_is_refused_or_played_and_never_crashes():
    chance, played = random.Random(1), 0
    junk = ["0", "-1", "999", "d7", "d4=", "=", "d4=1=2", "bard/", "/", "takes", "match", "bards"]
    junk += ["trick", "won", "led", "tally", "rolloff", "roll", "nil", "bid", "d6=2.5", "Drakor"]
    for path in WHOLE[::2]:
        whole = read_record(path.read_text(encoding="utf-8"), GAMES).match
        lines = [whole.codec.write(step.move) for step in whole.steps()]
        words = " ".join(lines).split()
        match = whole.start(whole.game, whole.setup)
        for line in lines:
            for _ in range(4):
                mangled = chance.choice([line, chance.choice(lines)]).split()
                at = chance.randrange(len(mangled) + 1)
                spare = chance.sample(chance.choice([junk, words]), chance.randrange(2))
                mangled[at : at + chance.randrange(2)] = spare
                with suppress(Refusal):
                    other = match.play_lines([" ".join(mangled)])
                    assert sight.view(other).status and sight.narrate(other, other.last)
                    played += 1
            match = match.play_lines([line])
    assert played > 100
