"""Cards, dice and values in words: in full for a phone, short for the OLED, and spoken."""

from collections.abc import Iterable, Sequence

from companion.engine.phrase import Phrase, joined
from companion.engine.words import either
from companion.games.crits.components import AIMS, DICE, Suit, Throw
from companion.games.crits.rules.judge import merit

_NUMBERS = (  # noqa: SIM905
    "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()
VALUES = range(1, DICE[-1] + 1)


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def in_words(throw: Throw) -> Phrase:
    die, value = throw
    return Phrase(f"{value} on a d{die}", str(throw), f"{_NUMBERS[value]} on a d{die}")


def all_in_words(throws: Iterable[Throw]) -> Phrase:
    return joined(*_listed([*map(in_words, throws)]))


def _listed(items: Sequence[str]) -> list[str]:
    return [part for item in items for part in (Phrase(", ", " "), item)][1:]


def card_and_die(card: Suit, throw: Throw) -> Phrase:
    return joined(*_listed([card.label, in_words(throw)]))


def aim(suit: Suit) -> Phrase:
    if suit is Suit.PALADIN:
        return Phrase("Paladin: highest, on the leader's size of die", "Paladin: top on same die")
    return Phrase(f"{suit.label}: {AIMS[suit]}")


def span(values: Sequence[int]) -> Phrase:
    """Rising values of a die, in few words."""
    low, high, said = values[0], values[-1], [_NUMBERS[value] for value in values]
    if low != high and high - low == len(values) - 1:
        if high == VALUES[-1]:
            return Phrase(f"{low} or more", f"{low}+", f"{said[0]} or more")
        return Phrase(f"{low} to {high}", f"{low}-{high}", f"{said[0]} to {said[-1]}")
    if len(values) > 4:
        gap = next(at for at, value in enumerate(values) if value != low + at)
        return joined(span(values[:gap]), Phrase(" or ", "/"), span(values[gap:]))
    return Phrase(either(map(str, values)), "/".join(map(str, values)), either(said))


def _with_article(values: Sequence[int]) -> str:
    return ("an " if values[0] in (8, 11, 18) else "a ") + span(values).spoken


def what_beats(suit: Suit, his: Throw, *, leading: bool, defended: bool = False) -> Phrase:
    """Between two cards that count. The one that was played later takes a dead heat.

    >>> beat = what_beats(Suit.WIZARD, Throw(10, 4), leading=False)
    >>> beat.short, beat.spoken
    ('Beat: 5, or 4/6 on d10+', 'Beat it with a five, or a four or six on a d10 or larger')
    """
    if suit is Suit.DRUID:
        return Phrase("The second highest value wins", "Second highest wins")
    if suit is Suit.PALADIN:
        return _beats_a_paladin(his, leading=leading or defended)
    mark = merit(suit, his.value)
    ways = []
    if better := [value for value in VALUES if merit(suit, value) > mark]:
        ways.append(Phrase(span(better), span(better).short, _with_article(better)))
    larger = [die for die in DICE if die > his.die or (die == his.die and not leading)]
    if larger and not defended:
        equal = [value for value in VALUES if merit(suit, value) == mark]
        die = f"d{larger[0]} or larger" if larger[1:] else f"d{larger[0]}"
        brief = f"{span(equal).short} on {die.replace(' or larger', '+')}"
        ways.append(
            Phrase(f"{span(equal)} on a {die}", brief, f"{_with_article(equal)} on a {die}")
        )
    if not ways:
        return Phrase("Nothing beats it")
    return joined(Phrase("To win: ", "Beat: ", "Beat it with "), joined(*ways, between=", or "))


def _beats_a_paladin(his: Throw, *, leading: bool) -> Phrase:
    least = his.value + leading
    if least > his.die:
        return Phrase("Nothing beats it")
    return Phrase(
        f"To win: {least} or more, and only on a d{his.die}",
        f"Beat: {least}+, only on d{his.die}",
        f"Beat it with {_with_article([least])} or more, and only on a d{his.die}",
    )
