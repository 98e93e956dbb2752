"""Errors that a player can read. Each is shown as it is, so none may hold a secret."""


class Refusal(Exception):
    """Something was not done, and nothing changed."""


class Malformed(Refusal):
    """Text that cannot be read as what it should be."""


class Illegal(Refusal):
    """A move that reads well, but that the rules forbid."""


def require(allowed: object, reason: str) -> None:
    """require(die in unused, "Ann used her d8 in trick 2")"""
    if not allowed:
        raise Illegal(reason)
