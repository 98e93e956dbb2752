"""Moving cards on the map of the Square: a slip, Dexterity and Wisdom."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import CELLS, ORTHOGONAL, WIDTH, Spot
from companion.games.eldris.dialogues import dealing
from companion.games.eldris.help import SLIP_RULE
from companion.games.eldris.rules import square
from companion.games.eldris.state.solo import SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

_WAYS = {-WIDTH: Pad.UP, 1: Pad.RIGHT, WIDTH: Pad.DOWN, -1: Pad.LEFT}


def slip(state: SoloState, cast: Cast) -> Dialogue[Move]:
    movable = _cards_at(state, {move.start for move in square.slips(state.square, state.unspent)})
    question = with_traits("Slip {}", state.unspent, marked=True)
    start = yield from _pick(state, cast, "slip.card", question, movable, SLIP_RULE)
    return moves.Slip(start, (yield from _step(state, cast, "slip.step", start, SLIP_RULE)))


def dexterity(state: SoloState, cast: Cast, rule: str) -> Dialogue[Move]:
    question = "Dexterity: move which?"
    start = yield from _pick(state, cast, "dexterity.card", question, state.square, rule)
    to = yield from _step(state, cast, "dexterity.step", start, rule)
    moved = replace(state, square=square.step(state.square, start, to))
    then = yield from _step(moved, cast, "dexterity.again", to, rule, may_stay=True)
    return moves.Dexterity(start, to, None if then == to else then)


def wisdom(state: SoloState, cast: Cast, rule: str) -> Dialogue[Move]:
    one = yield from _pick(state, cast, "wisdom.first", "Wisdom: swap which?", state.square, rule)
    swaps = square.wisdom_moves(state.square)
    kin = _cards_at(state, {swap.other for swap in swaps if swap.one == one})
    question = cast.line("Swap {} with?", state.square[one])
    return moves.Wisdom(one, (yield from _pick(state, cast, "wisdom.second", question, kin, rule)))


def _cards_at(state: SoloState, spots: Collection[Spot]) -> list[Card]:
    return [state.square[spot] for spot in sorted(spots)]


def _pick(
    state: SoloState, cast: Cast, key: str, question: str, among: Sequence[Card], rule: str
) -> Dialogue[Spot]:
    """The cursor starts nearest the Cutpurse, where most slips are made."""
    layout = state.square
    row, column = divmod(layout.index(state.cutpurse), WIDTH)
    spots = [divmod(layout.index(card), WIDTH) for card in among]
    steps = [abs(down - row) + abs(across - column) for down, across in spots]
    prompt = dealing.pick_card(state, cast, key, question, among, rule)
    return layout.index((yield from replace(prompt, start=steps.index(min(steps)))))


def _step(
    state: SoloState, cast: Cast, key: str, start: Spot, rule: str, *, may_stay: bool = False
) -> Choose[Spot]:
    cast = cast.on(state.square)
    choices = [
        Choice(
            _WAYS[to - start].title(),
            to,
            _WAYS[to - start],
            key=_WAYS[to - start].value,
            cell=CELLS[to],
            tap=f"character={state.square[to]}",
            detail=f"Swap with {cast.name(state.square[to])}",
        )
        for to in ORTHOGONAL[start]
    ]
    if may_stay:
        choices.append(Choice("Stay", start, Pad.OK, key="stay", cell=CELLS[start]))
    card = state.square[start]
    question = (
        Phrase("Step again, or stay?", short="Step again, or OK")
        if may_stay
        else cast.line("{}: which way?", card, room=25)
    )
    return Choose(question, choices, key=key, show=[board(state, cast, [card])], rule=rule)
