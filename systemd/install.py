#!/usr/bin/env python3
"""Install, upgrade or remove the appliance on Raspberry Pi OS. It is safe to run again.

sudo python3 systemd/install.py --board waveshare     the first time
sudo python3 systemd/install.py                       after a git pull, or a change of settings
"""

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

# Nothing may be installed yet, so what this imports from the checkout loads with no library.
# ruff: noqa: E402
sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import configure
import libraries
from target import Runner, Target

from companion.devices.boards import BOARDS, pi_model
from companion.devices.system import boot
from companion.engine.errors import Refusal
from companion.settings import Settings
from companion.store.folder import read_file
from companion.store.toml import MAX_BYTES, toml_text

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent
HOME = "/opt/companion"
DATA = "/var/lib/companion"
SETTINGS = f"{DATA}/settings.toml"
UNIT = "/etc/systemd/system/companion.service"
USERS = "/etc/sysusers.d/companion.conf"
FILES = {
    UNIT: "companion.service",
    USERS: "sysusers.conf",
    "/etc/udev/rules.d/70-companion.rules": "70-companion.rules",
    "/etc/polkit-1/rules.d/50-companion.rules": "50-companion.rules",
    "/usr/local/bin/companion": "companion.sh",
}


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--board", choices=BOARDS, help="the OLED board; needed the first time")
    add("--cards", choices=("uart", "usb", "keyboard"), help="add a PN532, or a reader that types")
    add("--dice", action="store_true", help="add the USB listener for smart dice")
    add("--camera", action="store_true", help="add the dice tray's USB camera")
    add("--uninstall", action="store_true", help=f"remove all but {DATA} and its owner")
    add("--dry-run", action="store_true", help="print each step, and change nothing")
    add("--root", type=Path, default=Path("/"), metavar="DIR", help="rehearse in a scratch folder")
    return parser.parse_args(arguments)


def install(target: Target, options: argparse.Namespace) -> str:
    # Whatever can be refused is worked out before anything is changed.
    model = pi_model(target.root)
    text = wanted_settings(target, options, model)
    settings = configure.settings_in(text, owners=saved_settings(target) is not None)
    boot_files = configure.with_buses(*read_boot(target), settings, model)
    if sys.maxsize < 2**32:
        raise Refusal("This needs the 64-bit Raspberry Pi OS.")

    install_packages(target, settings)
    release = build_release(target, camera=settings.camera is not None)
    for name, source in FILES.items():
        target.write(name, (HERE / source).read_text(), 0o755 if "/bin/" in name else 0o644)
    target.run("systemd-sysusers", f"--root={target.root}", target.path(USERS))
    if text != saved_settings(target):
        target.write(SETTINGS, text)
    reboot = write_boot(target, *boot_files)
    target.link(f"{HOME}/current", release)
    target.run("systemctl", f"--root={target.root}", "--quiet", "enable", "companion.service")
    reload_system(target)
    target.run_live("systemctl", "restart", "companion.service")
    for old in sorted(target.path(HOME).glob("release-*")):
        if old.name != release:
            target.remove(f"{HOME}/{old.name}")
    return "Installed. Now turn the buses on: sudo reboot" if reboot else "Installed."


def uninstall(target: Target) -> str:
    boot_files = configure.without_buses(*read_boot(target))
    if target.path(UNIT).exists():
        target.run_live("systemctl", "stop", "companion.service")
        target.run("systemctl", f"--root={target.root}", "--quiet", "disable", "companion.service")
    for name in (*FILES, HOME):
        target.remove(name)
    write_boot(target, *boot_files)
    reload_system(target)
    return f"Removed. Your games and settings are still in {DATA}."


def saved_settings(target: Target) -> str | None:
    path = target.path(SETTINGS)
    try:
        if not path.exists():
            return None
        libraries.borrow(target.path(f"{HOME}/current"))
        return toml_text(read_file(path, MAX_BYTES))
    except PermissionError:
        raise Refusal(f"Cannot read {SETTINGS}: run this with sudo.") from None


