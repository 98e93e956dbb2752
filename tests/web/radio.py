"""A radio with no hardware. tests/emulated_pi tries the real NetworkManager."""

from collections.abc import Iterable

from companion.devices.wifi import Link, Network
from companion.engine.errors import Refusal, require


class VirtualRadio:
    """radio = VirtualRadio([home]); radio.join(home)"""

    def __init__(self, in_reach: Iterable[Network] = ()) -> None:
        self.in_reach, self.can_host = list(in_reach), True
        self.on: Network | None = None
        self._own: Network | None = None
        self._known: dict[str, Network] = {}

    def link(self) -> Link | None:
        return Link(self.on.name, self.on == self._own, self.on.name) if self.on else None

    def hotspot(self) -> Network | None:
        return self._own

    def start_hotspot(self, network: Network) -> None:
        self.on, self._own = None, network
        require(self.can_host, "It did not answer")
        self.on = network

    def stop_hotspot(self) -> None:
        if self.on == self._own:
            self.on = next((n for n in self._known.values() if n in self.in_reach), None)

    def join(self, network: Network) -> None:
        self.on = None
        if network.name not in (other.name for other in self.in_reach):
            raise Refusal("No network of that name is in reach")
        require(network in self.in_reach, "Check the password")
        self.on = self._known[network.name] = network

    def rejoin(self, link: Link) -> None:
        if link.own and self._own:
            self.start_hotspot(self._own)
        else:
            self.join(self._known[link.profile])
