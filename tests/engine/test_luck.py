from collections import Counter

from companion.engine.dice import D4, D6, D8, D20
from companion.engine.luck import Luck


def test_a_seed_and_a_purpose_give_the_same_dice_in_every_release():
    assert Luck("frozen").rolls([D20] * 4, "drakor", 1, 2) == (7, 13, 14, 11)


def test_the_dice_are_fair():
    counts = Counter(Luck("fair").roll(D20, n) for n in range(20_000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in D20.faces)
    assert chi_squared < 43.8  # 19 degrees of freedom, at one in a thousand


def test_spending_one_die_changes_none_of_the_others():
    for seed in map(str, range(20)):
        assert Luck(seed).rolls([D4, D6, D8], "t")[1:] == Luck(seed).rolls([D6, D8], "t")


def test_drawing_a_card_leaves_the_others_in_their_order():
    deck = Luck("deck").shuffled(range(24), "round", 1)
    assert deck != sorted(deck)
    assert Luck("deck").shuffled(sorted(deck[1:]), "round", 1) == deck[1:]


def test_the_seed_is_not_in_a_traceback():
    assert "secret" not in repr(Luck("secret"))
