"""A quick copy of a frozen dataclass with some fields changed, for rules that bots search through.

`evolve` does what `dataclasses.replace` does, several times as fast, as it copies the instance's
dictionary and calls no `__init__`. So it suits no class with slots or a cached property.

>>> from companion.engine.ledger import Ledger, Track
>>> evolve(Ledger((0, 0), Track.FULL), turn=1).turn
1
"""

from typing import TYPE_CHECKING

__all__ = ["evolve"]

if TYPE_CHECKING:  # mypy checks the fields of `replace` alone.
    from dataclasses import replace as evolve
else:
    _blank, _set = object.__new__, object.__setattr__

    def evolve(original, /, **changes):
        copy = _blank(type(original))
        _set(copy, "__dict__", original.__dict__ | changes)
        return copy
