import subprocess
import sys

LOADED = """
import sys, companion.app, companion.cli.simulate
from companion.engine.match import Match
from companion.engine.setup import Setup

def loaded():
    parts = [name.split(".") for name in sys.modules if name.startswith("companion.games.")]
    print(*sorted({part[2] for part in parts if {"rules", "presenter", "state"} & set(part)}))

loaded()
Match.start(companion.app.GAMES["den"], Setup(("Ann", "Bo")))
loaded()
"""


def test_a_game_is_imported_only_when_it_is_played():
    said = subprocess.check_output([sys.executable, "-c", LOADED], text=True)
    assert said.splitlines() == ["", "den"]
