"""Thieves Den on the buttons."""

import pytest

from companion.games.den import moves as m
from companion.store.boxes.shelf import Tag
from tests.games.den.accounts import play
from tests.journeys.rig import Rig

NAMES = ["Ann", "Bo", "Cy", "Di"]
WITCH = {"tome": 3, "jewel": 2, "artifact": 2, "fossil": 1, "potion": 2}
BONUSES = dict(zip(m.FenceType, (5, 4, 6, 5, 6, 3, 4), strict=True))

# Four players, 18 Fences and 9 visits to the Witch. The values are made up.
TYPICAL = """
scouted; gain Ann 4; gain Bo 5; gain Cy 2 jewel; gain Di 7; gain Cy 3; gain Ann 3 tome
gain Ann 6; gain Di 1 fossil; cleanup; direction Cy
scouted; gain Cy 6; gain Bo 4; gain Ann 5; gain Di 2 potion; gain Cy 7; gain Bo 3 tome
gain Di 5; gain Bo 2; gain Ann 2 artifact; cleanup; direction Bo
scouted; gain Bo 6; gain Cy 5; gain Di 4; gain Ann 3; gain Bo 7; gain Cy 3 tome; gain Di 6
gain Ann 2 jewel; gain Cy 5; gain Bo 2 potion; cleanup
most noble Ann; most agent Bo; most collector; most warlock Cy; most mercenary Di
most peddler; most tinkerer Bo
scheme Ann 2 3; scheme Bo 1 3; scheme Cy 2 4; scheme Di 3 3
""".replace("\n", ";")


@pytest.fixture
def rig(tmp_path, monkeypatch):
    with Rig(tmp_path, monkeypatch, players=[*NAMES, "Eli"]) as rig:
        yield rig


def know_the_board(rig):
    values = {f"witch.{k}": v for k, v in WITCH.items()}
    rig.table.boxes.update("den", values | {f"majorities.{k}": v for k, v in BONUSES.items()})


def enter(rig, move):
    """Press what a player would for one line of a record."""
    names, state = rig.match.setup.players, rig.match.state
    match move:
        case m.Scouted():
            rig.choose("Start Thieving")
        case m.Cleanup():
            rig.choose("All passed")
        case m.Direction(seat):
            rig.ok()
            if rig.prompt.question == "Fewest tokens?":
                rig.choose(names[seat])
        case m.Gain(seat, prestige, None):
            rig.choose(names[seat])
            while "Other" in rig.labels and f"+{prestige}" not in rig.labels:
                rig.choose("Other")
            rig.choose(f"+{prestige}") if rig.labels else rig.number(prestige)
        case m.Gain(seat, prestige, treasure):
            rig.choose(names[seat])
            enter(rig, m.Witch(treasure, prestige))
        case m.Witch(treasure, prestige):
            rig.choose("Witch")
            if len(state.round.witch) < 4:
                rig.choose(treasure)
            if not rig.labels:
                rig.number(prestige)
        case m.Fence(kind, prestige):
            rig.choose("Fence")
            rig.choose("A rival's" if kind == "none" else kind)
            rig.number(prestige)
        case m.Burgle() | m.Recruit():
            rig.choose("More")
            rig.choose(move.verb)
        case m.Power(effect):
            labels = {"prestige": "3 Prestige", "twice": "Two actions", "again": "Use a taken"}
            rig.choose("More")
            rig.choose("Power tile")
            rig.choose(labels.get(effect, len(rig.labels) - 1))
        case m.Steal() | m.Pass():
            rig.choose(move.verb)
        case m.Most(kind, seat):
            rig.read_on()
            assert rig.sees(f"Most {kind.plural}?")
            rig.choose("Tie or nobody" if seat is None else names[seat])
            if not rig.labels:
                rig.number(BONUSES[kind])
        case m.Scheme(_, sets, worth):
            rig.choose(str(sets))
            if sets:
                rig.number(worth)


def play_typical(rig):
    rig.new_game("den", seats=4)
    assert "1) Each: a board" in rig.read_on()
    for step in play(TYPICAL, " ".join(NAMES), "guide").steps():
        enter(rig, step.move)
    return rig.read_on()


def test_a_typical_guided_game_at_four_is_within_110_presses(rig):
    know_the_board(rig)
    sums = play_typical(rig)
    assert "Noble +5 Ann" in sums and "2 x 4 = 8" in sums and "29+8+3 = 40" in sums
    assert rig.match.ledger.scores == (36, 40, 44, 40)
    assert rig.sees("Cy wins!")
    assert rig.presses <= 110


def test_a_first_game_asks_each_board_value_once_and_the_box_keeps_it(rig):
    play_typical(rig)
    assert rig.match.ledger.scores == (36, 40, 44, 40)
    box = rig.table.boxes.box("den")
    assert (box["witch.tome"], box["majorities.agent"]) == (3, 4)
    assert "majorities.collector" not in box
    assert m.Bonus(m.FenceType.AGENT, 4) in [step.move for step in rig.match.steps()]


def test_a_full_game_counts_the_fences_itself(rig):
    know_the_board(rig)
    lines = """
    scouted; steal; fence noble 5; power twice; steal; fence agent 4; witch tome 3; burgle; pass
    pass; direction Ann; scouted; fence agent 6; recruit; power again; fence none 4; pass; pass
    direction Bo; scouted; power prestige; fence noble 3; power; pass; pass
    """
    rig.new_game("den", seats=2, track="full")
    rig.read_on()
    for step in play(lines.replace("\n", ";"), "Ann Bo", "full", majorities=None).steps():
        enter(rig, step.move)
    assert "Then show your Fences" in rig.read_on()
    enter(rig, m.Scheme(0, 2, 3))
    enter(rig, m.Scheme(1, 0, 0))
    sums = rig.read_on()
    assert "Agent +4 Ann" in sums and "Noble" not in sums  # They have one Noble each.
    assert rig.match.ledger.scores == (27, 11) and rig.sees("Ann wins!")


def test_a_fifth_player_shares_ok_with_the_end_of_the_round(rig):
    rig.new_game("den", seats=5)
    rig.read_on()
    for label in ("Start Thieving", "Eli or done", "Eli", "+5"):
        rig.choose(label)
    assert rig.sees("Eli:5")
    rig.choose("Eli or done")
    rig.choose("Done")
    assert rig.sees("R1/3 Cleanup")


@pytest.mark.parametrize(
    ("track", "prestige"), [("full", 3), ("guide", 5), ("guide", 7), ("guide", 12)]
)
def test_one_tap_of_a_fence_scores_it(rig, track, prestige):
    rig.table.boxes.teach(Tag("04a1b2c3", "den", {"fence": "noble", "prestige": str(prestige)}))
    rig.new_game("den", seats=2, track=track)
    rig.read_on()
    rig.choose("Start Thieving")
    if track == "guide":
        rig.choose("Ann")
    rig.readers.tapped("04a1b2c3")
    rig.settle()
    assert rig.match.ledger.scores == (prestige, 0)
