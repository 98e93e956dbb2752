"""Reads a command from the body of a request, or says what is wrong with it.

A command is a struct, and its class's name says which: {"do": "set_date"} is a DoSetDate.
"""

import asyncio
import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, NoReturn, TypeVar

from msgspec import Meta, Struct
from starlette.requests import ClientDisconnect, Request

from companion.engine.checking import Mismatch, check, closest, deeper_than
from companion.engine.errors import Malformed
from companion.ui.web.replies import Denied

MAX_BYTES = 16 * 1024
MAX_DEPTH = 16
PATIENCE = 10
"""Seconds for a body to arrive."""

Whole = Annotated[int, Meta(gt=-(2**53), lt=2**53, description="a whole number")]
Id = Annotated[str, Meta(min_length=1, max_length=64, description="1 to 64 characters")]
Value = Annotated[Whole | str | None, Meta(description="a whole number, text or null")]

T = TypeVar("T")


def _verb(class_name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", class_name.removeprefix("Do")).lower()


class Message(Struct, tag_field="do", tag=_verb):
    pass


class PhoneMessage(Message):
    id: Id


C = TypeVar("C", bound=Message)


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


def read_command(body: bytes, kinds: Iterable[type[C]]) -> C:
    """One of several commands, which its "do" names."""
    fields, by_verb = _read_object(body), {_verb(kind.__name__): kind for kind in kinds}
    if not isinstance(verb := fields.get("do"), str) or verb not in by_verb:
        close = closest(str(verb), by_verb) or next(iter(by_verb))
        raise Malformed(f'The command needs "do": the name of a command, such as "{close}"')
    return _checked(fields, by_verb[verb])


def read_form(body: bytes, form: type[T]) -> T:
    return _checked(_read_object(body), form)


def _checked(value: object, shape: type[T], key: str = "") -> T:
    try:
        return check(value, shape, key)
    except Mismatch as wrong:
        raise Malformed(f'The command needs "{wrong.key}": {wrong.wanted}') from None


def _read_object(body: bytes) -> dict[str, Any]:
    too_deep = Malformed(f"A command nests at most {MAX_DEPTH} deep")
    try:
        fields = json.loads(body.decode("utf-8-sig"), parse_constant=_no_constant)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Malformed("The command is not JSON in UTF-8") from None
    if deeper_than(MAX_DEPTH, fields):
        raise too_deep
    if not isinstance(fields, dict):
        raise Malformed("A command is a JSON object")
    return fields


def _no_constant(word: str) -> NoReturn:
    raise Malformed(f"{word} is not a number")
