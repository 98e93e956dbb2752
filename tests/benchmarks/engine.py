"""The engine's moves a second on the example records: python3 run.py bench engine."""

import time
from dataclasses import replace
from pathlib import Path

from companion.engine.errors import Refusal
from companion.engine.record import read_record
from companion.games import GAMES

RECORDS = Path(__file__).parents[1] / "records"
RUNS = 5


def legal_records():
    for file in sorted(RECORDS.glob("*/*.game")):
        text = file.read_text(encoding="utf-8")
        try:
            yield text, read_record(text, GAMES).match
        except Refusal:
            continue


def read(records):
    for text, _ in records:
        read_record(text, GAMES)


def apply(records):
    for _, played in records:
        match = replace(played, last=None)
        for step in played.steps():
            match = match.play(step.move)


def least_cpu(work, records):
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        work(records)
        times.append(time.process_time() - began)
    return min(times)


if __name__ == "__main__":
    every = list(legal_records())
    groups = {key: [each for each in every if each[1].game.key == key] for key in GAMES}
    print(f"Moves a second of CPU, best of {RUNS}\n{'':10} {'moves':>7} {'applied':>9} {'read':>9}")
    for title, records in {**groups, "all": every}.items():
        moves = sum(match.length for _, match in records)
        applied, from_text = (moves / least_cpu(work, records) for work in (apply, read))
        print(f"{title:10} {moves:7,} {applied:9,.0f} {from_text:9,.0f}")
