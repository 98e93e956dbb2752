"""The default back end: gpiozero's real lgpio factory, over a stand-in for the C library."""

import sys
from functools import partial
from unittest.mock import MagicMock

import pytest

from companion.devices import gpio
from companion.devices.boards import WAVESHARE, Gpio
from companion.devices.gpio import Buttons
from companion.devices.keys import Key, Press
from companion.engine.errors import Refusal

ZERO_2_W = 0x902120
IS_OUTPUT = 2


@pytest.fixture
def lgpio(tmp_path, monkeypatch):
    library = MagicMock(SET_PULL_UP=32)
    outputs = set()
    library.gpio_claim_output.side_effect = lambda handle, pin: outputs.add(pin)
    library.gpio_get_mode.side_effect = lambda handle, pin: IS_OUTPUT * (pin in outputs)
    library.gpio_read.return_value = 1
    library.gpiochip_open.side_effect = range(100, 200)
    chip = tmp_path / "sys/bus/gpio/devices/gpiochip4/of_node"
    chip.mkdir(parents=True)
    (chip / "compatible").write_bytes(b"brcm,bcm2835-gpio\0")
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/gpiochip4").touch()
    monkeypatch.setitem(sys.modules, "lgpio", library)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: ZERO_2_W)
    monkeypatch.setattr(gpio, "lgpio_factory", partial(gpio.lgpio_factory, root=tmp_path))
    yield library
    sys.modules.pop("gpiozero.pins.lgpio", None)


def test_edges_become_presses_even_after_the_display_lets_go_of_the_chip(lgpio):
    presses = []
    buttons = Buttons(WAVESHARE.buttons, presses.append)
    lgpio.gpiochip_open.assert_called_once_with(4)
    for pin in WAVESHARE.buttons.pins:
        lgpio.gpio_claim_input.assert_any_call(100, pin, lgpio.SET_PULL_UP)
    callbacks = {call.args[1]: call.args[3] for call in lgpio.callback.call_args_list}

    lgpio.reset_mock()
    display = gpio.open_pins(Gpio())
    display.write(24, True)
    display.close()
    assert {call.args[0] for call in lgpio.gpio_claim_input.call_args_list} == {101}
    lgpio.gpiochip_close.assert_called_once_with(101)

    callbacks[6](4, 6, 0, 12345)
    assert presses == [Press(Key.UP)]
    buttons.close()
    lgpio.gpiochip_close.assert_called_with(100)


def test_a_busy_pin_is_named_and_the_chip_is_closed(lgpio):
    def claim(handle, pin, flags=0):
        if pin == 13:
            raise RuntimeError("GPIO busy")

    lgpio.gpio_claim_input.side_effect = claim
    with pytest.raises(Refusal, match="Cannot use GPIO 13: GPIO busy"):
        Buttons(WAVESHARE.buttons, print)
    lgpio.gpiochip_close.assert_called_once_with(100)
    lgpio.gpio_claim_input.side_effect = None
    Buttons(WAVESHARE.buttons, print).close()
