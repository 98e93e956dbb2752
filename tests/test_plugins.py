"""The example game, built and installed by pip into a fresh environment."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import plugins
from companion.doctor import checkup
from companion.games import GAMES
from companion.plugins import GROUP
from companion.testing import Rig
from tabletop_pig import GAME
from tabletop_pig.options import GOAL
from tabletop_pig.presenter import PigPresenter

ROOT = Path(__file__).parents[1]
PLAY = """
import sys
from pathlib import Path
from companion.testing import Rig

with Rig(Path("data"), players=["Ann"]) as rig:
    print(rig.notice)
    if sys.argv[1] == "start":
        rig.new_game("pig", 2, bots={1: "normal"})
        rig.read_on()
        rig.number(12)
    elif rig.match:
        while rig.key != "result":
            rig.answer({"again": "hold"}.get(rig.key, 0))
    print(rig.key)
"""


@pytest.fixture
def run(tmp_path):
    """The environment borrows the companion and its libraries, so that nothing is downloaded."""
    venv.create(tmp_path / "env")
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(f"{ROOT}\n{sysconfig.get_path('purelib')}\n")

    def run(*arguments, check=True):
        command = [tmp_path / "env/bin/python", "-I", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout

    run.packages = packages
    return run


@pytest.mark.skipif(sys.platform == "win32", reason="the environment's layout differs")
def test_pig_is_installed_played_checked_removed_and_brought_back(run, tmp_path):
    source = shutil.copytree(ROOT / "examples/pig", tmp_path / "source")
    install = ("-m", "pip", "install", "--no-index", "--no-build-isolation", source)
    run(*install)
    run("-c", PLAY, "start")
    assert " passed" in run("-m", "pytest", "-q", source / "tests", "-k", "pig-2-full-normal")

    run("-m", "pip", "uninstall", "--yes", "tabletop-pig")
    notice, key = run("-c", PLAY, "resume").splitlines()
    assert "pig is not installed" in notice and key == "home"
    run("-m", "companion", "backup", "--data", "data", "backup.zip")
    shutil.rmtree(tmp_path / "data")
    run("-m", "companion", "restore", "--data", "data", "backup.zip")

    run(*install)
    assert run("-c", PLAY, "resume").split() == ["result"]


@pytest.mark.skipif(sys.platform == "win32", reason="the environment's layout differs")
def test_plugins_that_fail_are_named_by_the_doctor_and_stop_nothing(run):
    modules = {
        "crashes": "1 / 0",
        "exits": "raise SystemExit(3)",
        "no_game": "GAME = 7",
        "twin": "from companion.games.den import GAME",
    }
    (info := run.packages / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    lines = (f"{name} = {name}:GAME\n" for name in modules)
    (info / "entry_points.txt").write_text(f"[{GROUP}]\n{''.join(lines)}")
    for name, code in modules.items():
        (run.packages / f"{name}.py").write_text(code)
    report = run("-m", "companion", "doctor", "--data", "data", check=False)
    for name in modules:
        assert f"The plug-in {name} does not load" in report
    assert "already a game called den" in report
    assert run("-c", PLAY, "resume").split() == ["home"]


def installed(monkeypatch, **changes):
    entry = SimpleNamespace(name="pig", load=lambda: replace(GAME, **changes))
    monkeypatch.setattr(plugins, "entry_points", lambda group: [entry])
    monkeypatch.setattr(plugins, "FAULTS", faults := {})
    monkeypatch.setattr(checkup, "FAULTS", faults)
    games = dict(GAMES)
    failed = plugins.add_plugins(games)
    monkeypatch.setattr(checkup, "GAMES", games)
    return games, failed


@pytest.mark.parametrize(
    "changes",
    [{"house_rules": GOAL}, {"headers": "goal"}, {"dice": ["d7"]}, {"title": None}, {"bots": []}],
    ids=lambda changes: next(iter(changes)),
)
def test_a_game_with_a_part_of_the_wrong_type_does_not_load(monkeypatch, changes):
    games, failed = installed(monkeypatch, **changes)
    assert "pig" not in games and f"Its {next(iter(changes))} " in failed["pig"]


@pytest.mark.parametrize("view", ["status", "panels", "lessons", "actions", "checklist"])
@pytest.mark.parametrize("fault", [lambda *_: None, lambda *_: 1 / 0], ids=["none", "raises"])
def test_a_view_that_fails_stops_nothing_and_the_doctor_names_it(
    monkeypatch, tmp_path, view, fault
):
    games, _ = installed(monkeypatch, presenter=type("Faulty", (PigPresenter,), {view: fault}))
    with Rig(tmp_path, games=games) as rig:
        rig.new_game("pig", 2)
        rig.read_on()
        rig.number(10)
        rig.restart()
        assert rig.key == "dare" and rig.table.saves.summaries()[0].status
    plugins.FAULTS.clear()
    assert f"pig fails in its {view}" in repr(list(checkup.check_plugins(tmp_path)))
