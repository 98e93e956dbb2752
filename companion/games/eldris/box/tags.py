"""Teaching the tag on a character's card."""

from companion.engine.box import Box, CardKind, Facts
from companion.engine.prompts import Choice, Choose, Dialogue
from companion.games.eldris.box.names import name_of, ordinal
from companion.games.eldris.components.cards import CARDS, KIN, TRAITS, trait_of


def _teach(box: Box) -> Dialogue[Facts]:
    traits = [Choice(title, trait) for trait, title in TRAITS.items()]
    trait = yield from Choose("Its Trait?", traits, key="teach.trait")
    cards = [Choice(name_of(c, box) or f"{ordinal(c)} from A to Z", c) for c in KIN[trait]]
    which = Choose("Which of the four?", cards, key="teach.character", listed=True)
    return {"character": (yield from which)}


def _describe(facts: Facts, box: Box) -> str:
    if (card := facts.get("character", "")) not in CARDS:
        return "An Eldris character"
    return name_of(card, box) or f"{ordinal(card)} {TRAITS[trait_of(card)]} from A to Z"


CHARACTER = CardKind("character", "Eldris character", _teach, _describe)
