import click

from companion.cli._group import Commands


@click.group("dice", cls=Commands, package=__name__)
def command() -> None:
    """Read real dice, from photos or from a serial reader."""
