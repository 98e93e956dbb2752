"""The Slip Dice and the Sigil, which work the same way at every player count."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.eldris.components.cards import TRAITS, Trait

SLIP_DICE = 3
ALL_DICE = tuple(range(SLIP_DICE))
REROLLS = tuple(dice for count in ALL_DICE for dice in combinations(ALL_DICE, count + 1))
"""Each choice of dice for the Sigil, by their places in the throw."""


@dataclass(frozen=True)
class Throw:
    """One turn's dice. It has no faces before the roll, or if nobody told the companion."""

    faces: tuple[Trait, ...] = ()
    fresh: bool = False
    """Nothing has happened since the roll, so a Sigil may follow."""
    claimed: bool = False
    """The doubles have gone to an ability or to the Sigil."""

    @property
    def abilities(self) -> tuple[Trait, ...]:
        """Those on offer: the doubled Trait, or all six with triples or with dice unknown."""
        return () if self.claimed else _offered_by(self.faces)

    def may_reroll(self, sigil: bool) -> bool:
        return sigil and self.fresh

    def may_reset(self, sigil: bool) -> bool:
        return not sigil and bool(self.abilities)

    def roll(self, faces: tuple[Trait, ...]) -> "Throw":
        require(not self.faces, "The dice are already rolled: only a Sigil rerolls them")
        require(not self.claimed, "The roll comes before an ability or a reset")
        return Throw(_three(faces), fresh=True)

    def reroll(self, faces: tuple[Trait, ...], sigil: bool) -> "Throw":
        require(sigil, "The Sigil is spent: doubles can reset it")
        require(self.fresh, "A Sigil is used straight after the roll")
        return Throw(_three(faces))

    def reset(self, sigil: bool) -> "Throw":
        throw = self._claim("Resetting the Sigil")
        require(not sigil, "The Sigil is already active")
        return throw

    def use(self, ability: Trait) -> "Throw":
        throw = self._claim("An ability")
        require(ability in self.abilities, "The dice do not offer that ability")
        return throw

    def _claim(self, what: str) -> "Throw":
        require(not self.claimed, "Doubles give one ability or one reset, and these are used")
        if not self.abilities:
            raise Illegal(f"{what} takes doubles or triples")
        return evolve(self, fresh=False, claimed=True)


def rerolled(
    faces: tuple[Trait, ...], dice: Collection[int], new: Iterable[Trait]
) -> tuple[Trait, ...]:
    """The whole throw, once these dice have come up with the new faces, from left to right."""
    rolled = iter(new)
    return tuple(next(rolled) if die in dice else face for die, face in enumerate(faces))


@cache
def left_to_spend(faces: tuple[Trait, ...], spent: tuple[Trait, ...]) -> tuple[Trait, ...]:
    dice = list(faces)
    for trait in spent:
        dice.remove(trait)
    return tuple(dice)


@cache
def _offered_by(faces: tuple[Trait, ...]) -> tuple[Trait, ...]:
    if len(set(faces)) <= 1:
        return tuple(TRAITS)
    return tuple(trait for trait in TRAITS if faces.count(trait) == 2)


def _three(faces: tuple[Trait, ...]) -> tuple[Trait, ...]:
    if len(faces) != SLIP_DICE:
        raise Illegal(f"There are three Slip Dice, not {len(faces)}")
    return faces
