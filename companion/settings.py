"""settings.toml: which board, any other wiring, the page and the readers. See docs/settings.md."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar

from companion.devices.boards import (
    BOARDS,
    HEADER,
    UART_PINS,
    UART_PORTS,
    WAVESHARE,
    Board,
    ButtonWiring,
    DisplayWiring,
    Gpio,
)
from companion.devices.keys import Key
from companion.engine.errors import Malformed
from companion.store.toml import read_toml

FILE_NAME = "settings.toml"
VERSION = 1

_CUSTOM = Board("Your own wiring", ButtonWiring({}), DisplayWiring())
_PINS = range(len(HEADER))
_BAUDS = (2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400)
_ADDRESSES = range(0x08, 0x78)
KEYS = {
    "": ("version", "board", "gpio", "buttons", "display", "web", "dice", "cards", "camera"),
    "gpio": ("backend", "chip"),
    "buttons": (*Key, "pull", "debounce_ms"),
    "display": (
        *("driver", "bus", "port", "address", "device", "dc", "speed_khz", "reset"),
        *("rotate", "offset", "contrast"),
    ),
    "web": ("lan", "port"),
    "dice": ("port", "baud"),
    "cards": ("port", "kind", "baud"),
    "camera": ("device",),
}

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Web:
    lan: bool = False
    port: int = 8080


@dataclass(frozen=True, slots=True)
class Settings:
    board: str = "waveshare"
    buttons: ButtonWiring = WAVESHARE.buttons
    display: DisplayWiring = WAVESHARE.display
    web: Web = Web()
    dice_port: str | None = None
    cards_port: str | None = None
    cards_kind: Literal["pn532", "text"] = "pn532"
    camera: str | None = None
    dice_baud: int = 115200
    cards_baud: int = 115200

    @property
    def uses_uart(self) -> bool:
        return self.dice_port in UART_PORTS or self.cards_port in UART_PORTS

    def pins(self) -> Iterator[tuple[int, str]]:
        """Every GPIO that is in use, and what for."""
        for signal, pin in self.display.pins.items():
            yield pin, f"the display's {signal}"
        if self.uses_uart:
            for signal, pin in UART_PINS.items():
                yield pin, f"the UART's {signal}"
        for pin, key in self.buttons.pins.items():
            yield pin, f"buttons.{key}"


def load_settings(data: Path, file: Path | None = None) -> Settings:
    """The settings in `file`, or else those in the data folder, where none means the defaults."""
    path = file or data / FILE_NAME
    try:
        if file is None:
            path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError:
        pass  # reading it will say why
    return parse_settings(read_toml(path), path.name)


def parse_settings(document: dict[str, Any], name: str = FILE_NAME) -> Settings:
    try:
        return _settings(document)
    except Malformed as error:
        raise Malformed(f"{name}: {error}") from None


def _settings(document: dict[str, Any]) -> Settings:
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise Malformed("these settings are from a newer release: upgrade the companion")
    top = _Section("", document)
    top.number("version", VERSION, (VERSION,))
    name = top.word("board", "waveshare", (*BOARDS, "custom"))
    board = BOARDS.get(name, _CUSTOM)
    chip, web, cards = top.section("gpio"), top.section("web"), top.section("cards")
    gpio = Gpio(
        chip.word("backend", "lgpio", ("lgpio", "RPi.GPIO")), chip.number("chip", None, range(1000))
    )
    settings = Settings(
        board=name,
        buttons=_buttons(top.section("buttons"), replace(board.buttons, gpio=gpio)),
        display=_display(top.section("display"), replace(board.display, gpio=gpio)),
        web=Web(web.flag("lan", Web().lan), web.number("port", Web().port, range(1, 65536))),
        dice_port=top.section("dice").device("port"),
        cards_port=cards.device("port"),
        cards_kind="text" if cards.word("kind", "pn532", ("pn532", "text")) == "text" else "pn532",
        camera=top.section("camera").device("device"),
        dice_baud=top.section("dice").number("baud", Settings().dice_baud, _BAUDS),
        cards_baud=cards.number("baud", Settings().cards_baud, _BAUDS),
    )
    if settings.dice_port and settings.dice_port == settings.cards_port:
        raise Malformed("dice.port and cards.port are the same: each reader needs its own")
    users: dict[int, str] = {}
    for pin, user in settings.pins():
        if users.setdefault(pin, user) != user:
            raise _used_twice(pin, users[pin], user)
    return settings


def _used_twice(pin: int, first: str, second: str) -> Malformed:
    return Malformed(f"GPIO {pin} is used twice: for {first} and for {second}")


def _buttons(section: "_Section", preset: ButtonWiring) -> ButtonWiring:
    pins: dict[int, Key] = {}
    for key in Key:
        wired = section.pins(key, preset.pins_of(key))
        if not wired and key is not Key.MENU:  # holding OK opens the menu too
            raise Malformed(f"buttons.{key} needs a GPIO number, such as {key} = 17")
        for pin in wired:
            if pin in pins:
                raise _used_twice(pin, f"buttons.{pins[pin]}", f"buttons.{key}")
            pins[pin] = key
    pull = section.word("pull", preset.pull, ("up", "down"))
    if pull == "down" and pins.keys() & {2, 3}:
        raise Malformed('GPIO 2 and 3 have fixed pull-up resistors, so they need pull = "up"')
    debounce_ms = section.number("debounce_ms", preset.debounce_ms, range(101))
    return ButtonWiring(pins, pull, debounce_ms, preset.gpio)


def _display(section: "_Section", preset: DisplayWiring) -> DisplayWiring:
    driver = section.word("driver", preset.driver, ("ssd1306", "sh1106"))
    bus = section.word("bus", preset.bus, ("i2c", "spi"))
    for key in ("address",) if bus == "spi" else ("device", "dc", "speed_khz"):
        if key in section.values:
            raise Malformed(f'display.{key} means nothing with bus = "{bus}"')
    if bus != preset.bus:
        spi = bus == "spi"
        preset = replace(preset, port=0 if spi else 1, reset=25 if spi else None)
    offset = section.number("offset", 2 if driver == "sh1106" else 0, range(5))
    if offset and driver == "ssd1306":
        raise Malformed('an SSD1306 has no columns to spare for an offset: try driver = "sh1106"')
    no_reset = section.values.get("reset") is False
    return DisplayWiring(
        driver,
        bus,
        port=section.number("port", preset.port, range(100)),
        address=section.number("address", preset.address, _ADDRESSES),
        device=section.number("device", preset.device, range(3)),
        dc=section.number("dc", preset.dc, _PINS),
        speed_khz=section.number("speed_khz", preset.speed_khz, (500, 1000, 2000, 4000, 8000)),
        reset=None if no_reset else section.number("reset", preset.reset, _PINS),
        rotate=section.number("rotate", preset.rotate, (0, 180)),
        offset=offset,
        contrast=section.number("contrast", preset.contrast, range(1, 256)),
        gpio=preset.gpio,
    )


class _Section:
    """One table of the file. Each getter gives the default, a good value or a clear error."""

    def __init__(self, name: str, values: dict[str, Any]) -> None:
        self._prefix = f"{name}." if name else ""
        self.values = values
        for key in values:
            if key not in KEYS[name]:
                raise Malformed(f"{self._prefix}{_short(key)} is not a setting. {_hint(key, name)}")

    def section(self, key: str) -> "_Section":
        if not isinstance(self.values.get(key, {}), dict):
            raise self._wrong(key, f"a section, [{key}], with {_either(KEYS[key])} under it")
        return _Section(key, self.values.get(key, {}))

    def flag(self, key: str, default: bool) -> bool:
        value = self.values.get(key, default)
        if not isinstance(value, bool):
            raise self._wrong(key, "true or false, with no quotes")
        return value

    def number(self, key: str, default: T, allowed: Collection[int]) -> int | T:
        if key not in self.values:
            return default
        value = self.values[key]
        if type(value) is int and value in allowed:
            return value
        wanted = _either(allowed) if isinstance(allowed, tuple) else _span(allowed)
        if allowed is _ADDRESSES:
            wanted = "from 0x08 to 0x77 (a module marked 0x78 is at 0x3C)"
        raise self._wrong(key, wanted + (", with no quotes" if isinstance(value, str) else ""))

    def pins(self, key: str, default: list[int]) -> list[int]:
        value = self.values.get(key, default)
        pins = value if isinstance(value, list) else [value]
        if not all(type(pin) is int and pin in _PINS for pin in pins):
            raise self._wrong(key, f"{_span(_PINS)} (the GPIO, not the header pin) or a list")
        return pins

    def word(self, key: str, default: str, allowed: Collection[str]) -> str:
        value = self.values.get(key, default)
        for word in allowed:
            if isinstance(value, str) and value.strip().casefold() == word.casefold():
                return word
        raise self._wrong(key, _either([f'"{word}"' for word in allowed]))

    def device(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is None:
            return None
        if key == "device" and type(value) is int and 0 <= value < 100:  # a webcam's number
            return str(value)
        if not isinstance(value, str) or not value.strip() or not value.strip().isprintable():
            raise self._wrong(key, 'the name of a device in quotes, such as "/dev/ttyACM0"')
        return value.strip()

    def _wrong(self, key: str, wanted: str) -> Malformed:
        return Malformed(f"{self._prefix}{key} must be {wanted}, not {_as_typed(self.values[key])}")


def _hint(key: str, section: str) -> str:
    word = key[:40].casefold()
    homes = [name for name, keys in KEYS.items() if word in keys]
    if homes and section not in homes:
        places = [f"under [{home}]" if home else "above the first section" for home in homes]
        return f"It belongs {_either(places)}."
    if close := get_close_matches(word, KEYS[section], n=1):
        return f"Did you mean {close[0]}?"
    return f"Use {_either(KEYS[section])}."


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, list | dict):
        return "this list" if isinstance(value, list) else "a section"
    return f'"{_short(value)}"' if isinstance(value, str) else str(value)


def _short(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text[:40]) + ("..." if len(text) > 40 else "")


def _span(numbers: Collection[int]) -> str:
    return f"a whole number from {min(numbers)} to {max(numbers)}"


def _either(choices: Collection[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last
