"""Errors that a player can read. Each is shown as it is, so none may hold a secret."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Refusal(Exception):
    """Something was not done, and nothing changed."""

    def __str__(self) -> str:
        # It may quote a file, whose control codes a terminal would obey.
        return _CONTROL.sub("?", super().__str__())


class Malformed(Refusal):
    """Text that cannot be read as what it should be."""


class Illegal(Refusal):
    """A move that reads well, but that the rules forbid."""


def require(allowed: object, reason: str) -> None:
    """require(die in unused, "That d8 is already spent")"""
    if not allowed:
        raise Illegal(reason)
