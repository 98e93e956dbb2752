"""Exact odds, and the errands that give them."""

from fractions import Fraction
from math import floor

from companion.engine.presenter import Advice
from companion.engine.prompts import Dialogue, Number
from companion.engine.views import Big, Page, Rows, Text
from companion.games.cadwallon import help
from companion.games.cadwallon.components import CHEST_REWARD, LEFT_BEHIND
from companion.games.cadwallon.rolls import Asking, strengths

_MOST_DICE = 30


def _at_most(face: int, dice: int) -> Fraction:
    """The chance that none of the dice shows more than this."""
    return Fraction(min(max(face, 0), 6), 6) ** dice


def fight_chance(attack: int, defence: int, edge: int = 0) -> Fraction:
    """That the attacker wins, whose bonus is `edge` more than the defender's."""
    chance = Fraction(0)
    for best in range(1, 7):
        rolled = _at_most(best, attack) - _at_most(best - 1, attack)
        chance += rolled * _at_most(best + edge, defence)
    return chance


def mind_chance(mind: int, tries: int = 1) -> Fraction:
    """That a lock or the Treasury gives way within so many tries."""
    return 1 - (1 - _at_most(mind, 1)) ** tries


def raid_average(mind: int, treasury: int) -> Fraction:
    """Ducats won, less those lost for a captured character. Treasures are not counted."""
    chance = mind_chance(mind)
    return chance * treasury - (1 - chance) * LEFT_BEHIND


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for something that can go either way."""
    whole = floor(chance * 100 + Fraction(1, 2))
    if whole in (0, 100) and 0 < chance < 1:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def fight(at: Asking) -> Dialogue[Advice]:
    (attack, plus), (defence, minus) = yield from strengths(at, most=_MOST_DICE)
    chance = fight_chance(attack, defence, plus - minus)
    exact = f"Attacker {chance}" if chance.denominator < 10**7 else f"Attacker {float(chance):.4%}"
    title = (
        f"Dice: {attack}{f'{plus:+}' * bool(plus)} against {defence}{f'{minus:+}' * bool(minus)}"
    )
    parts = (
        Big(f"Attacker {percent(chance)}"),
        Text(f"Defender {percent(1 - chance)}"),
        Text(exact),
    )
    return Advice((Page(title, parts),))


def _mind(at: Asking, rule: str) -> Number:
    return Number("Mind, with any bonus?", 0, 9, at.terms.mind, rule=rule)


def lockpick(at: Asking) -> Dialogue[Advice]:
    mind = yield from _mind(at, help.CHEST)
    rows = (
        ("Two tries, 2 AP", percent(mind_chance(mind, tries=2))),
        ("A bash, 2 AP", "100%"),
        ("Ducats if it opens", f"+{CHEST_REWARD}"),
    )
    opens = Big(f"Opens {percent(mind_chance(mind))}")
    return Advice((Page(f"Lockpick, Mind {mind}", (opens, Rows(rows))),))


def treasury(at: Asking) -> Dialogue[Advice]:
    mind = yield from _mind(at, help.RAID)
    chance, ducats = mind_chance(mind), at.state.treasury
    rows = (
        (f"Caught {percent(1 - chance)}", f"-{LEFT_BEHIND}, load"),
        ("Average", f"{float(raid_average(mind, ducats)):+.1f}"),
    )
    parts = (Big(f"+{ducats} at {percent(chance)}"), Rows(rows), Text("less the treasures lost"))
    return Advice((Page(f"Treasury, Mind {mind}", parts),))
