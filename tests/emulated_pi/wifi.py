"""Device > Network against the real NetworkManager, polkit, wpa_supplicant, dnsmasq and Avahi."""

import re
import shlex

from tests.emulated_pi import play, upgrade
from tests.emulated_pi.air import Air
from tests.emulated_pi.machine import passed, until
from tests.emulated_pi.player import Player

PUB = ('Café "$(id)"; <b>', "-p a55;w0rd $x", "172.20.3")


def go_to_the_pub(pi, notes):
    pi.wait_for_service()
    play.play_on(pi, notes)
    air, player = Air(pi), Player(pi, notes["cookie"])
    air.open_router(*upgrade.HOME)
    _wait_until_on(player, "Home")
    assert pi.shell("iw wlan0 get power_save") == "Power save: off"
    rights = pi.shell("sudo -u companion nmcli --terse general permissions")
    granted = set(re.findall(r"NetworkManager\.(\S+):yes", rights))
    assert granted == {"network-control", "settings.modify.system", "wifi.share.protected"}, rights
    passed("At home, power saving is off, and the service has three rights and no more")

    own = notes["own"] = _start_own(player)
    air.close_router()
    air.join_phone(*own)
    guest = Player(pi)
    guest.reach(air.find_box())
    player.press("ok")
    player.open("Device")
    player.pick("Pair a phone")
    guest.pair()
    passed("A phone joins the box's own Wi-Fi from its QR code, finds it by name, and pairs")

    air.open_router(*PUB)
    for name, password, reason in (
        (PUB[0], "mistyped word", "Check the password"),
        ("Nowhere", "", "No network of that name"),
    ):
        said = _join(guest, player, name, password)
        assert reason in said and said.endswith(f"Back on {own[0]}."), said
        air.join_phone(*own)
    assert "Companion on" not in pi.shell("nmcli --get-values name connection")
    passed("After a wrong password or a wrong name, the hotspot is back and nothing is remembered")

    assert _join(guest, player, *PUB[:2]) == f"Joined {PUB[0]}"
    air.join_phone(*PUB[:2])
    guest.reach(address := air.find_box())
    assert address.startswith(PUB[2]) and guest.ask("/api/network")["on"]["name"] == PUB[0]
    passed("It joins a network that the phone gave, where the phone is still paired")

    words = " ".join(f"-e {shlex.quote(word)}" for word in (PUB[1], own[1], "mistyped word"))
    pi.shell("journalctl --output=export > /run/journal.txt")
    holders = pi.shell(f"grep -rlaF {words} /etc /var/lib /var/log /run/journal.txt").splitlines()
    assert len(holders) == 2, holders
    assert all(file.startswith("/etc/NetworkManager/system-connections/") for file in holders)
    passed("The passwords are in NetworkManager's two profiles, and in no log or file of ours")

    assert _start_own(player) == own
    pi.shell("sync")


def come_home(pi, notes):
    pi.wait_for_service()
    air, player = Air(pi), Player(pi, notes["cookie"])
    _wait_until_on(player, notes["own"][0])
    passed("After a power cut with no known network in reach, its own Wi-Fi comes back by itself")

    air.open_router(*PUB)
    player.open("Device", "Network")
    player.pick("Stop own Wi-Fi")
    _wait_until_on(player, PUB[0])
    passed("With that stopped, it joins the network that it remembers")

    upgrade.install_afresh(pi, notes)
    play.check_the_other_board(pi)
    pi.shut_down()


def _start_own(player):
    player.open("Device", "Network")
    player.pick("Start own Wi-Fi")
    return list(re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", player.scan("WIFI:")).groups())


def _join(phone, player, name, password):
    phone.ask("/api/network", {"name": name, "password": password})
    player.press("right")
    return _network(player, lambda now: now["outcome"], "the change to end")["outcome"]


def _wait_until_on(player, name):
    _network(player, lambda now: now["on"] and now["on"]["name"] == name, name)


def _network(player, wanted, what):
    def look():
        player.pi.shell("sleep 2")
        status, now = player.request("/api/network")
        return status == 200 and wanted(now) and now

    return until(look, what)
