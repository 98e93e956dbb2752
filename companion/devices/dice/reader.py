"""A dice reader on a serial port: the one in firmware/, or any that prints `d20 17`."""

from collections.abc import Callable

from companion.devices.dice.lines import DiceLines
from companion.devices.serial.lines import News, Noise
from companion.devices.serial.ports import Port
from companion.devices.serial.reader import BAUD, SerialReader, Tell
from companion.engine.dice import Reading


class DiceReader(SerialReader):
    """with DiceReader("/dev/ttyACM0", on_roll=print, on_news=print): ...

    Reports single dice as they land.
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
    ) -> None:
        super().__init__(port, on_news, on_detail, baud, timeout=1)
        self._on_roll = on_roll
        self._dice = DiceLines()  # outlives the port, so a roll sent again is still a repeat

    def _listen(self, port: Port) -> None:
        self._dice.plugged_in()
        for line in self._whole_lines(port):
            for heard in self._dice.read(line):
                match heard:
                    case Reading():
                        self._tell(self._on_roll, heard)
                    case News(text):
                        self._refuse(text)
                    case Noise(text):
                        self._ignore(text)
