"""Text that is written in full, with other forms where the OLED or the voice needs them."""

from typing import Self


class Phrase(str):
    """It goes wherever a string does. Joined into a longer string, only its full form is left.

    >>> status = Phrase("Round 1, trick 1", short="R1 T1")
    >>> f"{status}", short(status), short("Game over")
    ('Round 1, trick 1', 'R1 T1', 'Game over')
    """

    short: str
    spoken: str
    """An empty one leaves the text unsaid."""

    def __new__(cls, full: str, short: str | None = None, spoken: str | None = None) -> Self:
        phrase = super().__new__(cls, full)
        phrase.short = str(full) if short is None else short
        phrase.spoken = str(full) if spoken is None else spoken
        return phrase

    def __repr__(self) -> str:
        spoken = "" if self.spoken == self else f", spoken={self.spoken!r}"
        return f"Phrase({str(self)!r}, short={self.short!r}{spoken})"


def short(text: str) -> str:
    return text.short if isinstance(text, Phrase) else text


def joined(*texts: str, between: str = "") -> Phrase:
    """One text after another, in each of their forms.

    >>> joined("Rolled ", Phrase("Wisdom", short="WIS"))
    Phrase('Rolled Wisdom', short='Rolled WIS')
    """
    spoken = (text.spoken if isinstance(text, Phrase) else text for text in texts)
    return Phrase(between.join(texts), between.join(map(short, texts)), between.join(spoken))


def clipped(text: str, room: int) -> Phrase:
    """For text that somebody typed, which may be longer than the OLED has room for.

    >>> short(clipped("Four of a kind", 8))
    'Four of.'
    """
    return Phrase(text, short=text if len(text) <= room else text[: room - 1].rstrip() + ".")
