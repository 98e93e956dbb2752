"""Advice that several checks give."""

from companion.devices import boards

SEAT_THE_BOARD = "Check board in settings.toml, and that the board sits on all 40 pins."


def join_group(group: str) -> str:
    return f"Join the {group} group, then log in again: sudo usermod -aG {group} $USER"


def add_lines(lines: list[str]) -> str:
    what = " and ".join(lines) or "the overlay for this bus"
    return f"Add {what} to {boards.CONFIG}, or run the installer again. Then reboot."


def library_fix(trouble: str) -> str:
    for library in ("lgpio", "spidev"):
        if f"{library} is not installed" in trouble:
            return f'Run the installer, or in the checkout: pip install ".[pi]", for {library}.'
    if "RPi.GPIO" in trouble:
        return 'Install python3-rpi.gpio, or set backend = "lgpio" under [gpio].'
    if "working directory" in trouble:
        return "Run this from a folder that you may write to."
    if "Cannot use GPIO" in trouble:
        return "Stop the program that has the pin, or take out its overlay: gpioinfo names it."
    return ""
