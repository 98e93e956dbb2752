import gc
import os
from contextlib import ExitStack

import pytest

from companion.testing.stand_ins import plugged_in


def pytest_collection_finish():
    """Thousands of collected tests live to the end, so the garbage collector can pass them by."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    """CI installs everything that the tests need, so a skip there is a missing install step."""
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test may reach the saves of whoever runs it."""
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "default-data"))


@pytest.fixture(autouse=True)
def _cached_bytecode(monkeypatch):
    """Without it, each process that a test starts spends over a second compiling the package."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def plug_in():
    """Gives a pretend Pi with a panel of the given wiring, until the test ends."""
    with ExitStack() as bench:
        yield lambda wiring: bench.enter_context(plugged_in(wiring))
