"""The device's side of pairing: for whom, the PIN and its QR code, and unpairing."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Big, Code, Page, Text
from companion.store.person import numbered
from companion.table.pages import read_out
from companion.table.scene import Scene
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Extra
from companion.ui.web.pairing import Pairing, Phone, Seat


class PairingMenu:
    """A PIN is good only while the device shows it. Everything here runs on the table's thread."""

    def __init__(self, device: Screen, pairing: Pairing, address: Callable[[], str | None]) -> None:
        self._device, self._pairing, self._address = device, pairing, address
        self._table = table = device.table
        self._page: Choose[None] | None = None
        table.extras.append(Extra("Pair a phone", self._pair, local=True, key="pair"))
        table.extras.append(Extra("Unpair a phone", self._unpair, local=True, key="unpair"))
        device.listeners.append(self._follow)
        table.inbox.add_chore(self._expire)

    def redeem(self, pin: str, replacing: str) -> str:
        offer, notice = self._pairing.offer, "Too many wrong PINs"
        try:
            secret = self._pairing.redeem(pin, replacing)
            notice = "Phone paired"
            return secret
        finally:
            if offer and not self._pairing.offer:
                self._device.close_menu(notice)

    def _pair(self) -> Menu:
        if not (address := self._address()):
            page = Page("No network", (Text("Join a network first, or start own Wi-Fi."),))
            return (yield from read_out([page], "Close"))
        choices = [Choice("The whole table", Seat(), key="table", detail="no secrets")]
        choices += [
            Choice(name, seat, key=name, detail="this game" if seat.game else "")
            for name, seat in self._seats().items()
        ]
        seat = yield from Choose(
            "Whose phone?", choices, key="pair.whose", listed=True
        ).unless_obvious()
        return ShowPin(self, seat, address)

    def _seats(self) -> dict[str, Seat]:
        """The people of the game in play, and then the rest of the list."""
        seats = {}
        if save := self._table.save:
            setup = save.match.setup
            for place, (name, id) in enumerate(zip(setup.players, save.people, strict=True)):
                if place not in setup.bots:
                    seats[name] = Seat(name, person=id) if id else Seat(name, save.uid)
        for person in self._table.saves.people.listed():
            if not save or person.id not in save.people:
                seats[numbered(person.name, seats)] = Seat(person.name, person=person.id)
        return seats

    def show_pin(self, seat: Seat, address: str) -> None:
        pin = self._pairing.open(seat).pin
        # Twelve columns are left beside the code, so the address breaks after its second dot.
        first, second, rest = address.split(".", 2)
        show = (
            Code(f"http://{address}/phone#/pair/{pin}"),
            Big(pin),
            Text(f"{first}.{second}."),
            Text(rest),
        )
        page = self._page = Choose(
            "Scan, or PIN",
            [Choice("Cancel", None, Pad.OK, key="cancel")],
            key="pair.pin",
            show=show,
        )

        def script() -> Menu:
            yield from page
            return None

        self._device.open(script, local=True)

    def _follow(self, scene: Scene) -> None:
        self._pairing.follow_people()
        if scene.prompt is not self._page:
            self._pairing.offer = None

    def _expire(self) -> float | None:
        if not (offer := self._pairing.offer):
            return None
        if (left := offer.expires - self._pairing.clock()) > 0:
            return left
        self._device.close_menu("The PIN has expired")
        return None

    def _unpair(self) -> Menu:
        if not (phones := list(self._pairing.phones.values())):
            return (yield from read_out([Page("Phones", (Text("None is paired."),))], "Close"))
        names = (self._pairing.today(phone).name or "The table" for phone in phones)
        choices = [
            Choice(f"{number}. {name}", [phone], key=str(number))
            for number, (name, phone) in enumerate(zip(names, phones, strict=True), 1)
        ]
        if len(phones) > 1:
            choices.append(Choice("All of them", phones, key="all"))
        chosen = yield from Choose("Unpair which?", choices, key="unpair.which", listed=True)
        return Unpair(self._pairing, chosen)


@dataclass(frozen=True)
class ShowPin(Command):
    menu: PairingMenu
    seat: Seat
    address: str

    def run(self, screen: Screen) -> None:
        self.menu.show_pin(self.seat, self.address)


@dataclass(frozen=True)
class Unpair(Command):
    pairing: Pairing
    phones: list[Phone]

    def run(self, screen: Screen) -> None:
        self.pairing.revoke(self.phones)
        screen.close_menu("Unpaired")


def explain_loopback() -> Menu:
    how = Text("Only this computer is served. For phones, set lan = true under [web] in settings.")
    return (yield from read_out([Page("Phones", (how,))], "Close"))
