"""Bots at the table, tried on Pig: through undo, restarts, menus and their own failures."""

import os
import time
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from dataclasses import replace

import pytest

from companion.engine import sight
from companion.engine.moves import Adjust
from companion.engine.setup import Level, Setup
from companion.menus import open_table
from companion.table.bots import PATIENCE
from companion.table.calendar import Calendar
from companion.table.search import SearchWorker
from tabletop_pig import GAME
from tabletop_pig.moves import Again, Dare, Hold
from tabletop_pig.presenter import PigPresenter

SETUP = Setup(("Bot", "Ann"), bots={0: Level.HARD})


class Held(Executor):
    """Searches that end only when the test says so."""

    def __init__(self):
        self.waiting = []

    def submit(self, search):
        self.waiting.append((search, future := Future()))
        return future

    def finish(self):
        search, future = self.waiting.pop(0)
        future.set_result(search())


@pytest.fixture
def sit_down(tmp_path):
    with ExitStack() as parts:

        def sit_down(game=GAME, executor=None, setup=SETUP, **given):
            search = SearchWorker(lambda: executor) if executor else SearchWorker()
            opening = open_table(tmp_path, {"pig": game}, search=search, seeds=str, **given)
            screen = parts.enter_context(opening).device
            screen.table.teacher.on = False
            screen.table.begin(game, setup)
            return screen

        yield sit_down


def key(screen):
    return screen.scene.prompt.key


def choose(screen, wanted):
    keys = [choice.key for choice in screen.scene.prompt.choices]
    screen.answer(screen.scene.serial, keys.index(wanted))


def with_bot(bot):
    return replace(GAME, bots={Level.HARD: bot})


def test_a_bot_thinks_in_another_process_and_its_move_is_announced_without_its_secret(sit_down):
    screen = sit_down()
    assert key(screen) == "bot.thinking"
    screen.table.wait()
    (step,) = screen.table.saves.latest().match.steps()
    assert step.automatic and 16 <= step.move.pot <= 20
    assert key(screen) == "bot.turn"
    assert [part.text for part in screen.scene.prompt.show] == ["Bot dares ?"]


def test_a_bot_moves_behind_an_open_menu(sit_down):
    screen = sit_down(executor=(held := Held()))
    screen.menu()
    held.finish()
    screen.table.inbox.drain()
    assert (key(screen), screen.table.save.match.length) == ("menu", 1)
    screen.menu()
    screen.table.inbox.drain()
    assert (key(screen), screen.table.save.match.length) == ("bot.turn", 1)


def test_an_answer_that_comes_after_an_undo_is_dropped(sit_down):
    setup = Setup(("Ann", "Bot"), bots={1: Level.HARD})
    screen = sit_down(executor=(held := Held()), setup=setup)
    screen.answer(screen.scene.serial, 9)
    screen.back(screen.scene.serial)
    held.finish()
    screen.table.inbox.drain()
    assert (key(screen), screen.table.saves.latest().match.length) == ("dare", 0)


def crash(seen, rng):
    raise ValueError("17")


def die(seen, rng):
    os._exit(1)


def hang(seen, rng):
    time.sleep(600)


@pytest.mark.parametrize("bot", [crash, die])
def test_a_bot_that_fails_or_is_killed_can_be_asked_again_or_given_any_move(sit_down, bot):
    screen = sit_down(with_bot(bot))
    screen.table.wait()
    assert key(screen) == "bot.failed" and "17" not in repr(screen.scene.prompt)
    choose(screen, "again")
    screen.table.wait()
    assert (key(screen), screen.table.save.match.length) == ("bot.failed", 0)
    choose(screen, "any")
    screen.table.wait()
    assert sight.log(screen.table.save.match) == ["Bot dares ?"]


def test_a_bot_that_hangs_is_stopped(sit_down):
    now = [0.0]
    screen = sit_down(with_bot(hang), calendar=Calendar(clock=lambda: now[0]))
    now[0] = PATIENCE + 1
    screen.table.wait()
    assert key(screen) == "bot.failed"


@pytest.mark.parametrize(
    "moves", [[], [Hold()], [Dare(77)], [Dare(9), Dare(9)], [Adjust(0, 5)], ["again"]], ids=str
)
def test_a_bot_may_make_only_its_own_legal_moves(sit_down, moves):
    screen = sit_down(with_bot(lambda seen, rng: moves), held := Held())
    held.finish()
    screen.table.inbox.drain()
    assert (key(screen), screen.table.saves.latest().match.length) == ("bot.failed", 0)
    assert "77" not in repr(screen.scene.prompt)


@pytest.mark.parametrize("outcome", [None, (), Adjust(0, 1)], ids=["none", "empty", "for ever"])
def test_a_dialogue_that_asks_nothing_and_gets_nowhere_leaves_a_way_on(sit_down, outcome):
    class Mute(PigPresenter):
        def dialogue(self, state, luck):
            return outcome if state.dares else (yield from super().dialogue(state, luck))

    screen = sit_down(replace(GAME, presenter=Mute), setup=Setup(("Ann", "Bo")))
    screen.answer(screen.scene.serial, 9)
    assert (key(screen), screen.table.saves.latest().match.length) == ("stuck", 1)
    screen.back(screen.scene.serial)
    assert key(screen) == "dare"
    screen.answer(screen.scene.serial, 9)
    choose(screen, "stop")
    assert screen.table.save.match.ledger.over


def test_with_real_dice_a_person_rolls_for_the_bot(sit_down):
    screen = sit_down(
        with_bot(lambda seen, _: [Dare(5) if seen.state.daring else Again()]), held := Held()
    )
    screen.table.use_real_dice(True)
    held.finish()
    screen.table.inbox.drain()
    choose(screen, "next")
    screen.answer(screen.scene.serial, 9)
    screen.answer(screen.scene.serial, [4])
    held.finish()
    screen.table.inbox.drain()
    choose(screen, "next")
    assert (key(screen), screen.table.save.match.state.pot) == ("roll", 4)
