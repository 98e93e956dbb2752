"""The commands for a card reader."""

from pathlib import Path

import click

from companion.cli.listen import Listener, baud_option, port_option
from companion.cli.options import data_option, json_option
from companion.devices.cards.reader import KINDS, CardReader, Kind


@click.group("cards")
def command() -> None:
    """Read tagged cards."""


@command.command()
@port_option
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    default="pn532",
    show_default=True,
    help="A PN532, a reader that sends each UID as a line of text, or one that types it.",
)
@baud_option
@data_option
@json_option
def listen(port: str, kind: Kind, baud: int, data: Path, as_json: bool) -> None:
    """Print the UID of each card that is tapped, taught or not."""
    listener = Listener(as_json)

    def show(uid: str) -> None:
        listener.show(uid=uid)

    listener.run(CardReader(port, kind, show, listener.warn, on_detail=listener.warn, baud=baud))
