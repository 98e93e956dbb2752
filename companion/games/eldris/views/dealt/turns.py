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
from companion.games.eldris.rules.group import GUILD_REWARD
from companion.games.eldris.state.dealt import DealtState, Turn
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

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
    """As in "Monk left, Thug up then right." """
    swaps, said, last = turn.swaps(), [], None
    if isinstance(turn.doubles, moves.Wisdom):
        square, one, other = swaps.pop(0)
        name = cast.on(square).name
        said.append(joined("Swap ", name(square[one]), " and ", name(square[other])))
    for square, start, to in swaps:
        if square[start] == last:
            said[-1] = joined(said[-1], f" then {WAYS[to - start]}")
        else:
            said.append(joined(cast.on(square).name(square[start]), f" {WAYS[to - start]}"))
        last = square[start]
    return joined(joined(*said, between=", "), ".")


def dice(turn: Turn) -> Phrase:
    """What else was done with the dice. The OLED has no room for their faces."""
    said = [Phrase("Spends the Sigil.", short="Sigil spent.")] if turn.rerolled else []
    extras = joined(
        *said, *([_DOUBLES[turn.doubles]] if turn.doubles in _DOUBLES else []), between=" "
    )
    rolled = with_traits("Dice: {}.", turn.faces)
    return Phrase(f"{extras} {rolled}".strip(), short=extras.short, spoken=extras)


def ending(
    before: DealtState, after: DealtState, cast: Cast, players: Sequence[str]
) -> list[Phrase]:
    """The Nick that led from one state to the other."""
    turn = after.turns[-1]
    if isinstance(nick := turn.nick, moves.Pass):
        return [Phrase("Passes.")]
    cast = cast.on(turn.square)
    name, dark = cast.name(nick.card), Phrase("Turn it dark.", short="Flip it.")
    if isinstance(nick, moves.StealFrom):
        loot = COINS.show(LOOT[place_of(turn.square.index(nick.card))])
        return [joined(Phrase("Steals from ", short="Robs "), name, f": {loot}."), dark]
    accused = players[nick.seat]
    claim = joined(Phrase("Says that ", short=""), f"{accused} is ", name, Phrase(".", short="?"))
    if turn.shown:
        wrong = Phrase("Wrong, so all see that ", short="No! ")
        return [claim, joined(wrong, f"{players[turn.seat]} is ", cast.name(turn.shown), ".")]
    paid = before.ledger.scores[nick.seat] - after.ledger.scores[nick.seat]
    forfeit = COINS.show(paid)
    share = Phrase(f", and {forfeit} from {accused}", short=f" + their {forfeit}") if paid else ""
    right = joined(Phrase("Right: ", short="Yes! "), COINS.show(GUILD_REWARD), share, ".")
    said = [claim, right, dark]
    if nick.seat not in after.standing:
        return [*said, Phrase(f"{accused} is out.")]
    return [*said, Phrase(f"{accused}'s Shadow steps in.")] if after.shadows else said
