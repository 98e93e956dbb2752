"""Splits one line of a record into words, and quotes words to go back into one."""

import re

from companion.engine.errors import Malformed

_QUOTED = r'"(?P<quoted>(?:[^"]|"")*+)"'
_WORD = re.compile(rf'\s*+(?:{_QUOTED}|(?P<bare>[^\s#"\u201c\u201d\u201e][^\s#"]*+))(?=[\s#]|$)')
_ITEM = re.compile(rf'\s*+(?:{_QUOTED}\s*+|(?![\u201c\u201d\u201e])(?P<bare>[^,#"]*+))(?=[,#]|$)')
_AFTER_QUOTE = re.compile(r'(["\u201d])\s*=\s*(\w+)(?=\s*(?:[,#]|$))')
_END = re.compile(r"\s*+(?:#|$)")
_CURLY = re.compile("[\u201c\u201d\u201e]")


def _scan(line: str, piece: re.Pattern[str], separator: str) -> list[str] | None:
    pieces, at = [], 0
    while not _END.match(line, at):
        if not (found := piece.match(line, at)):
            return None
        quoted = found["quoted"]
        pieces.append(found["bare"].strip() if quoted is None else quoted.replace('""', '"'))
        at = found.end() + (len(separator) if line.startswith(separator, found.end()) else 0)
    return pieces


def _split(line: str, piece: re.Pattern[str], separator: str = "") -> list[str]:
    # Curly quotes are part of a name if the line reads that way, and otherwise an editor's work.
    for attempt in (line, _CURLY.sub('"', line)):
        if (pieces := _scan(attempt, piece, separator)) is not None:
            return pieces
    raise Malformed('A quote is out of place: write "Mary Jo", and double a quote inside a name')


def split_words(line: str) -> list[str]:
    """
    >>> split_words('lead "Mary Jo"  # round 1')
    ['lead', 'Mary Jo']
    """
    return _split(line, _WORD)


def split_items(value: str) -> list[str]:
    """
    >>> split_items('Mary Jo, "Bo, Jr."')
    ['Mary Jo', 'Bo, Jr.']
    """
    return _split(value, _ITEM, ",")


def split_pairs(value: str) -> list[tuple[str, str]]:
    """
    >>> split_pairs('Mary Jo = easy, "Bo, Jr."=hard')
    [('Mary Jo', 'easy'), ('Bo, Jr.', 'hard')]
    """
    # With its value moved inside the quotes, a quoted name is an item like any other.
    items = split_items(_AFTER_QUOTE.sub(r"=\2\1", value))
    return [(name.strip(), word.strip()) for name, _, word in (i.rpartition("=") for i in items)]


def quote(text: str, *, spaces: bool = True) -> str:
    """A name as a word of a move or, with `spaces=False`, as an item of a header."""
    special = re.search('[,#"\u201c\u201d\u201e]', text) or (spaces and " " in text)
    return '"' + text.replace('"', '""') + '"' if special else text
