"""Moves in a few words."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.games.den import moves
from companion.games.den.components import FenceType, Treasure
from companion.games.den.moves import orders
from companion.games.den.state import DenState
from companion.games.den.views.magistrate import row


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
        case orders.Draft(seat, instants, thieves):
            drafted = f"{players[seat]} drafts {instants} Instant{'s' * (instants != 1)}"
            return Phrase(f"{drafted}, and has {thieves} Thieves", short=drafted)
        case orders.Order() | orders.Cannot():
            return _order(step.move, seat, players)
        case orders.Acted():
            return f"{name} acts"
        case orders.Visit(seat):
            return f"{name} uses {players[seat]}'s Location"
        case orders.Rob(seat, spoil):
            return f"{name} takes 1 {spoil.title()} from {players[seat]}"
        case orders.Twice():
            return f"{name}: Two actions"
    return f"{name} {step.move.verb}s"


def _order(move: orders.Order | orders.Cannot, seat: int, players: Sequence[str]) -> str:
    name = players[seat]
    match move:
        case orders.Order(_, orders.Took(_, prestige)):
            return _scores(name, prestige, "Fence")
        case orders.Order(orders.Witch(treasure, prestige)):
            return _delivers(name, prestige, treasure)
        case orders.Order(orders.Steal(_, owner)):
            return f"{name} steals from {row(owner, seat, players)} Locations"
        case orders.Order(orders.Power()):
            return f"{name} blocks a Power tile"
        case orders.Order(orders.Burgle()):
            return f"{name} burgles"
        case orders.Cannot(orders.Steal(_, owner)):
            return f"{name} finds {row(owner, seat, players)} Locations taken"
        case orders.Cannot(action):
            return f"{name} finds no {'Power tile' if action == orders.Power() else 'Fence'}"
    return f"{name} passes"


def _scores(name: str, prestige: int, card: str) -> str:
    full = f"{name}: {card}, {prestige} Prestige"
    return Phrase(full, short=f"{name}: {card} +{prestige}")


def _delivers(name: str, prestige: int, treasure: Treasure) -> str:
    full = f"{name}: {treasure.title()} to the Witch, {prestige} Prestige"
    return Phrase(full, short=f"{name}: Witch, {treasure.title()} +{prestige}")
