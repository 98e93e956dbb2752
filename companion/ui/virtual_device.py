"""The whole box without a Pi: a model panel, mock pins, and readers that can be plugged in."""

import secrets
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from companion.devices.cards.reader import CardReader
from companion.devices.cards.virtual import VirtualPN532
from companion.devices.dice.reader import DiceReader
from companion.devices.dice.virtual import VirtualTray
from companion.devices.gpio import MockButtons
from companion.devices.serial import VirtualPort
from companion.devices.virtual_display import Panel
from companion.engine.dice import Die, Face
from companion.engine.errors import Refusal
from companion.engine.game import dice_of
from companion.table.screens import Screens
from companion.ui.readers import Readers

P = TypeVar("P", bound=VirtualPort)

READERS = ("tray", "cards")


class VirtualDevice:
    """device.plug("tray"); device.throw(D20, 17)

    A reader and its real driver are made when it is first plugged in, so until then they cost
    nothing. Every method is safe from any thread.
    """

    def __init__(self, screens: Screens, panel: Panel, buttons: MockButtons) -> None:
        self.panel, self.buttons = panel, buttons
        self._table, self.readers = screens.table, Readers(screens)
        self.dice = dice_of(screens.table.games.values())
        self._ports: dict[str, VirtualPort] = {}
        self._turn, self._opened = threading.Lock(), ExitStack()

    def plugged(self, reader: str) -> bool:
        return reader in self._ports and self._ports[reader].plugged

    def plug(self, reader: str) -> None:
        makers: dict[str, Callable[[], VirtualPort]] = {"tray": self._tray, "cards": self._cards}
        with self._turn:
            if reader not in self._ports:
                self._ports[reader] = makers[reader]()
            self._ports[reader].plug()

    def unplug(self, reader: str) -> None:
        if reader in self._ports:
            self._ports[reader].unplug()

    def throw(self, die: Die, face: Face | None = None) -> Face:
        """Land a die in the tray: on this face, or else by chance."""
        landed = secrets.choice(die.faces) if face is None else die.face(str(face))
        self._live("tray", VirtualTray, "dice tray").throw(die, landed)
        return landed

    def tap(self, uid: str) -> None:
        self._live("cards", VirtualPN532, "card reader").tap(uid)

    def close(self) -> None:
        with self._turn:
            self._opened.close()

    def _live(self, reader: str, kind: type[P], name: str) -> P:
        if not (isinstance(port := self._ports.get(reader), kind) and port.plugged):
            raise Refusal(f"Plug the {name} in first")
        return port

    def _tray(self) -> VirtualTray:
        tray, readers = self._opened.enter_context(VirtualTray(self.dice)), self.readers
        self._table.inbox.post(self._expect_real_dice)
        driver = DiceReader(
            tray.port, lambda reading: readers.rolled([reading]), readers.news, dice=self.dice
        )
        self._opened.enter_context(driver)
        return tray

    def _cards(self) -> VirtualPN532:
        chip, readers = self._opened.enter_context(VirtualPN532()), self.readers
        self._opened.enter_context(CardReader(chip.port, "pn532", readers.tapped, readers.news))
        return chip

    def _expect_real_dice(self) -> None:
        self._table.preferences.reader_attached = True
