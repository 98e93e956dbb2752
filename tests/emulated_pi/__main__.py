"""python -m tests.emulated_pi: installs and tries the appliance on QEMU's Raspberry Pi 3 A+.

docs/appliance.md says what it needs, and what it cannot show.
"""

import argparse
import json
import os
import shutil
import sys
import tomllib
from pathlib import Path

from tests.emulated_pi import card, play, upgrade, wifi
from tests.emulated_pi.debian import Tools, output
from tests.emulated_pi.machine import Machine

ROOT = Path(__file__).parents[2]
OLD_RELEASE = "55e6616"
SOURCE = ("companion", "systemd", "pyproject.toml", "README.md", "LICENSE")
NEEDED = ("apt-get", "dpkg-scanpackages", "fakeroot", "git", "/usr/sbin/mke2fs")

BOOTS = (
    upgrade.upgrade_and_go_back,
    play.play_until_the_power_goes,
    wifi.go_to_the_pub,
    wifi.come_home,
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.emulated_pi")
    add = parser.add_argument
    add("--work", type=Path, default=ROOT / ".tools/emulated-pi", help="where the guest is built")
    boots = range(1, len(BOOTS) + 1)
    add("--resume", type=int, choices=boots, help="go on at this boot, from an earlier run's card")
    options = parser.parse_args()
    if missing := [name for name in NEEDED if not shutil.which(name)]:
        sys.exit(f"No {missing[0]}. This needs Debian, with dpkg-dev, e2fsprogs, fakeroot and git.")
    work, first = options.work.resolve(), options.resume or 1
    if options.resume and not (work / f"before-{first}.json").exists():
        sys.exit(f"No earlier run in {work} got as far as boot {first}.")

    tools, boot = Tools(work), work / "boot"
    if not options.resume:
        print(f"Building the guest in {work}", flush=True)
        shutil.rmtree(boot, ignore_errors=True)
        boot.mkdir()
        card.build(work, boot, tools, _source(work / "old", OLD_RELEASE))
        _keep(boot / "card", work / "before-1", {})
    for number in boots[first - 1 :]:
        check = BOOTS[number - 1]
        print(f"Boot {number}: {check.__name__.replace('_', ' ')}", flush=True)
        output("cp", "--sparse=always", work / f"before-{number}.card", work / "running.card")
        notes = json.loads((work / f"before-{number}.json").read_text())
        with Machine(tools, boot, work / "running.card") as pi:
            if number == 1:
                pi.hand_over(_parcel(work))
            check(pi, notes)
        _keep(work / "running.card", work / f"before-{number + 1}", notes)
    print(f"Passed, with {sum(os.times()[:4]) / 60:.0f} minutes of processor time.")


def _keep(used, name, notes):
    used.replace(name.with_suffix(".card"))
    name.with_suffix(".json").write_text(json.dumps(notes))


def _source(folder, commit=None):
    """A copy of a commit, or of the checkout as it is."""
    archive = folder.with_suffix(".tar")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    if commit:
        output("git", "archive", "--output", archive, commit, *SOURCE, cwd=ROOT)
    else:
        pack = ("tar", "--create", "--exclude=__pycache__", "--file", archive)
        output(*pack, *SOURCE, "examples/pig", cwd=ROOT)
    output("tar", "--extract", "--file", archive, cwd=folder)
    return folder


def _parcel(work):
    """The checkout, and the wheels that installing it takes."""
    source = _source(work / "new")
    project = tomllib.loads((source / "pyproject.toml").read_text())
    needs = (*project["build-system"]["requires"], *project["project"]["dependencies"])
    card.pip("download", "--dest", work / "wheels", *needs)
    return {"/srv/new": source, "/srv/wheels": work / "wheels"}


if __name__ == "__main__":
    main()
