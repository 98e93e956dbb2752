"""Finds out whose phone sent a request, and lets a new one in for a PIN."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.devices.keys import Clock
from companion.engine.names import fold
from companion.table.screens import Screens
from companion.table.table import Extra, Table
from companion.ui.web.messages import Denied, Dispatcher, read_body, read_form, reply
from companion.ui.web.pairing import Pairing, PairingMenu, Phone, Seat, explain_loopback

COOKIE = "companion"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one


class _Pin(Struct):
    pin: str


class OpenAuth:
    """On loopback the visitor sits at this computer, and takes a seat with ?as=NAME or ID."""

    def __init__(self, table: Table) -> None:
        self.routes: list[Route] = []
        table.extras.append(Extra("Pair a phone", explain_loopback, key="pair"))

    def phone(self, request: Request) -> Phone:
        person = request.query_params.get("as", "")[:64]
        return Phone(f"as {fold(person)}", Seat(person or None))


class PairedAuth:
    """On the home network only the cookie counts, wherever a request seems to come from."""

    def __init__(
        self,
        screens: Screens,
        dispatcher: Dispatcher,
        clock: Clock,
        address: Callable[[], str | None],
    ) -> None:
        self.pairing = Pairing(screens.table.saves, clock)
        self._dispatcher, self._menu = (
            dispatcher,
            PairingMenu(screens.device, self.pairing, address),
        )
        self.routes = [Route("/api/pair", self._pair, methods=["POST"])]
        self._screens = screens
        self.pairing.listeners.append(self._forget_the_unpaired)
        self._forget_the_unpaired()

    def _forget_the_unpaired(self) -> None:
        for screen in self._screens:
            if not (screen.is_device or screen.key in self.pairing.phones):
                self._screens.forget(screen.key)

    def phone(self, request: Request) -> Phone:
        if phone := self.pairing.find(request.cookies.get(COOKIE, "")):
            return phone
        raise Denied(401, "This phone is not paired")

    async def _pair(self, request: Request) -> Response:
        self._dispatcher.admit(f"stranger {request.client and request.client.host}")
        pin = read_form(await read_body(request), _Pin).pin
        redeem = partial(self._menu.redeem, pin, request.cookies.get(COOKIE, ""))
        secret, response = await self._dispatcher.ask(redeem), reply({})
        response.set_cookie(COOKIE, secret, COOKIE_SECONDS, httponly=True, samesite="strict")
        return response


Auth = OpenAuth | PairedAuth
