"""A program written against release 1.0.0, with the classes that its docs name.

Run with a data folder, it prints what is in 1.txt beside it.
"""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Queue

from companion.devices.camera_tray import FilmedTray
from companion.devices.card_reader import CardReader
from companion.devices.dice_reader import DiceReader
from companion.devices.virtual_pn532 import VirtualPN532
from companion.devices.virtual_tray import VirtualTray
from companion.engine import sight
from companion.engine.codec import Codec
from companion.engine.dice import D6
from companion.engine.errors import Illegal, require
from companion.engine.game import Game
from companion.engine.grammar import Company
from companion.engine.ledger import PLAIN, Ledger, State, Track
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Roll
from companion.engine.record import Record, read_record
from companion.engine.referee import Errand, Referee
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.store.boxes import Boxes
from companion.store.saves import Saves
from companion.store.sharing import spreadsheet
from companion.table.calendar import Calendar
from companion.table.table import Table
from companion.table.thinker import Thinker


@dataclass(frozen=True)
class Run(Move):
    verb = "run"
    face: int


class Dash(Referee):
    """Roll and run. The first to 12 wins."""

    moves = (Run,)

    def start(self):
        return State(Ledger((0,) * len(self.players), self.setup.track))

    def apply(self, state, move):
        require(move.face in D6.faces, "That is not on a d6")
        ledger = state.ledger.pay(state.ledger.turn, move.face)
        if ledger.scores[ledger.turn] >= 12:
            return State(ledger.finish([ledger.turn]))
        turn = (ledger.turn + 1) % len(self.players)
        return State(replace(ledger, turn=turn, round=ledger.round + (turn == 0)))

    def rejoin(self, state):
        return State(replace(state.ledger, turn=0, round=state.ledger.round + 1))

    def final_scoring(self, state):
        return self.stop(state)

    def between_rounds(self, state):
        return state.ledger.turn == 0

    def dialogue(self, state, luck):
        if (yield from Choose("Pace?", [Choice("Roll", False), Choice("Walk", True)], rule="Go.")):
            return Run(2)
        purpose = (state.ledger.round, state.ledger.turn)
        (face,) = yield from Roll("Roll", (D6,), purpose, rule="Roll.").numbers()
        return Run(face)

    def errands(self, state, luck, steps):
        return [Errand("Again", lambda: self.dialogue(state, luck))]

    def checklist(self):
        return ["Find a d6."]

    def status(self, state):
        return f"Lap {state.ledger.round}"

    def narrate(self, step, now, viewer):
        return f"{self.players[step.before.ledger.turn]} runs {step.move.face}"


DASH = Game("dash", "Dash", "Dash", 0, range(2, 4), Dash)
games = {**GAMES, "dash": DASH}


def use_the_engine():
    match = Match.start(DASH, Setup(("Ann", "Bo"))).play(Run(5)).play_lines(["run 3"])
    print(sight.log(match), match.referee.status(match.state), match.undo().ledger.scores)
    try:
        match.play(Run(9))
    except Illegal as refusal:
        print(refusal)
    print(read_record(Record(match).text(), games).match.outcome())
    codec = Codec([Run], company=Company(("Ann", "Bo"), ("Ann", "Bo"), PLAIN))
    again = Match(game=DASH, referee=match.referee, codec=codec, opening=match.opening)
    print(again.play_lines(["adjust Bo +2"]).ledger.scores)
    for key, game in GAMES.items():
        referee = game.referee(game.complete(Setup(("Ann", "Bo"), Track.GUIDE)), {})
        print(key, referee.start().ledger.over, bool(referee.checklist()), referee.players)


def use_the_table(data):
    with Saves(data, games) as saves:
        undated = Calendar(lambda: False)
        boxes = Boxes(data, games)
        table = Table(games, saves, boxes, calendar=undated, thinker=Thinker(), seeds=lambda: "1")
        table.start()
        table.habits.name_players(["Ann", "Bo"])
        table.begin(DASH, Setup(table.habits.players, Track.GUIDE))
        print(table.scene.errands, [errand.label for errand in table.errands()])
        table.answer(table.scene.serial, 1)
        table.undo()
        while not table.save.match.ledger.over:
            table.answer(table.scene.serial, 0)
        print(Record(table.save.match).text())
        print([(play.game, play.winners, play.scores) for play in saves.summaries()])
        print(spreadsheet(saves.summaries(), games).splitlines()[1].split(",")[:13])
        table.thinker.close()


def use_the_readers():
    heard, news = Queue(), Queue()
    with VirtualTray() as tray, DiceReader(tray.port, on_roll=heard.put, on_news=news.put):
        news.get(timeout=30)
        tray.throw("d20", 17)
        reading = heard.get(timeout=30)
        print(reading.die.name, reading.face)
    with VirtualPN532() as chip, CardReader(chip.port, "pn532", heard.put, news.put):
        chip.place("04a1b2c3")
        print(heard.get(timeout=30))
        chip.lift()
    camera = FilmedTray()
    camera.roll([reading])
    camera.close()


use_the_engine()
use_the_table(Path(sys.argv[1]))
use_the_readers()
