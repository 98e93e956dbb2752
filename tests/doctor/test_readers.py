from types import SimpleNamespace

import pytest

from companion.devices.cards.virtual import VirtualPN532
from companion.devices.dice.virtual import VirtualTray
from companion.devices.serial import VirtualPort
from companion.doctor import hardware
from companion.doctor.findings import Bench
from companion.settings import Camera, Cards, Dice, Settings


@pytest.fixture
def check(tmp_path):
    def check(ask=print, wait=30, **settings):
        bench = Bench(ask, wait, tmp_path)
        return list(hardware.check_readers(Settings(**settings), tmp_path, bench))

    return check


def test_each_reader_is_asked_to_read(check):
    with VirtualTray() as tray, VirtualPN532() as chip:

        def obey(request):
            tray.throw("d20", 17) if "Roll" in request else chip.tap("04a1b2c3")

        found = check(obey, dice=Dice(tray.port), cards=Cards(chip.port))
    assert [(one.part, one.summary) for one in found] == [
        ("dice", "It is connected, and reads"),
        ("cards", "It is connected, and reads"),
    ]


def test_a_reader_that_reads_nothing_is_not_called_sound(check):
    with VirtualTray() as tray:
        (found,) = check(wait=0.02, dice=Dice(tray.port))
    assert (found.status, found.summary) == ("note", "It is connected, but read nothing")


def test_missing_readers_are_to_be_plugged_in(check, tmp_path):
    gone = str(tmp_path / "gone")
    found = check(dice=Dice(gone), cards=Cards(gone + "2"), camera=Camera(gone + "3"))
    assert [(one.part, one.status) for one in found] == [
        (part, "fault") for part in ("dice", "cards", "camera")
    ]
    assert all(one.fix.startswith("Plug it in") for one in found)


@pytest.mark.parametrize(
    ("sent", "fix"),
    [(b"$DICE1,9f3a61c2,1,alive*d8f81b69\n", "Move the cable"), (b"04a1\n", "Plug")],
)
def test_a_listener_on_its_uart_socket_is_told_from_a_card_reader(check, monkeypatch, sent, fix):
    with VirtualPort() as adapter:
        adapter.send(sent)
        cp2102 = SimpleNamespace(device=adapter.port, vid=0x10C4)
        monkeypatch.setattr(hardware, "comports", lambda: [cp2102])
        monkeypatch.setattr(hardware, "_LISTEN", 0.3)
        # The real port is never opened, in case these tests run on a Pi.
        reader, gone = hardware.DiceReader, adapter.port + "-gone"
        monkeypatch.setattr(hardware, "DiceReader", lambda _, *rest, baud: reader(gone, *rest))
        (found,) = check(dice=Dice("/dev/companion-dice"))
    assert found.status == "fault" and found.fix.startswith(fix)


def test_a_mute_pn532_gets_its_switches_and_wires(check):
    with VirtualPort() as nothing:
        (found,) = check(cards=Cards(nothing.port))
    assert found.status == "fault"
    assert "(HSU)" in found.fix
    assert "GPIO 15 (header pin 10)" in found.fix


def test_the_uarts_pitfalls_are_named(check, tmp_path, monkeypatch):
    for name, text in {
        "sys/firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "boot/firmware/cmdline.txt": "console=serial0,115200 console=tty1 rootwait\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    # The real port is never opened, in case these tests run on a Pi.
    reader = hardware.CardReader
    gone = str(tmp_path / "gone")
    monkeypatch.setattr(hardware, "CardReader", lambda _, *rest, baud: reader(gone, *rest))
    connector, console, port = check(cards=Cards("/dev/serial0"))
    assert 'port = "/dev/ttyAMA0"' in connector.fix
    assert "Take console=serial0,115200 out of" in console.fix
    assert "Add dtparam=uart0=on to" in port.fix
