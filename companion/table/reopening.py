"""Takes up half-finished entries again: after a change to a box or a name, and after a restart."""

from collections.abc import Callable, Sequence

from companion.store.entries import Entry, EntryFile
from companion.store.save import Save
from companion.table.entries import enter_again, entry_of
from companion.table.flow import GAME
from companion.table.frames import Frame

MENU = "menu"
"""The origin of the in-game menu. One of a game's own actions has "action KEY"."""
DROPPED = "An unfinished entry no longer fits the questions, so it starts again"


class Reopening:
    def __init__(self, file: EntryFile, reopen: Callable[[str], Frame | None]) -> None:
        """`reopen` starts the menu that has some origin afresh."""
        self._file, self._reopen = file, reopen

    def keep(self, save: Save, frames: Sequence[Frame]) -> None:
        entries = [entry_of(frame) for frame in frames if frame.origin and not frame.local]
        self._file.write(save.uid, _position(save), list(filter(_is_begun, entries)))

    def restore(self, save: Save, frames: list[Frame]) -> tuple[list[Frame], str | None]:
        """Fresh frames with the entries that were kept, and a word on any that no longer fits."""
        notice = None
        for entry in self._file.read(save.uid, _position(save)):
            fresh = frames[0] if entry.origin == GAME else self._reopen(entry.origin)
            frame, whole = enter_again(fresh, entry) if fresh else (frames[0], False)
            if not whole:
                notice = DROPPED
            else:  # Whoever began an entry had read the news.
                frames = [frame] if entry.origin == GAME else [frames[0], frame]
        return frames, notice


def _is_begun(entry: Entry) -> bool:
    """The first answer in the menu only picks from it."""
    return len(entry.answers) + len(entry.dice) > (entry.origin == MENU)


def _position(save: Save) -> str:
    match = save.match
    return f"{match.length} {match.codec.write(match.last.move) if match.last else ''}"
