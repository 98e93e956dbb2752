import shutil
from zipfile import ZipFile

import pytest

PROJECT = """
[project]
name = "Tabletop_Snap"
[project.entry-points."tabletop_companion.games"]
snap = "snap:GAME"
"""


@pytest.fixture
def snap(tmp_path):
    folder = tmp_path / "my game"
    for name in ("snap/build/rules.py", ".git/HEAD", "build/lib/old.py", "snap/__pycache__/a.pyc"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text("")
    (folder / "pyproject.toml").write_text(PROJECT)
    return folder


def wheel(path, group):
    with ZipFile(path, "w") as archive:
        archive.writestr("a-1.dist-info/entry_points.txt", f"[{group}]\nsnap = snap:GAME\n")
    return str(path)


def given_to_pip(pi):
    (pip,) = (command for command in pi.commands if " pip " in command)
    return [word.partition("/plugins/")[2] for word in pip.split() if "/plugins/" in word]


def test_a_plugin_is_kept_through_upgrades_until_it_is_removed(pi, snap):
    assert pi.install("--board", "waveshare", "--plugin", str(snap)) == 0
    kept = pi.release / "plugins/tabletop-snap/source"
    files = {str(file.relative_to(kept)) for file in kept.rglob("*") if file.is_file()}
    assert files == {"pyproject.toml", "snap/build/rules.py"}

    shutil.rmtree(snap)
    first = pi.release
    assert (pi.install(), pi.release) == (0, first)
    pi.pull()
    assert pi.install() == 0
    assert given_to_pip(pi) == ["tabletop-snap/source"]

    assert pi.install("--remove-plugin", "tabletop_snap") == 0
    assert given_to_pip(pi) == []


def test_a_plugin_that_is_given_again_takes_its_own_place(pi, snap, tmp_path):
    pi.install("--board", "waveshare", "--plugin", str(snap))
    name = "tabletop_snap-2-py3-none-any.whl"
    assert pi.install("--plugin", wheel(tmp_path / name, "tabletop_companion.games")) == 0
    assert given_to_pip(pi) == [f"tabletop-snap/{name}"]


def test_a_plugin_that_will_not_install_does_not_spoil_the_next_upgrade(pi, snap):
    pi.install("--board", "waveshare")
    pi.pip_fails = True
    assert pi.install("--plugin", str(snap)) == 1
    pi.pip_fails = False
    pi.pull()
    assert (pi.install(), given_to_pip(pi)) == (0, [])


def test_what_is_no_plugin_is_refused_before_any_change(pi, snap, tmp_path, capsys):
    def refusal(*arguments):
        assert (pi.install("--board", "waveshare", *arguments), pi.commands) == (1, [])
        return capsys.readouterr().err

    (tmp_path / "torn.whl").write_text("PK")
    assert "not a zip file" in refusal("--plugin", str(tmp_path / "torn.whl"))
    assert "holds no game" in refusal("--plugin", wheel(tmp_path / "a-1.whl", "console_scripts"))
    assert "folder with a pyproject.toml" in refusal("--plugin", str(tmp_path / "gone"))
    assert "no plugin called snap" in refusal("--remove-plugin", "snap")
    for text, reason in {
        "[project": "Cannot read",
        "project = 1": "holds no game",
        PROJECT.replace("Tabletop_Snap", "../snap"): "no name",
    }.items():
        (snap / "pyproject.toml").write_text(text)
        assert reason in refusal("--plugin", str(snap))
