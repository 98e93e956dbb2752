import re
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.serial import TOO_LONG, Lines


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r", b"\n\r", b"\r\r\n"])
def test_only_whole_lines_count(end):
    lines = Lines()
    assert lines.feed(b"d20 1") == []
    assert lines.feed(b"7" + end + b"d6 2" + end + b"d8") == ["d20 17", "d6 2"]


def test_the_limit_is_128_bytes_and_the_tail_of_a_long_line_is_no_line():
    lines = Lines()
    assert lines.feed(b"d6 2".ljust(128) + b"\r\n") == ["d6 2"]
    assert lines.feed(b"d6 2".ljust(129)) == [TOO_LONG]
    assert lines.feed(b"d6 3\nd6 4\n") == ["d6 4"]


def test_endless_noise_takes_bounded_memory_and_is_told_once():
    lines, noise = Lines(), b"x" * 4096
    tracemalloc.start()
    found = [line for _ in range(500) for line in lines.feed(noise)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [TOO_LONG]
    assert peak < 500_000  # of 2 MB


def test_a_line_is_tidied_and_safe_to_print():
    assert Lines().feed(b"\xef\xbb\xbf d20\t 17 \n\x1b[2J\xff\n") == ["d20 17", "?[2J?"]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.binary(max_size=60) | st.sampled_from([b"\r", b"\n", b"x" * 100]), max_size=12))
def test_how_the_bytes_are_cut_makes_no_difference(pieces):
    lines = Lines()
    found = [line for piece in pieces for line in lines.feed(piece)]
    assert found == Lines().feed(b"".join(pieces))
    assert all(line is TOO_LONG or re.fullmatch("[ -~]{1,128}", line) for line in found)
