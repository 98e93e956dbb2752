"""The questions before and after Thieving: Scouting and Cleanup."""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choose, Dialogue, seats, tell
from companion.engine.views import Text
from companion.games.den import help, moves
from companion.games.den.dialogues.context import Context
from companion.games.den.views import phases


def scouting(context: Context) -> Dialogue[Move]:
    if context.state.holder is None:
        tied = seats(context.players, context.state.ledger.fewest())
        return moves.Direction(
            (
                yield from Choose(
                    Phrase("Who has the Direction tile?", short="Who has the tile?"),
                    tied,
                    rule=help.DIRECTION,
                    key="direction.holder",
                )
            )
        )
    page = phases.scouting_page(context.state, context.players)
    yield from tell(page, "Start Thieving", rule=help.scouting_rule(len(context.players)))
    return moves.Scouted()


def cleanup(context: Context) -> Dialogue[Move]:
    fewest, players = context.state.ledger.fewest(), context.players
    powers = Phrase(
        "Box the top Power tiles, and turn up the next", short="Turn up new Power tiles"
    )
    taker = players[fewest[0]]
    tile = Phrase(
        f"{taker} takes the Direction tile, and flips it", short=f"{taker} flips Direction"
    )
    if len(fewest) > 1:
        tile = Phrase(
            "Flip the Direction tile. There is a tie for it", short="Flip Direction: a tie"
        )
    page = phases.cleanup_page(players, powers, tile)
    yield from tell(page, rule=f"{help.cleanup_rule(len(players))} {help.DIRECTION}")
    show = [
        Text(Phrase("Tied for the Direction tile", short="Tied for the tile")),
        Text(
            Phrase(
                f"If those tie too, {players[context.state.holder or 0]} picks",
                short=f"Tie again: {players[context.state.holder or 0]} picks",
            )
        ),
    ]
    tiebreak = Choose(
        Phrase("Who has the fewest Treasures and Thieves?", short="Fewest tokens?"),
        seats(players, fewest),
        show=show,
        rule=help.DIRECTION,
        key="direction.tie",
    )
    return moves.Direction((yield from tiebreak.unless_obvious()))
