"""Refusals that several moves share: the wrong moment, or a card that is elsewhere."""

from companion.engine.errors import Illegal, require
from companion.games.eldris.components.cards import TRAITS, Card, trait_of
from companion.games.eldris.state.solo import Phase, SoloState

_NEXT = {
    Phase.SQUARE: "the Square has to be laid out",
    Phase.CUTPURSE: "the Cutpurse has to be chosen",
    Phase.TARGETS: "the Display needs another Target",
    Phase.FOES: "the Display is full, and the Foes' Stack is next",
    Phase.ROLL: "the Slip Dice have to be rolled",
    Phase.DRAWN: "Intelligence has to put a Target back",
    Phase.SLIP: "it is the Slip Phase, and every die has to be spent",
    Phase.WAGER: "the slips are done, so Wager or unmask",
    Phase.THEFTS: "the Threats are unmasked, and the thefts are next",
}


def that(card: Card) -> str:
    """Which of a line's cards a refusal is about."""
    return f"That {TRAITS[trait_of(card)]} character"


def during(state: SoloState, *phases: Phase) -> None:
    if (phase := state.phase) not in phases:
        unmask = phase is Phase.SLIP and not state.full
        raise Illegal(f"Not now: {'the Threats are still masked' if unmask else _NEXT[phase]}")


def before_slips(state: SoloState) -> None:
    during(state, Phase.SLIP)
    require(not state.slipped, "Doubles are used before the first slip")


def after_slips(state: SoloState) -> None:
    """A guided game is not told of the slips, so they may be done at any time."""
    if state.full:
        during(state, Phase.WAGER)
    else:
        during(state, Phase.SLIP, Phase.WAGER)


def check_unseen(state: SoloState, card: Card, so: str) -> None:
    if card not in state.unseen:
        roles = {
            "is your Cutpurse": [state.cutpurse],
            "is a Target": state.targets,
            "is a Rival": state.rivals,
        }
        role = next((role for role, cards in roles.items() if card in cards), "has left the Square")
        raise Illegal(f"{that(card)} {role}, so {so}")


def check_marked(state: SoloState, card: Card) -> None:
    assert state.stack
    check_unseen(state, card, "cannot be a Threat")
    if trait_of(card) not in state.stack.traits:
        raise Illegal(f"{that(card)} has the wrong Trait, so cannot be a Threat")
    if card in state.stack.cleared:
        raise Illegal(f"{that(card)} was seen outside the Stack, so cannot be a Threat")


def check_target(state: SoloState, card: Card) -> None:
    if card not in state.targets:
        raise Illegal(f"{that(card)} is not a Target")
