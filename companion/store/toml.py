"""Reads the TOML files that people edit, however their editor saved them."""

import re
import tomllib
from pathlib import Path
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.text import decode
from companion.store.folder import read_file

MAX_BYTES = 64 * 1024

# A straight-quoted string or a comment is left as it is; the rest is what word processors do.
_TYPOGRAPHY = re.compile(
    r"""(?P<keep>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#.*)"""
    r"""|["\u201c\u201d\u201e](?P<double>[^"\u201c\u201d\n]*)["\u201c\u201d]"""
    r"""|[\u2018\u2019\u201a](?P<single>(?:[^\u2018\u2019\n]|\u2019(?=\w))*)[\u2018\u2019]"""
    r"""|(?P<minus>[\u2212\u2013])|[^\S\n]"""
)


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
    if len(data) > MAX_BYTES:
        raise Malformed(f"{name} is over the limit of 64 KiB")
    try:
        return tomllib.loads(toml_text(data))
    except RecursionError:
        raise Malformed(f"{name}: the brackets nest too deep") from None
    except (ValueError, Malformed) as error:
        raise Malformed(f"{name}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_file(path, MAX_BYTES), path.name)
