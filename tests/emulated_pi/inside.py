"""What the checks can ask of the guest. This file is sent there, and runs as root."""

import ctypes
import http.client
import json
import mmap
import os
import socket
import struct
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

GPIO, SET, CLEAR = 0x3F200000, 0x1C, 0x28  # the BCM2837's registers


def shell(command):
    done = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return done.returncode, done.stdout


def press(pin):
    """QEMU's GPIO chip has levels but no interrupts, so the edges go into lgpio's own pipe."""
    with Path("/dev/mem").open("r+b", 0) as file, mmap.mmap(file.fileno(), 4096, offset=GPIO) as io:
        for high, register, seconds in ((0, CLEAR, 0.05), (1, SET, 0.15)):
            ctypes.c_uint32.from_buffer(io, register).value = 1 << pin
            edge = struct.pack("QBBBBI", time.monotonic_ns(), 0, pin, high, 0, 0)
            Path("/run/companion/.lgd-nfy0").write_bytes(edge)
            time.sleep(seconds)


def look_up(namespace, name):
    """One multicast DNS question, as a phone would send it. None if nobody answers."""
    labels = b"".join(bytes([len(label)]) + label for label in name.encode().split(b"."))
    question = struct.pack(">6H", 1, 0, 1, 0, 0, 0) + labels + struct.pack(">B2H", 0, 1, 1)
    with _within(namespace), socket.socket(type=socket.SOCK_DGRAM) as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"wlan2")
        link.settimeout(1)
        link.sendto(question, ("224.0.0.251", 5353))
        with suppress(TimeoutError):
            return socket.inet_ntoa(link.recv(512)[-4:])
    return None


def request(namespace, host, path, body, cookie):
    """The status, the JSON and any new cookie. Of a stream of events, the first."""
    headers = {"Content-Type": "application/json", "Cookie": cookie, "Host": "tabletop.local:8080"}
    time.sleep(0.1)  # The limit is ten commands a second.
    with _within(namespace), closing(http.client.HTTPConnection(host, 8080, timeout=120)) as link:
        link.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
        response = link.getresponse()
        reply = json.loads(response.readline().removeprefix(b"data: "))
        return response.status, reply, response.getheader("Set-Cookie", "").partition(";")[0]


@contextmanager
def _within(namespace):
    home = os.open("/proc/1/ns/net", os.O_RDONLY)
    there = os.open(f"/run/netns/{namespace}", os.O_RDONLY) if namespace else os.dup(home)
    os.setns(there)
    try:
        yield
    finally:
        os.setns(home)
        os.close(home)
        os.close(there)
