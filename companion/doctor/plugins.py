"""The games that other packages add."""

from collections.abc import Iterator

from companion.doctor.findings import Finding, fault, ok
from companion.games import BUILT_IN, FAILED_PLUGINS, GAMES


def check_plugins() -> Iterator[Finding]:
    for key in sorted(GAMES.keys() - BUILT_IN):
        yield ok("plug-ins", f"The game {key} is installed")
    for name, reason in FAILED_PLUGINS.items():
        fix = "Upgrade or remove its package. Every other game still plays."
        yield fault("plug-ins", f"The plug-in {name} does not load", fix, reason)
