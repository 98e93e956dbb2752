"""The table as release 1.0 built it: it brought its own menus, which could end in any function."""

import secrets
from collections.abc import Callable, Mapping

from companion.engine.game import Game
from companion.menus import MENUS
from companion.store.boxes.shelf import Boxes
from companion.store.saves.games import Saves
from companion.table import writer
from companion.table.calendar import Calendar
from companion.table.search import SearchWorker
from companion.table.stage import Stale

__all__ = ["Stale", "Table"]

Action = Callable[[], object]


class Table(writer.Table):
    def __init__(
        self,
        games: Mapping[str, Game],
        saves: Saves,
        boxes: Boxes,
        *,
        calendar: Calendar | None = None,
        thinker: SearchWorker | None = None,
        seeds: Callable[[], str] = secrets.token_hex,
    ) -> None:
        super().__init__(
            games, saves, boxes, menus=MENUS, calendar=calendar, search=thinker, seeds=seeds
        )

    def carry_out(self, outcome: object) -> None:
        if callable(outcome):
            outcome()
        else:
            super().carry_out(outcome)
