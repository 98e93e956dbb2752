"""The Bluetooth scanner: the only file that touches hardware."""

from collections import deque

import bluetooth

_SCAN_RESULT, _SCAN_DONE = 5, 6
_FOR_EVER = 0
_WINDOW_US = 30_000  # as long as the interval, so the radio never stops listening
_BACKLOG = 128


class Radio:
    def __init__(self, weakest_dbm):
        self._weakest_dbm = weakest_dbm
        self._packets = deque((), _BACKLOG)  # noqa: RUF037 (MicroPython takes no keywords)
        self.scanning = False

    def scan(self):
        """Start from cold, whatever state the radio was left in. May raise OSError."""
        ble = bluetooth.BLE()
        ble.active(False)
        ble.active(True)
        ble.irq(self._interrupt)
        # An active scan also fetches the scan response, which dates a die's firmware.
        ble.gap_scan(_FOR_EVER, _WINDOW_US, _WINDOW_US, True)
        self.scanning = True

    def packets(self):
        """Each (address, packet) heard since the last call."""
        for _ in range(len(self._packets)):
            yield self._packets.popleft()

    def _interrupt(self, event, data):
        if event == _SCAN_RESULT:
            _, address, _, dbm, packet = data
            if dbm >= self._weakest_dbm:
                # Copies, as the radio reuses its buffers once this returns.
                self._packets.append((bytes(address), bytes(packet)))
        elif event == _SCAN_DONE:
            self.scanning = False
