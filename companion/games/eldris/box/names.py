"""The characters' names in the box file.

A record calls the four cards of a Trait `str1` to `str4`, in the order of their names from A to Z.
Players never see those words.
"""

from companion.engine.box import Box, BoxField
from companion.engine.errors import Malformed
from companion.engine.names import fold
from companion.games.eldris.components.cards import CARDS, KIN, TRAITS, Card, Trait, trait_of

# The rulebook names fourteen characters. It gives three Traits, and its examples suggest two more.
_CERTAIN = {"Fighter": "str", "Alchemist": "con", "Monk": "wis"}
_LIKELY = {"Ninja": "dex", "Ranger": "dex"}
_TRAIT_UNKNOWN = (
    *("Assassin", "Barbarian", "Bard", "Beastmaster", "Lightpriest"),
    *("Necromancer", "Thug", "Warlock", "Wizard"),
)
KNOWN = (*_CERTAIN, *_LIKELY, *_TRAIT_UNKNOWN)
_ORDINALS = ("First", "Second", "Third", "Fourth")


def key_of(card: Card) -> str:
    return f"characters.{card}"


def waiting_keys(trait: Trait) -> list[str]:
    """Where a Trait's names are kept until the last is in, and they can be put in order."""
    return [f"unsorted.{card}" for card in KIN[trait][:-1]]


def name_of(card: Card, box: Box) -> str:
    """Empty until the owner has given it."""
    return str(box.get(key_of(card), ""))


def all_named(box: Box) -> bool:
    return all(name_of(card, box) for card in CARDS)


def ordinal(card: Card) -> str:
    return _ORDINALS[KIN[trait_of(card)].index(card)]


def known_names(trait: Trait) -> tuple[str, ...]:
    """Those that a card of this Trait may have, the likeliest first."""
    own = [name for name, its in {**_CERTAIN, **_LIKELY}.items() if its == trait]
    return tuple(dict.fromkeys((*own, *_TRAIT_UNKNOWN, *_LIKELY)))


BOX_FIELDS = (
    *(
        BoxField(
            key_of(card),
            f"{ordinal(card)} from A to Z",
            group=TRAITS[trait_of(card)],
            suggestions=known_names(trait_of(card)),
        )
        for card in CARDS
    ),
    *(
        BoxField(key, "Name", group=title, listed=False)
        for trait, title in TRAITS.items()
        for key in waiting_keys(trait)
    ),
)


def check_box(box: Box) -> None:
    named: dict[str, Card] = {}
    for card in CARDS:
        if (name := name_of(card, box)) and (first := named.setdefault(fold(name), card)) != card:
            raise Malformed(f"{key_of(first)} and {key_of(card)} are both called {name}")
