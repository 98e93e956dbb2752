"""The questions that both levels share: Scouting, Cleanup and final scoring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.engine.box import Box
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats, tell
from companion.engine.views import Big, Part, Text
from companion.games.den import help, scoring, view
from companion.games.den import moves as m
from companion.games.den.box import MOST_PRESTIGE, SCHEME_WORTH, bonus_key
from companion.games.den.components import MOST_TOKENS
from companion.games.den.state import Den

_MOST_SETS = 9


@dataclass(frozen=True)
class Asking:
    """Everything that a dialogue draws on."""

    state: Den
    names: Sequence[str]
    box: Box


def seat_or_none(
    names: Sequence[str], question: str, none: str, show: Sequence[Part], rule: str
) -> Dialogue[int | None]:
    """A seat in one press, with OK for nobody. A fifth player shares OK, for one press more."""
    choices: list[Choice[int | None]] = [*seats(names)]
    if choices[-1].pad is not Pad.OK:
        choices.append(Choice(none, None, Pad.OK))
        return (yield from Choose(question, choices, show=show, rule=rule))
    *others, fifth = choices
    shared = replace(fifth, label=f"{fifth.label} or {none.lower()}")
    seat = yield from Choose(question, [*others, shared], show=show, rule=rule)
    if seat != fifth.value:
        return seat
    return (yield from Choose(question, [fifth, Choice(none, None, Pad.DOWN)], rule=rule))


def scouting(at: Asking) -> Dialogue[Move]:
    if at.state.holder is None:
        tied = seats(at.names, at.state.ledger.fewest())
        return m.Direction((yield from Choose("Who has the tile?", tied, rule=help.DIRECTION)))
    page = view.scouting_page(at.state, at.names)
    yield from tell(page, "Start Thieving", rule=help.scouting_rule(len(at.names)))
    return m.Scouted()


def cleanup(at: Asking) -> Dialogue[Move]:
    fewest, names = at.state.ledger.fewest(), at.names
    tile = f"Direction tile: {names[fewest[0]] if len(fewest) == 1 else 'a tie'}"
    page = view.cleanup_page(names, "Turn up new Power tiles", tile)
    yield from tell(page, rule=f"{help.cleanup_rule(len(names))} {help.DIRECTION}")
    show = [Text("Tied for the tile"), Text(f"Tie again: {names[at.state.holder or 0]} picks")]
    tiebreak = Choose("Fewest tokens?", seats(names, fewest), show=show, rule=help.DIRECTION)
    return m.Direction((yield from tiebreak.unless_obvious()))


def _bonus(kind: m.FenceType) -> Dialogue[m.Bonus]:
    prestige = yield from Number(
        f"Board: {kind.title()} bonus?",
        0,
        MOST_PRESTIGE,
        5,
        show=[Text("Asked only once")],
        rule=help.MAJORITY,
        remember=bonus_key(kind),
    )
    return m.Bonus(kind, prestige)


def majority(at: Asking) -> Dialogue[tuple[Move, ...]]:
    counted = [most.type for most in at.state.majorities]
    kind = next(kind for kind in m.FenceType if kind not in counted)
    show = [Big(kind.plural)]
    nobody = "Tie" if len(at.names) == 5 else "Tie or nobody"
    seat = yield from seat_or_none(at.names, f"Most {kind.plural}?", nobody, show, help.MAJORITY)
    if seat is None or at.state.bonus(kind) is not None:
        return (m.Most(kind, seat),)
    return m.Most(kind, seat), (yield from _bonus(kind))


def scheme(at: Asking) -> Dialogue[Move]:
    state = at.state
    if unknown := scoring.unpriced(state):
        return (yield from _bonus(unknown[0]))
    seat, rule = state.ledger.turn, help.SCHEME
    question = f"{at.names[seat]}'s Scheme sets?"
    keys = (Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN)
    choices: list[Choice[int | None]] = [Choice(str(n), n, key) for n, key in enumerate(keys)]
    choices.append(Choice("4 or more", None, Pad.OK))
    sets = yield from Choose(question, choices, show=[Text("One of each icon is a set")], rule=rule)
    if sets is None:
        sets = yield from Number(question, len(keys), _MOST_SETS, len(keys), rule=rule)
    if not sets:
        return m.Scheme(seat, 0, 0)
    if SCHEME_WORTH in at.box:
        return m.Scheme(seat, sets, int(at.box[SCHEME_WORTH]))
    # The worth is printed on each card and not on the board, so the last one is only a start.
    last = next((each.worth for each in reversed(state.schemes) if each.sets), 3)
    start = min(last, MOST_PRESTIGE)
    worth = yield from Number("Prestige per set?", 0, MOST_PRESTIGE, start, rule=rule)
    return m.Scheme(seat, sets, worth)


def tiebreak(at: Asking) -> Dialogue[Move]:
    seat = at.state.ledger.turn
    show = [Text(f"Tied on {at.state.ledger.scores[seat]} Prestige"), Text("Treasures + Thieves")]
    question = f"{at.names[seat]}'s tokens?"
    count = yield from Number(question, 0, MOST_TOKENS, 3, show=show, rule=help.TIEBREAK)
    return m.Tokens(seat, count)