def wanted_settings(target: Target, options: argparse.Namespace, model: str | None) -> str:
    text = saved_settings(target)
    if text is None:
        if not options.board:
            raise Refusal("Say which board this is: --board waveshare, or --board adafruit")
        text = configure.FIRST_SETTINGS
    if options.board:
        text = configure.with_board(text, options.board)
    if options.cards == "keyboard":
        port = "/dev/companion-keyboard-cards"
        text = configure.with_section(text, "cards", port=port, kind="keyboard")
    elif options.cards:
        port = boot.header_uart(model)[0] if options.cards == "uart" else "/dev/companion-cards"
        text = configure.with_section(text, "cards", port=port)
    if options.dice:
        text = configure.with_section(text, "dice", port="/dev/companion-dice")
    if options.camera:
        text = configure.with_section(text, "camera", device="/dev/companion-camera")
    return text


def read_boot(target: Target) -> tuple[str, str]:
    try:
        return target.read(boot.CONFIG), target.read(boot.CMDLINE)
    except FileNotFoundError as error:
        if target.dry_run or not target.live:  # these may be tried on any computer
            return "", ""
        raise Refusal(f"No {error.filename}: this is not Raspberry Pi OS 12 or later.") from None


def write_boot(target: Target, config: str, cmdline: str) -> bool:
    """True if the Pi must boot again."""
    old_config, old_cmdline = read_boot(target)
    for line in config.splitlines():
        if line not in old_config.splitlines() and "=" in line and not line.startswith("#"):
            print(f"config.txt needs {line}")
    if config != old_config:
        target.write(boot.CONFIG, config)
    if cmdline != old_cmdline:
        target.write(boot.CMDLINE, cmdline)
    return (config, cmdline) != (old_config, old_cmdline)


def install_packages(target: Target, settings: Settings) -> None:
    """The system's own builds match its Python, be that 3.11 or 3.13, and need no compiler."""
    gpio = "python3-rpi.gpio" if settings.buttons.gpio.backend == "RPi.GPIO" else "python3-lgpio"
    status = target.path("/var/lib/dpkg/status")
    known = status.read_text(errors="replace") if status.exists() else ""
    needed = ["python3-venv", gpio, "python3-spidev", "polkitd"]
    if (settings.camera or "").casefold() == "pi":
        needed.append("rpicam-apps-lite")
    missing = [name for name in needed if f"Package: {name}\nStatus: install ok inst" not in known]
    if missing:
        target.run_live("apt-get", "update")
        target.run_live("apt-get", "install", "--yes", "--no-install-recommends", *missing)


def build_release(target: Target, camera: bool) -> str:
    """Build beside the running release, so that a failed upgrade leaves that one playing."""
    project = f"{SOURCE}[camera]" if camera else str(SOURCE)
    name = f"release-{fingerprint(camera)}"
    folder = f"{HOME}/{name}"
    if not target.path(f"{folder}/complete").exists():
        python = target.path(f"{folder}/bin/python")
        target.remove(folder)
        target.run("/usr/bin/python3", "-m", "venv", "--system-site-packages", target.path(folder))
        # Only the GPIO packages are to come from the system, not its older gpiozero or Pillow.
        pip = ("-m", "pip", "install", "--quiet", "--no-cache-dir", "--ignore-installed")
        target.run(python, *pip, project)
        target.run("sync", "--file-system", target.path(folder))
        target.write(f"{folder}/complete", "")
    return name


def fingerprint(camera: bool) -> str:
    """Differs whenever the release would: in its source, its Python or its extras."""
    digest = hashlib.sha256(f"{sys.version_info[:2]} {camera}".encode())
    for path in [SOURCE / "pyproject.toml", *sorted((SOURCE / "companion").rglob("*"))]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path.relative_to(SOURCE)) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]


def reload_system(target: Target) -> None:
    target.run_live("systemctl", "daemon-reload")
    target.run_live("udevadm", "control", "--reload")
    named = [f"--subsystem-match={kind}" for kind in ("tty", "input", "video4linux")]
    target.run_live("udevadm", "trigger", *named)


def main(arguments: list[str], runner: Runner = subprocess.call) -> int:
    options = parse(arguments)
    target = Target(options.root, options.dry_run, runner)
    umask = os.umask(0o022)  # the service's user must be able to read what root installs
    try:
        if target.live and not target.dry_run and os.geteuid() != 0:
            raise Refusal("Run this with sudo, or add --dry-run to see what it would do.")
        outcome = uninstall(target) if options.uninstall else install(target, options)
    except (Refusal, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    finally:
        os.umask(umask)
    print("Nothing was changed." if target.dry_run else outcome)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
