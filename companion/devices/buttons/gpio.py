"""Buttons on GPIO pins, real or mock."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.devices.boards import ADAFRUIT, ButtonWiring
from companion.devices.keys import Clock, Debouncer, Key, Press
from companion.devices.system.pins import open_pins

POLL = 0.02  # seconds between looks at polled or held pins; the quickest tap lasts twice that

# A mouse does not bounce, and two clicks can arrive together.
VIRTUAL = replace(ADAFRUIT.buttons, debounce_ms=0)


class Buttons:
    """
    buttons = Buttons(WAVESHARE.buttons, inbox.put)
    buttons.start()

    The pins are claimed at once, or a Refusal says why not. `on_press` hears one press at a
    time, in order, from any thread, and must not block. `factory` is a gpiozero pin factory to
    use in place of the wiring's back end.
    """

    def __init__(
        self,
        wiring: ButtonWiring,
        on_press: Callable[[Press], object],
        *,
        factory: Any = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.wiring = wiring
        self._on_press = on_press
        self._debouncer = Debouncer(clock, wiring.debounce_ms / 1000)
        self._changed = threading.Condition()
        self._levels: dict[int, bool] = {}
        self._found_up: set[int] = set()  # released with no edge, or with one that is still to come
        self._thread: threading.Thread | None = None
        self._closed = False
        self._pins = open_pins(wiring.gpio, factory)
        try:
            for pin in wiring.pins:
                self._pins.watch(pin, wiring.pull, self._edge)
            # A button that is down already, or jammed, counts only once it has been let go.
            with self._changed:
                self._levels = {pin: self._pins.read(pin) for pin in wiring.pins}
        except BaseException:
            self._pins.close()
            raise

    def start(self) -> None:
        """Call `tick` from a thread, which sleeps for as long as no button is down."""
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        self._thread.start()

    def tick(self) -> None:
        """Poll the pins if they need it, and report the holds and repeats that are due."""
        with self._changed:
            if self._closed:
                return
            if self._pins.polled:
                for pin in self.wiring.pins:
                    self._edge(pin, self._pins.read(pin))
            else:
                self._read_held_pins()
            for press in self._debouncer.tick():
                self._on_press(press)

    def held(self) -> set[int]:
        """The pins whose buttons are down."""
        with self._changed:
            return {pin for pin, high in self._levels.items() if self._is_down(high)}

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join()
        self._pins.close()

    def _is_down(self, high: bool) -> bool:
        return high != (self.wiring.pull == "up")

    def _read_held_pins(self) -> None:
        """An edge can be lost, and a button would then stay down for ever."""
        for pin in self.held():
            if not self._is_down(high := self._pins.read(pin)):
                self._levels[pin] = high
                self._found_up.add(pin)
                for press in self._debouncer.found_open(pin):
                    self._on_press(press)

    def _edge(self, pin: int, high: bool) -> None:
        with self._changed:
            if self._closed or self._levels.get(pin, high) == high:
                return
            if pin in self._found_up and self._pins.read(pin) != high:
                return  # a late bounce of the release that was found by reading
            self._found_up.discard(pin)
            self._levels[pin] = high
            self._changed.notify()
            for press in self._debouncer.edge(pin, self.wiring.pins[pin], self._is_down(high)):
                self._on_press(press)

    def _run(self) -> None:
        with self._changed:
            while not self._closed:
                self.tick()
                watching = self._pins.polled or self.held()
                self._changed.wait(POLL if watching else self._debouncer.wait())


class MockButtons(Buttons):
    """The same buttons on gpiozero's mock pins, for the virtual device and for tests."""

    def __init__(
        self,
        on_press: Callable[[Press], object],
        clock: Clock = time.monotonic,
        wiring: ButtonWiring = VIRTUAL,
    ) -> None:
        from gpiozero.pins.mock import MockFactory, MockPin

        factory = MockFactory(pin_class=MockPin)
        super().__init__(wiring, on_press, factory=factory, clock=clock)
        self._mocks = {key: factory.pin(pin) for pin, key in wiring.pins.items()}

    def hold(self, key: Key) -> None:
        self._drive(key, down=True)

    def release(self, key: Key) -> None:
        self._drive(key, down=False)

    def lose_release(self, key: Key) -> None:
        """Let a button go, with no edge to say so."""
        pin = self._mocks[key]
        with self._changed:
            pin.edges = "none"
            self.release(key)
            pin.edges = "both"

    def tap(self, key: Key) -> None:
        self.hold(key)
        self.release(key)

    def _drive(self, key: Key, down: bool) -> None:
        pin = self._mocks[key]
        with self._changed:
            if down == self._is_down(high=True):
                pin.drive_high()
            else:
                pin.drive_low()
            pin.clear_states()  # or it would remember every edge for ever
