"""Connections that never finish a request, against a server of the test's own on loopback."""

import asyncio
import select
import socket
from contextlib import ExitStack, closing, suppress

import pytest

from companion.ui.web import server
from companion.ui.web.server import CONNECTIONS, LOOPBACK, Server, listen

GET = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 100000\r\n\r\n"


async def app(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 200})
    if scope["path"] == "/events":
        gone = asyncio.ensure_future(receive())
        while not (await asyncio.wait([gone], timeout=0.05))[0]:
            await send({"type": "http.response.body", "body": b"tick", "more_body": True})
    await send({"type": "http.response.body"})


@pytest.fixture
def connect():
    listener = listen(LOOPBACK, 0)
    address = listener.getsockname()
    with closing(Server(app, [listener])) as running, ExitStack() as clients:
        running.start()

        def connect(data=b""):
            client = clients.enter_context(socket.create_connection(address, timeout=20))
            client.sendall(data)
            return client

        yield connect


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(server, "REQUEST_SECONDS", 0.3)


def is_dropped(client, drip=b""):
    with suppress(ConnectionError):
        for _ in range(200):
            if select.select([client], [], [], 0.05)[0] and not client.recv(4096):
                return True
            client.sendall(drip)
        return False
    return True


@pytest.mark.parametrize(
    ("sent", "drip"),
    [(b"", b""), (b"GET /", b"a"), (POST, b"a"), (GET, b"a"), (GET + POST, b"")],
    ids=["nothing", "slow headers", "slow body", "slow second request", "queued, with no body"],
)
def test_an_unfinished_request_times_out(impatient, connect, sent, drip):
    assert is_dropped(connect(sent), drip)


def test_a_stream_a_pause_between_requests_and_a_slow_upload_outlast_it(impatient, connect):
    stream, paused = connect(GET.replace(b"/ ", b"/events ")), connect(GET)
    upload = connect(POST + b"a" * 99_999)
    assert is_dropped(connect()) and is_dropped(connect())
    upload.sendall(b"a")
    assert upload.recv(12) == b"HTTP/1.1 200"
    paused.recv(4096)
    paused.sendall(GET)
    assert paused.recv(12) == b"HTTP/1.1 200"
    stream.recv(65536)
    assert b"tick" in stream.recv(4096)


def test_a_server_full_of_silent_connections_still_answers(connect):
    stream = connect(GET.replace(b"/ ", b"/events "))
    assert stream.recv(12) == b"HTTP/1.1 200"
    oldest, *_ = [connect() for _ in range(CONNECTIONS)]
    assert connect(GET).recv(12) == b"HTTP/1.1 200"
    assert is_dropped(oldest)
    stream.recv(65536)
    assert b"tick" in stream.recv(4096)
