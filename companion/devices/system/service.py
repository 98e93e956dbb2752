"""The box as a system service: talking to systemd, switching off, and its own addresses."""

import os
import socket
import struct
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import IPv4Address

from companion.engine.errors import Refusal

_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
_GET_FLAGS, _GET_ADDRESS = 0x8913, 0x8915  # SIOCGIFFLAGS and SIOCGIFADDR, from netdevice(7)
_RUNNING = 0x40
_NOT_THE_LAN = ("docker", "br-", "veth", "virbr", "tun", "tailscale", "wg")


class Notifier:
    """The sd_notify protocol. Outside systemd every call does nothing.

    `interval` is how often to `feed` the watchdog, in seconds, or None if there is none.
    """

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        timeout = int(microseconds) / 1e6 if address and ours and microseconds.isdecimal() else 0
        self.interval: float | None = timeout / 2 or None

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self) -> None:
        if self.interval:
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        # A systemd that is not listening must neither stall the game nor end it.
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message, self._address)


def power_off() -> None:
    """Ask logind to shut down. systemd/50-companion.rules lets the service's user do so."""
    call = ["busctl", "call", "--timeout=8", *_LOGIND, "PowerOff", "b", "false"]
    try:
        done = subprocess.run(
            call, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=10
        )
    except subprocess.TimeoutExpired:
        raise Refusal("Cannot shut down: the system did not answer") from None
    except OSError:
        raise Refusal("Cannot shut down: this system has no logind") from None
    if done.returncode:
        reason = done.stderr.strip().removeprefix("Call failed: ") or "it was refused"
        raise Refusal(f"Cannot shut down: {reason}")


def local_name() -> str:
    """The name that Avahi answers to on whichever network the box is."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def addresses() -> list[str]:
    """The IPv4 addresses at which a phone could find this box, likeliest first.

    They come from the kernel's list of interfaces: nothing is sent and no name is looked up.
    """
    found = [
        address
        for name, address in interfaces().items()
        if not address.is_loopback and not name.startswith(_NOT_THE_LAN)
    ]
    found.sort(key=lambda address: (address.is_link_local, not address.is_private))
    return [str(address) for address in found]


def interfaces() -> dict[str, IPv4Address]:
    """Each interface that has a link and an address. Empty on systems other than Linux."""
    found: dict[str, IPv4Address] = {}
    if sys.platform == "linux":
        from fcntl import ioctl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                request = struct.pack("40s", os.fsencode(name))
                with suppress(OSError):
                    (flags,) = struct.unpack_from("H", ioctl(handle, _GET_FLAGS, request), 16)
                    if flags & _RUNNING:
                        found[name] = IPv4Address(ioctl(handle, _GET_ADDRESS, request)[20:24])
    return found
