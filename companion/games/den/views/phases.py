"""Where the round stands, and what the table has to do between its phases."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Page, Text
from companion.games.den import moves
from companion.games.den.components import ROUNDS
from companion.games.den.state import DenState, Phase

_BLIND = Phrase(
    "A bot keeps the top card of its hand, shuffled unseen, and uses no Instant",
    "Bot keeps a random card",
)
_ITS_CLEANUP = Phrase(
    "A bot's cards go face down too, and Thieves on them to the supply", "Bot's Thieves: supply"
)


def status(state: DenState, players: Sequence[str]) -> str:
    if not state.playing and state.phase is not Phase.CLEANUP:
        return f"Final scoring: {state.phase.value}"
    number, doing = state.ledger.round, state.phase.value
    full, short = f"Round {number} of {ROUNDS}: {doing}", f"R{number}/{ROUNDS} {doing}"
    if state.phase is Phase.THIEVING and state.follows_turns:
        name = players[state.ledger.turn]
        return Phrase(f"{full}, {name}'s turn", short=f"{short} {name}")
    return Phrase(full, short=short)


def direction(state: DenState) -> str:
    return "clockwise" if state.clockwise else "anticlockwise"


def scouting_page(state: DenState, players: Sequence[str]) -> Page:
    starter = Text(f"Then {players[state.ledger.turn]} starts")
    return Page("Draft Locations", (*draft_steps(state), starter), key="scouting")


def draft_steps(state: DenState) -> list[Text]:
    steps = (
        "Deal 4 Locations each",
        Phrase(
            f"Keep one face up and pass the rest {direction(state)}, until you have 3",
            short=f"Draft 3, {direction(state)}",
        ),
        Phrase("An Instant acts at once, and goes face down", short="Instants: use, face down"),
        *([_BLIND] if state.magistrates else []),
        Phrase(
            "Spare cards go face up beside the board, or under the deck if they are Instants",
            short="Spares face up by board",
        )
        if len(state.seats) == 2
        else Phrase("Spare cards go under the deck", short="Spares under the deck"),
    )
    return [*map(Text, steps)]


def cleanup_page(state: DenState, *last: str) -> Page:
    steps = (
        Phrase("Take the Thieves on your Locations, up to 6", short="Take Locations' Thieves"),
        Phrase(
            "Your Locations and Fences go face down, and the spare Locations under the deck",
            short="Cards down; spares away",
        )
        if len(state.seats) == 2
        else Phrase("Your Locations and Fences go face down", short="Your cards go face down"),
        Phrase(
            "All other tokens on cards and on the game board's spots go to the supply",
            short="Spent tokens to supply",
        ),
        *([_ITS_CLEANUP] if state.magistrates else []),
        *last,
    )
    return Page("Clean up", tuple(map(Text, steps)), key="cleanup")


def recap(step: Step[DenState]) -> list[Page]:
    """Round 3's Cleanup has no line to wait for, and it changes the tokens that break a tie.

    A game with a bot has no press to spare, and leaves it until there is such a tie.
    """
    after = step.after
    ends = isinstance(step.move, moves.Pass | moves.Cleanup) and after.ledger.round == ROUNDS
    if ends and not (after.playing or after.magistrates):
        return [cleanup_page(after, "Then show your Fences")]
    return []
