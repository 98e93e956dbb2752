"""Builds the running companion: a table, with whichever devices the settings name."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion.devices import service
from companion.devices.boards import on_a_pi
from companion.devices.display import Display
from companion.devices.gpio import Buttons, MockButtons
from companion.devices.service import Notifier
from companion.devices.virtual_display import VirtualDisplay
from companion.engine.errors import Refusal
from companion.engine.game import dice_of
from companion.games import GAMES
from companion.menus import device as device_menu
from companion.menus import open_table
from companion.settings import Settings, Web, load_settings
from companion.table.calendar import Calendar
from companion.table.screen import Screen
from companion.table.screens import Screens
from companion.table.table import Extra, Table
from companion.ui.oled.console import Console
from companion.ui.readers import Readers
from companion.ui.voice import Voice

_CLOCK_IS_SET = Path("/run/systemd/timesync/synchronized")


def _calendar() -> Calendar:
    return Calendar(_CLOCK_IS_SET.exists) if on_a_pi() else Calendar()


def play_in_terminal(data: Path) -> None:
    from companion.ui.terminal import Terminal

    with open_table(data, GAMES, calendar=_calendar()) as screens:
        Terminal(screens.device).run()


def run(data: Path, settings_file: Path | None, port: int | None, browser: bool) -> None:
    """Be the device, real or virtual, until SIGTERM or Ctrl-C."""
    settings, notifier = load_settings(data, settings_file), Notifier()

    def expect_readers(table: Table) -> None:
        table.preferences.reader_attached = bool(settings.dice.port or settings.camera.source)

    with ExitStack() as parts:
        screens = parts.enter_context(
            open_table(data, GAMES, calendar=_calendar(), prepare=expect_readers)
        )
        table = screens.table
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: table.inbox.stop())

        # The screen comes first, as everything after it is slower to import.
        display = Display(settings.display_wiring) if on_a_pi() else VirtualDisplay()
        console = Console(screens.device, parts.enter_context(closing(display)), time.monotonic)
        display.flush()
        display.start()
        buttons = _buttons(settings, console, table, parts)

        if settings.speech.device:
            _attach_voice(settings.speech.device, screens.device, console, parts)
        _attach_readers(settings, data, screens, parts)
        if not on_a_pi():
            _tell("This is not a Raspberry Pi, so the device is a virtual one in the browser.")
        web = settings.web if port is None else replace(settings.web, port=port)
        _serve(web, screens, display, buttons, parts, browser)

        if on_a_pi():
            shut_down = partial(device_menu.shut_down, service.power_off)
            table.extras.append(Extra("Shut down", shut_down, local=True, key="shut-down"))

        table.inbox.add_chore(_watchdog(notifier))
        notifier.ready()
        # First to close: systemd kills a slow stop, and a halted Pi still powers the panel.
        parts.callback(display.close)
        table.inbox.run()
        notifier.stopping()


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _buttons(
    settings: Settings, console: Console, table: Table, parts: ExitStack
) -> Buttons | None:
    try:
        press = console.on_press
        buttons = Buttons(settings.button_wiring, press) if on_a_pi() else MockButtons(press)
    except Refusal as refusal:  # The page still plays.
        _tell(str(refusal))
        table.say(str(refusal))
        return None
    parts.enter_context(closing(buttons)).start()
    return buttons


def _attach_voice(device: str, screen: Screen, console: Console, parts: ExitStack) -> None:
    from companion.devices.speaker import Speaker

    speaker = Speaker(device, lambda trouble: screen.post(partial(screen.say, trouble)))
    console.voice = Voice(screen, parts.enter_context(closing(speaker)).say)


def _attach_readers(settings: Settings, data: Path, screens: Screens, parts: ExitStack) -> None:
    table, readers = screens.table, Readers(screens)
    if settings.dice.port:
        from companion.devices.dice.reader import DiceReader

        parts.enter_context(
            DiceReader(
                settings.dice.port,
                lambda reading: readers.rolled([reading]),
                readers.news,
                baud=settings.dice.baud,
                dice=dice_of(table.games.values()),
                on_bare_face=readers.showed,
            )
        )
    if settings.cards.port:
        from companion.devices.cards.reader import CardReader

        port, kind, baud = settings.cards.port, settings.cards.kind, settings.cards.baud
        parts.enter_context(
            CardReader(
                port,
                kind,
                readers.tapped,
                readers.news,
                baud=baud,
                ignore_resting=True,
                taught=lambda: [tag.uid for tag in table.boxes.tags()],
            )
        )
    if settings.camera.source:
        from companion.devices.camera import Camera
        from companion.ui.camera import Tutor, teaching_menu

        camera = Camera(
            settings.camera.source, data, readers.rolled, readers.news, settings.camera.focus_cm
        )
        Tutor(table, readers, camera)
        parts.enter_context(closing(camera)).start()
        table.extras.append(
            Extra("Teach the camera", partial(teaching_menu, camera.teach), key="camera")
        )


def _serve(
    web: Web,
    screens: Screens,
    display: Display,
    buttons: Buttons | None,
    parts: ExitStack,
    browser: bool,
) -> None:
    from companion.ui.virtual_device import VirtualDevice
    from companion.ui.web.site import Site

    table, device = screens.table, None
    if isinstance(display, VirtualDisplay) and isinstance(buttons, MockButtons):
        device = parts.enter_context(closing(VirtualDevice(screens, display.panel, buttons)))
    radio = name = None
    if on_a_pi() and web.lan:
        from companion.devices.network_manager import NetworkManager

        radio, name = NetworkManager(), service.local_name()
    try:
        site = Site(screens, port=web.port, lan=web.lan, device=device, radio=radio, name=name)
    except Refusal as refusal:
        if device:
            raise
        _tell(str(refusal))  # Real buttons play without the page.
        return table.say(str(refusal))
    parts.enter_context(closing(site)).start()
    if not (device or radio):
        address = partial(device_menu.address, service.addresses)
        table.extras.append(Extra("Address", address, key="address"))
    _tell(f"The {'device' if device else 'page'} is at {site.url}")
    if web.lan:
        _tell(f"Phones pair at http://{site.address() or f'ADDRESS:{site.port}'}/")
    if device and browser:
        import webbrowser

        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[site.url], daemon=True).start()
    return None


def _watchdog(notifier: Notifier) -> Callable[[], float | None]:
    """A chore of the table's own loop, so that systemd restarts a table that has hung."""

    def feed() -> float | None:
        notifier.feed()
        return notifier.interval

    return feed
