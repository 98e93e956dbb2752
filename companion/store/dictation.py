"""Plays a record into the saves as its lines arrive."""

import re
from dataclasses import replace

from companion.engine.errors import Refusal
from companion.engine.moves import COMMON_MOVES
from companion.engine.record import BadLine, Record, RecordReader
from companion.store.saves import Save, Saves

_LOOKS_LIKE_A_HEADER = re.compile(r"\s*[\w-]+\s*:")


class RefusedMove(Refusal):
    """The lines after it can still be played. After any other refusal they cannot."""


class Dictation(RecordReader):
    """With a header it starts a game. Moves with none carry on the latest unfinished one."""

    def __init__(self, saves: Saves) -> None:
        super().__init__(saves.games)
        self._saves = saves
        self._resumed: Save | None = None
        self._stored: Save | None = None

    def take(self, line: str) -> Save | None:
        """The game, if this line was a move. It is durable by then."""
        try:
            return self._store() if self.feed(line) else None
        except BadLine as bad:
            if self._can_go_on_after(line):
                raise RefusedMove(bad) from None
            raise

    def finish(self) -> None:
        """A header with no move after it still sets a game up."""
        if self.has_header and not self._stored:
            self._store()

    def _can_go_on_after(self, line: str) -> bool:
        if _LOOKS_LIKE_A_HEADER.match(line):
            return False
        try:
            kinds = (*self.record().match.referee.moves, *COMMON_MOVES)
        except BadLine:
            return False
        if self.has_header or self._stored:
            return True
        # It may be a mistyped header, whose moves must not land in the unfinished game.
        return any(line.casefold().split()[:1] == kind.verb.split()[:1] for kind in kinds)

    def _open(self) -> Record:
        if self.has_header:
            self._resumed = None
            return super()._open()
        self._resumed = self._resumed or self._saves.latest(over=False)
        if self._resumed is None:
            raise BadLine(self.line, "There is no unfinished game: start with game: and players:")
        return Record(self._resumed.match)

    def _store(self) -> Save:
        record = self.record()
        if old := self._stored or self._resumed:
            new = replace(old, match=record.match)
            self._saves.commit(old, new)
        else:
            new = self._saves.add(Save.of(record))
        self._stored = new
        return new
