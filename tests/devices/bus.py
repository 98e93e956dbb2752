"""A pretend Pi under the production code: only smbus2.SMBus, spidev and the GPIO chip are patched.

pi = plug_in(monkeypatch, WAVESHARE.display)
display, buttons = Display(WAVESHARE.display), Buttons(WAVESHARE.buttons, on_press)
pi.hold(6), pi.release(6), pi.panel.picture, pi.panel.bytes_received
"""

import errno
import sys
from types import SimpleNamespace

import smbus2
from gpiozero.pins.mock import MockFactory, MockPin

from companion.devices.display.virtual import Panel


class ForgetfulPin(MockPin):
    """Keeps no history, so that a soak's memory is the product's own."""

    def _change_state(self, value):
        changed = super()._change_state(value)
        self.states.clear()
        return changed


class SharedChip(MockFactory):
    def close(self):
        """The display lets go of the chip at a fault, while the buttons still hold it."""


class Pi:
    def __init__(self, wiring):
        self.wiring = wiring
        self.panel = Panel(wiring)
        self.chip = SharedChip(pin_class=ForgetfulPin)
        self.open_error = None  # an errno for the bus's device file, such as errno.EACCES
        self.open_buses = 0

    def hold(self, pin):
        self.chip.pin(pin).drive_low()

    def release(self, pin):
        self.chip.pin(pin).drive_high()

    def open(self, node):
        code = self.open_error or (node != self.wiring.node and errno.ENOENT)
        if code:
            raise OSError(code, errno.errorcode[code], node)
        self.open_buses += 1


class SMBus:
    def __init__(self, pi, port):
        self.pi = pi
        pi.open(f"/dev/i2c-{port}")

    def write_i2c_block_data(self, address, control, payload):
        if address != self.pi.wiring.address:
            raise OSError(errno.EIO, "Input/output error")
        if control == 0x40:
            self.pi.panel.data(payload)
        else:
            assert control == 0
            self.pi.panel.command(*payload)

    def i2c_rdwr(self, message):
        sent = bytes(message)
        self.write_i2c_block_data(message.addr, sent[0], sent[1:])

    def close(self):
        self.pi.open_buses -= 1


class SpiDev:
    def __init__(self, pi):
        self.pi = pi

    def open(self, port, device):
        self.pi.open(f"/dev/spidev{port}.{device}")

    def writebytes(self, payload):
        wiring, chip = self.pi.wiring, self.pi.chip
        if wiring.reset is not None and not chip.pin(wiring.reset).state:
            return  # held in reset
        if chip.pin(wiring.dc).state:
            self.pi.panel.data(payload)
        else:
            self.pi.panel.command(*payload)

    def close(self):
        self.pi.open_buses -= 1


def plug_in(monkeypatch, wiring):
    """A Pi with this panel on its bus."""
    pi = Pi(wiring)
    monkeypatch.setattr(smbus2, "SMBus", lambda port: SMBus(pi, port))
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: SpiDev(pi)))
    monkeypatch.setattr("companion.devices.system.pins.lgpio_factory", lambda chip: pi.chip)
    return pi
