from pathlib import Path

import click

from companion.cli._listen import Listener, baud_option, port_option
from companion.cli._options import data_option, json_option
from companion.devices.dice.reader import DiceReader
from companion.engine.dice import Reading
from companion.engine.game import dice_of
from companion.games import GAMES


@click.command("listen")
@port_option
@baud_option
@data_option
@json_option
def command(port: str, baud: int, data: Path, as_json: bool) -> None:
    """Print each roll that a serial dice reader reports."""
    listener = Listener(as_json)

    def show(reading: Reading) -> None:
        listener.show(die=reading.die.name, value=reading.face)

    def bare(face: str) -> None:
        listener.warn(f"Saw {face} with no die: a game takes it when it asks for one kind of die")

    warn, dice = listener.warn, dice_of(GAMES.values())
    listener.run(
        DiceReader(port, show, warn, on_detail=warn, baud=baud, dice=dice, on_bare_face=bare)
    )
