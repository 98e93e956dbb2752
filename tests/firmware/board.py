"""Runs under MicroPython's Unix port: fakes the radio and the clock, then runs the real main.py.

    micropython board.py FIRMWARE_FOLDER RADIO_FAILURES

Each time the firmware sleeps, one line of standard input happens to it:

    packet ADDRESS DBM HEX    the radio hears this, if it is scanning
    wait MILLISECONDS         time passes
    stop                      the scan ends by itself
"""

import sys
import time
from binascii import unhexlify

SCAN_RESULT, SCAN_DONE = 5, 6


class Bluetooth:
    """Stands for both the `bluetooth` module and its one BLE object."""

    def __init__(self, failures):
        self.failures = failures
        self.on = self.scanning = self.asks_for_responses = False
        self.handler = None

    def BLE(self):
        return self

    def active(self, on):
        if on and self.failures:
            self.failures -= 1
            raise OSError(5)
        self.on, self.scanning = on, False

    def irq(self, handler):
        self.handler = handler

    def gap_scan(self, duration_ms, interval_us=1280000, window_us=11250, active=False):
        if not self.on:
            raise OSError(19)
        assert duration_ms == 0 and window_us == interval_us, "rolls would be missed"
        self.scanning, self.asks_for_responses = True, active

    def hear(self, address, dbm, packet):
        is_response = packet[:3] != b"\x02\x01\x06"  # only an advert opens with flags
        if self.scanning and (self.asks_for_responses or not is_response):
            buffers = bytearray(address), bytearray(packet)
            kind = 4 if is_response else 0
            self.handler(
                SCAN_RESULT, (1, memoryview(buffers[0]), kind, dbm, memoryview(buffers[1]))
            )
            for buffer in buffers:  # as the real one reuses them
                buffer[:] = bytes(len(buffer))


class Time:
    ticks_diff = staticmethod(time.ticks_diff)

    def __init__(self, radio):
        self.radio = radio
        self.ticks = time.ticks_add(0, -50)  # about to wrap round

    def ticks_ms(self):
        return self.ticks

    def sleep_ms(self, milliseconds):
        words = sys.stdin.readline().split()
        if not words:
            sys.exit()
        if words[0] == "packet":
            self.radio.hear(unhexlify(words[1]), int(words[2]), unhexlify(words[3]))
        elif words[0] == "wait":
            milliseconds = int(words[1])
        elif words[0] == "stop":
            self.radio.scanning = False
            self.radio.handler(SCAN_DONE, None)
        self.ticks = time.ticks_add(self.ticks, milliseconds)


folder, failures = sys.argv[1:]
sys.modules["bluetooth"] = Bluetooth(int(failures))
sys.modules["time"] = Time(sys.modules["bluetooth"])
sys.path.insert(0, folder)
print("ESP-ROM:esp32s3-20210327\nrst:0x1 (POWERON),boot:0x8 (SPI_FAST_FLASH_BOOT)")
with open(folder + "/main.py") as source:  # noqa: PTH123 (MicroPython has no pathlib)
    exec(source.read(), {"__name__": "__main__"})
