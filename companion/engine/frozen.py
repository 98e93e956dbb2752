"""The one way in which the built-in games copy a state."""

from dataclasses import replace
from typing import TYPE_CHECKING

__all__ = ["evolve"]

if TYPE_CHECKING:  # mypy checks the fields' names and types only for `replace` itself.
    from dataclasses import replace as evolve
else:
    _blank, _set = object.__new__, object.__setattr__

    def evolve(original, /, **changes):
        """`dataclasses.replace`, several times as fast, as bots copy states by the million.

        It copies the instance's dictionary, so it runs no `__post_init__`. If that dictionary is
        not exactly the fields, `replace` takes over: it refuses a misspelt field, and copes with
        slots and cached properties.

        >>> from companion.engine.ledger import Ledger, Track
        >>> evolve(Ledger((0, 0), Track.FULL), turn=1).turn
        1
        """
        try:
            fields = original.__dict__ | changes
        except AttributeError:
            return replace(original, **changes)
        if len(fields) != len(original.__match_args__):
            return replace(original, **changes)
        copy = _blank(type(original))
        _set(copy, "__dict__", fields)
        return copy
