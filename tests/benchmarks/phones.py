"""Six phones on loopback, with 10 stored games and with 10,000: python3 run.py bench phones

A command is timed from before it is sent until the last of the six streams has brought the state
that follows, so the commit and its sync are in it. Two real `companion run` processes play the same
games turn about, so that a busy machine slows both alike.
"""

import random
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from companion.engine.ledger import Track
from companion.engine.record import read_record
from companion.games import GAMES
from companion.store.saves import Saves
from companion.testing.random_play import NAMES, RandomPlay
from companion.ui.web.messages import PER_SECOND
from tests.benchmarks.store import RECORDS, SIZES, fill
from tests.benchmarks.usage import cpu_seconds, resident_megabytes
from tests.web.client import Phone

TABLES = (("crits", 4, "full"), ("eldris", 1, "full"), ("eldris", 6, "guide"))
TABLES += (("den", 5, "full"), ("cadwallon", 4, "full"))
COMMANDS = 120
STARTS = 7
IDLE_SECONDS = 20


def stock(data, size):
    """Fill the folder, and return the numbers of the games that are to be played."""
    finished = [read_record(file.read_text("utf-8"), GAMES).match for file in RECORDS]
    fill(data, size - len(TABLES), finished)
    matches = [RandomPlay(0).start(GAMES[key], seats, Track(level)) for key, seats, level in TABLES]
    with Saves(data, GAMES) as saves:
        return [saves.create(match, seed="phones").id for match in matches]


@contextmanager
def companion(data):
    command = [sys.executable, "-m", "companion", "run", "--no-browser", "--port", "0", "--data"]
    with subprocess.Popen([*command, data], stderr=subprocess.PIPE, text=True) as process:
        addresses = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stderr)
        process.port = int(next(filter(None, addresses))[1])
        try:
            yield process
        finally:
            process.terminate()


def start_up(data):
    start = time.perf_counter()
    with companion(data) as process, Phone(process.port).connect() as phone:
        return phone.arrived - start


def any_answer(prompt, chance):
    match prompt["kind"]:
        case "choose":
            return chance.randrange(len(prompt["choices"]))
        case "number":
            return prompt["start"]
    return [chance.choice(die["faces"]) for die in prompt["dice"]]


def to_all_phones(phones, sender, answer):
    """The seconds until every phone that the answer concerns has it, and whether that is all."""
    start, before = time.perf_counter(), sender.state["serial"]
    serial = sender.answer(answer)["serial"]
    shared = serial > before + 1  # A half-made entry is the sender's alone.
    for phone in phones if shared else ():
        phone.reach(serial)
    return max(phone.arrived for phone in (phones if shared else [sender])) - start, shared


def play(rooms, games):
    times, chance, turn = [[] for _ in rooms], random.Random(0), 0
    for phones, game in zip(rooms, games, strict=True):
        serial = phones[0].do("resume", game=game)["serial"]
        for phone in phones:
            phone.reach(serial)
    while len(times[0]) < COMMANDS and not rooms[0][0].state["game"]["over"]:
        answer = any_answer(rooms[0][turn].state["prompt"], chance)
        for phones, taken in zip(rooms, times, strict=True):
            seconds, shared = to_all_phones(phones, phones[turn], answer)
            taken.append(seconds)
        turn = (turn + shared) % len(NAMES)
        time.sleep(1.2 / PER_SECOND)
    return times


def report(what, few, many):
    figures = [
        f(times) for times in (few, many) for f in (median, lambda t: quantiles(t, n=20)[-1])
    ]
    columns = "".join(f"{1000 * seconds:9.1f}" for seconds in figures)
    print(f"{what:<22}{len(few):6}{columns}{median(many) / median(few):8.2f}")


def idle_then_stop(process):
    before = cpu_seconds(process.pid)
    time.sleep(IDLE_SECONDS)
    share = (cpu_seconds(process.pid) - before) / IDLE_SECONDS
    memory = resident_megabytes(process.pid)
    start = time.perf_counter()
    process.terminate()
    process.wait()
    print(
        f"Six phones listening: {share:.2%} of a core, {memory:.0f} MB resident."
        f" SIGTERM to exit: {time.perf_counter() - start:.2f} s"
    )


def main():
    # A real disk: the temporary folder may be in memory.
    with TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else ".") as scratch, ExitStack() as up:
        folders = [Path(scratch, str(size)) for size in SIZES]
        games = [stock(data, size) for data, size in zip(folders, SIZES, strict=True)]
        print(f"{'':28}{'10 games':>18}{'10,000 games':>18}")
        print(f"{'ms':<22}{'count':>6}{'median      95%':>18}{'median      95%':>18}{'ratio':>8}")
        starts = [[start_up(data) for data in folders] for _ in range(STARTS)]
        report("start to first state", *zip(*starts, strict=True))

        processes = [up.enter_context(companion(data)) for data in folders]
        rooms = [[up.enter_context(Phone(p.port, n).connect()) for n in NAMES] for p in processes]
        few, many, before = [], [], cpu_seconds(processes[1].pid)
        for (key, seats, level), ids in zip(TABLES, zip(*games, strict=True), strict=True):
            times = play(rooms, ids)
            report(f"{key}, {seats}, {level}", *times)
            few, many = few + times[0], many + times[1]
        report("all commands", few, many)
        spent = (cpu_seconds(processes[1].pid) - before) / len(many)
        print(f"The companion's CPU time for a command, its OLED included: {1000 * spent:.1f} ms")
        idle_then_stop(processes[1])


if __name__ == "__main__":
    main()
