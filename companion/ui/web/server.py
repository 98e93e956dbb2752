"""uvicorn on a thread of its own, on sockets that are bound before it starts."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.engine.errors import Refusal

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

CONNECTIONS = 256
REQUEST_SECONDS = 10.0  # for a request to arrive
BYTES_A_SECOND = 8192  # each so many bytes of it earn another second, for a slow upload


def listen(host: str, port: int) -> socket.socket:
    # asyncio turns Nagle's delay off only where the protocol is named.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows it would let two programs share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise Refusal(f"Cannot listen on port {port}: {cause}. Choose one with --port") from None
    return listener


class Connection(H11Protocol):
    """uvicorn's, with a deadline on each request: it times only the pause between two of them.

    An answer has none, so an event stream stays open. uvicorn has no setting or hook for such a
    deadline, which is why this reads the state of its protocol class.
    """

    _deadline: asyncio.TimerHandle | None = None
    _quiet_since = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._make_room()
        super().connection_made(transport)
        self._quiet_since = self.loop.time()
        self._await_request(0)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._await_request(len(data) / BYTES_A_SECOND)

    def on_response_complete(self) -> None:
        self._quiet_since = self.loop.time()
        super().on_response_complete()
        if self.conn.their_state is h11.SEND_BODY:  # of a request that was queued behind this one
            self._await_request(0)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        super().connection_lost(exc)

    @property
    def _waiting(self) -> bool:
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY)

    def _await_request(self, earned: float) -> None:
        when = self.loop.time() + REQUEST_SECONDS
        if self._deadline:
            when = self._deadline.when()
            self._deadline.cancel()
        self._deadline = self.loop.call_at(when + earned, self._drop) if self._waiting else None

    def _make_room(self) -> None:
        """When the server is full, the connection that has kept it waiting longest gives way."""
        if len(self.connections) + 1 >= CONNECTIONS:
            waiting = [c for c in self.connections if isinstance(c, Connection) and c._waiting]
            if waiting:
                min(waiting, key=lambda other: other._quiet_since)._drop()

    def _drop(self) -> None:
        self.connections.discard(self)  # now, as the transport reports its end only later
        self.transport.abort()


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, sockets: Sequence[socket.socket]) -> None:
        config = uvicorn.Config(
            app,
            http=Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            limit_concurrency=CONNECTIONS,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._sockets, self._stop = list(sockets), asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._work, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """A page that will not let go is not waited for."""
        if self._thread.is_alive():
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(0.6)
        else:
            self._loop.close()
            for listener in self._sockets:
                listener.close()

    async def main_loop(self) -> None:
        """Replaces uvicorn's, which wakes ten times a second and has no setting to stop that."""
        await self._stop.wait()

    def _work(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self.serve(self._sockets))
