"""Bots at the table, tried on Pig: through undo, restarts, menus and their own failures."""

import os
import time
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from companion.engine import sight
from companion.engine.moves import Adjust
from companion.engine.setup import Level, Setup
from companion.menus import MENUS
from companion.store.boxes import Boxes
from companion.store.saves import Saves
from companion.table.bots import PATIENCE
from companion.table.calendar import Calendar
from companion.table.search import SearchWorker
from companion.table.writer import Table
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
def open_table(tmp_path):
    with ExitStack() as parts:

        def open_table(game=GAME, executor=None, setup=SETUP, **given):
            games = {"pig": game}
            search = SearchWorker(lambda: executor) if executor else SearchWorker()
            parts.enter_context(closing(search))
            saves, boxes = parts.enter_context(Saves(tmp_path, games)), Boxes(tmp_path, games)
            table = Table(games, saves, boxes, menus=MENUS, search=search, seeds=str, **given)
            table.teacher.on = False
            table.start()
            table.begin(game, setup)
            return table

        yield open_table


def key(table):
    return table.scene.prompt.key


def choose(table, wanted):
    keys = [choice.key for choice in table.scene.prompt.choices]
    table.answer(table.scene.serial, keys.index(wanted))


def with_bot(bot):
    return replace(GAME, bots={Level.HARD: bot})


def test_a_bot_thinks_in_another_process_and_its_move_is_announced_without_its_secret(open_table):
    table = open_table()
    assert key(table) == "bot.thinking"
    table.wait()
    (step,) = table.saves.latest().match.steps()
    assert step.automatic and 16 <= step.move.pot <= 20
    assert key(table) == "bot.turn"
    assert [part.text for part in table.scene.prompt.show] == ["Bot dares ?"]


def test_an_answer_waits_for_an_open_menu(open_table):
    table = open_table(executor=(held := Held()))
    table.menu()
    held.finish()
    table.inbox.drain()
    assert (key(table), table.save.match.length) == ("menu", 0)
    table.menu()
    table.inbox.drain()
    assert (key(table), table.save.match.length) == ("bot.turn", 1)


def test_an_answer_that_comes_after_an_undo_is_dropped(open_table):
    setup = Setup(("Ann", "Bot"), bots={1: Level.HARD})
    table = open_table(executor=(held := Held()), setup=setup)
    table.answer(table.scene.serial, 9)
    table.back(table.scene.serial)
    held.finish()
    table.inbox.drain()
    assert (key(table), table.saves.latest().match.length) == ("dare", 0)


def crash(seen, rng):
    raise ValueError("17")


def die(seen, rng):
    os._exit(1)


def hang(seen, rng):
    time.sleep(600)


@pytest.mark.parametrize("bot", [crash, die])
def test_a_bot_that_fails_or_is_killed_can_be_asked_again_or_given_any_move(open_table, bot):
    table = open_table(with_bot(bot))
    table.wait()
    assert key(table) == "bot.failed" and "17" not in repr(table.scene.prompt)
    choose(table, "again")
    table.wait()
    assert (key(table), table.save.match.length) == ("bot.failed", 0)
    choose(table, "any")
    table.wait()
    assert sight.log(table.save.match) == ["Bot dares ?"]


def test_a_bot_that_hangs_is_stopped(open_table):
    now = [0.0]
    table = open_table(with_bot(hang), calendar=Calendar(clock=lambda: now[0]))
    now[0] = PATIENCE + 1
    table.wait()
    assert key(table) == "bot.failed"


@pytest.mark.parametrize(
    "moves", [[], [Hold()], [Dare(77)], [Dare(9), Dare(9)], [Adjust(0, 5)], ["again"]], ids=str
)
def test_a_bot_may_make_only_its_own_legal_moves(open_table, moves):
    table = open_table(with_bot(lambda seen, rng: moves), held := Held())
    held.finish()
    table.inbox.drain()
    assert (key(table), table.saves.latest().match.length) == ("bot.failed", 0)
    assert "77" not in repr(table.scene.prompt)


@pytest.mark.parametrize("outcome", [None, (), Adjust(0, 1)], ids=["none", "empty", "for ever"])
def test_a_dialogue_that_asks_nothing_and_gets_nowhere_leaves_a_way_on(open_table, outcome):
    class Mute(PigPresenter):
        def dialogue(self, state, luck):
            return outcome if state.dares else (yield from super().dialogue(state, luck))

    table = open_table(replace(GAME, presenter=Mute), setup=Setup(("Ann", "Bo")))
    table.answer(table.scene.serial, 9)
    assert (key(table), table.saves.latest().match.length) == ("stuck", 1)
    table.back(table.scene.serial)
    assert key(table) == "dare"
    table.answer(table.scene.serial, 9)
    choose(table, "stop")
    assert table.save.match.ledger.over


def test_with_real_dice_a_person_rolls_for_the_bot(open_table):
    table = open_table(
        with_bot(lambda seen, _: [Dare(5) if seen.state.daring else Again()]), held := Held()
    )
    table.preferences.use_real_dice(True)
    held.finish()
    table.inbox.drain()
    choose(table, "next")
    table.answer(table.scene.serial, 9)
    table.answer(table.scene.serial, [4])
    held.finish()
    table.inbox.drain()
    choose(table, "next")
    assert (key(table), table.save.match.state.pot) == ("roll", 4)
