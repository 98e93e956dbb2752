"""The one codec: any game's moves into the lines of a record, and back."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

from companion.engine.errors import Malformed
from companion.engine.grammar import Cursor, NoFit, Roster, either, syntax_of
from companion.engine.moves import COMMON_MOVES, Move
from companion.engine.words import split_words


class Codec:
    """
    >>> from companion.engine.ledger import PLAIN
    >>> codec = Codec([], Roster(("Mary Jo",), ("Mary Jo",), PLAIN))
    >>> codec.write(codec.read('ADJUST  "mary jo" +3'))
    'adjust "Mary Jo" +3'
    """

    def __init__(self, moves: Iterable[type[Move]], roster: Roster) -> None:
        self._roster = roster
        self._kinds: dict[str, list[type[Move]]] = {}
        for kind in (*moves, *COMMON_MOVES):
            self._kinds.setdefault(kind.verb.split()[0], []).append(kind)

    def write(self, move: Move) -> str:
        return " ".join(syntax_of(type(move)).write(move, self._roster))

    def read(self, line: str) -> Move:
        words = split_words(line) or [""]
        cursor, kinds = Cursor(words, self._roster), self._moves_starting(words[0])
        for kind in kinds:
            cursor.at = 0
            with suppress(NoFit):
                move: Move = syntax_of(kind).read(cursor)
                if cursor.at == len(words):
                    return move
                cursor.fail(f"{words[cursor.at][:24]} does not belong on this line")
        verbs = dict.fromkeys(kind.verb for kind in kinds)
        raise Malformed(cursor.reason or f"Expected {either(verbs)}")

    def _moves_starting(self, word: str) -> list[type[Move]]:
        if kinds := self._kinds.get(word.casefold()):
            return kinds
        close = get_close_matches(word.casefold(), self._kinds, n=1)
        advice = f"did you mean {close[0]}?" if close else f"use {either(sorted(self._kinds))}"
        raise Malformed(f"{word[:24] or 'That'} is not a move of this game: {advice}")
