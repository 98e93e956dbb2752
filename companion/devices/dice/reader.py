"""A dice reader on a serial port: the one in firmware/, or any that prints `d20 17`.

firmware/README.md defines the lines.
"""

import re
from binascii import crc32
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain

from companion.devices.serial import BAUD, Link, News, Noise, SerialReader, Tell
from companion.engine.dice import DICE, Die, Reading
from companion.engine.errors import Malformed

Heard = Reading | News | Noise

_BOOTS_KEPT = 4
_MEANT_AS_ROLL = re.compile(r"(d\d|slip\b|fudge\b)", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,3}")
_SEALED = re.compile(r"\$(?P<body>DICE(?P<version>\d+),.*)\*(?P<checksum>[0-9A-Fa-f]{8})")
_BODY = re.compile(r"DICE1,(?P<boot>\w{1,16}),(?P<number>\d{1,10}),(?P<event>.+)")


@dataclass(frozen=True, slots=True)
class BareFace(Noise):
    """A face with no die, such as `4`. It is noise to whoever cannot tell which die was rolled."""

    word: str


def checked_line(boot: str, number: int, *event: object) -> str:
    """checked_line("9f3a61c2", 7, "roll", "d20", 17) is the line that the firmware would send."""
    body = ",".join(map(str, ("DICE1", boot, number, *event)))
    return f"${body}*{crc32(body.encode()):08x}"


class DiceLines:
    """Reads plain and checked lines, and remembers enough to drop repeats and notice gaps."""

    def __init__(self, dice: Mapping[str, Die] = DICE) -> None:
        self._dice = dice
        self._faces = {str(face).casefold() for die in dice.values() for face in die.faces}
        self._last: dict[str, int] = {}  # the highest sequence number of each recent boot
        self._just_plugged_in = True

    def plugged_in(self) -> None:
        """A new boot id is to be expected now, and is no news."""
        self._just_plugged_in = True

    def read(self, line: str) -> list[Heard]:
        if "$DICE" in line:  # the checksum makes it safe to skip noise that came before
            return self._checked(line[line.rindex("$DICE") :])
        if _NUMBER.fullmatch(line) or line.casefold() in self._faces:
            return [BareFace(Noise.of(line).text, line)]
        name, _, face = " ".join(line.split()).partition(" ")
        if not (_MEANT_AS_ROLL.match(line) or name.lower() in self._dice):
            return [Noise.of(line)]
        if not face or (" " in face and face.casefold() not in self._faces):
            return [News(f"Not a die and a face: {line[:20]}")]
        return [_reading(name, face, self._dice)]

    def makes_sense(self, line: str) -> bool:
        """Whether a line has the shape of one reading, be it right or wrong."""
        if "$DICE" in line:
            return bool(_SEALED.search(line))
        name, _, rest = line.casefold().partition(" ")
        face = rest if name in self._dice else line.casefold()
        return face.isdigit() or face in self._faces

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
        return heard + _event(event, self._dice)


def _event(event: list[str], dice: Mapping[str, Die]) -> list[Heard]:
    """Events and trailing fields that this release does not know are left for a later one."""
    match event:
        case ["roll", die, face, *_]:
            return [_reading(die, face, dice)]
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


def _reading(name: str, face: str, dice: Mapping[str, Die]) -> Reading | News:
    die = dice.get(name.lower())
    if die is None:
        return News(f"No game here rolls a {name[:12]}")
    try:
        return Reading(die, die.face(face))
    except Malformed as reason:
        return News(str(reason))


class DiceReader(SerialReader):
    """with DiceReader("/dev/ttyACM0", on_roll=print, on_news=print): ...

    Reports single dice as they land. `dice` are those that it knows by name. A face with no die,
    such as `4`, goes to `on_bare_face`, and is ignored if there is none.
    """

    label = "Dice reader"

    def __init__(
        self,
        port: str,
        on_roll: Callable[[Reading], None],
        on_news: Tell,
        *,
        on_detail: Tell | None = None,
        baud: int = BAUD,
        dice: Mapping[str, Die] = DICE,
        on_bare_face: Tell | None = None,
    ) -> None:
        super().__init__(port, on_news, on_detail, baud, timeout=1)
        self._on_roll, self._on_bare_face = on_roll, on_bare_face
        self._dice = DiceLines(dice)  # outlives the port, so a roll sent again is still a repeat

    def _listen(self, port: Link) -> None:
        self._dice.plugged_in()
        for line in chain.from_iterable(self._lines(port, self._dice.makes_sense)):
            for heard in self._dice.read(line):
                match heard:
                    case Reading():
                        self._tell(self._on_roll, heard)
                    case BareFace(word=word) if self._on_bare_face:
                        self._tell(self._on_bare_face, word)
                    case News(text):
                        self._refuse(text)
                    case Noise(text):
                        self._ignore(text)
