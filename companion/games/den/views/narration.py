"""Moves in a few words."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.games.den import moves
from companion.games.den.components import FenceType, Treasure
from companion.games.den.state import DenState


def narrate(step: Step[DenState], players: Sequence[str]) -> str:
    seat = step.before.ledger.turn
    name = players[seat]
    match step.move:
        case moves.Fence(kind, prestige):
            return _scores(name, prestige, kind.title() if isinstance(kind, FenceType) else "Fence")
        case moves.Witch(treasure, prestige):
            return _delivers(name, prestige, treasure)
        case moves.Gain(seat, prestige, Treasure() as treasure):
            return _delivers(players[seat], prestige, treasure)
        case moves.Gain(seat, prestige):
            name = players[seat]
            return Phrase(f"{name} gains {prestige} Prestige", short=f"{name} +{prestige}")
        case moves.Power() as power:
            return f"{name}: {tile.label if (tile := power.power_tile) else 'a Power tile'}"
        case moves.Pass():
            return f"{name} passes"
        case moves.Scouted():
            return "Scouting done"
        case moves.Cleanup():
            return "Everyone passed"
        case moves.Direction(seat):
            return f"Direction tile to {players[seat]}"
        case moves.Bonus(kind, prestige):
            return f"Most {kind.plural} pays {prestige}"
        case moves.Most(kind, leader):
            return f"Most {kind.plural}: {'nobody' if leader is None else players[leader]}"
        case moves.Scheme(seat, sets, worth):
            return _scores(players[seat], sets * worth, "Scheme")
        case moves.Tokens(seat, count):
            return f"{players[seat]}'s tokens: {count}"
    return f"{name} {step.move.verb}s"


def _scores(name: str, prestige: int, card: str) -> str:
    full = f"{name}: {card}, {prestige} Prestige"
    return Phrase(full, short=f"{name}: {card} +{prestige}")


def _delivers(name: str, prestige: int, treasure: Treasure) -> str:
    full = f"{name}: {treasure.title()} to the Witch, {prestige} Prestige"
    return Phrase(full, short=f"{name}: Witch, {treasure.title()} +{prestige}")
