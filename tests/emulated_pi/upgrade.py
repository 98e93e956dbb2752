"""From a bare system to release 1.0.0, and from there to this checkout, back, and on again."""

from tests.emulated_pi.air import Air
from tests.emulated_pi.machine import passed
from tests.emulated_pi.player import Player

INSTALL = "python3 /srv/new/systemd/install.py"
HOME = ("Home", "correct horse", "192.168.7")
FAULT = "/run/systemd/system/companion.service.d"


def upgrade_and_go_back(pi, notes):
    pi.shell("python3 /srv/old/systemd/install.py --board adafruit")
    air, player = Air(pi), Player(pi)
    air.open_router(*HOME)
    pi.shell("nmcli connection add type wifi con-name home ssid Home wifi-sec.key-mgmt wpa-psk")
    pi.shell(f"nmcli connection modify home wifi-sec.psk '{HOME[1]}' && nmcli connection up home")
    player.wake()
    player.press("up", "ok", "up", "up", "up", "up", "ok")  # Device, then Pair a phone
    player.pair()
    notes["cookie"] = player.cookie
    player.choose("New game", "Crits", "Start")
    moves, old = player.play(moves=4)["moves"], _release(pi)
    passed("Release 1.0.0 installs, and a phone pairs from the QR code on the I2C bus")

    # The new release gets as far as migrating the saves, and then its start fails.
    only_old = f"[Service]\nExecStartPost=test /opt/companion/current -ef {old}\n"
    pi.shell(f"mkdir -p {FAULT} && echo '{only_old}' > {FAULT}/fault.conf")
    said = pi.shell(f"{INSTALL} --speech --plugin /srv/new/examples/pig", code=1)
    for words in ("did not start. The release before is back", "No game has been", "own settings"):
        assert words in said, said
    assert (_release(pi), player.state["game"]["moves"]) == (old, moves)
    passed("A new release that fails to start is taken back, with the saves and the settings")

    pi.shell(f"rm -r {FAULT} && {INSTALL} --plugin /srv/new/examples/pig")
    assert _release(pi) != old and player.state["game"]["moves"] == moves
    passed("The upgrade keeps the game and the paired phone")

    later = player.play(moves=2)["moves"]
    said = pi.shell(f"{INSTALL} --go-back")
    assert "What was played since, in 1 game, is not in them" in said, said
    assert (_release(pi), player.state["game"]["moves"]) == (old, moves)
    pi.shell(f"{INSTALL} --plugin /srv/new/examples/pig")
    assert player.state["game"]["moves"] == later
    passed("Going back by hand names the game played since, and the next upgrade brings it back")

    player.open("Device")
    player.pick("Shut down")
    pi.wait_for_halt()
    assert not pi.panel.lit
    passed("Shut down halts the guest, with the panel switched off")


def install_afresh(pi, notes):
    """The release's folder is put back after the removal, which spares another run of pip."""
    release = _release(pi)
    pi.shell(f"cp -al {release} /srv/spare && {INSTALL} --uninstall")
    left = pi.shell("find /etc /opt /usr/local -name '*companion*'")
    assert not left, left
    pi.shell(f"rm -r /var/lib/companion && mkdir /opt/companion && mv /srv/spare {release}")
    pi.shell("modprobe snd-aloop")
    pi.shell(f"{INSTALL} --board waveshare --speech --plugin /srv/new/examples/pig")
    passed("It is removed, and then installed as if for the first time, for the other board")


def _release(pi):
    return pi.shell("readlink -f /opt/companion/current")
