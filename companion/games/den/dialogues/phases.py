"""The questions before and after Thieving: Scouting and Cleanup."""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choose, Dialogue, seats, tell
from companion.engine.views import Text
from companion.games.den import help, moves
from companion.games.den.dialogues import magistrate
from companion.games.den.dialogues.context import Context
from companion.games.den.state import DenState
from companion.games.den.views import phases


def scouting(context: Context) -> Dialogue[Move | tuple[Move, ...]]:
    state, players = context.state, context.players
    if state.holder is None:
        question = Phrase("Who has the Direction tile?", short="Who has the tile?")
        tied = seats(players, state.ledger.fewest())
        holder = yield from Choose(question, tied, rule=help.DIRECTION, key="direction.holder")
        return moves.Direction(holder)
    if state.magistrates:
        return *(yield from magistrate.drafts(context)), moves.Scouted()
    page = phases.scouting_page(state, players)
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
    page = phases.cleanup_page(state, powers, tile)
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
    bots = [it for it in state.magistrates if it.seat in fewest]
    bots.sort(key=lambda it: (it.loot, (it.seat - holder) % len(state.seats)))
    return [seat for seat in fewest if all(seat != it.seat for it in bots[1:])]


def _tie(state: DenState, tied: Sequence[int], players: Sequence[str]) -> list[Text]:
    first = Phrase("Tied for the Direction tile", short="Tied for the tile")
    for it in filter(None, map(state.magistrate, tied)):
        name = players[it.seat]
        first = Phrase(f"{name} counts its {it.loot} Loot", short=f"{name} counts {it.loot}")
    holder = players[state.holder or 0]
    again = Phrase(f"If those tie too, {holder} picks", short=f"Tie again: {holder} picks")
    if state.magistrate(state.holder or 0):
        again = Phrase(
            f"If those tie too, {holder} keeps the tile, or it goes to the next of them clockwise",
            short=f"Tie: {holder}, clockwise",
        )
    return [Text(first), Text(again)]
