"""The doctor on a pretend Pi, with someone who presses what they are asked to."""

import os
import re
from dataclasses import replace
from unittest.mock import Mock

import pytest

from companion.devices.boards import BOARDS
from companion.devices.display import test_pattern
from companion.doctor.checkup import examine
from companion.doctor.findings import Bench, describe
from companion.store.saves import Saves
from companion.testing.stand_ins import Clock


class Workshop:
    def __init__(self, root, plug_in, board):
        self.root, self.data, self.board = root, root / "data", BOARDS[board]
        self.pi = plug_in(self.board.display)
        self.clock, self.asked, self.seen = Clock(), [], []
        self.wires = {pin: pin for pin in self.board.buttons.pins}  # where each button really is
        self.finger = None
        self.put("sys/firmware/devicetree/base/model", b"Raspberry Pi Zero 2 W Rev 1.0\0")
        self.put("data/settings.toml", f'board = "{board}"'.encode())
        self.put("dev/gpiochip0")
        self.put(self.board.display.node[1:])

    def put(self, name, data=b""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(data)

    def ask(self, request):
        self.asked.append(request)
        self.seen.append(self.pi.panel.picture.tobytes())
        self.finger = self.wires.get(int(re.search(r"GPIO (\d+)", request)[1]))
        if self.finger:
            self.pi.hold(self.finger)

    def sleep(self, seconds):
        self.clock.advance(max(seconds, 0.5))
        if self.finger:
            self.pi.release(self.finger)

    def examine(self, wait=10):
        bench = Bench(self.ask, wait, self.root, self.clock, self.sleep)
        findings = list(examine(self.data, bench))
        self.said = "\n".join(map(describe, findings))
        return [f"{found.summary}. {found.fix}" for found in findings if found.status == "fault"]


@pytest.fixture
def shop(tmp_path, plug_in, request):
    return Workshop(tmp_path, plug_in, getattr(request, "param", "adafruit"))


both_boards = pytest.mark.parametrize("shop", BOARDS, indirect=True)


@both_boards
def test_a_sound_box_shows_the_pattern_while_each_button_is_tried(shop):
    assert shop.examine() == []
    assert shop.said.count(") works") == len(shop.board.buttons.pins)
    assert set(shop.seen) == {test_pattern().tobytes()}
    assert shop.pi.open_buses == 0


@pytest.mark.parametrize(
    ("shop", "line"),
    [("adafruit", "dtparam=i2c_arm=on"), ("waveshare", "dtparam=spi=on")],
    indirect=["shop"],
)
def test_a_bus_that_is_off_gets_the_line_to_add(shop, line):
    (shop.root / shop.board.display.node[1:]).unlink()
    (fault,) = shop.examine()
    assert re.search(f"Add {line} .*to /boot/firmware/config.txt", fault)
    assert "UP (GPIO" in shop.said


@both_boards
def test_a_closed_device_gets_the_group_to_join(shop, monkeypatch):
    access = os.access
    monkeypatch.setattr(
        os, "access", lambda path, how: "/dev/" not in str(path) and access(path, how)
    )
    bus, chip = shop.examine()
    assert f"sudo usermod -aG {shop.board.display.bus} " in bus
    assert "sudo usermod -aG gpio " in chip


def test_a_silent_panel_gets_the_wires_to_check(shop):
    shop.pi.wiring = replace(shop.pi.wiring, address=0x3D)
    (fault,) = shop.examine()
    assert "SDA to GPIO 2 (header pin 3), SCL to GPIO 3 (header pin 5)" in fault
    assert "address = 0x3D" in fault


def test_slow_i2c_is_pointed_out(shop):
    shop.put("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    assert shop.examine() == []
    assert "Add dtparam=i2c_arm_baudrate=400000 to" in shop.said


def test_dead_and_swapped_buttons_are_told_apart(shop):
    shop.wires |= {17: None, 27: 23, 23: 27}
    dead, left, right = shop.examine()
    assert dead.startswith("UP (GPIO 17) did nothing. Check the wire from GPIO 17 (header pin 11)")
    assert "came in as RIGHT" in left
    assert "set left = 23" in left
    assert "set right = 27" in right


def test_a_stuck_button_does_not_answer_for_the_others(shop):
    shorted = shop.pi.chip.pin(5)
    shorted.drive_low()
    shorted.drive_high = lambda: None
    (fault,) = shop.examine()
    assert fault.startswith("BACK (GPIO 5) is stuck down. Look for a short")
    assert shop.said.count(") works") == 6


def test_a_pin_that_something_else_holds_is_named(shop, monkeypatch):
    monkeypatch.setattr(shop.pi.chip.pin(4), "input_with_pull", Mock(side_effect=OSError("busy")))
    (fault,) = shop.examine()
    assert "Cannot use GPIO 4" in fault
    assert "Stop the program that has the pin" in fault


@pytest.mark.parametrize(("wait", "requests"), [(10, 2), (0, 0)])
def test_with_nobody_there_it_ends_and_claims_nothing(shop, wait, requests):
    shop.wires = {}
    assert shop.examine(wait) == []
    assert len(shop.asked) == requests
    assert "no button was pressed" in shop.said
    assert "works" not in shop.said


def test_a_running_companions_hardware_is_left_alone(shop):
    with Saves(shop.data, {}):
        assert shop.examine() == []
    assert "sudo systemctl stop companion" in shop.said
    assert shop.pi.panel.bytes_received == 0
    shop.examine()
    assert shop.pi.panel.bytes_received
