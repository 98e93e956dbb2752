"""The companion's deck and dice. The deck keeps its order until Intelligence shuffles it, so
playing again after an undo meets the same cards."""

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.dice import SLIP_DICE, rerolled
from companion.games.eldris.rules.dealt.dealing import hand_size
from companion.games.eldris.rules.square import deal_square, roll_faces
from companion.games.eldris.state.dealt import DealtState, Phase


def chance_move(state: DealtState, luck: Luck) -> Move:
    """The dice are those that a person's dialogue would roll with the same luck."""
    turn = state.ledger.round, state.ledger.turn
    match state.declared:
        case moves.Reroll(dice):
            new = roll_faces(luck, len(dice), "sigil", *turn)
            return moves.Sigil(rerolled(state.throw.faces, dice, new))
        case moves.Look(trait):
            return (moves.Charisma if trait == "cha" else moves.Draw)(_deck(state, luck)[0])
    match state.phase:
        case Phase.SQUARE:
            return deal_square(luck)
        case Phase.DEAL:
            return moves.Deal(state.dealt, tuple(_deck(state, luck)[: hand_size(state)]))
        case Phase.TARGET:
            return moves.Target(_deck(state, luck)[0])
    return moves.RollDice(roll_faces(luck, SLIP_DICE, "slip", *turn))


def _deck(state: DealtState, luck: Luck) -> list[Card]:
    """From the top down, as far as it is needed."""
    return [state.top] if state.top else luck.shuffled(state.deck, "deck", state.shuffles)
