from types import SimpleNamespace

import pytest

from companion.devices.serial import PortFinder
from companion.engine.errors import Refusal


def usb(device, product=1, serial_number=None, location="1-1"):
    return SimpleNamespace(
        device=device, vid=0x1A86, pid=product, serial_number=serial_number, location=location
    )


def candidates(before, after):
    """The names that a reader, once open as usb0, is looked for under."""
    attached = list(before)
    finder = PortFinder("usb0", lambda: attached)
    finder.remember("usb0")
    attached[:] = after
    return finder.candidates()


def test_a_reader_is_followed_by_its_serial_number():
    back = usb("usb1", serial_number="A", location="1-2")
    assert candidates([usb("usb0", serial_number="A")], [back])[0] == "usb1"


def test_two_like_adapters_that_swap_names_are_not_confused():
    before = [usb("usb0"), usb("usb1", location="1-2")]
    assert candidates(before, [usb("usb1"), usb("usb0", location="1-2")]) == ["usb1"]
    assert candidates(before, [usb("usb0", location="1-2")]) == []


def test_an_adapter_with_no_serial_number_is_found_in_another_socket():
    after = [usb("usb1", product=2), usb("usb2", location="1-3")]
    assert candidates([usb("usb0")], after) == ["usb0", "usb2"]


def test_what_cannot_be_opened_says_why(tmp_path):
    (tmp_path / "file").touch()
    for name, reason in (("none", "not found"), ("file", "not on a serial port"), (".", "not on")):
        with pytest.raises(Refusal, match=reason):
            PortFinder(str(tmp_path / name)).open(115200, 1)
