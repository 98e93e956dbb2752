"""Reads the TOML files that people edit, however their editor saved them."""

import re
from pathlib import Path
from typing import Any

from companion.engine.checking import deeper_than
from companion.engine.errors import Malformed
from companion.engine.text import decode, is_utf8
from companion.store.folder import read_file, unused_name, write_file

MAX_BYTES = 64 * 1024
MAX_DEPTH = 8

# A straight-quoted string or a comment is left as it is; the rest is what word processors do.
_TYPOGRAPHY = re.compile(
    r"""(?P<keep>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#.*|\\.)"""
    r"""|["\u201c\u201d\u201e](?P<double>[^"\u201c\u201d\n]*)["\u201c\u201d]"""
    r"""|[\u2018\u2019\u201a](?P<single>(?:[^\u2018\u2019\u201a\n]|\u2019(?=\w))*)[\u2018\u2019]"""
    r"""|(?P<minus>[\u2212\u2013])|[^\S\n]"""
)
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*"{0,5}|"(?:[^"\\\n]|\\.)*"?'
    r"|'''(?:[^']|'(?!''))*'{0,5}|'[^'\n]*+'?|#.*"
)
_LONG_KEY = re.compile(rf"(?:\.[\w -]++){{{MAX_DEPTH}}}")


def _plain(match: re.Match[str]) -> str:
    if match["keep"]:
        return match["keep"]
    quoted = match["double"] if match["double"] is not None else match["single"]
    if quoted is not None:
        return f'"{quoted}"'
    return "-" if match["minus"] else " "


def toml_text(data: bytes) -> str:
    """The file as clean TOML text."""
    return _TYPOGRAPHY.sub(_plain, decode(data))


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    import tomllib  # Slow to import, and a start with no files has no use for it.

    if len(data) > MAX_BYTES:
        raise Malformed(f"{name} is over the limit of 64 KiB")
    too_deep = f"keys and brackets nest too deep: the limit is {MAX_DEPTH} deep"
    try:
        text = toml_text(data)
        # Before parsing, as the memory that tomllib takes grows with the square of a key's length.
        if _LONG_KEY.search(_STRING_OR_COMMENT.sub("_", text)):
            raise Malformed(too_deep)
        if deeper_than(MAX_DEPTH, document := tomllib.loads(text)):
            raise Malformed(too_deep)
    except RecursionError:
        raise Malformed(f"{name}: {too_deep}") from None
    except (ValueError, Malformed) as error:
        raise Malformed(f"{name}: {error}") from None
    return document


def line_of(text: str, key: str) -> int | None:
    r"""The line that gives a dotted key its value, whatever its capitals.

    >>> line_of("owner = 'Bo'\n[Pot]\nleast = 2", "pot.least")
    3
    """
    table = ""
    for number, line in enumerate(text.casefold().split("\n"), 1):
        name, equals, _ = re.sub(r"""[\s"']|#.*""", "", line).partition("=")
        if name.startswith("[") and not equals:
            table = name.strip("[]") + "."
        path = f"{table}{name}." if equals else table
        if path == f"{key}." or (equals and f"{key}.".startswith(path)):
            return number
    return None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_file(path, MAX_BYTES), path.name)


def write_toml(path: Path, data: bytes) -> None:
    """Write a file in UTF-8. If it was in another encoding, keep the original beside it.

    A file that mixes encodings is read as Windows-1252, so some of its accents are misread.
    """
    if path.exists() and not is_utf8(original := read_file(path, MAX_BYTES)):
        write_file(unused_name(path, "before-utf8"), original)
    write_file(path, data)
