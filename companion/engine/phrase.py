"""Text that is written in full, with a short form where the OLED needs one."""

from typing import Self


class Phrase(str):
    """It goes wherever a string does. Joined into a longer string, only its full form is left.

    >>> status = Phrase("Round 1, trick 1", short="R1 T1")
    >>> f"{status}", short(status), short("Game over")
    ('Round 1, trick 1', 'R1 T1', 'Game over')
    """

    short: str

    def __new__(cls, full: str, short: str | None = None) -> Self:
        phrase = super().__new__(cls, full)
        phrase.short = str(full) if short is None else short
        return phrase

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r}, short={self.short!r})"


def short(text: str) -> str:
    return text.short if isinstance(text, Phrase) else text
