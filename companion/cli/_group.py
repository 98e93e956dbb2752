"""A click group whose commands are the modules of a package."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from companion.engine.errors import Refusal


class Commands(click.Group):
    """Imports a command only when it is named, so that none pays for another's libraries."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package

    def _modules(self) -> dict[str, str]:
        names = (module.name for module in iter_modules(import_module(self.package).__path__))
        return {name.removesuffix("_"): name for name in names if not name.startswith("_")}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        return import_module(f"{self.package}.{module}").command if module else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
