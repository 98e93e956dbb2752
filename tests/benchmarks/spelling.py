"""Presses to spell a name that nothing completes: python3 run.py bench spelling."""

from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.prompts import Name
from companion.games.eldris.box import CALLINGS
from companion.testing import Rig

FIRST_NAMES = """
    Ann Bo Carlos Deepa Emma Fatima George Hiro Ivy Jack Kwame Liz Mohammed Noah Olga Priya Quinn
    Ruth Sven Tom Uma Victor Wei Xavier Yusuf Zoe
"""
"""One for each initial, which is harder on the speller than a real table is."""


def ask():
    yield from Name("Name?")


def report(rig, title, names):
    before = rig.presses
    for name in names:
        rig.screen.open(ask)
        rig.settle()
        rig.spell(name)
    presses, letters = rig.presses - before, sum(map(len, names))
    print(
        f"{len(names)} {title}: {presses / len(names):.1f} a name, {presses / letters:.2f} a letter"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as data, Rig(Path(data)) as rig:
        report(rig, "first names", FIRST_NAMES.split())
        report(rig, "callings", CALLINGS[::3])
