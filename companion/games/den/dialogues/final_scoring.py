"""The questions of final scoring: majorities, Schemes and the tiebreak."""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Big, Text
from companion.games.den import help, moves
from companion.games.den.box import MOST_PRESTIGE, SCHEME_WORTH
from companion.games.den.components import MOST_TOKENS, FenceType
from companion.games.den.dialogues.context import Context, seat_or_none
from companion.games.den.options import bonus_key
from companion.games.den.rules import scoring

_MOST_SETS = 9


def _bonus(kind: FenceType) -> Dialogue[moves.Bonus]:
    prestige = yield from Number(
        Phrase(
            f"What does the board pay for the most {kind.plural}?",
            short=f"Board: {kind.title()} bonus?",
        ),
        0,
        MOST_PRESTIGE,
        5,
        show=[Text("Asked only once")],
        rule=help.MAJORITY,
        remember=bonus_key(kind),
        key="majority.bonus",
    )
    return moves.Bonus(kind, prestige)


def majority(context: Context) -> Dialogue[tuple[Move, ...]]:
    counted = [most.type for most in context.state.majorities]
    kind = next(kind for kind in FenceType if kind not in counted)
    show = [Big(Phrase(kind.plural, spoken=""))]
    nobody = Phrase("Tie or nobody", short="Tie") if len(context.players) == 5 else "Tie or nobody"
    seat = yield from seat_or_none(
        context.players,
        Phrase(f"Who has the most {kind.plural}?", short=f"Most {kind.plural}?"),
        nobody,
        key="majority.seat",
        show=show,
        rule=help.MAJORITY,
    )
    if seat is None or context.state.bonus(kind) is not None:
        return (moves.Most(kind, seat),)
    return moves.Most(kind, seat), (yield from _bonus(kind))


def scheme(context: Context) -> Dialogue[Move]:
    state = context.state
    if unknown := scoring.unpriced(state):
        return (yield from _bonus(unknown[0]))
    seat, rule = state.ledger.turn, help.SCHEME
    name = context.players[seat]
    question = Phrase(f"How many sets does {name}'s Scheme make?", short=f"{name}'s Scheme sets?")
    pads = (Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN)
    choices: list[Choice[int | None]] = [Choice(str(n), n, pad) for n, pad in enumerate(pads)]
    choices.append(Choice("4 or more", None, Pad.OK, key="more"))
    show = [
        Text(Phrase("Turn up the Scheme and the Locations", short="Show Scheme, Locations")),
        Text("One of each icon is a set"),
    ]
    sets = yield from Choose(question, choices, show=show, rule=rule, key="scheme.sets")
    if sets is None:
        sets = yield from Number(
            question, len(pads), _MOST_SETS, len(pads), rule=rule, key="scheme.many-sets"
        )
    if not sets:
        return moves.Scheme(seat, 0, 0)
    if SCHEME_WORTH in context.box:
        return moves.Scheme(seat, sets, int(context.box[SCHEME_WORTH]))
    # Each Scheme card prints its own worth, so the dial only starts at the last one entered.
    last = next((each.worth for each in reversed(state.schemes) if each.sets), 3)
    start = min(last, MOST_PRESTIGE)
    worth = yield from Number(
        Phrase("What does the Scheme pay for a set?", short="Prestige per set?"),
        0,
        MOST_PRESTIGE,
        start,
        rule=rule,
        key="scheme.worth",
    )
    return moves.Scheme(seat, sets, worth)


def tiebreak(context: Context) -> Dialogue[Move]:
    seat = context.state.ledger.turn
    if it := context.state.magistrate(seat):
        return moves.Tokens(seat, it.loot)
    show = [
        Text(f"Tied on {context.state.ledger.scores[seat]} Prestige"),
        Text(Phrase("Count Treasures and Thieves together", short="Treasures + Thieves")),
    ]
    if context.state.magistrates:
        full = "First take the Thieves on your Locations, up to 6"
        show.insert(1, Text(Phrase(full, short="Take Locations' Thieves")))
    name = context.players[seat]
    question = Phrase(f"How many tokens does {name} have?", short=f"{name}'s tokens?")
    count = yield from Number(
        question, 0, MOST_TOKENS, 3, show=show, rule=help.TIEBREAK, key="tiebreak.tokens"
    )
    return moves.Tokens(seat, count)
