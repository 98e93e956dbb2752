"""Positions for the Eldris tests.

The Square is in order, and the Cutpurse is con1 at c2:

         a    b    c    d    e    f
    1  str1 str2 str3 str4 dex1 dex2
    2  dex3 dex4 con1 con2 con3 con4
    3  int1 int2 int3 int4 wis1 wis2
    4  wis3 wis4 cha1 cha2 cha3 cha4
"""

from companion.engine.conversation import converse
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.games.eldris import GAME
from companion.games.eldris.components import CARDS
from companion.testing.random_play import rolled_by

NAMES = ("Ann", "Bo", "Cy", "Di", "Eli", "Flo")
CAST = """
    Barbarian Fighter Gladiator Thug      Archer Assassin Ninja Ranger
    Alchemist Beastmaster Knight Paladin  Artificer Necromancer Sorcerer Wizard
    Druid Lightpriest Monk Shaman         Bard Jester Pirate Warlock
""".split()  # noqa: SIM905
"""The rulebook's fourteen names and ten made-up ones, under Traits that are mostly made up too."""
NAMED = {f"characters.{card}": name for card, name in zip(CARDS, CAST, strict=True)}
SQUARE = "square " + " ".join(CARDS)
TRIPLES = "roll cha cha cha"
IDLE = "slip e4 f4; slip e4 f4; slip e4 f4"
"""Spends those triples far from the Cutpurse."""


def play(match, *lines):
    return match.play_lines(line for some in lines for line in some.split(";") if line.strip())


def start(seats=1, track="full", box=None, **terms):
    return Match.start(GAME, Setup(NAMES[:seats], Track(track), terms), box)


def dealt(targets="str1 dex2 wis3", foes="cha2 dex int", track="full", **options):
    """Round 1, up to the roll."""
    opening = [SQUARE] * (track == "full") + ["cutpurse con1"]
    display = [f"target {card}" for card in targets.split()]
    return play(start(1, track, **options), *opening, *display, f"foes {foes}")


def scores(match):
    return tuple(match.outcome()["scores"].values())


def ask(match, *labels, seed="seed"):
    """The next dialogue, after choosing these labels."""
    luck = Luck(seed)
    talk = converse(lambda: match.presenter.dialogue(match.state, luck), rolled_by(luck))
    for label in labels:
        talk = talk.answer(offered(talk).index(label))
    return talk


def offered(talk):
    return [choice.label for choice in talk.prompt.choices]


def answer(match, *labels, seed="seed"):
    """Play what those labels lead to, and any automatic moves after it."""
    talk = ask(match, *labels, seed=seed)
    assert talk.prompt is None
    while talk and talk.prompt is None:
        for move in (talk.outcome,) if isinstance(talk.outcome, Move) else talk.outcome:
            match = match.play(move)
        talk = None if match.ledger.over else ask(match, seed=seed)
    return match
