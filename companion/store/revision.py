"""A game's revision: enough of its past to tell, with no clock, which of two copies is later."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from companion.engine.match import Match
from companion.engine.rules import Step
from companion.store.checksums import checksum

MOST_DROPPED = 200


@dataclass(frozen=True)
class Revision:
    """
    >>> first = Revision({"start": 1})
    >>> here, there = first.edited("here"), first.edited("there")
    >>> here.follows(first), here.follows(there), here.joined(there).follows(there)
    (True, False, True)
    """

    edits: Mapping[str, int]
    """A version vector: how many edits each writer has made. Every opening of a data folder is
    a writer of its own, so that a copied card does not pass for the one that it was copied from."""
    dropped: tuple[int, ...] = ()
    """A mark of each move that was undone and then replaced. A record has no revision, so this
    is how an export from before that change is told from one that was edited."""

    @staticmethod
    def of(row: Mapping[str, Any]) -> "Revision":
        """Until its first edit a game goes by its moves, so all copies of it start alike."""
        if row["revision"] is None or not is_intact(row):
            return Revision({str(row["digest"]): 1})
        edits, dropped = json.loads(row["revision"])
        return Revision(edits, tuple(dropped))

    def columns(self) -> dict[str, Any]:
        text = json.dumps([self.edits, self.dropped], sort_keys=True, separators=(",", ":"))
        return {"revision": text, "revision_checksum": checksum(text)}

    def edited(self, writer: str) -> "Revision":
        return replace(self, edits={**self.edits, writer: self.edits.get(writer, 0) + 1})

    def joined(self, other: "Revision") -> "Revision":
        writers = self.edits.keys() | other.edits.keys()
        edits = {w: max(self.edits.get(w, 0), other.edits.get(w, 0)) for w in writers}
        return Revision(edits, self.dropped)._dropping(other.dropped)

    def follows(self, other: "Revision") -> bool:
        """Whether this has every edit of the other, and more."""
        return self.edits != other.edits and self.joined(other).edits == self.edits

    def leaving(self, old: Match, new: Match) -> "Revision":
        """With the marks of the moves that this change gives up for good."""
        was, now = old.furthest, new.furthest
        while was and now and now.number > was.number:
            now = now.previous
        if now is was:
            return self
        given_up = beyond([*old.steps(), *old.undone], [*new.steps(), *new.undone])
        return self._dropping(tuple(map(_mark, reversed(given_up))))

    def has_dropped(self, step: Step[Any]) -> bool:
        return _mark(step) in self.dropped

    def _dropping(self, marks: tuple[int, ...]) -> "Revision":
        return replace(self, dropped=tuple(dict.fromkeys(self.dropped + marks))[-MOST_DROPPED:])


def is_intact(row: Mapping[str, Any]) -> bool:
    text = row["revision"]
    return bool(row["revision_checksum"] == (None if text is None else checksum(text)))


def beyond(line: list[Step[Any]], other: list[Step[Any]]) -> list[Step[Any]]:
    """What is left of one line of play after the moves that it shares with another."""
    for index, (mine, theirs) in enumerate(zip_longest(line, other)):
        if not (mine and theirs and mine.move == theirs.move):
            return line[index:]
    return []


def _mark(step: Step[Any]) -> int:
    """A move holds seats where its line holds names, so no rename changes this."""
    return checksum(step.number, repr(step.move))
