"""All the screens at the table: each hears of every change, and its entry outlasts a restart."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import suppress

from companion.engine.errors import Refusal
from companion.store.entries import DEVICE, Entry, EntryFile
from companion.store.save import Save
from companion.table.origins import MENU
from companion.table.scene import Notice
from companion.table.screen import Screen
from companion.table.table import QUESTION, Change, Table

MOST_SCREENS = 64
"""Past this many, the phone that has been idle longest loses what it had open."""
HOME = "home"
"""What entries are stored under while no game is in play."""
ON_THE_TABLE = "table"
"""The preference that holds the number of the game on the table, and the uid of the latest."""
SERIAL_STEP = 2**12
"""Between two shared questions, which leaves each screen room to number its own."""

log = logging.getLogger(__name__)


class Screens:
    def __init__(self, table: Table) -> None:
        """This switches the table on, as it was when the power was cut."""
        self.table, self._file = table, EntryFile(table.saves.folder)
        self._screens: dict[str, Screen] = {}
        # Random, so that a page from before a restart cannot happen to name an open question.
        self._serial = secrets.randbelow(2**48)
        self._as_left = False
        trouble = self._open_the_last_game()
        self.device, self._place = self.get(DEVICE), _place(table.save)
        table.listeners.append(self._follow)
        self._restore()
        if trouble:
            table.say(trouble)
        if (
            table.save
            and not self._as_left
            and (offer := table.menus.on_resuming(table.save.match))
        ):
            self.device.open_kept(offer)
        table.inbox.add_chore(self.store_entries)

    def __iter__(self) -> Iterator[Screen]:
        """The one that was used last comes first."""
        return iter(sorted(self._screens.values(), key=lambda screen: -screen.used_at))

    def find(self, key: str) -> Screen | None:
        """Safe from any thread."""
        return self._screens.get(key)

    def get(self, key: str) -> Screen:
        if key not in self._screens:
            if len(self._screens) >= MOST_SCREENS:
                self.forget([screen.key for screen in self if not screen.is_device][-1])
            self._screens[key] = Screen(self.table, key, lambda: self._serial)
        return self._screens[key]

    def forget(self, key: str) -> None:
        self._screens.pop(key, None)

    def store_entries(self) -> None:
        """A chore of the table's loop, so that no press waits for it."""
        save, self._place = self.table.save, _place(self.table.save)
        entries = [entry for key in sorted(self._screens) for entry in self._screens[key].entries()]
        self._file.write(*self._place, entries)
        if save:
            self._file.write(*_place(None), [])

    def _open_the_last_game(self) -> str | None:
        saves, trouble = self.table.saves, None
        latest = saves.latest()
        wanted = latest.id if latest and not latest.match.ledger.over else None
        match saves.preference(ON_THE_TABLE):
            # Unless a later game has been imported or restored since.
            case [int() | None as left_at, str(uid)] if latest and uid == latest.uid:
                wanted, self._as_left = left_at, True
        try:
            if wanted:
                self.table.resume(wanted, unread=True)
                return None
        except Refusal as refusal:
            trouble = str(refusal)
        except Exception:  # A fault in one game, such as a plug-in, must not stop the start.
            log.exception(trouble := "The last game did not open")
        self.table.go_home()
        return trouble

    def _follow(self, change: Change, notice: Notice | None) -> None:
        self._serial += SERIAL_STEP
        for screen in list(self._screens.values()):  # The device is the first.
            screen.follow(change, notice)
        if change is Change.ANOTHER_GAME:
            # The menu by which a game was left is not wanted again, but an entry in it is.
            left = self._place
            self._note_the_game()
            self._file.write(*left, list(filter(_is_begun, self._file.read(*left))))
            if self.table.save:
                self._restore()

    def _note_the_game(self) -> None:
        saves, save = self.table.saves, self.table.save
        with suppress(Refusal):
            for latest in saves.summaries(limit=1):
                saves.prefer(ON_THE_TABLE, [save and save.id, latest.uid])

    def _restore(self) -> None:
        entries = self._file.read(*_place(self.table.save))
        for entry in entries:
            self.get(entry.screen).restore(entry)
        if any(entry.origin == QUESTION for entry in entries):
            self.table.pass_over_news()  # Whoever began to answer had read it.


def _is_begun(entry: Entry) -> bool:
    """The first answer in the menu only picks from it."""
    return len(entry.answers) + len(entry.dice) > (entry.origin == MENU)


def _place(save: Save | None) -> tuple[str, str]:
    """A game, and the point that it has reached."""
    if not save:
        return HOME, ""
    match = save.match
    return save.uid, f"{match.length} {match.codec.write(match.last.move) if match.last else ''}"
