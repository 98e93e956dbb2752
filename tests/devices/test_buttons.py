import sys
from dataclasses import replace
from types import ModuleType, SimpleNamespace

import fake_rpi
import pytest
from gpiozero.pins.mock import MockFactory, MockPin
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.boards import ADAFRUIT, BOARDS, WAVESHARE, Gpio, pi_model
from companion.devices.gpio import POLL, Buttons, MockButtons, header_chip, lgpio_factory, open_pins
from companion.devices.keys import DIRECTIONS, HOLD, Debouncer, Key, Press
from companion.engine.errors import Refusal
from companion.testing.stand_ins import Clock, eventually

POLLED = replace(ADAFRUIT.buttons, gpio=Gpio("RPi.GPIO"))


class Pad:
    def __init__(self, wiring=WAVESHARE.buttons):
        self.clock, self.presses = Clock(), []
        self.buttons = MockButtons(self.presses.append, self.clock, wiring)

    def wait(self, seconds, step=0.005):
        for _ in range(round(seconds / step)):
            self.clock.advance(step)
            self.buttons.tick()

    def bounce(self, first, second, key):
        for _ in range(5):
            for move in (first, second):
                move(key)
                self.wait(0.0005, step=0.0005)
        first(key)

    def push(self, key, seconds):
        self.bounce(self.buttons.hold, self.buttons.release, key)
        self.wait(seconds)
        self.bounce(self.buttons.release, self.buttons.hold, key)


@pytest.mark.parametrize("pull", ["up", "down"])
@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_a_contact_that_bounces_five_times_in_5_ms_is_one_press(board, pull):
    pad = Pad(replace(board.buttons, pull=pull))
    for key in Key:
        pad.push(key, 0.08)
        pad.wait(0.05)
    assert pad.presses == [Press(key) for key in Key]


def test_only_ok_waits_for_the_release():
    pad = Pad()
    for key in Key:
        pad.buttons.hold(key)
    assert pad.presses == [Press(key) for key in Key if key is not Key.OK]


def test_holding_ok_gives_the_menu_and_no_ok():
    pad = Pad()
    pad.push(Key.OK, 3)
    assert pad.presses == [Press(Key.MENU)]
    pad.wait(1)
    assert pad.presses == [Press(Key.MENU)]


def test_a_long_ok_is_the_menu_even_when_the_tick_was_late():
    pad = Pad()
    pad.buttons.hold(Key.OK)
    pad.clock.advance(HOLD + 0.1)
    pad.buttons.release(Key.OK)
    pad.wait(0.1)
    assert pad.presses == [Press(Key.MENU)]


def test_a_crackle_in_a_hold_does_not_end_it():
    pad = Pad()
    pad.push(Key.OK, HOLD / 2)
    pad.push(Key.OK, HOLD / 2 + 0.1)
    pad.wait(0.1)
    assert pad.presses == [Press(Key.MENU)]


@pytest.mark.parametrize("key", [*sorted(DIRECTIONS), Key.BACK, Key.MENU])
def test_only_directions_repeat_and_never_after_release(key):
    pad = Pad()
    pad.push(key, 1)
    expected = [Press(key)] + [Press(key, repeat=True)] * (5 if key in DIRECTIONS else 0)
    assert pad.presses == expected
    pad.wait(2)
    assert pad.presses == expected


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.sampled_from(Key), st.lists(st.sampled_from([0, 1, 10, 16, 100, 460, 700]), max_size=20))
def test_each_stroke_is_one_press_however_it_bounces(key, gaps):
    clock, presses, strokes = Clock(), [], 0
    debouncer = Debouncer(clock, settle=0.015)
    open_for = 1000
    for closed_for, next_open in zip(gaps[::2], gaps[1::2], strict=False):
        strokes += open_for > 15
        open_for = next_open
        for closed, gap in ((True, closed_for), (False, open_for)):
            presses += debouncer.edge(0, key, closed)
            clock.advance(gap / 1000)
            due = debouncer.tick()
            assert closed or not any(press.repeat for press in due)
            presses += due
    clock.advance(1)
    presses += debouncer.tick()
    assert sum(not press.repeat for press in presses) == strokes
    assert debouncer.wait() is None


def test_virtual_clicks_that_arrive_together_all_count():
    presses = []
    buttons = MockButtons(presses.append, Clock())
    keys = [Key.OK, Key.OK, Key.UP, Key.UP, Key.BACK]
    for key in keys:
        buttons.tap(key)
    assert presses == [Press(key) for key in keys]


