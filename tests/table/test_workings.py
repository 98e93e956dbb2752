"""The inbox, the calendar and the search, each on its own."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial

import pytest

from companion.engine.errors import Refusal
from companion.table.calendar import Calendar
from companion.table.inbox import Inbox
from companion.table.search import SearchWorker
from companion.testing.stand_ins import Clock, eventually


def test_a_command_that_crashes_is_logged_and_the_next_one_runs(caplog):
    inbox = Inbox()
    crash, after = inbox.post(lambda: 1 / 0), inbox.post(threading.get_ident)
    inbox.stop()
    inbox.run()
    assert isinstance(crash.exception(), ZeroDivisionError) and "ZeroDivisionError" in caplog.text
    assert after.result() == threading.get_ident()


def test_a_pi_has_no_date_until_a_phone_gives_one_and_then_keeps_time_itself():
    clock = Clock()
    calendar = Calendar(lambda: False, clock)
    with pytest.raises(Refusal):
        calendar.tell(0)
    assert calendar.now() is None
    calendar.tell(1_800_000_000)
    clock.advance(61)
    assert calendar.now() == "2027-01-15 08:01:01"


def think(search, function):
    heard = []
    search.run(function, heard.append)
    search.wait()
    return heard[0]()


def test_the_coach_thinks_in_another_process_which_is_replaced_if_it_dies():
    with closing(SearchWorker()) as search:
        first = think(search, os.getpid)
        with pytest.raises(Refusal, match="ask again"):
            think(search, partial(os._exit, 1))
        assert len({os.getpid(), first, think(search, os.getpid)}) == 3


def test_the_coachs_process_ends_with_a_companion_that_is_killed():
    script = """
import os
from companion.table.search import SearchWorker
search = SearchWorker()
search.run(os.getpid, lambda advice: None)
search.wait()
os.kill(os.getpid(), 9)
"""
    # The worker holds the pipe open, so this returns only once it has gone too.
    killed = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert killed.returncode == -9


def test_closing_ends_a_search_that_is_under_way(tmp_path):
    search, heard, began = SearchWorker(), [], tmp_path / "began"
    script = f"open({str(began)!r}, 'w'); import time; time.sleep(600)"
    search.run(partial(exec, script), heard.append)
    eventually(began.exists)
    search.close()
    with pytest.raises(Refusal, match="interrupted"):
        heard[0]()
