"""A dice reader on a serial port: the one in firmware/, or any that prints `d20 17`."""

from collections.abc import Callable, Mapping
from itertools import chain

from companion.devices.dice.lines import BareFace, DiceLines
from companion.devices.serial.lines import News, Noise
from companion.devices.serial.ports import Link
from companion.devices.serial.reader import BAUD, SerialReader, Tell
from companion.engine.dice import DICE, Die, Reading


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
