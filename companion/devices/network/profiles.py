"""Connection profiles, as NetworkManager takes them over D-Bus: see nm-settings-dbus(5)."""

from typing import Any
from uuid import uuid4

from companion.devices.network.wifi import Network

Profile = dict[str, dict[str, tuple[str, Any]]]
"""Each value comes with its D-Bus type."""

HOTSPOT = "7ab1e709-c0de-4a11-8e57-0f0b0a2d6a3e"  # its UUID
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"


def title_of(network: Network) -> str:
    return f"Tabletop Companion on {network.name}"


def joining(network: Network) -> Profile:
    return _profile(network, title_of(network), str(uuid4()))


def hotspot(network: Network, *, by_itself: bool) -> Profile:
    profile = _profile(network, "Tabletop Companion hotspot", HOTSPOT)
    profile["connection"] |= {"autoconnect": ("b", by_itself), "autoconnect-priority": ("i", -999)}
    profile[WIFI] |= {"mode": ("s", "ap"), "band": ("s", "bg")}
    # WPA2 alone. 1 turns protected management frames off, as a Pi's radio cannot host with them.
    only_ccmp = ("as", ["ccmp"])
    profile[SECURITY] |= {"proto": ("as", ["rsn"]), "pairwise": only_ccmp, "group": only_ccmp}
    profile[SECURITY]["pmf"] = ("i", 1)
    return profile | {"ipv4": {"method": ("s", "shared")}, "ipv6": {"method": ("s", "disabled")}}


def _profile(network: Network, title: str, uuid: str) -> Profile:
    profile: Profile = {
        "connection": {"id": ("s", title), "uuid": ("s", uuid), "type": ("s", WIFI)},
        WIFI: {"ssid": ("ay", network.name.encode())},
        # Phones need IPv4, so a network that gives no such address counts as failed.
        "ipv4": {"method": ("s", "auto"), "may-fail": ("b", False)},
    }
    if network.password:
        profile[SECURITY] = {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", network.password)}
    return profile
