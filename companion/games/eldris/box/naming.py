"""Naming the 24 characters, a Trait at a time. Each name is kept as soon as it is given."""

from collections.abc import Collection, Mapping
from enum import Enum, auto

from companion.engine.box import Box, BoxTask
from companion.engine.ledger import State, Track
from companion.engine.names import fold
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Name, Pad, tell
from companion.engine.setup import Setup
from companion.engine.views import Page, Text
from companion.games.eldris.box.callings import CALLINGS
from companion.games.eldris.box.names import (
    KNOWN,
    all_named,
    key_of,
    known_names,
    name_of,
    waiting_keys,
)
from companion.games.eldris.components.cards import CARDS, KIN, TRAITS, Trait
from companion.games.eldris.options import HouseRules, is_dealt

Changes = Mapping[str, str | None]


class _Way(Enum):
    SPELL = auto()
    TAKE_BACK = auto()
    LATER = auto()


def _next(box: Box) -> Dialogue[Changes]:
    for trait, kin in KIN.items():
        if not all(name_of(card, box) for card in kin):
            return _name_a_card(trait, box)
    return _correct(box)


def _name_a_card(trait: Trait, box: Box) -> Dialogue[Changes]:
    keys, named = waiting_keys(trait), [name for card in CARDS if (name := name_of(card, box))]
    free = [card for card in KIN[trait] if not name_of(card, box)]
    # A name may have been put in its place on a phone since it was left waiting.
    waiting = _untaken([str(box[key]) for key in keys if key in box], named)[: len(free) - 1]
    so_far = [*filter(None, (name_of(card, box) for card in KIN[trait])), *waiting]

    given = yield from _which_name(trait, so_far, waiting, taken=[*named, *waiting])
    if given is _Way.LATER:
        return {}
    if given is _Way.TAKE_BACK:
        waiting.pop()
    else:
        waiting.append(given if isinstance(given, str) else (yield from _spell([*named, *waiting])))
    changes: dict[str, str | None] = dict.fromkeys(keys)
    if len(waiting) < len(free):
        return changes | dict(zip(keys, waiting, strict=False))

    four = sorted([*so_far, waiting[-1]], key=fold)
    yield from tell(Page(TRAITS[trait], (Text(", ".join(four)),), key="naming.check"), "Right")
    # Tags and unfinished games took these cards to be in this order, and names stay where they are.
    return changes | dict(zip(map(key_of, free), sorted(waiting, key=fold), strict=True))


def _which_name(
    trait: Trait, so_far: list[str], waiting: list[str], taken: Collection[str]
) -> Choose[str | _Way]:
    choices: list[Choice[str | _Way]] = [Choice("Spell a name", _Way.SPELL, key="spell")]
    choices += [Choice(name, name) for name in _untaken(known_names(trait), taken)]
    if waiting:
        label = Phrase(f"Take back {waiting[-1]}", short=f"Undo {waiting[-1][:14]}")
        choices.append(Choice(label, _Way.TAKE_BACK, key="take-back"))
    choices.append(Choice("Finish later", _Way.LATER, key="later"))
    title, left = TRAITS[trait], len(KIN[trait]) - len(so_far)
    if so_far:
        have = Phrase(f"So far: {', '.join(so_far)}.", short=f"Got {so_far[-1]}"[:25])
        question = Phrase(
            f"Which other card has {title}? {left} to go", short=f"{title}: {left} more?"
        )
    else:
        have = Phrase(f"Find the four {title} Characters.", short=f"Find the 4 {title} cards")
        question = Phrase("Who is one of them? Any order will do", short="Name any one of them?")
    return Choose(question, choices, key="naming.name", show=[Text(have)], listed=True)


def _spell(taken: Collection[str]) -> Name:
    return Name("Its name?", _untaken((*KNOWN, *CALLINGS), taken), taken, key="naming.spell")


def _untaken(names: Collection[str], taken: Collection[str]) -> list[str]:
    folded = set(map(fold, taken))
    return [name for name in names if fold(name) not in folded]


def _correct(box: Box) -> Dialogue[Changes]:
    ways = [Choice("Leave them", False, Pad.OK), Choice("Change one", True, Pad.RIGHT)]
    if not (yield from Choose("All 24 are named", ways, key="naming.done")):
        return {}
    traits = [Choice(title, trait) for trait, title in TRAITS.items()]
    trait = yield from Choose("Its Trait?", traits, key="naming.trait")
    cards = [Choice(name_of(card, box), card) for card in KIN[trait]]
    card = yield from Choose("Change which?", cards, key="naming.card", listed=True)
    others = [name_of(other, box) for other in CARDS if other != card]
    return {key_of(card): (yield from _spell(others))}


def deck_for(setup: Setup, box: Box) -> Dialogue[Mapping[str, str]]:
    """The companion cannot deal a guided game cards that it has no names for."""
    yield from ()
    unnamed = setup.solo and setup.track is Track.GUIDE and not all_named(box)
    return {"deck": "cardboard"} if unnamed else {}


def _deals_with_no_map(state: State) -> bool:
    house: HouseRules | None = getattr(state, "house", None)  # Only a solo state has them.
    return house is not None and not house.cardboard and state.ledger.track is Track.GUIDE


NAMING = BoxTask(
    "names",
    "Name the characters",
    "Give the 24 names once, and the companion can deal by name. You can play without.",
    _next,
    all_named,
    offered=lambda setup: setup.solo or bool(setup.bots) or is_dealt(setup),
    missed=_deals_with_no_map,
)
