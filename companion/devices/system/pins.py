"""The GPIO back ends behind one small interface. Neither ever falls back on the other."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from companion.devices.boards import Gpio
from companion.engine.errors import Refusal

# What the device tree calls the chip behind the header: Pi 5, Pi 4, and all before.
_HEADER_CHIPS = (b"raspberrypi,rp1-gpio", b"brcm,bcm2711-gpio", b"brcm,bcm2835-gpio")


class Pins(Protocol):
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
            # gpiozero's factories share these tables, so closing the display's would close the
            # buttons' pins too, and a pin that was once busy would stay reserved.
            factory.pins, factory._reservations = {}, defaultdict(list)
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
        self._devices: dict[int, Any] = {}
        self._callbacks: list[object] = []  # gpiozero holds them only weakly

    def watch(self, pin: int, pull: str, on_edge: Callable[[int, bool], None]) -> None:
        from gpiozero import InputDevice

        def changed(_ticks: float, level: int) -> None:
            on_edge(pin, bool(level))

        self._callbacks.append(changed)
        with _claiming(pin):
            device = InputDevice(pin, pull_up=pull == "up", pin_factory=self._factory)
            self._devices[pin] = device
            device.pin.edges = "both"
            device.pin.when_changed = changed

    def read(self, pin: int) -> bool:
        return bool(self._devices[pin].pin.state)

    def write(self, pin: int, high: bool) -> None:
        if pin not in self._devices:
            from gpiozero import OutputDevice

            with _claiming(pin):
                self._devices[pin] = OutputDevice(pin, pin_factory=self._factory)
        self._devices[pin].value = high

    def close(self) -> None:
        while self._devices:
            _, device = self._devices.popitem()
            if not device.closed:
                device.pin.when_changed = None
                device.close()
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
