"""The box's Wi-Fi as a paired phone sees it, and the name at which a phone should pair."""

import asyncio
import secrets
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.devices.wifi import Network
from companion.ui.web.auth import Auth
from companion.ui.web.commands import Id, read_body, read_form
from companion.ui.web.dispatch import Dispatcher
from companion.ui.web.network_menu import NetworkMenu
from companion.ui.web.replies import Denied, reply

_DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class _Join(Struct):
    id: Id
    name: str
    password: str = ""


class NetworkRoutes:
    """`menu` is None where the companion does not look after the machine's Wi-Fi."""

    def __init__(self, menu: NetworkMenu | None, dispatcher: Dispatcher, auth: Auth) -> None:
        self._menu, self._dispatcher, self._auth = menu, dispatcher, auth
        self.routes = [
            Route("/api/network", self._status),
            Route("/api/network", self._join, methods=["POST"]),
        ]

    async def _status(self, request: Request) -> Response:
        self._auth.phone(request)
        if not (menu := self._menu):
            return reply({"managed": False})
        link = await asyncio.to_thread(menu.radio.link)
        on = link and {"name": link.name, "own": link.own}
        return reply({"managed": True, "on": on, "busy": menu.busy, "outcome": menu.outcome})

    async def _join(self, request: Request) -> Response:
        phone = self._auth.phone(request)
        self._dispatcher.admit(phone.key)
        form = read_form(await read_body(request), _Join)
        if not self._menu:
            raise Denied(404, "The companion does not look after this machine's Wi-Fi")
        propose = partial(self._menu.propose, Network(form.name, form.password))
        await self._dispatcher.once(phone.key, form.id, propose)
        return reply({})


def name_routes(origin: str | None) -> list[Route]:
    """A cookie is tied to a host, and the box's name outlasts its address. So a phone pairs at
    that `origin` if it can load a picture there, which no other box of the same name has."""
    proof = f"/api/name/{secrets.token_hex(8)}.svg"

    async def name(_: Request) -> Response:
        return reply({"origin": origin, "proof": proof})

    async def picture(_: Request) -> Response:
        anyone = {"Cross-Origin-Resource-Policy": "cross-origin"}
        return Response(_DOT, headers=anyone, media_type="image/svg+xml")

    return [Route("/api/name", name), Route(proof, picture)]
