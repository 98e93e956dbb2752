"""Moves in a few words."""

from collections.abc import Sequence

from companion.engine.rules import Step
from companion.games.den import moves
from companion.games.den.components import FenceType, Treasure
from companion.games.den.state import DenState


def narrate(step: Step[DenState], players: Sequence[str]) -> str:
    seat = step.before.ledger.turn
    name = players[seat]
    match step.move:
        case moves.Fence(kind, prestige):
            card = kind.title() if isinstance(kind, FenceType) else "Fence"
            return f"{name}: {card} +{prestige}"
        case moves.Witch(treasure, prestige):
            return f"{name}: Witch, {treasure.title()} +{prestige}"
        case moves.Gain(seat, prestige, Treasure() as treasure):
            return f"{players[seat]}: Witch, {treasure.title()} +{prestige}"
        case moves.Gain(seat, prestige):
            return f"{players[seat]} +{prestige}"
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
            return f"{players[seat]}: Scheme +{sets * worth}"
        case moves.Tokens(seat, count):
            return f"{players[seat]}'s tokens: {count}"
    return f"{name} {step.move.verb}s"
