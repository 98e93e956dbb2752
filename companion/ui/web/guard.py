"""What every request passes first: it names this machine, and no other site sent it."""

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.ui.web.messages import Denied, refuse

POLICY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?", re.ASCII)
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")


class Guard:
    """Another site can point a name of its own at this machine, but not one of these."""

    def __init__(self, app: ASGIApp, *, lan: bool, by_name: str | None = None) -> None:
        """The page may load a picture from `by_name`, which is this machine under its own name."""
        self._app, self._lan = app, lan
        pictures = f"img-src {by_name}" if by_name else "img-src"
        self._policy = {key: value.replace("img-src", pictures) for key, value in POLICY.items()}
        machine = socket.gethostname().lower().partition(".")[0]
        self._names = {"localhost", *(machine + domain for domain in _HOME_DOMAINS if lan)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for key, value in self._policy.items():
                    headers.setdefault(key, value)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        denied = self._check(scope["method"], Headers(scope=scope))
        await (refuse(denied) if denied else self._app)(scope, receive, send_with_policy)

    def _check(self, method: str, headers: Headers) -> Denied | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return Denied(403, "The companion does not answer to that host name: use its address")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return Denied(403, "Only the companion's own page may ask that")
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if method == "POST" and kind != "application/json":
            return Denied(415, "A command is sent as application/json")
        return None

    def _is_ours(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = parts[1] or parts[2]
        try:
            return ip_address(name).is_loopback or self._lan
        except ValueError:
            return name in self._names
