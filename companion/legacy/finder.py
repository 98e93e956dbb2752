"""Makes the old names in `moved.py` import, with nothing left behind in the modules themselves."""

import sys
from collections.abc import Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

from companion.legacy.moved import MOVED

_ROOT = "companion."
_CHANGED = {old.partition(":")[0] for old in MOVED if ":" in old}


class OldNames:
    """A finder for `sys.meta_path`. It leaves every module alone that the table does not name."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        inner = name.removeprefix(_ROOT) if name.startswith(_ROOT) else None
        if inner in MOVED:
            return ModuleSpec(name, _Redirect(name, ""))
        if inner in _CHANGED and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


class _Redirect(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(_ROOT + MOVED[self.name.removeprefix(_ROOT)])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        prefix = self.name.removeprefix(_ROOT) + ":"
        rows = {old.removeprefix(prefix): MOVED[old] for old in MOVED if old.startswith(prefix)}
        vars(module)["__getattr__"] = partial(_look_up, self.name, rows)
        for old, new in rows.items():
            if "." in old:
                owner, attribute = old.split(".")
                _rename(getattr(module, owner), attribute, new)


def _look_up(module: str, rows: dict[str, str], name: str) -> Any:
    if name not in rows:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, new = rows[name].split(":")
    return getattr(import_module(_ROOT + home), new)


def _rename(owner: Any, old: str, new: str) -> None:
    build = owner.__init__

    @wraps(build)
    def build_with_either(self: object, *args: object, **given: object) -> None:
        if old in given:
            given[new] = given.pop(old)
        build(self, *args, **given)

    owner.__init__ = build_with_either
    if not hasattr(owner, old):
        setattr(owner, old, property(attrgetter(new), lambda self, to: setattr(self, new, to)))
