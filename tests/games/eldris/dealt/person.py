"""A person for journeys. They play as the normal bot would, from what their own seat sees."""

from companion.engine.luck import Luck
from companion.engine.playable import ask
from companion.engine.setup import Level
from companion.games.eldris import GAME, moves
from companion.games.eldris.components import WAYS
from companion.games.eldris.rules.dealt_moves import accusable


def next_moves(match):
    rules, state = match.rules, match.state
    think = ask(GAME.bots[Level.NORMAL], rules.observe(state, state.seat), Luck("person"))
    return [move for move in think() if not isinstance(move, moves.Ability)]


def keys_for(move, state):
    """The choices that make a move, by their keys."""
    match move:
        case moves.Cutpurse(card) | moves.StealFrom(card):
            return [card]
        case moves.Slip(start, to):
            return [state.square[start], WAYS[to - start]]
        case moves.Reroll(dice):
            return ["sigil", *(f"die-{die + 1}" for die in dice), *["reroll"] * (len(dice) < 3)]
        case moves.Accuse(seat, card):
            return ["reveal", *[f"seat-{seat + 1}"] * (len(accusable(state)) > 1), card]
    return [move.verb]


def play_on_buttons(rig, until=lambda match: match.ledger.over):
    """Returns all that the pages said."""
    said = [rig.read_on()]
    while not until(rig.match):
        for move in next_moves(rig.match):
            for key in keys_for(move, rig.match.state):
                rig.choose(key)
        said.append(rig.read_on())
    return " ".join(said)
