"""Whatever a release offered to programs still imports from its old path, and takes the same calls.

`tests/frozen/api/` has a list for each release, made by `api.py`.
"""

import ast
import inspect
import json
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import pytest

from companion.legacy.moved import MOVED
from tests.legacy.api import set_on_self

LISTS = sorted((Path(__file__).parents[1] / "frozen" / "api").glob("*.json"))
RELEASED = {
    f"{file.stem}-{module}": (module, names)
    for file in LISTS
    for module, names in json.loads(file.read_text("utf-8")).items()
}


def renamed(kind, name):
    """The table renames arguments as a call is made, which no signature shows."""
    module = kind.__module__.removeprefix("companion.")
    return MOVED.get(f"{module}:{kind.__name__}.{name}", name)


def has(kind, attribute):
    """On the class itself, or on each instance of it."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("companion.")]
    return hasattr(kind, attribute) or any(
        attribute in inspect.get_annotations(base)
        or attribute in set_on_self(ast.parse(inspect.getsource(base)))
        for base in own
    )


def calls_refused(function, old):
    """Tries the old signature's shortest call and its longest, by position and by name."""
    released = inspect.signature(eval(f"lambda {old[1:-1]}: None")).parameters.values()
    today = inspect.signature(function)
    named = [p for p in released if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    more = ["more"] * 9 if any(p.kind is p.VAR_POSITIONAL for p in released) else []
    for given in (named, [p for p in named if p.default is p.empty]):
        for last_by_position in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            args = [p.name for p in given if p.kind <= last_by_position]
            if given is named and last_by_position is Parameter.POSITIONAL_OR_KEYWORD:
                args += more
            kwargs = {renamed(function, p.name): p.name for p in given if p.kind > last_by_position}
            try:
                bound = today.bind(*args, **kwargs).arguments
            except TypeError as error:
                yield str(error)
                continue
            for name, value in bound.items():
                if value in args and name != value and value in today.parameters:
                    yield f"{value} has moved to the place of {name}"


def breaks(module, names):
    for name, signature in names.items():
        owner, _, attribute = name.rpartition(".")
        holder = getattr(module, owner, None) if owner else module
        if holder is None:
            continue  # The class itself has been reported.
        if not (has(holder, attribute) if owner else hasattr(module, attribute)):
            yield f"{name} is gone"
        elif signature:
            function = getattr(holder, attribute)
            if isinstance(function, property):  # A renamed method, which gives the new one.
                function = function.fget(holder)
            yield from {f"{name}{signature}: {why}" for why in calls_refused(function, signature)}


@pytest.mark.parametrize(("module", "names"), RELEASED.values(), ids=list(RELEASED))
def test_a_released_module_offers_all_that_it_did(module, names):
    assert list(breaks(import_module(module), names)) == []


@pytest.mark.parametrize(
    ("name", "signature", "found"),
    [
        ("Gone", None, "Gone is gone"),
        ("Luck.gone", None, "Luck.gone is gone"),
        ("Luck", "()", "missing a required argument"),
        ("Luck", "(seed, salt=...)", "too many positional arguments"),
        ("Luck.roll", "(self, cube, *purpose)", "missing a required argument"),
        ("Luck.roll", "(die, self, *purpose)", "has moved"),
    ],
)
def test_a_break_is_noticed(name, signature, found):
    assert found in " ".join(breaks(import_module("companion.engine.luck"), {name: signature}))
