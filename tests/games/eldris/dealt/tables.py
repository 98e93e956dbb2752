"""Positions for the tests of a dealt game. The Square is in order:

     a    b    c    d    e    f
1  str1 str2 str3 str4 dex1 dex2
2  dex3 dex4 con1 con2 con3 con4
3  int1 int2 int3 int4 wis1 wis2
4  wis3 wis4 cha1 cha2 cha3 cha4
"""

from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playout import play_out, seated_bots
from companion.engine.setup import Level, Setup
from companion.games.eldris import GAME
from companion.games.eldris.components import CARDS
from tests.games.eldris.tables import NAMES, SQUARE, play

IDLE = "slip e4 f4; slip e4 f4; slip a4 b4"
QUIET = f"roll cha cha wis; {IDLE}"
"""A Slip Phase that moves only the bottom row."""
STRONG = "roll str str wis; slip c1 d1; slip c1 d1; slip a4 b4"
"""The same, but with Strength on offer."""
BOX = {f"characters.{card}": f"Made{chr(65 + at)}up" for at, card in enumerate(CARDS)}


def start(seats=2, box=None, **bots):
    levels = {NAMES.index(name): Level(level) for name, level in bots.items()}
    return Match.start(GAME, Setup(NAMES[:seats], terms={"dealer": "companion"}, bots=levels), box)


def duel(ann="dex4 str2 str1", bo="con1 con2 int4", **options):
    """Up to Ann's first roll. Her Cutpurse is her first card."""
    hands = f"deal Ann {ann}; deal Bo {bo}"
    return play(start(**options), SQUARE, hands, f"cutpurse {ann.split()[0]}")


def second_round(**options):
    """Up to Ann's second roll, with both Cutpurses chosen and side by side."""
    return play(duel(**options), QUIET, "pass; cutpurse con1", QUIET, "pass")


def five(**options):
    """Up to Ann's second roll. She is dex4, and Bo is con1 with dex3 as his Shadow."""
    hands = ["dex4 str1", "con1 dex3", "dex1 dex2", "con3 con4", "wis1 wis2"]
    match = play(start(5, **options), SQUARE, "target str2; target str3; target int4")
    match = play(match, *(f"deal {name} {hand}" for name, hand in zip(NAMES, hands, strict=False)))
    return play(match, *(f"cutpurse {hand[:4]}; {QUIET}; pass" for hand in hands))


def among_bots(seed, *levels, box=None):
    match = start(len(levels), box, **dict(zip(NAMES, levels, strict=False)))
    return play_out(match, seated_bots(match), Luck(str(seed)))
