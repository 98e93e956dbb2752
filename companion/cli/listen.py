"""What `dice listen` and `cards listen` share: their options, their output and how they stop."""

import json
import os
import select
import signal
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from companion.devices.serial import SerialReader

port_option = click.option(
    "--port",
    required=True,
    metavar="PORT",
    help="The reader's port, such as /dev/ttyACM0, or a pattern that matches it.",
)
baud_option = click.option(
    "--baud",
    type=click.IntRange(300, 4_000_000),
    default=115200,
    show_default=True,
    help="The port's speed.",
)


class Listener:
    """Prints what a reader hears, until SIGTERM, Ctrl-C or the closing of standard output.

    Lines go straight to the descriptors. With no buffer there is nothing to flush, and nothing
    that a full pipe could hold up on the way out.
    """

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._unheard = threading.Event()

    def show(self, **fields: object) -> None:
        line = json.dumps(fields) if self._as_json else " ".join(map(str, fields.values()))
        try:
            os.write(1, f"{line}\n".encode())
        except OSError:
            self._unheard.set()

    def warn(self, text: str) -> None:
        """Dropped if it would block, so that errors which nobody reads cannot hold up a roll."""
        with suppress(OSError):
            if sys.platform == "win32" or select.select([], [2], [], 0)[1]:
                os.write(2, f"{text}\n".encode(errors="replace"))

    def run(self, reader: "SerialReader") -> None:
        if sys.stdout is None:  # closed from the start: the port would be given its descriptor
            return
        with suppress(KeyboardInterrupt):
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            self.warn(f"Listening on {reader.port}")
            with reader:
                while not (self._unheard.wait(0.25) or _output_closed()):
                    pass


def _output_closed() -> bool:
    """Notices that `| head -1` has had enough, without waiting for another line to fail."""
    if sys.platform != "linux":
        return False
    watch = select.poll()
    watch.register(1, select.POLLERR | select.POLLHUP)
    return bool(watch.poll(0))