def test_the_thread_repeats_a_held_key_and_sleeps_when_idle(monkeypatch):
    monkeypatch.setattr("companion.devices.keys.REPEAT_AFTER", 0.001)
    presses, waits = [], []
    buttons = MockButtons(presses.append)
    wait = buttons._changed.wait
    monkeypatch.setattr(buttons._changed, "wait", lambda t: (waits.append(t), wait(t)))
    buttons.start()
    eventually(lambda: waits == [None])
    buttons.hold(Key.DOWN)
    eventually(lambda: Press(Key.DOWN, repeat=True) in presses)
    buttons.release(Key.DOWN)
    eventually(lambda: waits[-1] is None)
    buttons.close()


def test_a_busy_pin_is_named_and_the_others_are_let_go():
    class Busy(MockPin):
        def input_with_pull(self, pull):
            if self.info.name == "GPIO13":
                raise RuntimeError("GPIO busy")
            super().input_with_pull(pull)

    factory = MockFactory(pin_class=Busy)
    with pytest.raises(Refusal, match="Cannot use GPIO 13: GPIO busy"):
        Buttons(WAVESHARE.buttons, print, factory=factory)
    assert factory.pin(6).when_changed is None


@pytest.fixture
def gpio(monkeypatch):
    fake_rpi.toggle_print(False)
    monkeypatch.setitem(sys.modules, "RPi", fake_rpi.RPi)
    for pin in POLLED.pins:
        fake_rpi.RPi.GPIO.set_input(pin, 1)
    return fake_rpi.RPi.GPIO


def test_rpi_gpio_is_polled_and_a_jammed_button_does_nothing(gpio):
    clock, presses = Clock(), []
    gpio.set_input(5, 0)
    buttons = Buttons(POLLED, presses.append, clock=clock)
    for pin, polls in ((17, 3), (4, 3), (4, 50)):
        for level, count in ((0, polls), (1, 3)):
            gpio.set_input(pin, level)
            for _ in range(count):
                clock.advance(POLL)
                buttons.tick()
    assert presses == [Press(Key.UP), Press(Key.OK), Press(Key.MENU)]
    assert buttons.held() == {5}
    buttons.start()
    gpio.set_input(6, 0)
    eventually(lambda: len(presses) == 4)
    buttons.close()


def test_rpi_gpio_drives_the_displays_lines_and_frees_only_those(gpio, monkeypatch):
    calls = []
    for name in ("setup", "output", "cleanup"):
        monkeypatch.setattr(gpio, name, lambda *args, name=name: calls.append((name, *args)))
    pins = open_pins(POLLED.gpio)
    pins.write(24, True)
    pins.write(24, False)
    pins.close()
    assert calls == [("setup", 24, gpio.OUT), ("output", 24, 1), ("output", 24, 0), ("cleanup", 24)]


def test_rpi_gpio_off_a_pi_says_so(monkeypatch):
    def refuse(name):
        raise RuntimeError("This module can only be run on a Raspberry Pi!")

    package = ModuleType("RPi")
    package.__getattr__ = refuse
    monkeypatch.setitem(sys.modules, "RPi", package)
    with pytest.raises(Refusal, match="only be run on a Raspberry Pi"):
        Buttons(POLLED, print)


def put(path, data=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def test_a_chip_that_cannot_be_opened_says_which_and_why(tmp_path, monkeypatch):
    def fails(why):
        with pytest.raises(Refusal, match=f"Cannot open /dev/gpiochip4: {why}"):
            lgpio_factory(4, tmp_path)

    def factory(chip):
        raise FileNotFoundError(2, "No such file or directory", ".lgd-nfy-3")

    fails("there is no such chip")
    put(tmp_path / "dev/gpiochip4")
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    fails("lgpio is not installed")
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=factory))
    fails("lgpio needs a working directory")
    monkeypatch.setattr("os.access", lambda *_: False)
    fails("permission denied")


def test_the_headers_chip_is_found_under_any_number(tmp_path):
    assert header_chip(tmp_path) == 0
    chips = tmp_path / "sys/bus/gpio/devices"
    put(chips / "gpiochip0/of_node/compatible", b"brcm,brcmstb-gpio\0")
    put(chips / "gpiochip15/of_node/compatible", b"raspberrypi,rp1-gpio\0")
    assert header_chip(tmp_path) == 15


def test_only_a_pi_is_a_pi(tmp_path):
    model = tmp_path / "sys/firmware/devicetree/base/model"
    assert pi_model(tmp_path) is None
    put(model, b"Pine64 RockPro64\0")
    assert pi_model(tmp_path) is None
    put(model, b"Raspberry Pi Zero 2 W Rev 1.0\0")
    assert pi_model(tmp_path) == "Raspberry Pi Zero 2 W Rev 1.0"
