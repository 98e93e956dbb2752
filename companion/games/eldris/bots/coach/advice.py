"""The coach's pages: the Sigil, the suspects' chances, and the plan a move at a time."""

from collections.abc import Collection, Sequence

from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Advice
from companion.engine.views import Big, Board, Page, Rows, Text
from companion.games.eldris import moves
from companion.games.eldris.bots.coach import tactics
from companion.games.eldris.components.cards import TRAITS, Card
from companion.games.eldris.components.square import WAYS, WIDTH
from companion.games.eldris.rules.solo import apply
from companion.games.eldris.state.solo import SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

_ARROWS = {-WIDTH: "↑", WIDTH: "↓", -1: "←", 1: "→"}
_ROOM = 25


def dollars(amount: float) -> str:
    return f"{'-' if round(amount, 2) < 0 else '+'}${abs(amount):.2f}"


def advise(state: SoloState, cast: Cast) -> Advice:
    plan, reroll = tactics.plan(state), tactics.best_reroll(state)
    pages = [_sigil(state, reroll)] if reroll else []
    title = "Worth {} on average"
    if reroll and reroll.pays:
        note = Text("The plan that follows is for keeping these dice.")
        pages.append(Page("Reroll, then ask again", (note,), key="coach.reroll"))
        title = "With no reroll: {}"
    elif look := tactics.free_look(state, plan):
        note = Text("The plan has no use for these doubles. Look, then ask again.")
        pages.append(Page("First, for free", (Big(TRAITS[look]), note), key="coach.look"))
        title = "With no look: {}"
    steps, end = move_by_move(state, plan.moves, cast)
    if not steps:
        steps = [
            Page(
                "Coach",
                (Big("Unmask"), Text("No further Wager is worth its $1.")),
                key="coach.unmask",
            )
        ]
    last = Page(
        title.format(dollars(plan.value)), (_board(end, cast, end.wagers),), key="coach.worth"
    )
    return Advice((*pages, _threats(state, cast), *steps, last), plan.moves)


def _sigil(state: SoloState, reroll: tactics.Reroll) -> Page:
    faces = [state.throw.faces[die] for die in reroll.dice]
    rows = [("This round", dollars(reroll.gain))]
    if reroll.cost:
        rows.append((Phrase("In later rounds, about", short="Later, about"), dollars(-reroll.cost)))
    odds = Text(f"Better {reroll.better:.0%}, worse {reroll.worse:.0%}")
    if reroll.pays:
        return Page(
            "Spend the Sigil",
            (Text(with_traits("Reroll {}", faces)), Rows(tuple(rows)), odds),
            key="coach.spend",
        )
    return Page(
        "Keep the Sigil",
        (Text(with_traits("Best reroll: {}", faces)), Rows(tuple(rows)), odds),
        key="coach.keep",
    )


def chances(state: SoloState) -> dict[Card, float]:
    """Each suspect's chance of being a Threat."""
    ways = state.possible_threats
    return {card: sum(card in way for way in ways) / len(ways) for card in state.marked}


def _threats(state: SoloState, cast: Cast) -> Page:
    odds, rows = chances(state), list[tuple[str, str]]()
    for chance in sorted(set(odds.values()), reverse=True):
        cards = [card for card in state.square if odds.get(card) == chance]
        rows.append((cast.on(state.square).line("{}", *cards, room=70), f"{chance:.0%}"))
    return Page("Threat chances", (Rows(tuple(rows)),), key="coach.threats")


def move_by_move(
    state: SoloState, made: Sequence[Move], cast: Cast
) -> tuple[list[Page], SoloState]:
    """A page for each move, with the Square as the player finds it. Then the state after all."""
    pages = []
    for number, move in enumerate(made, 1):
        words, named = _describe(state, move)
        title = cast.on(state.square).line(joined(f"{number}. ", words), *named, room=_ROOM)
        pages.append(Page(title, (_board(state, cast, named),), key="coach.move"))
        state = apply(state, move)
    return pages, state


def _describe(state: SoloState, move: Move) -> tuple[str, list[Card]]:
    """The words for a move, and the cards that they name."""
    square = state.square
    match move:
        case moves.Slip(start, to):
            return "Slip {} " + WAYS[to - start], [square[start]]
        case moves.Dexterity(start, to, then):
            ways = [to - start] if then is None else [to - start, then - to]
            steps = joined(*(Phrase(WAYS[way], short=_ARROWS[way]) for way in ways), between=" ")
            return joined("Dexterity {} ", steps), [square[start]]
        case moves.Wisdom(one, other):
            return "Wisdom {}", [square[one], square[other]]
        case moves.Wager(card):
            return "Wager on {}" + f" ({chances(state)[card]:.0%})", [card]
        case moves.Intelligence(_, old):
            return "Put back {}", [old]
        case moves.Constitution(target):
            return "Constitution: {}", [target]
        case moves.Reset():
            return "Reset your Sigil", []
    return "Use Strength", []


def _board(state: SoloState, cast: Cast, lit: Collection[Card]) -> Board:
    """Where there is room for a note, a suspect's is its chance."""
    plain, odds = board(state, cast, lit), chances(state)
    notes = {state.square.index(card): f"{odds[card]:.0%}" for card in odds}
    rows = tuple(
        tuple(
            evolve(cell, note=f"{notes.get(WIDTH * down + across, '')} {cell.note}".strip())
            for across, cell in enumerate(row)
        )
        for down, row in enumerate(plain.rows)
    )
    return evolve(plain, rows=rows)
