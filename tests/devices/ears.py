"""Collects what a reader reports from its thread, and waits for it."""

import time


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


class Ears:
    def __init__(self):
        self.readings, self.news, self.details = [], [], []

    def roll(self, reading):
        self.readings.append(f"{reading.die.name} {reading.face}")

    def tap(self, uid):
        self.readings.append(uid)

    def up_to(self, last):
        """The readings before `last`, which is sent to show that nothing else is on its way."""
        until(lambda: self.readings[-1:] == [last])
        before, self.readings = self.readings[:-1], []
        return before
