"""Plays a record into the saves as its lines arrive."""

from dataclasses import replace

from companion.engine.record import BadLine, Record, RecordReader
from companion.store.saves.games import Save, Saves


class StreamImport(RecordReader):
    """With a header it starts a game. Moves with none carry on the latest unfinished one."""

    def __init__(self, saves: Saves) -> None:
        super().__init__(saves.games)
        self._saves = saves
        self._resumed: Save | None = None
        self._stored: Save | None = None

    def take(self, line: str) -> Save | None:
        """The game, if this line was a move. It is durable by then."""
        return self._store() if self.feed(line) else None

    def finish(self) -> None:
        """A header with no move after it still sets a game up."""
        if self.has_header and not self._stored:
            self._store()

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
