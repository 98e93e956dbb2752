"""`companion run` itself, as a process."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.benchmarks.usage import resident_megabytes
from tests.web.client import PATIENCE, Phone

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc")


@contextmanager
def running(data, port=0):
    command = [sys.executable, "-m", "companion", "run", "--no-browser", "--data", data]
    with subprocess.Popen([*command, "--port", str(port)], stderr=subprocess.PIPE, text=True) as it:
        try:
            yield it
        finally:
            it.kill()


def test_it_is_small_and_quiet_and_stops_with_streams_open(tmp_path):
    with running(tmp_path) as process:
        assert "not a Raspberry Pi" in process.stderr.readline()
        port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stderr.readline())[1])
        files = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")}
        with Phone(port).connect() as phone, Phone(port).connect("/device/events") as device:
            assert b"oled" in device.request("/").body
            phone.do("date", time=1_800_000_000)
            assert resident_megabytes(process.pid) <= 60
            assert files == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")}
            process.terminate()
            assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == ""


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running(tmp_path, port) as process:
            said = process.stderr.read()
            assert process.wait(PATIENCE) == 1
    assert f"port {port}: another program is using it" in said and "Traceback" not in said
