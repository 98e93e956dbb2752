from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import pytest

from companion.engine.frozen import evolve


@dataclass(frozen=True)
class Pot:
    most: ClassVar[int] = 9
    coins: int
    owner: str = "Ann"

    @cached_property
    def doubled(self):
        return 2 * self.coins


@dataclass(frozen=True, slots=True)
class Slotted:
    coins: int


@pytest.mark.parametrize("original", [Pot(1), Slotted(1)])
def test_it_gives_what_replace_gives_and_refuses_a_misspelt_field(original):
    assert evolve(original, coins=2) == replace(original, coins=2) != original
    with pytest.raises(TypeError, match="conis"):
        evolve(original, conis=2)


def test_a_cached_value_is_worked_out_again():
    pot = Pot(1)
    assert (pot.doubled, evolve(pot, coins=5).doubled) == (2, 10)
