"""The errand that says what an Arcana card or a skill did against the rules."""

from typing import Literal

from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number
from companion.games.cadwallon import full, help
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.components import VALUABLES, Character, Treasure
from companion.games.cadwallon.guide import follow
from companion.games.cadwallon.rolls import Asking
from companion.games.cadwallon.state import Place, Thief

_TO_BOARD: Choice[Literal["board"]] = Choice("The board", "board")


def effect(at: Asking) -> Dialogue[Outcome]:
    state = at.state
    own, inside = state.inside(at.seat), state.inside()
    offers = (
        ("Action points", _points, True),
        ("A free move", _move, own),
        ("A free chest", _chest, own and full.on_board(at)),
        ("A free attack", _attack, own and full.enemies(at)),
        ("Shift a treasure", _shift, _sources(at)),
        ("A free Mission", _mission, any(map(state.carried, VALUABLES))),
        ("A free way out", _leave, own),
        ("A free Treasury raid", _raid, any(full.can_raid(at, thief) for thief in own)),
        ("A militia win", _militia, inside),
        ("Capture a thief", _capture, inside),
        ("Bring a thief back", _return, len(inside) < len(state.thieves)),
    )
    choices: full.Choices = [Choice(label, script) for label, script, fits in offers if fits]
    return follow(at, Choose("The card gives?", choices, rule=help.CARD))


def _own(at: Asking) -> Dialogue[Thief]:
    return full.whom(at, "For whom?", at.state.inside(at.seat), help.CARD)


def _points(at: Asking) -> Dialogue[Outcome]:
    least = -min(at.state.turn.points, 20)
    return m.Points((yield from Number("Points gained or lost?", least, 20, 1, rule=help.CARD)))


def _move(at: Asking) -> Dialogue[Outcome]:
    return m.Card(m.Walk((yield from _own(at)).character))


def _chest(at: Asking) -> Dialogue[Outcome]:
    thief = yield from _own(at)
    find = yield from Choose("Which chest?", full.treasures(full.on_board(at)), rule=help.CARD)
    return m.Card(m.Pick(thief.character, find, (yield from full.purse_die(at, find))))


def _attack(at: Asking) -> Dialogue[Outcome]:
    thief = yield from _own(at)
    victim = yield from full.whom(at, f"{thief.name} attacks?", full.enemies(at), help.CARD)
    outcome = yield from full.result(f"{thief.name} on {victim.name}?", help.FIGHT, rolling=False)
    assert outcome
    return m.Card((yield from full.spoils(thief, victim, outcome)))


def _mission(at: Asking) -> Dialogue[Outcome]:
    return m.Card((yield from full.mission(at)))


def _leave(at: Asking) -> Dialogue[Outcome]:
    return m.Card((yield from full.leave(at, (yield from _own(at)))))


def _raid(at: Asking) -> Dialogue[Outcome]:
    raiders = [thief for thief in at.state.inside(at.seat) if full.can_raid(at, thief)]
    moves = yield from full.raid(at, (yield from full.whom(at, "For whom?", raiders, help.CARD)))
    return tuple(m.Card(move) if isinstance(move, m.Raid) else move for move in moves)


def _militia(at: Asking) -> Dialogue[Outcome]:
    victim = yield from full.whom(at, "Who lost?", at.state.inside(), help.CARD)
    return m.Card(m.Militia(victim.character))


def _capture(at: Asking) -> Dialogue[Outcome]:
    thief = yield from full.whom(at, "Who is caught?", at.state.inside(), help.CARD)
    return m.Capture(thief.character)


def _return(at: Asking) -> Dialogue[Outcome]:
    away = [thief for thief in at.state.thieves if thief.place is not Place.DISTRICT]
    return m.Return((yield from full.whom(at, "Who comes back?", away, help.CARD)).character)


def _sources(at: Asking) -> list[Choice[Thief | None]]:
    sources: list[Choice[Thief | None]] = [
        Choice(thief.name, thief, tap=f"character={thief.character}")
        for thief in at.state.inside()
        if thief.load
    ]
    return [*sources, Choice("The board", None)] if full.on_board(at) else sources


def _shift(at: Asking) -> Dialogue[Outcome]:
    source = yield from Choose("Taken from?", _sources(at), rule=help.CARD).unless_obvious()
    kinds = full.treasures(source.load if source else full.on_board(at))
    treasure = yield from Choose("Which treasure?", kinds, rule=help.CARD).unless_obvious()
    takers = [t for t in at.state.inside() if t != source and treasure is not Treasure.PURSE]
    places: list[Choice[Literal["board", "box"] | None]] = [
        *([Choice("A character", None)] if takers else []),
        *([_TO_BOARD] if source else []),
        Choice("Out of the game", "box"),
    ]
    target: Character | Literal["board", "box"] | None
    if not (target := (yield from Choose("It goes to?", places, rule=help.CARD))):
        target = (yield from full.whom(at, "Who gets it?", takers, help.CARD)).character
    return m.Shift(treasure, source.character if source else "board", target)
