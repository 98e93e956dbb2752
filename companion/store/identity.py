"""How a name gives a person their first id, and which names are nobody's."""

import re
from hashlib import blake2b

from companion.engine.names import fold

NOBODY = "-"
"""What a game stores, in place of a person's id, for a bot or an unnamed seat."""


def id_from_name(name: str) -> str:
    """The id of the first person to have this name. Release 1.0.0 sent the same to BG Stats.

    >>> id_from_name("ANN") == id_from_name("Ann")
    True
    """
    return blake2b(fold(name).encode(), digest_size=6).hexdigest()


def is_unnamed(name: str) -> bool:
    """Whether this is what a seat is called until someone is named for it."""
    return bool(re.fullmatch("player [1-9]", fold(name)))
