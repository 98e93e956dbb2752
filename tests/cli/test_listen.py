"""Both `listen` commands, as processes, with their output on pipes."""

import subprocess
import sys
import threading
from contextlib import contextmanager

from companion.devices.cards.virtual import VirtualPN532
from companion.devices.serial import VirtualPort


@contextmanager
def listening(what, reader, *options):
    command = [sys.executable, "-m", "companion", what, "listen", "--port", reader.port, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def test_dice_are_printed_as_they_come_until_sigterm(tmp_path):
    with VirtualPort() as usb, listening("dice", usb, "--data", tmp_path, "--json") as process:
        usb.send(b"d20 17\r\n")
        assert process.stdout.readline() == '{"die": "d20", "value": 17}\n'
        usb.send(b"".join(b"d6 %d\n" % face for face in range(7, 17)) + b"SLIP STR\n")
        assert process.stdout.readline() == '{"die": "slip", "value": "str"}\n'
        process.terminate()
        rest, errors = process.communicate()
    assert (process.returncode, rest) == (0, "")
    assert errors.splitlines()[2:] == [f"A d6 has no face {face}" for face in range(7, 17)]


def test_errors_that_nobody_reads_do_not_hold_up_a_roll():
    with VirtualPort() as usb, listening("dice", usb) as process:
        for _ in range(8):  # more refusals than a pipe holds
            usb.send(b"d6\n" * 500 + b"d6 1\n")
            assert process.stdout.readline() == "d6 1\n"


def test_taps_are_printed_as_they_come_until_sigterm():
    with VirtualPN532() as chip, listening("cards", chip, "--json") as process:
        chip.place("04A1B2C3D4E580")
        assert process.stdout.readline() == '{"uid": "04a1b2c3d4e580"}\n'
        process.terminate()
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_a_text_reader_is_heard_until_nobody_reads_the_output():
    with VirtualPort() as usb, listening("cards", usb, "--kind=text", "--baud=9600") as process:
        usb.send(b"04:A1:B2:C3\n")
        assert process.stdout.readline() == "04a1b2c3\n"
        process.stdout.close()
        usb.send(b"04:A1:B2:C4\n")
        assert process.wait() == 0
        assert "Traceback" not in process.stderr.read()
