"""A whole turn in words, as things to do to the cardboard."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase, joined
from companion.games.eldris import moves
from companion.games.eldris.components.square import (
    COINS,
    LOOT,
    WAYS,
    place_of,
)
from companion.games.eldris.state.dealt import DealtState, Turn
from companion.games.eldris.views.cast import Cast

_DOUBLES = {
    moves.Reset(): Phrase("Resets the Sigil.", short="Sigil reset."),
    moves.Ability("con"): Phrase(
        "Constitution: may have a new Cutpurse.", short="May be someone new."
    ),
    moves.Ability("int"): Phrase(
        "Intelligence: may have swapped a Target.", short="Draws, puts back."
    ),
    moves.Ability("cha"): Phrase("Charisma: peeks at the deck.", short="Peeks at the deck."),
}


def moving(turn: Turn, cast: Cast) -> Phrase:
    """As in "Monk left, Thug up, Monk up." """
    said = []
    for number, (square, start, to) in enumerate(turn.swaps()):
        name = cast.on(square).name
        if number == 0 and isinstance(turn.doubles, moves.Wisdom):
            said.append(joined("Swap ", name(square[start]), " and ", name(square[to])))
        else:
            said.append(joined(name(square[start]), f" {WAYS[to - start]}"))
    return joined(joined(*said, between=", "), ".")


def extras(turn: Turn) -> list[Phrase]:
    """What was done with the dice, apart from moving cards."""
    sigil = [Phrase("Spends the Sigil.", short="Sigil spent.")] if turn.rerolled else []
    return [*sigil, *([_DOUBLES[turn.doubles]] if turn.doubles in _DOUBLES else [])]


def ending(
    before: DealtState, after: DealtState, cast: Cast, players: Sequence[str]
) -> list[Phrase]:
    """The Nick that led from one state to the other."""
    turn = after.turns[-1]
    if isinstance(nick := turn.nick, moves.Pass):
        return [Phrase("Passes.")]
    cast = cast.on(turn.square)
    name, dark = cast.name(nick.card), Phrase("Turn it dark.", short="Turn it dark.")
    if isinstance(nick, moves.StealFrom):
        loot = COINS.show(LOOT[place_of(turn.square.index(nick.card))])
        return [joined(Phrase("Steals from ", short="Robs "), name, f": {loot}."), dark]
    accused = players[nick.seat]
    claim = joined(f"Says {accused} is ", name, ".")
    if turn.shown:
        return [
            claim,
            joined(f"Wrong, so all see that {players[turn.seat]} is ", cast.name(turn.shown), "."),
        ]
    paid = before.ledger.scores[nick.seat] - after.ledger.scores[nick.seat]
    forfeit = f", and {COINS.show(paid)} from {accused}" if paid else ""
    said = [claim, Phrase(f"Right: $2{forfeit}."), dark]
    if nick.seat not in after.standing:
        return [*said, Phrase(f"{accused} is out.")]
    return [*said, Phrase(f"{accused}'s Shadow steps in.")] if after.shadows else said
