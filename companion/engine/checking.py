"""Checks what people and phones send against a type, and says what is wrong in plain words.

msgspec does the checking. A `Meta(description=...)` on a type says what it wants, where the type
alone would not.
"""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar, cast, get_args, get_origin

from msgspec import Meta, Struct, UnsetType, ValidationError, convert
from msgspec.structs import fields

from companion.engine.errors import Malformed
from companion.engine.words import either

T = TypeVar("T")

_PLAIN_TYPES = {bool: "true or false, with no quotes", str: "text in quotes"}


class Mismatch(Malformed):
    """The value under a dotted key is missing, or is not what is wanted there."""

    def __init__(self, key: str, wanted: str, given: object) -> None:
        super().__init__(f"{key} must be {wanted}, not {_as_typed(given)}")
        self.key, self.wanted = key, wanted


class Unknown(Malformed):
    """A table holds a key that it has no use for. Its reader knows best what to advise."""

    def __init__(self, table: str, name: str) -> None:
        self.table, self.name = table, name
        self.key = _dotted(table, _short(name))
        super().__init__(f"{self.key} is not known")


def check(value: object, shape: type[T], key: str = "") -> T:
    """The value as a `shape`, or a refusal that names the first thing wrong in it.

    >>> check(7, one_of(range(1, 7)), "face")
    Traceback (most recent call last):
    companion.engine.checking.Mismatch: face must be a whole number from 1 to 6, not 7
    """
    try:
        return convert(value, shape)
    except (ValidationError, UnicodeError):
        if isinstance(value, dict) and _is_struct(shape):
            _check_fields(value, cast(type[Struct], shape), key)
        wanted = _wanted(shape)
        if isinstance(value, str) and value.isdecimal() and '"' not in wanted:
            wanted += ", with no quotes"
        raise Mismatch(key, wanted, value) from None


def one_of(values: Collection[int] | Collection[str]) -> Any:
    """The type that allows these values, where they are only known at run time."""
    if isinstance(values, range) and values.step == 1:
        return Annotated[int, Meta(ge=values[0], le=values[-1])]
    return Literal[tuple(values)]


def described(shape: object, description: str, ge: int | None = None) -> Any:
    """A type that is made at run time, with what to call it in a refusal."""
    return Annotated[shape, Meta(description=description, ge=ge)]


def closest(word: str, known: Collection[str]) -> str | None:
    """What a mistyped key was probably meant to be."""
    return next(iter(get_close_matches(word[:40].casefold(), known, n=1)), None)


def deeper_than(depth: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(deeper_than(depth - 1, item) for item in inside)


def _check_fields(table: dict[str, object], shape: type[Struct], key: str) -> None:
    for name in table:
        if shape.__struct_config__.forbid_unknown_fields and name not in shape.__struct_fields__:
            raise Unknown(key, name) from None
    for field in fields(shape):
        if field.name in table:
            check(table[field.name], field.type, _dotted(key, field.name))
        elif field.required:
            raise Mismatch(_dotted(key, field.name), _wanted(field.type), None) from None


def _wanted(shape: Any) -> str:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        meta: Meta = parts[-1]
        return meta.description or f"a whole number from {meta.ge} to {meta.le}"
    if origin is Literal:
        return either(map(_as_typed, parts))
    if _is_struct(shape):
        keys = either(shape.__struct_fields__)
        return f"a section, [{shape.__name__.lower()}], with {keys} under it"
    if parts:  # A union, whose None or UNSET only says that the value may be left out.
        return either(_wanted(part) for part in parts if part not in (type(None), UnsetType))
    return _PLAIN_TYPES[shape]


def _is_struct(shape: object) -> bool:
    return isinstance(shape, type) and issubclass(shape, Struct)


def _as_typed(value: object) -> str:
    match value:
        case None:
            return "nothing"
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "a huge number"
        case list():
            return "this list"
        case dict():
            return "a section"
        case str():
            return f'"{_short(value)}"'
    return str(value)


def _short(text: str) -> str:
    return text[:40].replace("\n", "?").replace("\t", "?") + ("..." if len(text) > 40 else "")


def _dotted(table: str, name: str) -> str:
    return f"{table}.{name}" if table else name
