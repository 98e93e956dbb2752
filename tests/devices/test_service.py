import os
import socket
import tempfile
from ipaddress import IPv4Address
from pathlib import Path

import pytest

from companion.devices.system import service
from companion.devices.system.service import Notifier, addresses, interfaces, power_off
from companion.engine.errors import Refusal


@pytest.fixture(params=["path", "abstract"])
def systemd(request):
    # Not tmp_path: a socket's name has room for only 108 bytes.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        path = f"{folder}/notify"
        abstract = request.param == "abstract"
        listener.bind(f"\0{path}" if abstract else path)
        listener.settimeout(30)
        yield listener, {"NOTIFY_SOCKET": f"@{path}" if abstract else path}


def test_systemd_hears_ready_the_watchdog_and_stopping(systemd):
    listener, environment = systemd
    watchdog = {"WATCHDOG_USEC": "30000000", "WATCHDOG_PID": str(os.getpid())}
    notifier = Notifier(environment | watchdog)
    assert notifier.interval == 15
    notifier.ready()
    notifier.feed()
    notifier.stopping()
    assert [listener.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


@pytest.mark.parametrize(
    "watchdog",
    [
        {},
        {"WATCHDOG_USEC": "0"},
        {"WATCHDOG_USEC": "x"},
        {"WATCHDOG_USEC": "9", "WATCHDOG_PID": "0"},
    ],
)
def test_a_watchdog_that_is_off_or_anothers_is_not_fed(systemd, watchdog):
    listener, environment = systemd
    notifier = Notifier(environment | watchdog)
    assert notifier.interval is None
    notifier.feed()
    notifier.ready()
    assert listener.recv(99) == b"READY=1"


def test_a_full_or_closed_socket_stops_nothing(systemd):
    listener, environment = systemd
    notifier = Notifier(environment | {"WATCHDOG_USEC": "1000"})
    for _ in range(600):
        notifier.feed()
    assert listener.recv(99) == b"WATCHDOG=1"
    listener.close()
    notifier.feed()


def test_outside_systemd_there_is_nothing_to_feed():
    notifier = Notifier({"WATCHDOG_USEC": "1000"})
    notifier.ready()
    assert notifier.interval is None


@pytest.fixture
def busctl(tmp_path, monkeypatch):
    """The only program on PATH is the test's own, so nothing can really be switched off."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "busctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "busctl").chmod(0o755)

    return install


def test_power_off_asks_logind_without_a_password_prompt(busctl, tmp_path):
    busctl('echo "$@" > "$0.args"')
    power_off()
    said = Path(tmp_path, "busctl.args").read_text()
    assert said.endswith("/login1 org.freedesktop.login1.Manager PowerOff b false\n")


def test_a_refused_power_off_says_why(busctl):
    with pytest.raises(Refusal, match="has no logind"):
        power_off()
    busctl("echo 'Call failed: Access denied' >&2; exit 1")
    with pytest.raises(Refusal, match=r"^Cannot shut down: Access denied$"):
        power_off()


def test_the_kernel_lists_loopback():
    assert IPv4Address("127.0.0.1") in interfaces().values()


def test_only_addresses_that_a_phone_could_reach_are_offered(monkeypatch):
    named = {"lo": "127.0.0.1", "eth0": "169.254.7.7", "docker0": "172.17.0.1", "wlan0": "10.0.0.9"}
    found = {name: IPv4Address(address) for name, address in named.items()}
    monkeypatch.setattr(service, "interfaces", lambda: found)
    assert addresses() == ["10.0.0.9", "169.254.7.7"]
