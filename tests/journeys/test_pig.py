"""A bot at the device, through an undo and a restart in the middle of its turn."""

from companion.engine import sight
from companion.testing import Rig
from tabletop_pig import GAME


def lines(rig):
    return [rig.match.codec.write(step.move) for step in rig.match.steps()]


def play_until(rig, done):
    while not done():
        rig.answer({"dare": 10, "again": "hold"}.get(rig.key, 0))


def begin(rig):
    rig.new_game("pig", 2, bots={1: "hard"})


def test_a_restart_and_an_undo_in_a_bots_turn_lose_nothing_and_play_nothing_twice(tmp_path):
    with Rig(tmp_path / "calm", players=["Ann"], games={"pig": GAME}) as rig:
        begin(rig)
        play_until(rig, lambda: rig.key == "result")
        undisturbed = lines(rig)

    with Rig(tmp_path / "rough", players=["Ann"], games={"pig": GAME}) as rig:
        begin(rig)
        play_until(rig, lambda: rig.key == "again")
        assert sight.state(rig.match, 0).dares == (10, None)
        before = lines(rig)
        rig.hold_searches()
        rig.choose("hold")
        rig.finish_search()
        midway = lines(rig)
        assert rig.key == "bot.thinking" and "again" in midway[len(before) :]

        rig.undo()
        assert lines(rig) == before and rig.notice.startswith("Undid")
        rig.finish_search()
        assert lines(rig) == before

        rig.choose("hold")
        rig.finish_search()
        rig.restart()
        assert lines(rig) == midway
        rig.release_searches()
        assert rig.key == "bot.turn" and rig.sees("Bot 1's turn")
        play_until(rig, lambda: rig.key == "result")
        assert lines(rig) == undisturbed
