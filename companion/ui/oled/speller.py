"""A name, letter by letter, with the words that it may be the start of."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from companion.devices.keys import Press
from companion.engine.names import MAX_LENGTH, fold
from companion.engine.prompts import Name
from companion.ui.oled.canvas import Strip
from companion.ui.oled.cursor import Cursor
from companion.ui.oled.font import SMALL
from companion.ui.oled.style import Style
from companion.ui.oled.widget import Option

COLUMNS = 9
_LETTERS = [*(Option(letter, letter) for letter in ascii_uppercase), Option("_", " ")]


@dataclass(frozen=True)
class Whole:
    name: str


@dataclass
class Speller:
    prompt: Name
    text: str = ""
    cursor: Cursor = field(init=False)

    def __post_init__(self) -> None:
        self._lay_out(at=COLUMNS + COLUMNS // 2)

    def press(self, press: Press) -> object | None:
        chosen = self.cursor.press(press)
        if isinstance(chosen, Whole):
            return chosen.name
        if isinstance(chosen, str) and len(self.text) < MAX_LENGTH:
            starts_a_word = self.text[-1:] in ("", " ")
            self.text = (self.text + (chosen if starts_a_word else chosen.lower())).lstrip()
            self._lay_out(self.cursor.at)
        return None

    def rub_out(self) -> bool:
        """What Back does, as long as there is a letter to take away."""
        had, self.text = self.text, self.text[:-1]
        self._lay_out(min(self.cursor.at, len(_LETTERS) - 1))
        return bool(had)

    def strips(self, style: Style, room: int) -> list[Strip]:
        small = Style(SMALL, SMALL, width=style.width)
        typed = small.lines(f"{self.text}_", centred=True)
        return [*typed, *self.cursor.strips(small, 4 * SMALL.height)]

    def _lay_out(self, at: int) -> None:
        words = [Option("Done", Whole(self.text))] if self.text else []
        likely = [s for s in self.prompt.suggestions if fold(s).startswith(fold(self.text))]
        if self.text and likely:
            # Each word has an equal share of the row, so a long one leaves room for no other.
            shown = likely[:2] if max(map(len, likely[:2])) <= 8 else likely[:1]
            words += [Option(word[:12], Whole(word)) for word in shown]
        places = [divmod(index, COLUMNS) for index in range(len(_LETTERS))]
        share = COLUMNS / max(1, len(words))
        places += [(3, int(share * (index + 0.5))) for index in range(len(words))]
        self.cursor = Cursor([*_LETTERS, *words], places, at)
