"""Play in a terminal: prompts answered by hand, and lines of the record typed in."""

import json
import os
import pty
import random
import subprocess
import sys
from pathlib import Path

import pytest

from companion.engine.errors import Refusal
from companion.engine.prompts import Choose, Name
from companion.engine.record import read_record
from companion.games import GAMES
from companion.menus import open_table
from companion.ui.terminal import Terminal, describe

RECORDS = Path(__file__).parents[1] / "records"


@pytest.fixture
def screen(tmp_path):
    with open_table(tmp_path, GAMES) as screens:
        yield screens.device


def type_in(screen, *lines):
    for line in lines:
        Terminal(screen).obey(line)
    return "\n".join(describe(screen.scene))


@pytest.mark.parametrize("level", ["Guide", "Full"])
@pytest.mark.parametrize("key", GAMES)
def test_every_game_can_be_played_to_its_end_by_answering(screen, key, level):
    chance = random.Random(key)
    type_in(screen, "new game", GAMES[key].short_title, "3", level, "start")
    while not (screen.table.save and screen.table.save.match.ledger.over):
        prompt = screen.scene.prompt
        assert prompt.question in type_in(screen)
        if isinstance(prompt, Choose):
            type_in(screen, chance.choice(prompt.choices).label)
        elif isinstance(prompt, Name):
            type_in(screen, f"Name {chance.randrange(10**6)}")
        else:
            type_in(screen, " ".join(str(die.faces[0]) for die in getattr(prompt, "dice", ())))
    assert screen.table.saves.summaries()[0].over


def test_a_records_lines_can_be_typed_at_any_prompt(screen):
    text = (RECORDS / "den" / "whole-0.game").read_text(encoding="utf-8")
    example = read_record(text, GAMES).match
    screen.table.begin(example.game, example.setup)
    with pytest.raises(Refusal, match="did you mean fence"):
        type_in(screen, "fense noble 3")
    type_in(screen, *(example.codec.write(step.move) for step in example.steps()))
    assert screen.table.save.match.outcome() == example.outcome()
    assert "Undid" in type_in(screen, "undo") and "Redid" in type_in(screen, "redo")


def test_companion_play_on_a_real_terminal(tmp_path):
    keyboard, terminal = pty.openpty()
    typed = ["players Zoë, Mary Jo", "", "eldris", "", "", "nonsense", "adjust zoë +1.5", "quit"]
    os.write(keyboard, "\n".join([*typed, ""]).encode())
    companion = [sys.executable, "-m", "companion"]
    done = subprocess.run(
        [*companion, "play", "--data", tmp_path], stdin=terminal, capture_output=True, timeout=120
    )
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"nonsense is not a move" in done.stdout
    history = subprocess.check_output([*companion, "history", "--json", "--data", tmp_path])
    assert json.loads(history)["scores"] == {"Zoë": 1.5, "Mary Jo": 0}
