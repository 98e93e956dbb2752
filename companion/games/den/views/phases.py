"""Where the round stands, and what the table has to do between its phases."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Page, Text
from companion.games.den import moves
from companion.games.den.components import (
    ROUNDS,
)
from companion.games.den.state import DenState, Phase


def status(state: DenState, players: Sequence[str]) -> str:
    if not state.playing and state.phase is not Phase.CLEANUP:
        return f"Final scoring: {state.phase.value}"
    number, doing = state.ledger.round, state.phase.value
    full, short = f"Round {number} of {ROUNDS}: {doing}", f"R{number}/{ROUNDS} {doing}"
    if state.phase is Phase.THIEVING and not state.guided:
        name = players[state.ledger.turn]
        return Phrase(f"{full}, {name}'s turn", short=f"{short} {name}")
    return Phrase(full, short=short)


def direction(state: DenState) -> str:
    return "clockwise" if state.clockwise else "anticlockwise"


def scouting_page(state: DenState, players: Sequence[str]) -> Page:
    steps = (
        "Deal 4 Locations each",
        Phrase(
            f"Keep one face up and pass the rest {direction(state)}, until you have 3",
            short=f"Draft 3, {direction(state)}",
        ),
        Phrase("An Instant acts at once, and goes face down", short="Instants: use, face down"),
        Phrase(
            "Spare cards go face up beside the board, or under the deck if they are Instants",
            short="Spares face up by board",
        )
        if len(players) == 2
        else Phrase("Spare cards go under the deck", short="Spares under the deck"),
        f"Then {players[state.ledger.turn]} starts",
    )
    return Page("Draft Locations", tuple(map(Text, steps)), key="scouting")


def cleanup_page(players: Sequence[str], *last: str) -> Page:
    steps = (
        Phrase("Take the Thieves on your Locations, up to 6", short="Take Locations' Thieves"),
        Phrase(
            "Your Locations and Fences go face down, and the spare Locations under the deck",
            short="Cards down; spares away",
        )
        if len(players) == 2
        else Phrase("Your Locations and Fences go face down", short="Your cards go face down"),
        Phrase(
            "All other tokens on cards and on the game board's spots go to the supply",
            short="Spent tokens to supply",
        ),
        *last,
    )
    return Page("Clean up", tuple(map(Text, steps)), key="cleanup")


def recap(step: Step[DenState], players: Sequence[str]) -> list[Page]:
    """Round 3's Cleanup has no line to wait for, and it changes the tokens that break a tie."""
    if isinstance(step.move, moves.Pass | moves.Cleanup) and step.after.ledger.round == ROUNDS:
        return [] if step.after.playing else [cleanup_page(players, "Then show your Fences")]
    return []
