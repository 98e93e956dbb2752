"""A button is let go, and no edge says so."""

import time

import pytest

from companion.devices.gpio import MockButtons
from companion.devices.keys import HOLD, Key, Press
from companion.testing.stand_ins import eventually
from tests.devices.test_buttons import Pad


def lose_release(buttons, key):
    pin = buttons._mocks[key]
    with buttons._changed:
        pin.edges = "none"
        buttons.release(key)
        pin.edges = "both"


@pytest.mark.parametrize("key", Key)
def test_it_is_one_press_and_the_next_counts_too(key):
    pad = Pad()
    pad.buttons.hold(key)
    pad.wait(0.1)
    lose_release(pad.buttons, key)
    pad.wait(2)
    assert pad.presses == [Press(key)]
    pad.push(key, 0.1)
    pad.wait(0.1)
    assert pad.presses == [Press(key)] * 2


def test_ok_does_not_open_the_menu_even_when_the_look_was_late():
    pad = Pad()
    pad.buttons.hold(Key.OK)
    lose_release(pad.buttons, Key.OK)
    pad.clock.advance(HOLD + 1)
    pad.wait(0.1)
    assert pad.presses == [Press(Key.OK)]


def test_bounces_that_were_only_late_are_no_press():
    pad = Pad()
    pad.buttons.hold(Key.BACK)
    lose_release(pad.buttons, Key.BACK)
    pad.wait(0.1)
    pin = next(pin for pin, key in pad.buttons.wiring.pins.items() if key is Key.BACK)
    for high in (True, False, True):
        pad.buttons._edge(pin, high)
    pad.wait(0.1)
    assert pad.presses == [Press(Key.BACK)]


def test_the_thread_looks_at_a_held_button_that_has_nothing_due():
    buttons = MockButtons(print)
    buttons.start()
    try:
        buttons.hold(Key.BACK)
        time.sleep(0.05)  # for the thread to go back to sleep
        lose_release(buttons, Key.BACK)
        eventually(lambda: not buttons.held())
    finally:
        buttons.close()
