"""Reads a command from the body of a request, or says what is wrong with it.

read_command(b'{"do": "back", "serial": 7}', {"back": {"serial": WHOLE}})
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from starlette.requests import ClientDisconnect, Request

from companion.engine.errors import Malformed
from companion.ui.web.replies import Denied

MAX_BYTES = 16 * 1024
MAX_DEPTH = 16
PATIENCE = 10
"""Seconds for a body to arrive."""


@dataclass(frozen=True)
class Kind:
    name: str
    fits: Callable[[object], bool]


def one_of(*words: str) -> Kind:
    return Kind(f"one of {', '.join(words)}", lambda value: value in words)


WHOLE = Kind("a whole number", lambda value: type(value) is int and abs(value) < 2**53)
TEXT = Kind("text", lambda value: isinstance(value, str))
FLAG = Kind("true or false", lambda value: isinstance(value, bool))
ID = Kind("1 to 64 characters", lambda value: isinstance(value, str) and 0 < len(value) <= 64)
VALUE = Kind(
    "a whole number, text or null",
    lambda value: value is None or WHOLE.fits(value) or TEXT.fits(value),
)
ANSWER = Kind(
    "a whole number or a list of faces",
    lambda value: all(map(VALUE.fits, value)) if isinstance(value, list) else WHOLE.fits(value),
)

Form = Mapping[str, Kind]
Command = Mapping[str, Any]


async def read_body(request: Request, limit: int = MAX_BYTES) -> bytes:
    too_long = Denied(413, f"That is over the limit of {limit // 1024} KiB")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_long
    body = b""
    try:
        async with asyncio.timeout(PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > limit:
                    raise too_long
    except (TimeoutError, ClientDisconnect):
        raise Denied(408, "The command did not arrive whole") from None
    return body


def read_command(body: bytes, forms: Mapping[str, Form]) -> Command:
    """One of several commands, which its "do" names."""
    fields = _read_object(body)
    verb = _checked(fields, {"do": one_of(*forms)})["do"]
    return {"do": verb, **_checked(fields, forms[verb])}


def read_form(body: bytes, form: Form) -> Command:
    return _checked(_read_object(body), form)


def _checked(fields: Command, form: Form) -> Command:
    for key, kind in form.items():
        if key not in fields or not kind.fits(fields[key]):
            raise Malformed(f'The command needs "{key}": {kind.name}')
    return {key: fields[key] for key in form}


def _read_object(body: bytes) -> Command:
    too_deep = Malformed(f"A command nests at most {MAX_DEPTH} deep")
    try:
        fields = json.loads(body.decode("utf-8-sig"), parse_constant=_no_constant)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Malformed("The command is not JSON in UTF-8") from None
    if _deeper_than(MAX_DEPTH, fields):
        raise too_deep
    if not isinstance(fields, dict):
        raise Malformed("A command is a JSON object")
    return fields


def _no_constant(word: str) -> NoReturn:
    raise Malformed(f"{word} is not a number")


def _deeper_than(depth: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(depth - 1, item) for item in inside)
