"""What a sheet's file may hold."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.engine.checking import Unknown, check, closest
from companion.engine.errors import Malformed
from companion.engine.grammar import either
from companion.engine.sheet import LIMITS, Sheet, Wins, check_rows, check_title


class File(Struct, forbid_unknown_fields=True):
    title: str = ""
    format: Literal[1] = 1
    rows: Annotated[list[str], Meta(description='a list, such as ["Birds", "Eggs"]')] = []
    wins: Literal["highest", "lowest", "together"] = "highest"
    target: Annotated[int, Meta(ge=1, le=LIMITS["target"])] | None = None
    rounds: Annotated[int, Meta(ge=1, le=LIMITS["rounds"])] | None = None
    bgg: Annotated[int, Meta(ge=1, le=LIMITS["bgg"])] | None = None


def checked(fields: dict[str, Any]) -> Sheet:
    tidy = {key.casefold(): value for key, value in fields.items()}
    if len(tidy) < len(fields):
        raise Malformed("A line is there twice, with different capitals")
    if isinstance(wins := tidy.get("wins"), str):
        tidy["wins"] = wins.strip().casefold()
    try:
        file = check(tidy, File)
    except Unknown as unknown:
        close = closest(unknown.name, File.__struct_fields__)
        advice = f"Did you mean {close}?" if close else f"Use {either(File.__struct_fields__)}."
        raise Malformed(f"{unknown.key} is not part of a sheet. {advice}") from None
    if not (title := check_title(file.title)):
        raise Malformed("A sheet needs a title")
    return Sheet(title, check_rows(file.rows), Wins(file.wins), file.target, file.rounds, file.bgg)
