"""Every question outside Thieving: the opening, Scouting, Cleanup and final scoring."""

from collections.abc import Mapping, Sequence

from companion.engine.box import Box
from companion.engine.ledger import PLAIN
from companion.engine.moves import Move, Scoring
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats, tell
from companion.engine.setup import Setup
from companion.engine.views import Big, Text
from companion.games.den import help, moves
from companion.games.den.box import MOST_PRESTIGE, SCHEME_WORTH
from companion.games.den.components import MOST_TOKENS, FenceType
from companion.games.den.dialogues import Context, magistrate, seat_or_none
from companion.games.den.options import FOLLOW, bonus_key, majorities_header
from companion.games.den.rules import unpriced_majorities
from companion.games.den.state import DenState
from companion.games.den.views import cleanup_page, scouting_page

# A game opens with a choice: follow it from the start, or only score it once it is over.


_FIRST_TOTAL = 25
"""Where the dial starts. Each later player's starts at the total before."""

_OPENING = Choose(
    Phrase("Follow the game, or only score a finished one?", short="Follow, or only score?"),
    [
        Choice(
            Phrase("Only score a finished game", short="Only score it"),
            False,
            Pad.DOWN,
            key="score",
        ),
        Choice("Follow the game", True, Pad.OK, key="follow"),
    ],
    start=1,
    rule=help.OPENING,
    key="opening",
)


def prepare(setup: Setup, box: Box) -> Dialogue[Mapping[str, str]]:
    """A game with a bot has to be followed. A bonus that the box lacks is asked for when won."""
    follow = bool(setup.bots) or (yield from _OPENING)
    return {**majorities_header(box), **({} if follow else {FOLLOW: "no"})}


def totals(context: Context) -> Dialogue[Scoring]:
    found: list[int] = []
    for name in context.players:
        total = yield from Number(
            Phrase(f"Where is {name}'s Score Marker?", short=f"{name}'s Prestige?"),
            0,
            PLAIN.most,
            found[-1] if found else _FIRST_TOTAL,
            show=[Text(Phrase("Before Fence bonuses and Schemes", short="As on the score track"))],
            rule=help.TOTALS,
            key="opening.total",
        )
        found.append(total)
    return Scoring(tuple(found))


# The questions before and after Thieving: Scouting and Cleanup.


def scouting(context: Context) -> Dialogue[Move | tuple[Move, ...]]:
    state, players = context.state, context.players
    if state.holder is None:
        question = Phrase("Who has the Direction tile?", short="Who has the tile?")
        tied = seats(players, state.ledger.fewest())
        holder = yield from Choose(question, tied, rule=help.DIRECTION, key="direction.holder")
        return moves.Direction(holder)
    if state.magistrates:
        return *(yield from magistrate.ask_drafts(context)), moves.Scouted()
    page = scouting_page(state, players)
    yield from tell(page, "Start Thieving", rule=help.scouting_rule(len(players)))
    return moves.Scouted()


def cleanup(context: Context) -> Dialogue[Move]:
    state, players = context.state, context.players
    tied = _contenders(state)
    powers = Phrase("Box the top Power tiles, and turn up the next", "Turn up new Power tiles")
    taker = players[tied[0]]
    tile = Phrase(f"{taker} takes the Direction tile, and flips it", f"{taker} flips Direction")
    if len(tied) > 1:
        tile = Phrase("Flip the Direction tile. There is a tie for it", "Flip Direction: a tie")
    page = cleanup_page(state, powers, tile)
    yield from tell(page, rule=f"{help.cleanup_rule(len(players))} {help.DIRECTION}")
    tiebreak = Choose(
        Phrase("Who has the fewest Treasures and Thieves?", short="Fewest tokens?"),
        seats(players, tied),
        show=_tie(state, tied, players),
        rule=f"{help.DIRECTION} {help.ITS_TIES}" if state.magistrates else help.DIRECTION,
        key="direction.tie",
    )
    return moves.Direction((yield from tiebreak.unless_obvious()))


def _contenders(state: DenState) -> list[int]:
    """Who may get the tile. The companion knows the bots' tokens, so only one of them is left."""
    fewest, holder = state.ledger.fewest(), state.holder or 0
    bots = [bot for bot in state.magistrates if bot.seat in fewest]
    bots.sort(key=lambda bot: (bot.loot, (bot.seat - holder) % len(state.seats)))
    return [seat for seat in fewest if all(seat != bot.seat for bot in bots[1:])]


def _tie(state: DenState, tied: Sequence[int], players: Sequence[str]) -> list[Text]:
    first = Phrase("Tied for the Direction tile", short="Tied for the tile")
    for bot in filter(None, map(state.magistrate, tied)):
        name = players[bot.seat]
        first = Phrase(f"{name} counts its {bot.loot} Loot", short=f"{name} counts {bot.loot}")
    holder = players[state.holder or 0]
    again = Phrase(f"If those tie too, {holder} picks", short=f"Tie again: {holder} picks")
    if state.magistrate(state.holder or 0):
        again = Phrase(
            f"If those tie too, {holder} keeps the tile, or it goes to the next of them clockwise",
            short=f"Tie: {holder}, clockwise",
        )
    return [Text(first), Text(again)]


# The questions of final scoring: majorities, Schemes and the tiebreak.


_MOST_SETS = 9


def _ask_bonus(kind: FenceType) -> Dialogue[moves.Bonus]:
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
    return moves.Most(kind, seat), (yield from _ask_bonus(kind))


def scheme(context: Context) -> Dialogue[Move]:
    state = context.state
    if unknown := unpriced_majorities(state):
        return (yield from _ask_bonus(unknown[0]))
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
    if bot := context.state.magistrate(seat):
        return moves.Tokens(seat, bot.loot)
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
