"""Names a part of a game without importing it, so that a Pi loads only the games that it plays."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Later:
    """A function or a class in a package, which is imported when it is first called.

    >>> Later("companion.engine", "names:fold")("ANN")
    'ann'
    """

    package: str
    part: str

    def load(self) -> Any:
        return resolve_name(f"{self.package}.{self.part}")

    def __call__(self, *arguments: Any) -> Any:
        return self.load()(*arguments)
