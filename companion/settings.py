"""settings.toml: which board, any other wiring, the page and the readers. See docs/settings.md."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from companion.devices.boards import (
    BOARDS,
    UART_PINS,
    UART_PORTS,
    WAVESHARE,
    ButtonWiring,
    DisplayWiring,
    Gpio,
    OledBoard,
)
from companion.devices.keys import Key
from companion.engine.errors import Malformed
from companion.store.toml import read_toml

FILE_NAME = "settings.toml"
VERSION = 1

_CUSTOM = OledBoard("Your own wiring", ButtonWiring({}), DisplayWiring())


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
    cards_kind: Literal["pn532", "text", "keyboard"] = "pn532"
    camera: str | None = None
    dice_baud: int = 115200
    cards_baud: int = 115200
    camera_focus: int | None = None
    speech: str | None = None
    """The ALSA device that the voice goes to."""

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
    from companion.settings_file import checked  # Slow to import, and only a file needs it.

    try:
        version = document.get("version")
        if type(version) is int and version > VERSION:
            raise Malformed("these settings are from a newer release: upgrade the companion")
        return settings_from(checked(document))
    except Malformed as error:
        raise Malformed(f"{name}: {error}") from None


def settings_from(document: dict[str, Any]) -> Settings:
    """Lay lines that are each known to be good over their board, and check that they agree."""
    file: dict[str, Any] = defaultdict(dict, document)
    usual = Settings()
    name, camera = document.get("board", usual.board), file["camera"].get("device")
    board, gpio = BOARDS.get(name, _CUSTOM), Gpio(**file["gpio"])
    settings = Settings(
        board=name,
        buttons=_buttons({**file["buttons"]}, replace(board.buttons, gpio=gpio)),
        display=_display({**file["display"]}, replace(board.display, gpio=gpio)),
        web=Web(**file["web"]),
        dice_port=file["dice"].get("port"),
        cards_port=file["cards"].get("port"),
        cards_kind=file["cards"].get("kind", usual.cards_kind),
        camera=None if camera is None else str(camera),
        dice_baud=file["dice"].get("baud", usual.dice_baud),
        cards_baud=file["cards"].get("baud", usual.cards_baud),
        camera_focus=file["camera"].get("focus_cm"),
        speech=file["speech"].get("device"),
    )
    if settings.dice_port and settings.dice_port == settings.cards_port:
        raise Malformed("dice.port and cards.port are the same: each reader needs its own")
    if settings.camera_focus and (settings.camera or "").casefold() != "pi":
        raise Malformed('camera.focus_cm means nothing without device = "pi"')
    users: dict[int, str] = {}
    for pin, user in settings.pins():
        if users.setdefault(pin, user) != user:
            raise _used_twice(pin, users[pin], user)
    return settings


def _used_twice(pin: int, first: str, second: str) -> Malformed:
    return Malformed(f"GPIO {pin} is used twice: for {first} and for {second}")


def _buttons(given: dict[str, Any], preset: ButtonWiring) -> ButtonWiring:
    pins: dict[int, Key] = {}
    for key in Key:
        wired = given.pop(key, preset.pins_of(key))
        if wired == [] and key is not Key.MENU:  # holding OK opens the menu too
            raise Malformed(f"buttons.{key} needs a GPIO number, such as {key} = 17")
        for pin in wired if isinstance(wired, list) else [wired]:
            if pin in pins:
                raise _used_twice(pin, f"buttons.{pins[pin]}", f"buttons.{key}")
            pins[pin] = key
    buttons = replace(preset, pins=pins, **given)
    if buttons.pull == "down" and pins.keys() & {2, 3}:
        raise Malformed('GPIO 2 and 3 have fixed pull-up resistors, so they need pull = "up"')
    return buttons


def _display(given: dict[str, Any], preset: DisplayWiring) -> DisplayWiring:
    driver, bus = given.get("driver", preset.driver), given.get("bus", preset.bus)
    for key in ("address",) if bus == "spi" else ("device", "dc", "speed_khz"):
        if key in given:
            raise Malformed(f'display.{key} means nothing with bus = "{bus}"')
    if bus != preset.bus:
        spi = bus == "spi"
        preset = replace(preset, port=0 if spi else 1, reset=25 if spi else None)
    if given.setdefault("offset", 2 if driver == "sh1106" else 0) and driver == "ssd1306":
        raise Malformed('an SSD1306 has no columns to spare for an offset: try driver = "sh1106"')
    if given.get("reset") is True:
        raise Malformed("display.reset must be a GPIO number, or false for none, not true")
    if given.get("reset") is False:
        given["reset"] = None
    return replace(preset, **given)
