"""What a guided solo game tells the player to do to the cardboard, on the screen where it is due.

The OLED has four rows of 25 characters for any one of these lists.
"""

from companion.engine.phrase import Phrase, joined
from companion.games.eldris.components.square import COINS
from companion.games.eldris.rules.solo.nick import WINNINGS
from companion.games.eldris.state.solo import STAKE, EventKind, SoloState
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

SPREAD = "Spread the Foes' Stack."
_SLIP = "For each die, swap a card of its Trait with a neighbour."
NO_DIAGONALS = "Diagonals do not count."


def before_slips(state: SoloState, cast: Cast) -> list[str]:
    """The tokens that go on the Square, or that an ability has just moved."""
    if not (stack := state.stack):
        return [_SLIP if state.throw.faces or state.fanned else _deal_by_hand(state)]
    if state.top:
        seen = cast.line("Top of the deck: {}.", state.top)
        tidy = ", so take any Threat token off it" if state.house.threats_listed else ""
        return [seen, f"It is no Threat{tidy}."]
    if not state.house.threats_listed:
        threats = with_traits("Threats: {}", stack.traits)
        return [cast.line("Targets: {}", *state.targets), _rival(state, cast, "New Rival"), threats]
    if stack.cleared:
        now = _words("Move the Target tokens to {}.", "Targets now: {}")
        clear = _words("Take any Threat token off {}.", "No Threat token on {}")
        return [cast.line(now, *state.targets), cast.line(clear, *sorted(stack.cleared))]
    free = _words("Threat tokens go on every free card of {}.", "Threats: all free {}")
    return [
        cast.line(_words("Target tokens go on {}.", "Targets: {}"), *state.targets),
        _rival(state, cast, "A Rival token goes on"),
        with_traits(free, list(dict.fromkeys(stack.traits))),
    ]


def _rival(state: SoloState, cast: Cast, words: str) -> str:
    return cast.line(_words(words + " {}.", "New Rival: {}"), state.rivals[-1])


def _deal_by_hand(state: SoloState) -> str:
    refill = "Refill to 3 Targets. " if state.ledger.round > 1 or state.cutpurse else ""
    stack = "Fan a new Foes' Stack." if refill else "Fan 3 Townsfolk as the Foes' Stack."
    fan = (
        f"{refill}Draw 3 Townsfolk and fan them as the Foes' Stack, so that the lower two show only"
        " their Traits. A Rival token goes on the top one's Character"
    )
    if not state.house.threats_listed:
        return Phrase(f"{fan}.", short=f"{refill}{stack} Its top card is a Rival.")
    return Phrase(
        f"{fan}, and Threat tokens on every free Character of those Traits.",
        short=f"{refill}{stack} Place its Rival and Threat tokens.",
    )


def after_unmasking(state: SoloState, cast: Cast) -> list[str]:
    settled = [event for event in state.events if event.round == state.ledger.round]
    caught = [event for event in settled if event.kind is EventKind.WAGER_WON]
    lost = STAKE * sum(event.kind is EventKind.WAGER_LOST for event in settled)
    lines: list[str] = []
    if new := [card for card in state.threats if card in state.rivals]:
        flip = _words("Unmasked: {}. Their tokens turn to the Rival side.", "Flip to Rival: {}")
        lines.append(cast.line(flip, *new))
    elif not state.threats and not settled:
        both = f"{SPREAD} Its two hidden cards become Rivals, so flip their tokens in the Square."
        lines.append(_words(both, f"{SPREAD} Flip its 2 Threats to Rivals."))
    elif not state.threats and len(caught) < 2:
        rest = "A Threat that had no Wager becomes a Rival, so flip its token in the Square."
        lines.append(_words(rest, "Flip uncaught Threats to Rivals."))
    if caught:
        cards = [event.card for event in caught if event.card]
        take = COINS.show(len(caught) * (STAKE + WINNINGS))
        who = _words("You caught each Threat that has your Wager", "Caught")
        if cards:
            who = cast.line(_words("You caught {}", "Caught {}"), *cards)
        then = f". Take {take}, and turn whoever was caught dark side up, with no token."
        lines.append(joined(who, _words(then, f": turn dark, take {take}.")))
    if not state.house.threats_listed:
        return [*lines, f"Wrong Wagers lose {COINS.show(lost)}."] if lost else lines
    full, brief = "Clear the other Threat tokens.", "Clear other Threats."
    if lost:
        full += f" You lose the {COINS.show(lost)} that is on them."
        brief = f"Clear Threats, lose {COINS.show(lost)}."
    return [*lines, Phrase(full, short=brief)]


def after_a_theft(state: SoloState) -> str:
    theft = state.thefts[-1]
    who, loot = ("You", theft.player) if theft.player else ("Rivals", theft.rivals)
    paid = f"Theft {len(state.thefts)}: {who} take {COINS.show(loot)}."
    full = f"{paid} Turn that Target dark side up, without its token."
    if state.house.cardboard:
        full += " Discard its card from the Display."
    return Phrase(full, short=f"{paid} Turn it dark.")


def your_reach(state: SoloState) -> str:
    some = "one diagonal Target" if state.house.one_diagonal else "diagonal Targets"
    return Phrase(
        f"Diagonals do not count, but with Strength you also rob {some}.",
        short="Diagonals need Strength.",
    )


def _words(full: str, brief: str) -> Phrase:
    return Phrase(full, short=brief)
