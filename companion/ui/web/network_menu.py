"""Device > Network: how to reach the box, its own Wi-Fi, and the press to join another."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.devices import wifi
from companion.devices.wifi import Network, Radio
from companion.engine.errors import Refusal, require
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Code, Page, Text
from companion.menus.options import Option, options, showing
from companion.table.pages import read_out
from companion.table.writer import Command, Extra, Menu, Table

_BUSY = "The Wi-Fi is being changed: wait a minute"
_HOW_TO_JOIN = Page(
    "Join a network",
    (Text("Pair a phone, and type the network's name and password under Wi-Fi."),),
    key="network.how",
)


class NetworkMenu:
    """`urls` says where the page is now. All but `_work` runs on the table's thread."""

    def __init__(self, table: Table, radio: Radio, urls: Callable[[], Sequence[str]]) -> None:
        self._table, self.radio, self._urls = table, radio, urls
        self.busy = False
        self.outcome = ""
        """Of the latest change, for a phone that lost the box meanwhile."""
        table.extras.append(Extra("Network", self._menu, key="network"))

    def propose(self, network: Network) -> None:
        """A phone's wish, which may cut off every phone, and so waits for a press on the device."""
        require(not self.busy, _BUSY)
        require(not self._table.scene.local, "The device is asking something: answer that first")

        def confirm() -> Menu:
            join = Change(self, partial(wifi.join, self.radio, network), f"Joining {network.name}")
            choices = [
                Choice("No", None, Pad.LEFT, key="no"),
                Choice("Join", join, Pad.RIGHT, key="join"),
            ]
            show = [Text(network.name)]
            return (yield from Choose("Join this Wi-Fi?", choices, key="network.join", show=show))

        self._table.open(confirm, local=True)

    def change(self, work: Callable[[], str], doing: str, show_code: bool) -> None:
        require(not self.busy, _BUSY)
        self.busy, self.outcome = True, ""
        self._table.close_menus(f"{doing}...")
        serial = self._table.scene.serial if show_code else None
        threading.Thread(target=self._work, args=[work, serial], name="wifi", daemon=True).start()

    def _work(self, work: Callable[[], str], serial: int | None) -> None:
        outcome = "The Wi-Fi could not be changed"
        try:
            outcome = work()
        except Refusal as refusal:
            outcome, serial = str(refusal), None
        finally:
            self._table.post(partial(self._finish, outcome, serial))

    def _finish(self, outcome: str, serial: int | None) -> None:
        self.busy, self.outcome = False, outcome
        if serial == self._table.scene.serial:  # Nobody has played on meanwhile.
            self._table.open(self._code, local=True)
        else:
            self._table.say(outcome)

    def _menu(self) -> Menu:
        try:
            link = self.radio.link()
        except Refusal as refusal:
            return (yield from read_out([self._address(str(refusal))], "Close"))
        where = f"Wi-Fi: {link.name}" if link else "No Wi-Fi"
        entries: list[Option] = [Choice("Address", showing(self._address(where)), key="address")]
        if link and link.own:
            stop = Change(self, partial(wifi.stop_own, self.radio), "Stopping the Wi-Fi")
            entries.append(Choice("Wi-Fi password", self._code, key="password", local=True))
            entries.append(Choice("Stop own Wi-Fi", stop, key="stop", local=True))
        else:
            start = Change(self, partial(wifi.start_own, self.radio), "Starting the Wi-Fi", True)
            entries.append(Choice("Start own Wi-Fi", start, key="start", local=True))
        entries.append(Choice("Join a network", showing(_HOW_TO_JOIN), key="join"))
        return (yield from options(where, entries, key="network"))

    def _address(self, where: str) -> Page:
        lines = [*self._urls()] or ["The box is on no network."]
        return Page("Address", tuple(map(Text, [*lines, where])), key="address")

    def _code(self) -> Menu:
        if not (own := self.radio.hotspot()):
            raise Refusal("The box has no Wi-Fi of its own")
        show = (Code(own.code), Text(own.name), Text("Password:"), Text(own.password))
        done = Choice("Done", None, Pad.OK, key="done")
        yield from Choose("Scan to join", [done], key="network.code", show=show)
        return Say("Next: Device, then Pair a phone")


@dataclass(frozen=True)
class Change(Command):
    menu: NetworkMenu
    work: Callable[[], str]
    doing: str
    show_code: bool = False

    def run(self, table: Table) -> None:
        self.menu.change(self.work, self.doing, self.show_code)


@dataclass(frozen=True)
class Say(Command):
    notice: str

    def run(self, table: Table) -> None:
        table.close_menus(self.notice)
