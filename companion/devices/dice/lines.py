"""What a dice reader's lines mean. Pure. firmware/README.md defines the protocol."""

import re
from binascii import crc32

from companion.devices.serial.lines import News, Noise
from companion.engine.dice import DICE, Reading
from companion.engine.errors import Malformed

Heard = Reading | News | Noise

_BOOTS_KEPT = 4
_MEANT_AS_ROLL = re.compile(r"(d\d|slip\b|fudge\b)", re.IGNORECASE)
_SEALED = re.compile(r"\$(?P<body>DICE(?P<version>\d+),.*)\*(?P<checksum>[0-9A-Fa-f]{8})")
_BODY = re.compile(r"DICE1,(?P<boot>\w{1,16}),(?P<number>\d{1,10}),(?P<event>.+)")


def checked_line(boot: str, number: int, *event: object) -> str:
    """checked_line("9f3a61c2", 7, "roll", "d20", 17) is the line that the firmware would send."""
    body = ",".join(map(str, ("DICE1", boot, number, *event)))
    return f"${body}*{crc32(body.encode()):08x}"


class DiceLines:
    """Reads plain and checked lines, and remembers enough to drop repeats and notice gaps."""

    def __init__(self) -> None:
        self._last: dict[str, int] = {}  # the highest sequence number of each recent boot
        self._just_plugged_in = True

    def plugged_in(self) -> None:
        """A new boot id is to be expected now, and is no news."""
        self._just_plugged_in = True

    def read(self, line: str) -> list[Heard]:
        if "$DICE" in line:  # the checksum makes it safe to skip noise that came before
            return self._checked(line[line.rindex("$DICE") :])
        if not _MEANT_AS_ROLL.match(line):
            return [Noise.of(line)]
        words = line.split()
        if len(words) != 2:
            return [News(f"Not a die and a face: {line[:20]}")]
        return [_reading(*words)]

    def _checked(self, line: str) -> list[Heard]:
        sealed = _SEALED.fullmatch(line)
        if not sealed or crc32(sealed["body"].encode()) != int(sealed["checksum"], 16):
            return [News("Dice line refused: bad checksum")]
        if sealed["version"] != "1":
            return [News("Dice reader is newer: update the companion")]
        fields = _BODY.fullmatch(sealed["body"])
        if not fields:
            return [News("Dice line refused: bad fields")]
        return self._in_order(fields["boot"], int(fields["number"]), fields["event"].split(","))

    def _in_order(self, boot: str, number: int, event: list[str]) -> list[Heard]:
        heard: list[Heard] = []
        # An "alive" line repeats the number of the last event. Every other line takes the next.
        before = number if event[0] == "alive" else number - 1
        if boot not in self._last:
            restarted = not self._just_plugged_in
            if restarted:
                heard.append(News("Dice reader restarted"))
            self._last[boot] = min(0, before) if restarted else before
            if len(self._last) > _BOOTS_KEPT:
                del self._last[next(iter(self._last))]
        self._just_plugged_in = False
        last = self._last[boot]
        if number <= last:
            return heard
        self._last[boot] = number
        if missed := before - last:
            heard.append(News(f"Missed {missed} dice reading{'s' * (missed > 1)}"))
        return heard + _event(event)


def _event(event: list[str]) -> list[Heard]:
    """Events and trailing fields that this release does not know are left for a later one."""
    match event:
        case ["roll", die, face, *_]:
            return [_reading(die, face)]
        case ["roll", *_]:
            return [News("Dice line refused: bad fields")]
        case ["crooked", die, *_]:
            return [News(f"{die[:8]} landed crooked: roll again")]
        case ["unsure", die, *_]:
            return [News(f"{die[:8]} was not seen to roll")]
        case ["battery", die, percent, *_]:
            return [News(f"{die[:8]} battery low: {percent[:3]}%")]
        case ["fault", part, *_]:
            return [News(f"Dice reader fault: {part[:20]}")]
    return []


def _reading(name: str, face: str) -> Reading | News:
    die = DICE.get(name.lower())
    if die is None:
        return News(f"No game here rolls a {name[:12]}")
    try:
        return Reading(die, die.face(face))
    except Malformed as reason:
        return News(str(reason))
