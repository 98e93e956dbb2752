"""The dice reader, the card reader and the camera, each started just as the companion starts it."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from serial.tools.list_ports import comports

from companion.devices import boards
from companion.devices.boards import UART_PINS, UART_PORTS, pi_model, pin_name
from companion.devices.camera import Camera
from companion.devices.cards.reader import CardReader
from companion.devices.dice.reader import DiceReader
from companion.devices.serial import Port
from companion.doctor.findings import Bench, Finding, fault, note, ok
from companion.doctor.fixes import add_lines, join_group
from companion.settings import Settings

PATIENCE = 60  # seconds; a Pi Zero is slow to load OpenCV
_LISTEN = 5  # seconds; opening its UART restarts an ESP32-S3, which then speaks every two
_SERIAL_CHIPS = (0x10C4, 0x1A86, 0x0403)  # the USB vendors of the CP2102, the CH34x and the FT232

Hear = Callable[[object], None]
Opener = Callable[[Hear, Callable[[str], None]], DiceReader | CardReader | Camera]

# What to do, by a few words of what a reader says.
_FIXES = {
    "dialout": join_group("dialout"),
    "input group": join_group("input"),
    "not a keyboard": (
        "Name the reader's link that ends in event-kbd: ls /dev/input/by-id/. "
        'For a reader on a serial port, set cards.kind to "text".'
    ),
    "no permission": join_group("video"),
    "Camera in use": "Stop the program that has it: sudo fuser -v /dev/media* names it.",
    "ribbon": "Switch off, and seat both ends of the ribbon. rpicam-hello --list-cameras tries it.",
    "Camera: ": "Run rpicam-hello, which says more.",
    "in use": "Stop the program that has the port: sudo fuser -v PORT names it.",
    "OpenCV": 'Run the installer with --camera, or in the checkout: pip install ".[camera]"',
    "rpicam-apps": "sudo apt-get install rpicam-apps-lite",
    "not answering": (
        "Set both of the PN532's switches off (HSU), and check its 3.3 V and ground. Its TXD goes "
        f"to RX, which on the header is {pin_name(UART_PINS['RX'])}, and its RXD to TX, "
        f"{pin_name(UART_PINS['TX'])}. A USB adapter needs a 3.3 V regulator of its own."
    ),
}
_PLUG_IN = (
    "Plug it in with a cable that carries data, and check its name in settings.toml against: "
    "ls /dev/companion-* /dev/ttyACM* /dev/ttyUSB* /dev/input/by-id/* /dev/video*"
)
_PN532_IS_SILENT = "Use a 13.56 MHz tag, and check cards.kind and cards.baud."
_TEXT_IS_SILENT = (
    "Use a tag of the reader's frequency, 125 kHz or 13.56 MHz, and check cards.kind and "
    "cards.baud. companion cards listen shows what the reader sends."
)


def check_readers(settings: Settings, data: Path, bench: Bench) -> Iterator[Finding]:
    dice, cards, camera = settings.dice.port, settings.cards.port, settings.camera.source
    if not (dice or cards or camera):
        yield ok("readers", "None is set up, and none is needed")
    if settings.uses_uart and pi_model(bench.root):
        yield from _check_uart(settings, bench)
    if dice and (socket := _wrong_socket(dice, settings, bench)):
        fix = "Move the cable to the ESP32-S3's other socket, the one marked USB."
        yield fault("dice", "The listener is plugged in by its UART socket", fix, socket)
    elif dice:
        yield _try(
            "dice",
            lambda hear, tell: DiceReader(dice, hear, tell, baud=settings.dice.baud),
            (dice, "Roll a smart die", "Wake the die, and check dice.baud."),
            bench,
        )
    if cards:
        kind, baud = settings.cards.kind, settings.cards.baud
        if_silent = _PN532_IS_SILENT if kind == "pn532" else _TEXT_IS_SILENT
        yield _try(
            "cards",
            lambda hear, tell: CardReader(cards, kind, hear, tell, baud=baud),
            (cards, "Tap a card", if_silent),
            bench,
        )
    if camera:
        yield _try(
            "camera",
            lambda hear, tell: Camera(camera, data, hear, tell, settings.camera.focus_cm),
            (camera, "Roll a die into the tray", "Check the light, the focus and the aim."),
            bench,
        )


def _try(part: str, open_reader: Opener, words: tuple[str, str, str], bench: Bench) -> Finding:
    device, request, if_silent = words
    heard: list[object] = []
    news: list[str] = []

    def tell(text: str) -> None:
        if not text.startswith("Unusable faces"):  # that comes before the camera is opened
            news.append(text)

    with closing(open_reader(heard.append, tell)) as reader:
        reader.start()
        bench.until(lambda: news, PATIENCE)
        if not reader.connected:
            trouble = news[-1] if news else "It did not start"
            fix = next((fix for sign, fix in _FIXES.items() if sign in trouble), _PLUG_IN)
            if device in UART_PORTS and fix == _PLUG_IN:
                fix = add_lines([boards.header_uart(pi_model(bench.root))[1]])
            return fault(part, trouble, fix, device)
        if not bench.wait:
            return ok(part, "It is connected", device)
        bench.ask(request)
        if bench.until(lambda: heard, bench.wait):
            return ok(part, "It is connected, and reads", device)
    return note(part, "It is connected, but read nothing", if_silent, "; ".join(news[1:]) or device)


def _wrong_socket(dice: str, settings: Settings, bench: Bench) -> str | None:
    """The serial adapter's port on which a missing listener is heard, if there is one."""
    if dice != "/dev/companion-dice" or bench.path(dice).exists():
        return None
    for port in comports():
        if port.vid in _SERIAL_CHIPS:
            with suppress(OSError), Port(port.device, settings.dice.baud, timeout=0.1) as link:
                if _hears_listener(link, bench):
                    return port.device
    return None


def _hears_listener(link: Port, bench: Bench) -> bool:
    heard = bytearray()

    def named_itself() -> bool:
        heard.extend(link.receive())
        return b"$DICE" in heard

    return bench.until(named_itself, _LISTEN)


def _check_uart(settings: Settings, bench: Bench) -> Iterator[Finding]:
    port, _ = boards.header_uart(pi_model(bench.root))
    if port != "/dev/serial0" and "/dev/serial0" in (settings.dice.port, settings.cards.port):
        why = "On this Pi, /dev/serial0 is usually the debug connector"
        yield note("readers", why, f'For a reader on the header, set port = "{port}".')
    with suppress(OSError):
        words = bench.path(boards.CMDLINE).read_text(errors="replace").split()
        for word in filter(boards.is_serial_console, words):
            fix = f"Take {word} out of {boards.CMDLINE}, or run the installer again. Then reboot."
            yield fault("readers", "A login console is on the reader's UART", fix)
