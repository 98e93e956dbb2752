"""The Slip Dice and the Sigil, which work the same way at every player count."""

from dataclasses import dataclass, replace

from companion.engine.errors import require
from companion.games.eldris.cards import TRAITS, Trait

SLIP_DICE = 3


@dataclass(frozen=True, slots=True)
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
        if self.claimed:
            return ()
        if len(set(self.faces)) <= 1:
            return tuple(TRAITS)
        return tuple(trait for trait in TRAITS if self.faces.count(trait) == 2)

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
        require(self.abilities, f"{what} takes doubles or triples")
        return replace(self, fresh=False, claimed=True)


def _three(faces: tuple[Trait, ...]) -> tuple[Trait, ...]:
    require(len(faces) == SLIP_DICE, f"There are three Slip Dice, not {len(faces)}")
    return faces
