"""Who may see the table from the home network. Phones are paired and unpaired on the device."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256

from companion.devices.keys import Clock
from companion.engine.errors import require
from companion.engine.names import fold
from companion.engine.views import Viewer
from companion.store.saves.games import Save, Saves
from companion.ui.web.replies import Denied

FORMAT = 1
PIN_DIGITS = 6
PIN_SECONDS = 120
PIN_TRIES = 5
MAX_PHONES = 32


@dataclass(frozen=True)
class Seat:
    """A person, never a position: the next game may seat people differently."""

    person: str | None = None
    """None for the whole table."""
    game: str | None = None
    """The uid of the only game in which that name is theirs. Anyone may be the next "Player 2"."""

    def viewer(self, save: Save | None) -> Viewer:
        if not (save and self.person) or self.game not in (None, save.uid):
            return None
        names = [fold(name) for name in save.match.setup.players]
        return names.index(fold(self.person)) if fold(self.person) in names else None


@dataclass(frozen=True)
class Phone:
    key: str
    """The hash of its secret."""
    seat: Seat


@dataclass
class Offer:
    pin: str
    seat: Seat
    expires: float
    tries: int = PIN_TRIES


class Pairing:
    """`find` is safe from any thread. The rest runs on the table's."""

    def __init__(self, saves: Saves, clock: Clock) -> None:
        self._saves, self.clock = saves, clock
        self.offer: Offer | None = None
        self.on_change: Callable[[], object] = lambda: None
        self.phones: dict[str, Phone] = {}
        self._newer = False
        match saves.preference("phones"):
            case {"format": int(version)} if version > FORMAT:
                self._newer = True
            case {"phones": list(stored)}:
                self.phones = {phone.key: phone for phone in map(_read_phone, stored) if phone}

    def find(self, secret: str) -> Phone | None:
        return self.phones.get(_hash(secret))

    def open(self, seat: Seat) -> Offer:
        require(not self._newer, "Phones were paired by a newer release: upgrade to pair more")
        require(len(self.phones) < MAX_PHONES, f"The limit is {MAX_PHONES} phones: unpair one")
        pin = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
        self.offer = Offer(pin, seat, self.clock() + PIN_SECONDS)
        return self.offer

    def redeem(self, pin: str, replacing: str = "") -> str:
        """The secret for a right PIN. `replacing` is the secret that the phone had before."""
        if not (offer := self.offer) or self.clock() >= offer.expires:
            raise Denied(403, "The device is not showing a PIN. Open Device, then Pair a phone")
        given = "".join(pin.split()).encode(errors="replace")
        if not secrets.compare_digest(given, offer.pin.encode()):
            offer.tries -= 1
            if offer.tries:
                raise Denied(403, f"Wrong PIN. Tries left: {offer.tries}")
            self.offer = None
            raise Denied(403, f"Wrong PIN {PIN_TRIES} times. Ask the device for a new one")
        secret = secrets.token_urlsafe(32)
        others = [phone for phone in self.phones.values() if phone.key != _hash(replacing)]
        self._store([*others, Phone(_hash(secret), offer.seat)])
        self.offer = None
        return secret

    def revoke(self, phones: Iterable[Phone]) -> None:
        revoked = set(phones)
        self._store([phone for phone in self.phones.values() if phone not in revoked])

    def _store(self, phones: list[Phone]) -> None:
        stored = [{"sha256": phone.key, **asdict(phone.seat)} for phone in phones]
        self._saves.prefer("phones", {"format": FORMAT, "phones": stored})
        self.phones = {phone.key: phone for phone in phones}
        self.on_change()


def _read_phone(stored: object) -> Phone | None:
    match stored:
        case {"sha256": str(key), "person": str() | None as person, "game": str() | None as game}:
            return Phone(key, Seat(person, game))
    return None


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
