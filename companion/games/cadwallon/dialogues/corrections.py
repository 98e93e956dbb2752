"""Menu actions for what the companion was not told of, or what a card did."""

from functools import partial

from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Dialogue, Number
from companion.games.cadwallon import moves
from companion.games.cadwallon.dialogues import guided_entries
from companion.games.cadwallon.dialogues.context import Context, Script


def _sound_alarm(context: Context) -> Dialogue[Outcome]:
    yield from ()
    return moves.Alarm()


def _set_treasury(context: Context) -> Dialogue[Outcome]:
    question = Phrase("How many ducats does the Treasury hold?", "The Treasury holds?")
    rule = "The Treasury starts at 4, and keeps what the militia wins."
    start = min(context.state.treasury, 999)
    ducats = yield from Number(question, 0, 999, start, rule=rule, key="treasury.holds")
    return moves.Holds(ducats)


def entries(context: Context) -> list[MenuAction]:
    """For a person's guided turn. The pad has no key for these, but a phone gives each a button."""
    state = context.state
    return _offered(
        context,
        ("purse", "Chest with a purse", guided_entries.purse, state.guided),
        ("militia", "The militia", guided_entries.militia, state.guided and state.turn.begun),
    )


def actions(context: Context) -> list[MenuAction]:
    return _offered(
        context,
        ("set-treasury", "Set the Treasury", _set_treasury, context.options.has_treasury),
        ("alarm", "Sound the alarm now", _sound_alarm, not context.state.alarm),
    )


def _offered(context: Context, *offers: tuple[str, str, Script, bool]) -> list[MenuAction]:
    return [
        MenuAction(label, partial(script, context), key=key)
        for key, label, script, fits in offers
        if fits
    ]
