"""The table as release 1.0 built it: it brought its own menus, which could end in any function."""

from collections.abc import Callable
from typing import Any

from companion.menus import MENUS
from companion.table import writer
from companion.table.stage import Stale

__all__ = ["Stale", "Table"]

Action = Callable[[], object]


class Table(writer.Table):
    def __init__(self, *args: Any, **given: Any) -> None:
        super().__init__(*args, **{"menus": MENUS, **given})

    def carry_out(self, outcome: object) -> None:
        if callable(outcome):
            outcome()
        else:
            super().carry_out(outcome)
