"""What Pixels dice advertise, and which adverts are rolls. Pure: no radio and no clock."""

from collections import namedtuple

ROLLED, HANDLED, ROLLING, CROOKED, SET_DOWN = 1, 2, 3, 4, 5

_MANUFACTURER_DATA, _SERVICE_DATA = 0xFF, 0x16
_COMPANIES = (b"\xff\xff", b"\x39\x0d")
_PIPPED_D6 = 8
# Each count of LEDs, and the type that it means in a die that gives its own as 0.
_TYPE_BY_LEDS = {4: 1, 6: 2, 8: 3, 10: 4, 12: 6, 19: 4, 20: 7, 21: _PIPPED_D6}
_TYPES = {
    1: ("d4", 4),
    2: ("d6", 6),
    3: ("d8", 8),
    4: ("d10", 10),
    5: ("d00", 10),
    6: ("d12", 12),
    7: ("d20", 20),
    _PIPPED_D6: ("d6", 6),
    9: ("fudge", 6),
}

# Builds up to this Unix time number the faces of the d4 and the numbered d6 in another order.
_LAST_OLD_BUILD = 1704150000
_OLD_FACES = {1: {0: 1, 3: 2, 2: 3, 5: 4}, 2: {0: 1, 4: 2, 3: 3, 2: 4, 1: 5, 5: 6}}
# Builds before that of 2024-11-07 have no SET_DOWN, and say ROLLED instead. This is the start of
# the day before, as the maker's time zone is not known.
_SETS_DOWN_SINCE = 1730851200

_LOW_BATTERY, _CHARGED = 10, 20  # per cent; the gap keeps a wavering level from warning twice
_FORGET_MS = 10_000
_MOST_DICE = 32

Advert = namedtuple("Advert", ("type", "state", "index", "battery", "charging"))


def _field(packet, kind, size):
    """The data of a packet's field of this kind and size, or None."""
    at = 0
    while at + 1 < len(packet) and packet[at]:
        end = at + 1 + packet[at]
        data = packet[at + 2 : end]
        if packet[at + 1] == kind and len(data) == size:
            return data
        at = end
    return None


def advert_in(packet):
    """A die's advert, or None. Any prototype may use company 0xFFFF, so every byte is checked."""
    data = _field(packet, _MANUFACTURER_DATA, 7)
    if data is None or data[:2] not in _COMPANIES:
        return None
    leds, design, state, index, battery = data[2:]
    kind = design >> 4 or _TYPE_BY_LEDS.get(leds)
    advert = Advert(kind, state, index, battery & 0x7F, battery > 0x7F)
    fits = leds in _TYPE_BY_LEDS and state <= SET_DOWN and advert.battery <= 100
    return advert if fits and advert.type in _TYPES else None


def build_time_in(packet):
    """When a die's firmware was built, from its scan response, or None."""
    data = _field(packet, _SERVICE_DATA, 10)  # a service, the die's id and the time
    return None if data is None else int.from_bytes(data[6:], "little")


def face_of(advert, built):
    """The number on top, or None if the die has no such face. A d10's 0 is given as 10."""
    if built <= _LAST_OLD_BUILD and advert.type in _OLD_FACES:
        return _OLD_FACES[advert.type].get(advert.index)
    name, sides = _TYPES[advert.type]
    if advert.index >= sides:
        return None
    if name == "d10":
        return advert.index or 10
    return advert.index * 10 if name == "d00" else advert.index + 1


class _Die:
    def __init__(self):
        self.last = None  # its latest advert, unless that was too long ago to build on
        self.heard_ms = 0
        self.built = _SETS_DOWN_SINCE  # until its scan response says
        self.warned = False

    def hear(self, advert, now_ms):
        before = self.last if now_ms - self.heard_ms < _FORGET_MS else None
        self.last, self.heard_ms = advert, now_ms
        name = _TYPES[advert.type][0]
        events = self._motion(name, before, advert) if before else []
        if advert.battery >= _CHARGED:
            self.warned = False
        elif advert.battery <= _LOW_BATTERY and not advert.charging and not self.warned:
            self.warned = True
            events.append(("battery", name, advert.battery))
        return events

    def _motion(self, name, before, advert):
        if advert.state == CROOKED and before.state == ROLLING:
            return [("crooked", name)]
        if advert.state != ROLLED:
            return []
        if before.state == ROLLED:  # a new face means that the adverts in between were lost
            return [] if advert.index == before.index else [("unsure", name)]
        if self.built < _SETS_DOWN_SINCE and before.state != ROLLING:
            return [("unsure", name)]
        face = face_of(advert, self.built)
        return [("unsure", name) if face is None else ("roll", name, face)]


class Dice:
    """Every die in range. hear() gives events such as ("roll", "d20", 14)."""

    def __init__(self):
        self._dice = {}

    def hear(self, address, packet, now_ms):
        advert = advert_in(packet)
        if advert and address not in self._dice:
            if len(self._dice) == _MOST_DICE:
                del self._dice[min(self._dice, key=lambda known: self._dice[known].heard_ms)]
            self._dice[address] = _Die()
        die = self._dice.get(address)
        if die is None:
            return []
        die.built = build_time_in(packet) or die.built
        return die.hear(advert, now_ms) if advert else []
