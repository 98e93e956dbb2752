"""The OLED board: its device files, its display and each of its buttons."""

import os
from collections.abc import Iterator
from contextlib import closing

from companion.devices import boards
from companion.devices.boards import DisplayWiring, pin_name
from companion.devices.display import Display, test_pattern
from companion.devices.gpio import MockButtons, header_chip
from companion.devices.keys import Key, Press
from companion.devices.virtual_display import VirtualDisplay
from companion.doctor.buttons import check_buttons
from companion.doctor.findings import Bench, Finding, fault, note, ok
from companion.doctor.fixes import SEAT_THE_BOARD, add_lines, join_group, library_fix
from companion.settings import Settings

LOOK = 3  # seconds for which the test pattern stays up at the least


def check_virtual() -> Iterator[Finding]:
    """Away from a Pi, the same drivers are tried on the virtual device's panel and pins."""
    reinstall = "Install the companion again, in a new virtual environment."
    with closing(VirtualDisplay()) as display:
        display.show(test_pattern())
        display.flush()
        if display.panel.picture.tobytes() == test_pattern().tobytes():
            yield ok("display", "The test pattern reached the virtual panel")
        else:
            why = "The test pattern did not reach the virtual panel"
            yield fault("display", why, reinstall, display.fault or "")
    presses: list[Press] = []
    with closing(MockButtons(presses.append)) as buttons:
        for key in Key:
            buttons.tap(key)
    if presses == [Press(key) for key in Key]:
        yield ok("buttons", "Every virtual button works")
    else:
        yield fault("buttons", "The virtual buttons do not work", reinstall)


def check_board(settings: Settings, bench: Bench) -> Iterator[Finding]:
    wiring, gpio = settings.display_wiring, settings.gpio
    chip = header_chip(bench.root) if gpio.chip is None else gpio.chip
    pins = "/dev/gpiomem" if gpio.backend == "RPi.GPIO" else f"/dev/gpiochip{chip}"
    no_pins = "Take backend and chip out of [gpio] in settings.toml, so that the chip is found."
    bus_fault = _node_fault(bench, wiring.node, wiring.bus, add_lines(boards.display_lines(wiring)))
    pins_fault = _node_fault(bench, pins, "gpio", no_pins)
    yield bus_fault or ok("permissions", f"{wiring.node} is there and allowed")
    yield pins_fault or ok("permissions", f"{pins} is there and allowed")

    with closing(Display(wiring)) as display:
        if bus_fault:
            yield note("display", "Not checked, as its bus is closed")
        else:
            yield from _check_display(display, bench)
        if pins_fault:
            yield note("buttons", "Not checked, as their chip is closed")
        else:
            yield from check_buttons(settings.button_wiring, bench)


def _node_fault(bench: Bench, node: str, group: str, if_missing: str) -> Finding | None:
    if not bench.path(node).exists():
        return fault("permissions", f"There is no {node}", if_missing)
    if not os.access(bench.path(node), os.R_OK | os.W_OK):
        return fault("permissions", f"Not allowed to use {node}", join_group(group))
    return None


def _check_display(display: Display, bench: Bench) -> Iterator[Finding]:
    wiring = display.wiring
    display.show(test_pattern())
    display.flush()
    if display.fault:
        yield fault("display", display.fault, library_fix(display.fault) or _wires(wiring))
        return
    look = (
        "Look for two whole borders and an arrow that points up. If not, under [display] set "
        f"rotate = {180 - wiring.rotate} (upside down), offset (shifted) or driver (noise)."
    )
    if wiring.bus == "i2c":
        yield note("display", "The panel answers, and was sent the test pattern", look)
        yield from _check_speed(wiring, bench)
    else:
        why = "The test pattern was sent, but a panel on SPI cannot answer"
        yield note("display", why, f"{look} If it is dark: {_wires(wiring)}")
    bench.sleep(min(LOOK, bench.wait))


def _check_speed(wiring: DisplayWiring, bench: Bench) -> Iterator[Finding]:
    rate = bench.path(f"/sys/bus/i2c/devices/i2c-{wiring.port}/of_node/clock-frequency")
    if rate.exists() and (khz := int.from_bytes(rate.read_bytes()) // 1000) < 400:
        why = f"I2C runs at {khz} kHz, which makes the screen slow"
        yield note("display", why, add_lines(boards.display_lines(wiring)[1:]))


def _wires(wiring: DisplayWiring) -> str:
    wires = ", ".join(
        f"{signal} to {pin_name(pin)}" for signal, pin in wiring.pins.items() if signal != "MISO"
    )
    other = " Some modules need address = 0x3D." if wiring.bus == "i2c" else ""
    return f"{SEAT_THE_BOARD} Loose wires: 3.3 V, ground, {wires}.{other}"
