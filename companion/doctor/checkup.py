"""Every check, in order."""

from collections.abc import Callable, Iterator
from pathlib import Path

from companion.devices.boards import BOARDS, pi_model
from companion.doctor.board import check_board, check_virtual
from companion.doctor.data import check_folder, check_saves, is_running
from companion.doctor.findings import Bench, Finding, fault, note, ok
from companion.doctor.plugins import check_plugins
from companion.doctor.readers import check_readers
from companion.doctor.speech import check_speech
from companion.engine.errors import Refusal
from companion.settings import FILE_NAME, Settings, load_settings


def examine(data: Path, bench: Bench, file: Path | None = None) -> Iterator[Finding]:
    """Findings come as they are made, between the requests to press, roll and tap."""
    settings: Settings | None = None
    try:
        settings = load_settings(data, file)
    except Refusal as refusal:
        fix = "Correct that line. docs/settings.md lists every setting."
        yield fault("settings", f"{FILE_NAME} cannot be used", fix, str(refusal))
    else:
        board = BOARDS[settings.board].title if settings.board in BOARDS else "your own wiring"
        page = "the home network" if settings.web.lan else "this computer only"
        yield ok("settings", f"For {board}; the page serves {page}, on port {settings.web.port}")
    yield from _guarded("permissions", lambda: check_folder(data))
    yield from _guarded("saves", lambda: check_saves(data))
    yield from check_plugins()

    if settings is None:
        yield note("hardware", "Not checked, as the wiring is in the settings")
    elif is_running(data):
        fix = "Stop it and run this again. For the service: sudo systemctl stop companion"
        yield note("hardware", "Not checked, as a running companion is using it", fix)
    else:
        if pi_model(bench.root):
            yield from _guarded("hardware", lambda: check_board(settings, bench))
        else:
            yield note("hardware", "This is not a Raspberry Pi, so the virtual device is used")
            yield from _guarded("hardware", check_virtual)
        yield from _guarded("readers", lambda: check_readers(settings, data, bench))
        if device := settings.speech.device:
            yield from _guarded("speech", lambda: check_speech(device, bench))


def _guarded(part: str, check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    """The doctor is run when things are broken, so no check's failure may stop the rest."""
    try:
        yield from check()
    except Exception as error:
        fix = "Mend what is above. If this stays, file a bug with: companion doctor --report"
        yield fault(part, f"The check stopped at {type(error).__name__}", fix, str(error))
