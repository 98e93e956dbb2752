"""The command line. Each module here holds one `command`, and is imported only when it is run."""

import click

from companion.cli._group import Commands


@click.group(cls=Commands, package=__name__)
@click.version_option(package_name="tabletop-companion")
def main() -> None:
    """A companion for Crits & Tricks, Thieves of Eldris, Thieves Den and Cadwallon."""
