"""What is chosen before a game: the three suits, and the house rules."""

from collections.abc import Mapping

from companion.engine.box import Box
from companion.engine.errors import Malformed
from companion.engine.grammar import either
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.setup import BadHeader, HouseRule, Setup
from companion.engine.views import Text
from companion.games.crits import wording
from companion.games.crits.dialogues.asking import KEYS, suit_choice
from companion.games.crits.pieces import FIRST_SUITS, LED_SUITS, Level, Suit
from companion.games.crits.state import House

DRAKOR = HouseRule(
    "drakor",
    "Drakor",
    {"book": "By the book", "gentle": "Gentle (house)", "sly": "Sly (house)"},
    about="Gentle and sly are house variants. Gentle takes his worst die until you have your "
    "tricks. Sly takes or ducks tricks to make you miss the Solo Challenge. His dice stay fair.",
    seats=range(1, 2),
)
DRUID = HouseRule(
    "druid",
    "Druid 9, 9, 4",
    {"values": "The 4 wins", "cards": "A 9 wins"},
    about="Whether second highest ranks the different values, or the cards.",
    seats=range(2, 5),
)


def _suits(words: list[str]) -> tuple[Suit, ...]:
    for word in words:
        if word not in LED_SUITS:
            raise Malformed(f"{word[:24]} is not a suit to choose: use {either(LED_SUITS)}")
    if len(words) != 3 or len(set(words)) != 3:
        raise Malformed("A game has three different suits")
    return tuple(suit for suit in LED_SUITS if suit in words)


def house_of(setup: Setup) -> House:
    suits: tuple[Suit, ...] = setup.read("suits", _suits, FIRST_SUITS)
    if not setup.solo:
        return House(setup.players, suits, None, setup.terms[DRUID.key] == "cards")
    if suits != FIRST_SUITS:
        raise BadHeader("suits", "The solo game is played with barbarian, rogue and wizard")
    return House((*setup.players, "Drakor"), suits, Level(setup.terms[DRAKOR.key]))


def choose_suits(setup: Setup, _: Box) -> Dialogue[Mapping[str, str]]:
    if setup.solo:
        return {}
    rule = "Play with three suits and the Bards. " + " ".join(wording.SUITS.values())
    choices = [Choice("These", True, Pad.OK), Choice("Others", False, Pad.DOWN)]
    show = [Text(", ".join(suit.label for suit in FIRST_SUITS))]
    if (yield from Choose("Which three suits?", choices, show=show, rule=rule)):
        return {"suits": ", ".join(FIRST_SUITS)}
    keys, chosen = dict(zip(LED_SUITS, (Pad.UP, Pad.LEFT, *KEYS[2:]), strict=True)), []
    for ordinal in ("First", "Second", "Third"):
        suit = yield from Choose(
            f"{ordinal} suit?", [suit_choice(suit, key) for suit, key in keys.items()], rule=rule
        )
        chosen.append(suit)
        del keys[suit]
    return {"suits": ", ".join(chosen)}
