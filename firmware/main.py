"""Listens to Pixels dice and reports their rolls over USB. MicroPython runs this at power-on."""

import os
import time
from binascii import hexlify

from pixels import Dice
from protocol import Protocol
from radio import Radio

WEAKEST_DBM = -100  # raise it, to -70 say, if the dice on another table are heard

_TICK_MS = 20
_ALIVE_MS = 2000


def main():
    radio, dice = Radio(WEAKEST_DBM), Dice()
    protocol = Protocol(hexlify(os.urandom(4)).decode())
    ticks = time.ticks_ms()
    now_ms = alive_due_ms = 0  # unlike the ticks, these never wrap round
    faulty = False
    while True:
        if now_ms >= alive_due_ms:
            alive_due_ms = now_ms + _ALIVE_MS
            print(protocol.alive())
            if not radio.scanning:
                try:
                    radio.scan()
                except OSError:
                    if not faulty:
                        print(protocol.line(("fault", "radio")))
                faulty = not radio.scanning
        time.sleep_ms(_TICK_MS)
        before, ticks = ticks, time.ticks_ms()
        now_ms += time.ticks_diff(ticks, before)
        for address, packet in radio.packets():
            for event in dice.hear(address, packet, now_ms):
                print(protocol.line(event))


if __name__ == "__main__":
    main()
