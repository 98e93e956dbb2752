import subprocess
import sys

import pytest

from companion.devices import serial
from companion.devices.dice.reader import DiceReader
from companion.devices.dice.virtual import VirtualTray
from companion.devices.serial import Ration
from companion.engine.dice import D20
from companion.engine.errors import Malformed
from tests.devices.ears import Ears, until


@pytest.fixture
def ears(monkeypatch):
    monkeypatch.setattr(serial, "RETRY_SECONDS", 0.005)
    return Ears()


@pytest.fixture
def tray():
    with VirtualTray() as tray:
        yield tray


def reader(port, ears):
    return DiceReader(str(port), ears.roll, ears.news.append, on_detail=ears.details.append)


def test_thrown_dice_arrive_in_order(tray, ears):
    with reader(tray.port, ears) as dice:
        for die, face in ((D20, 17), (D20, 17), ("slip", "STR"), ("d10", 0)):
            tray.throw(die, face)
        assert ears.up_to("d10 10") == ["d20 17", "d20 17", "slip str"]
        assert dice.connected
    assert not dice.connected
    assert ears.news == ["Dice reader plugged in"]


def test_the_tray_has_no_impossible_faces(tray):
    with pytest.raises(Malformed, match="no face 7"):
        tray.throw("d6", 7)


def test_missing_at_start_then_unplugged_in_the_middle_of_a_line(tray, ears):
    tray.unplug()
    with reader(tray.port, ears) as dice:
        until(lambda: ears.news)
        tray.plug()
        until(lambda: dice.connected)
        tray.send(b"d20 1")
        tray.unplug()
        until(lambda: not dice.connected)
        tray.throw("d6", 1)
        tray.plug()
        tray.send(b"7\n")
        tray.throw("d6", 2)
        assert ears.up_to("d6 2") == []
    statuses = ["not found", "plugged in", "unplugged", "plugged in"]
    assert ears.news == [f"Dice reader {status}" for status in statuses]


def test_a_pattern_follows_the_reader_to_another_name(tmp_path, ears):
    with reader(tmp_path / "ttyACM*", ears):
        for number in (1, 2):
            with VirtualTray() as tray:
                (tmp_path / f"ttyACM{number}").symlink_to(tray.port)
                tray.throw("d6", number)
                assert ears.up_to(f"d6 {number}") == []


def test_boot_noise_is_no_news_and_refusals_do_not_flood(tray, ears):
    with reader(tray.port, ears):
        tray.send(b"load:0x3fce3808,len:0x44c\r\n" * 60 + b"d6 7\n" * 50 + b"d6 1\n")
        assert ears.up_to("d6 1") == []
    assert set(ears.news[1:]) == {"A d6 has no face 7"}
    assert len(ears.news) < 15
    assert (ears.news + ears.details).count("A d6 has no face 7") == 50


def test_overlong_lines_are_news_once(tray, ears):
    with reader(tray.port, ears):
        tray.send((b"x" * 200 + b"\n") * 5 + b"d6 1\n")
        assert ears.up_to("d6 1") == []
    assert ears.news[1:] == ["Dropped a line of over 128 bytes"]


def test_a_ration_comes_back_with_time():
    times = iter([0, 0, 0, 0, 1, 2, 99, 99, 99])
    ration = Ration(2, 2, clock=lambda: next(times))
    assert [int(ration.allows()) for _ in range(8)] == [1, 1, 0, 0, 1, 1, 1, 0]


def test_a_listener_that_fails_does_not_stop_the_reader(tray, ears, caplog):
    def fail(_):
        raise BrokenPipeError

    with DiceReader(tray.port, ears.roll, fail):
        tray.throw("d6", 1)
        assert ears.up_to("d6 1") == []
    assert "a listener failed" in caplog.text


def test_a_port_in_use_is_named_and_taken_when_it_is_free(tray, ears):
    with reader(tray.port, Ears()) as first:
        until(lambda: first.connected)
        with reader(tray.port, ears) as second:
            until(lambda: ears.news == ["Dice reader in use by another program"])
            first.close()
            until(lambda: second.connected)


def test_the_stand_ins_import_without_pseudo_terminals():
    script = (
        "import os, serial.tools.list_ports, sys; del os.openpty;"
        "sys.modules.update(tty=None, termios=None, pty=None);"
        "import companion.devices.cards.virtual;"
        "from companion.devices.dice.virtual import VirtualTray; VirtualTray()"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Refusal: Virtual readers need a pseudo-terminal" in run.stderr
