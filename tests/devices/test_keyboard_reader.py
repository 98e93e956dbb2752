"""A card reader that types."""

import errno
import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.devices import serial
from companion.devices.cards import keyboard
from companion.devices.cards.keyboard import EV_KEY, EV_SYN, SYN_DROPPED, KeyboardFinder
from companion.devices.cards.reader import CardReader
from companion.engine.errors import Refusal
from tests.devices.ears import Ears, until
from tests.devices.keyboard_reader import VirtualKeyboardReader

LAST = "deadbeef"


@pytest.fixture
def ears(monkeypatch):
    monkeypatch.setattr(serial, "RETRY_SECONDS", 0.005)
    return Ears()


@pytest.fixture
def usb(ears):
    with VirtualKeyboardReader() as usb:
        with CardReader(usb.port, "keyboard", ears.tap, ears.news.append, grab=usb.grab) as reader:
            until(lambda: reader.connected)
            yield usb
        assert usb.console == ""


def taps(usb, ears):
    usb.tap(LAST)
    return ears.up_to(LAST)


def test_what_it_types_is_a_tap(usb, ears):
    for uid in ("0004988267", "04A1B2C3D4E580", "04:a1:b2:c3"):
        usb.tap(uid)
    assert taps(usb, ears) == ["004c1d6b", "04a1b2c3d4e580", "04a1b2c3"]


def test_the_number_pad_counts_and_a_key_s_repeats_do_not(usb, ears):
    for code in (79, 80, 81, 75, 76, 77, 71, 72, 96):
        for value in (1, 2, 0):
            usb.event(EV_KEY, code, value)
    assert taps(usb, ears) == ["12345678"]


def test_a_reader_that_presses_no_enter(usb, ears):
    usb.type("0004988267")
    assert ears.up_to("004c1d6b") == []


def test_a_uid_that_lost_keys_is_no_tap(usb, ears):
    usb.type("04a1")
    usb.event(EV_SYN, SYN_DROPPED, 0)
    usb.tap("e580")
    assert taps(usb, ears) == []


def test_it_is_grabbed_again_when_it_comes_back(usb, ears):
    usb.unplug()
    until(lambda: ears.news[-1] == "Card reader unplugged")
    usb.plug()
    until(lambda: ears.news[-1] == "Card reader plugged in")
    assert taps(usb, ears) == []


def test_the_real_grab_asks_the_kernel_and_nothing_is_read_without_it(monkeypatch):
    asked = []

    def busy(_descriptor, *request):
        asked.append(request)
        raise OSError(errno.EBUSY, "busy")

    with VirtualKeyboardReader() as usb:
        with pytest.raises(Refusal, match="is not a keyboard"):
            KeyboardFinder(usb.port).open(0, 1)
        monkeypatch.setattr(fcntl, "ioctl", busy)
        with pytest.raises(Refusal, match="in use by another program"):
            KeyboardFinder(usb.port).open(0, 1)
    assert asked == [(keyboard.EVIOCGRAB, 1)]


def test_another_keyboard_that_takes_its_number_is_left_alone(tmp_path):
    for name in ("event3", "event4"):
        os.mkfifo(tmp_path / name)
    link = tmp_path / "by-id/usb-Reader-event-kbd"
    link.parent.mkdir()
    link.symlink_to("../event3")
    grabbed = []
    finder = KeyboardFinder(str(tmp_path / "event3"), lambda fd: grabbed.append(os.stat(fd).st_ino))  # noqa: PTH116
    finder.open(0, 1).close()
    link.unlink()
    with pytest.raises(Refusal, match="not found"):
        finder.open(0, 1)
    link.symlink_to("../event4")
    finder.open(0, 1).close()
    assert grabbed == [(tmp_path / name).stat().st_ino for name in ("event3", "event4")]


@pytest.mark.skipif(
    not (shutil.which("cc") and Path("/usr/include/linux/input.h").exists()),
    reason="needs a C compiler and the kernel's headers",
)
def test_the_numbers_are_the_kernel_s():
    facts = {name: getattr(keyboard, name) for name in ("EV_SYN", "EV_KEY", "SYN_DROPPED")}
    facts |= {"EVIOCGRAB": keyboard.EVIOCGRAB, "sizeof(struct input_event)": keyboard.EVENT.size}
    for code, key in keyboard.KEYS.items():
        if key.isalnum():
            facts[f"KEY_{'KP' if code > 70 else ''}{key.upper()}"] = code
    checks = (f'_Static_assert({name} == {value}, "{name}");' for name, value in facts.items())
    source = "\n".join(["#include <linux/input.h>", *checks])
    subprocess.run(["cc", "-fsyntax-only", "-xc", "-"], input=source, text=True, check=True)
