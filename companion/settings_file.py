"""What settings.toml may hold, a class for each section."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import fields

from companion.engine.checking import Unknown, check, closest
from companion.engine.errors import Malformed
from companion.engine.words import either

_PIN = "a whole number from 0 to 27"
_ADDRESS = "from 0x08 to 0x77 (a module marked 0x78 is at 0x3C)"
_DEVICE = Meta(description='the name of a device in quotes, such as "/dev/ttyACM0"')
_SOUND = Meta(description='the name of an ALSA device in quotes, such as "default"')
_WORDS = (
    "waveshare adafruit custom lgpio RPi.GPIO up down ssd1306 sh1106 i2c spi pn532 text keyboard"
)
_SPELLINGS = {word.casefold(): word for word in _WORDS.split()}

Pin = Annotated[int, Meta(ge=0, le=27)]
Pins = Annotated[
    Pin | list[Pin], Meta(description=f"{_PIN} (the GPIO, not the header pin) or a list")
]
Name = Annotated[str, Meta(pattern=r"\A(?:[^\s\x00-\x1f\x7f-\x9f]| )+\Z")]
Baud = Literal[2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400]


class Section(Struct, forbid_unknown_fields=True):
    """Any line may be left out."""


class Gpio(Section):
    backend: Literal["lgpio", "RPi.GPIO"] | None = None
    chip: Annotated[int, Meta(ge=0, le=999)] | None = None


class Buttons(Section):
    up: Pins | None = None
    down: Pins | None = None
    left: Pins | None = None
    right: Pins | None = None
    ok: Pins | None = None
    back: Pins | None = None
    menu: Pins | None = None
    pull: Literal["up", "down"] | None = None
    debounce_ms: Annotated[int, Meta(ge=0, le=100)] | None = None


class Display(Section):
    driver: Literal["ssd1306", "sh1106"] | None = None
    bus: Literal["i2c", "spi"] | None = None
    port: Annotated[int, Meta(ge=0, le=99)] | None = None
    address: Annotated[int, Meta(ge=0x08, le=0x77, description=_ADDRESS)] | None = None
    device: Annotated[int, Meta(ge=0, le=2)] | None = None
    dc: Pin | None = None
    speed_khz: Literal[500, 1000, 2000, 4000, 8000] | None = None
    reset: Annotated[Pin | bool, Meta(description=f"{_PIN}, or false for none")] | None = None
    rotate: Literal[0, 180] | None = None
    offset: Annotated[int, Meta(ge=0, le=4)] | None = None
    contrast: Annotated[int, Meta(ge=1, le=255)] | None = None


class Web(Section):
    lan: bool | None = None
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None


class Dice(Section):
    port: Annotated[Name, _DEVICE] | None = None
    baud: Baud | None = None


class Cards(Dice):
    kind: Literal["pn532", "text", "keyboard"] | None = None


class Camera(Section):
    device: Annotated[Name | Annotated[int, Meta(ge=0, le=99)], _DEVICE] | None = None
    focus_cm: Annotated[int, Meta(ge=5, le=200)] | None = None


class Speech(Section):
    device: Annotated[Name, _SOUND] | None = None


class File(Section):
    version: Literal[1] = 1
    board: Literal["waveshare", "adafruit", "custom"] = "waveshare"
    gpio: Gpio = field(default_factory=Gpio)
    buttons: Buttons = field(default_factory=Buttons)
    display: Display = field(default_factory=Display)
    web: Web = field(default_factory=Web)
    dice: Dice = field(default_factory=Dice)
    cards: Cards = field(default_factory=Cards)
    camera: Camera = field(default_factory=Camera)
    speech: Speech = field(default_factory=Speech)


KEYS: dict[str, tuple[str, ...]] = {"": File.__struct_fields__} | {
    each.name: each.type.__struct_fields__
    for each in fields(File)
    if callable(each.default_factory)
}


def checked(document: dict[str, Any]) -> dict[str, Any]:
    """The same lines, tidied, if each is a setting with a value that it may have."""
    tidy: dict[str, Any] = _tidy(document)
    try:
        check(tidy, File)
    except Unknown as unknown:
        raise Malformed(f"{unknown.key} is not a setting. {_advice(unknown)}") from None
    return tidy


def _tidy(value: object, key: str = "") -> Any:
    """Spaces round a word make no difference, nor do its capitals unless it names a device."""
    if isinstance(value, dict):
        return {key: _tidy(inner, key) for key, inner in value.items() if inner is not None}
    if isinstance(value, str):
        word = value.strip()
        return word if key in ("port", "device") else _SPELLINGS.get(word.casefold(), word)
    return value


def _advice(unknown: Unknown) -> str:
    homes = [table for table, keys in KEYS.items() if unknown.name.casefold() in keys]
    if homes and unknown.table not in homes:
        places = [f"under [{home}]" if home else "above the first section" for home in homes]
        return f"It belongs {either(places)}."
    close = closest(unknown.name, KEYS[unknown.table])
    return f"Did you mean {close}?" if close else f"Use {either(KEYS[unknown.table])}."
