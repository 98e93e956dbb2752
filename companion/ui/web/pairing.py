"""Who may see the table from the home network. Phones are paired and unpaired on the device."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from hashlib import sha256

from companion.devices.keys import Clock
from companion.engine.errors import Refusal, require
from companion.engine.names import fold
from companion.engine.views import Viewer
from companion.store.people import People
from companion.store.save import Save
from companion.store.saves import Saves
from companion.ui.web.replies import Denied

FORMAT = 2
PIN_DIGITS = 6
PIN_SECONDS = 120
PIN_TRIES = 5
MAX_PHONES = 32


@dataclass(frozen=True)
class Seat:
    """A person, never a position: the next game may seat people differently."""

    name: str | None = None
    """None for the whole table."""
    game: str | None = None
    """The uid of the only game in which that name is theirs. Anyone may be the next "Player 2"."""
    person: str | None = None
    """Their id. Where there is one, the name is only for show."""

    def viewer(self, save: Save | None) -> Viewer:
        """Never a bot's seat."""
        if not (save and self.name) or self.game not in (None, save.uid):
            return None
        setup = save.match.setup
        if (id := self.person or self.name) in save.people:
            return save.people.index(id)
        named = (seat for seat, name in enumerate(setup.players) if fold(name) == fold(self.name))
        return None if self.person else next((s for s in named if s not in setup.bots), None)


@dataclass(frozen=True)
class Phone:
    key: str
    """The hash of its secret. It also names the phone's screen."""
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
        self.listeners: list[Callable[[], object]] = []
        self.phones: dict[str, Phone] = {}
        """As they were paired, so that undoing a merge gives each its own person back."""
        self._today: dict[str, Phone] = {}
        self._newer = False
        match saves.preference("phones"):
            case {"format": int(version)} if version > FORMAT:
                self._newer = True
            case {"format": 1, "phones": list(stored)}:
                phones = filter(None, (_migrate(each, saves.people) for each in stored))
                self.phones = {phone.key: phone for phone in phones}
                with suppress(Refusal):  # At once, before a name can pass to someone else.
                    self._store(list(self.phones.values()))
            case {"phones": list(stored)}:
                self.phones = {phone.key: phone for phone in map(_read_phone, stored) if phone}
        self.follow_people()

    def find(self, secret: str) -> Phone | None:
        return self._today.get(_hash(secret))

    def follow_people(self) -> None:
        """Take up any rename or merge."""
        self._today = {key: Phone(key, self.today(phone)) for key, phone in self.phones.items()}

    def today(self, phone: Phone) -> Seat:
        with suppress(Refusal):
            if phone.seat.person and (person := self._saves.people.get(phone.seat.person)):
                return replace(phone.seat, name=person.name, person=person.id)
        return phone.seat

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
        self.follow_people()
        for listener in self.listeners:
            listener()


def _read_phone(stored: object) -> Phone | None:
    match stored:
        case {
            "sha256": str(key),
            "name": str() | None as name,
            "game": str() | None as game,
            "person": str() | None as person,
        }:
            return Phone(key, Seat(name, game, person))
    return None


def _migrate(stored: object, people: People) -> Phone | None:
    """Format 1 knew people by name. A name that is nobody's now leaves a phone for the table."""
    match stored:
        case {"sha256": str(key), "person": str(name), "game": None}:
            person = people.first_named(name)
            return Phone(key, Seat(person.name, person=person.id) if person else Seat())
        case {"sha256": str(key), "person": str() | None as name, "game": str() | None as game}:
            return Phone(key, Seat(name, game))
    return None


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
