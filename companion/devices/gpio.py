"""The GPIO pins, through lgpio or RPi.GPIO, and the buttons on them, real or mock."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from companion.devices.boards import ADAFRUIT, ButtonWiring, Gpio
from companion.devices.keys import Clock, Debouncer, Key, Press
from companion.engine.errors import Refusal

# What the device tree calls the chip behind the header: Pi 5, Pi 4, and all before.
_HEADER_CHIPS = (b"raspberrypi,rp1-gpio", b"brcm,bcm2711-gpio", b"brcm,bcm2835-gpio")


class Pins(Protocol):
    """A GPIO back end. If the one that the settings name fails, the other is not tried."""

    polled: bool  # if so, no `on_edge` is ever called

    def watch(self, pin: int, pull: str, on_edge: Callable[[int, bool], None]) -> None:
        """Make a pin an input. `on_edge` gets the pin and whether it is now high."""

    def read(self, pin: int) -> bool: ...
    def write(self, pin: int, high: bool) -> None: ...
    def close(self) -> None: ...


def open_pins(gpio: Gpio, factory: Any = None) -> Pins:
    """The back end that the settings name, or gpiozero on a pin factory of the caller's."""
    if factory is not None:
        return GpiozeroPins(factory, owned=False)
    if gpio.backend == "RPi.GPIO":
        return PolledPins()
    return GpiozeroPins(lgpio_factory(gpio.chip), owned=True)


def header_chip(root: Path = Path("/")) -> int:
    """The number of the header's gpiochip, which on a Pi 5 differs between kernels."""
    for path in sorted(root.glob("sys/bus/gpio/devices/gpiochip*/of_node/compatible")):
        if set(path.read_bytes().split(b"\0")).intersection(_HEADER_CHIPS):
            return int(path.parents[1].name.removeprefix("gpiochip"))
    return 0


def lgpio_factory(chip: int | None, root: Path = Path("/")) -> Any:
    chip = header_chip(root) if chip is None else chip
    node = root / f"dev/gpiochip{chip}"
    # lgpio gives one message for every cause, so look first.
    if not node.exists():
        why = "there is no such chip"
    elif not os.access(node, os.R_OK | os.W_OK):
        why = "permission denied; join the gpio group"
    else:
        try:
            from gpiozero.pins.lgpio import LGPIOFactory

            factory = LGPIOFactory(chip)
        except ImportError:
            why = "lgpio is not installed"
        except OSError as error:
            why = f"lgpio needs a working directory that it can write to ({error.strerror})"
        except Exception as error:
            why = str(error)
        else:
            # gpiozero's factories share one table of pins, and have no option for a table each.
            # Closing the display's factory would then close the buttons' pins too.
            factory.pins = {}
            return factory
    raise Refusal(f"Cannot open /dev/gpiochip{chip}: {why}")


@contextmanager
def _claiming(pin: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each library has errors of its own
        raise Refusal(f"Cannot use GPIO {pin}: {error}") from None


class GpiozeroPins:
    polled = False

    def __init__(self, factory: Any, owned: bool) -> None:
        self._factory = factory
        self._owned = owned
        self._claimed: dict[int, Any] = {}
        self._callbacks: list[object] = []  # gpiozero holds them only weakly

    def watch(self, pin: int, pull: str, on_edge: Callable[[int, bool], None]) -> None:
        def changed(_ticks: float, level: int) -> None:
            on_edge(pin, bool(level))

        self._callbacks.append(changed)
        with _claiming(pin):
            line = self._claimed[pin] = self._factory.pin(pin)
            line.input_with_pull(pull)
            line.edges = "both"
            line.when_changed = changed

    def read(self, pin: int) -> bool:
        return bool(self._claimed[pin].state)

    def write(self, pin: int, high: bool) -> None:
        if pin not in self._claimed:
            with _claiming(pin):
                self._claimed[pin] = self._factory.pin(pin)
                self._claimed[pin].output_with_state(False)
        self._claimed[pin].state = high

    def close(self) -> None:
        while self._claimed:
            _, line = self._claimed.popitem()
            line.when_changed = None
            line.close()
        if self._owned:
            self._factory.close()


class PolledPins:
    """RPi.GPIO. It is polled, as Linux 6.6 broke its way of waiting for an edge."""

    polled = True

    def __init__(self) -> None:
        try:
            from RPi import GPIO

            GPIO.setwarnings(False)
            GPIO.setmode(GPIO.BCM)
        except (ImportError, RuntimeError) as error:  # the second is what it raises off a Pi
            raise Refusal(f"Cannot open /dev/gpiomem through RPi.GPIO: {error}") from None
        self._gpio = GPIO
        self._claimed: set[int] = set()

    def watch(self, pin: int, pull: str, on_edge: Callable[[int, bool], None]) -> None:
        resistor = self._gpio.PUD_UP if pull == "up" else self._gpio.PUD_DOWN
        with _claiming(pin):
            self._gpio.setup(pin, self._gpio.IN, pull_up_down=resistor)
        self._claimed.add(pin)

    def read(self, pin: int) -> bool:
        return bool(self._gpio.input(pin))

    def write(self, pin: int, high: bool) -> None:
        if pin not in self._claimed:
            with _claiming(pin):
                self._gpio.setup(pin, self._gpio.OUT)
            self._claimed.add(pin)
        self._gpio.output(pin, int(high))

    def close(self) -> None:
        while self._claimed:
            self._gpio.cleanup(self._claimed.pop())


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
        self._sending = False
        super().__init__(
            wiring,
            lambda press: on_press(replace(press, sent=self._sending)),
            factory=factory,
            clock=clock,
        )
        self._mocks = {key: factory.pin(pin) for pin, key in wiring.pins.items()}

    def hold(self, key: Key) -> None:
        self._drive(key, down=True)

    def release(self, key: Key) -> None:
        self._drive(key, down=False)

    def tap(self, key: Key) -> None:
        """A whole press at once, as a program sends it."""
        with self._changed:
            self._sending = True
            self.hold(key)
            self.release(key)
            self._sending = False

    def _drive(self, key: Key, down: bool) -> None:
        pin = self._mocks[key]
        with self._changed:
            if down == self._is_down(high=True):
                pin.drive_high()
            else:
                pin.drive_low()
            pin.clear_states()  # or it would remember every edge for ever
