"""Asks for each button in turn, which finds a stuck one, a dead one and two that are swapped."""

from collections.abc import Iterator
from contextlib import closing

from companion.devices.boards import ButtonWiring, pin_name
from companion.devices.gpio import Buttons
from companion.doctor.findings import Bench, Finding, fault, note, ok
from companion.doctor.fixes import SEAT_THE_BOARD, library_fix
from companion.engine.errors import Refusal


def check_buttons(wiring: ButtonWiring, bench: Bench) -> Iterator[Finding]:
    try:
        buttons = Buttons(wiring, lambda _: None)
    except Refusal as refusal:
        yield fault("buttons", str(refusal), library_fix(str(refusal)) or SEAT_THE_BOARD)
        return
    answers: dict[int, set[int]] = {}
    with closing(buttons):
        bench.until(lambda: not _held(buttons), 1)  # a finger may still be on one
        stuck = _held(buttons)
        for pin in sorted(stuck):
            fix = f"Look for a short from {pin_name(pin)} to {_rail(wiring)}. Check buttons.pull."
            yield fault("buttons", f"{_label(wiring, pin)} is stuck down", fix)
        for pin in wiring.pins:
            if bench.wait and pin not in stuck:
                bench.ask(f"Press {_label(wiring, pin)}")
                answers[pin] = _next_press(buttons, stuck, bench)
            if len(answers) == 2 and not any(answers.values()):
                break  # nobody is there
    if any(answers.values()):
        yield from (_verdict(wiring, pin, answer) for pin, answer in answers.items())
    else:
        fix = f"If you did press: {SEAT_THE_BOARD}" if bench.wait else "Run again with --wait 10."
        yield note("buttons", "The pins are free, but no button was pressed", fix)


def _held(buttons: Buttons) -> set[int]:
    buttons.tick()
    return buttons.held()


def _next_press(buttons: Buttons, stuck: set[int], bench: Bench) -> set[int]:
    pressed: set[int] = set()

    def any_down() -> bool:
        down = _held(buttons) - stuck
        pressed.update(down)
        return bool(down)

    if bench.until(any_down, bench.wait):
        bench.sleep(0.05)  # past its bounces
        bench.until(lambda: not any_down(), bench.wait)
        bench.sleep(0.05)
    return pressed


def _verdict(wiring: ButtonWiring, pin: int, answer: set[int]) -> Finding:
    label, wire = _label(wiring, pin), f"from {pin_name(pin)} through it to {_rail(wiring)}"
    if pin in answer:  # pushing a joystick in can brush a direction too
        return ok("buttons", f"{label} works")
    if not answer:
        return fault("buttons", f"{label} did nothing", f"Check the wire {wire}.")
    fix = f"Wire it {wire}, or set {wiring.pins[pin]} = {min(answer)} under [buttons]."
    return fault("buttons", f"{label} came in as {_label(wiring, min(answer))}", fix)


def _rail(wiring: ButtonWiring) -> str:
    return "ground" if wiring.pull == "up" else "3.3 V"


def _label(wiring: ButtonWiring, pin: int) -> str:
    key = wiring.pins[pin]
    other = "" if pin == wiring.pins_of(key)[0] else "other "
    return f"{other}{key.name} (GPIO {pin})"
