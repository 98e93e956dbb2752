"""The names that the owner has given the characters, and the tags on their cards."""

from collections.abc import Iterable

from companion.engine.box import Box, BoxField, CardKind, Facts
from companion.engine.errors import Malformed
from companion.engine.names import fold
from companion.engine.prompts import Choice, Choose, Dialogue
from companion.games.eldris.components.cards import CARDS, TRAITS, Card, code, trait_of
from companion.games.eldris.help import CODES


def name(card: Card, box: Box) -> str:
    return str(box.get(f"characters.{card}") or code(card))


def trait_hint(card: Card, box: Box) -> str:
    """The Trait, which a name hides and a code does not."""
    return "" if name(card, box) == code(card) else trait_of(card).upper()


def card_choices(cards: Iterable[Card], box: Box) -> list[Choice[Card]]:
    return [
        Choice(name(card, box), card, tap=f"character={card}", detail=trait_hint(card, box))
        for card in cards
    ]


# The rulebook names fourteen characters. It gives three Traits, and its examples suggest two more.
_TRAIT_KNOWN = {
    "str": ("Fighter",),
    "dex": ("Ninja", "Ranger"),
    "con": ("Alchemist",),
    "wis": ("Monk",),
}
_TRAIT_UNKNOWN = (
    *("Assassin", "Barbarian", "Bard", "Beastmaster", "Lightpriest"),
    *("Necromancer", "Thug", "Warlock", "Wizard"),
)

BOX_FIELDS = tuple(
    BoxField(
        f"characters.{card}",
        code(card),
        group=TRAITS[trait_of(card)],
        suggestions=(*_TRAIT_KNOWN.get(trait_of(card), ()), *_TRAIT_UNKNOWN),
    )
    for card in CARDS
)


def check_box(box: Box) -> None:
    named: dict[str, Card] = {}
    for card in CARDS:
        if (first := named.setdefault(fold(name(card, box)), card)) != card:
            raise Malformed(f"{code(first)} and {code(card)} are both called {name(card, box)}")


def _teach(box: Box) -> Dialogue[Facts]:
    traits = [Choice(title, trait) for trait, title in TRAITS.items()]
    trait = yield from Choose("Its Trait?", traits, key="teach.trait", rule=CODES)
    cards = [Choice(name(card, box), card) for card in CARDS if trait_of(card) == trait]
    return {
        "character": (
            yield from Choose("Which, in A to Z order?", cards, key="teach.character", rule=CODES)
        )
    }


def _describe(facts: Facts, box: Box) -> str:
    card = facts.get("character", "")
    return name(card, box) if card in CARDS else "An Eldris character"


CHARACTER = CardKind("character", "Eldris character", _teach, _describe)
