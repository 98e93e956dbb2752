"""A twin game in which the Fences that lie face down are of other types."""

from dataclasses import replace

from companion.games.den.moves import Fence, FenceType
from companion.games.den.state import Phase

TYPES = list(FenceType)


def disguise(match, viewer):
    now = match.state
    if now.phase in (Phase.SCHEMES, Phase.TIEBREAK):
        return [step.move for step in match.steps()]  # Every Fence has been shown.

    def face_down(step):
        ledger = step.before.ledger
        return ledger.turn != viewer and not (now.playing and ledger.round == now.ledger.round)

    return [
        replace(step.move, type=TYPES[TYPES.index(step.move.type) - 1 - step.number % 6])
        if isinstance(step.move, Fence) and step.move.type in TYPES and face_down(step)
        else step.move
        for step in match.steps()
    ]
