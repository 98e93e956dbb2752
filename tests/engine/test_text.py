import pytest

from companion.engine.errors import Malformed
from companion.engine.text import decode, wide_encoding

WESTERN = ["Zoë", "José", "Åsa", "Ö", "Þór", "O\u2019Neil", "“Mary Jo”", "ÉLOÏSE", "Weiß", "€"]
OTHERS = ["李雷", "Даша", "Łukasz", "Đặng Thị", "محمد", "🎲", "😊😍"]
LINES = ["{}\n", "players: {}, Bo", "adjust {} +2\n", 'owner="{}"', "# {}\n", "board = “{}”\n"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_one_name_on_one_line_reads_right(encoding):
    names = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    texts = ["", *(line.format(name) for line in LINES for name in names)]
    assert [decode(text.encode(encoding)) for text in texts] == texts


def test_one_accent_far_into_a_file_reads_right():
    text = "steal edge\n" * 2000 + "adjust Zoë +2\n"
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("name", ["José", "Ádám"])
def test_a_file_with_lines_from_two_editors_reads_right(name):
    first, second = f"players: {name}, Zoë\n", "adjust Zoë +2\n"
    assert decode(first.encode() + second.encode("cp1252")) == first + second


def test_a_comment_cannot_choose_the_encoding():
    assert decode("# coding: cp1252\nZoë".encode()).endswith("Zoë")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_wide_text_that_is_cut_short_is_refused(encoding):
    with pytest.raises(Malformed, match="cut short"):
        decode("game: pig\n".encode(encoding)[:-1])


@pytest.mark.parametrize("start", ["g", "#", " ", "\n", "\r", "\ufeff"])
def test_the_first_character_tells_a_wide_stream(start):
    for encoding in ("utf-16-le", "utf-16-be"):
        assert wide_encoding(f"{start}#😊".encode(encoding)) == encoding
    assert wide_encoding(f"{start}😊".encode()) is None
    for encoding in ("utf-32-le", "utf-32-be"):
        assert wide_encoding(f"\ufeff{start}".encode(encoding)) == encoding
