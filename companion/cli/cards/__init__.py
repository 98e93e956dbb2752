import click

from companion.cli._group import Commands


@click.group("cards", cls=Commands, package=__name__)
def command() -> None:
    """Read tagged cards."""
