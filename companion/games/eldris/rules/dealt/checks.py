"""Checks that many moves share. Everyone reads a refusal, so none names a card."""

from companion.engine.errors import Illegal, require
from companion.games.eldris.components.cards import Card
from companion.games.eldris.state.dealt import DealtState, Phase

_DUE = {
    Phase.SQUARE: "the Square has to be laid out",
    Phase.DEAL: "a hand is still to be dealt",
    Phase.CUTPURSE: "a Cutpurse has to be chosen",
    Phase.TARGET: "a Target has to be drawn",
    Phase.ROLL: "the Slip Dice have to be rolled",
    Phase.DECLARED: "the reroll or the look at the deck needs its result",
    Phase.DRAWN: "Intelligence has to put a card back",
    Phase.SLIP: "dice are left to spend on slips",
    Phase.NICK: "the turn ends with a steal, a Reveal or a pass",
}


def during(state: DealtState, *phases: Phase) -> None:
    if (phase := state.phase) not in phases:
        raise Illegal(f"Not now: {_DUE[phase]}")


def before_slips(state: DealtState) -> None:
    during(state, Phase.SLIP)
    require(not state.slips, "That comes before the slips")
    require(not state.strength, "That is no longer open this turn")


def check_top(state: DealtState, card: Card) -> None:
    """Refuse a card that cannot be the next one off the deck."""
    require(state.deck, "The deck is empty")
    possible = card == state.top if state.top else card in state.deck
    require(possible, "That card cannot be the next one off the deck")
