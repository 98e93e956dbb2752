"""What is chosen before a game: the three suits, and the house rules."""

from collections.abc import Mapping

from companion.engine.box import Box
from companion.engine.errors import Malformed
from companion.engine.grammar import either
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.setup import BadHeader, HouseRule, Level, Rung, Setup
from companion.engine.views import Text
from companion.games.crits import help
from companion.games.crits.components import (
    AIMS,
    FIRST_SUITS,
    LED_SUITS,
    BotCards,
    DrakorStyle,
    Suit,
)
from companion.games.crits.state import Options

_SUIT_PADS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN, Pad.OK)

_DETAILS = {**AIMS, Suit.PALADIN: "highest, on the leader's size of die", Suit.BARD: "wild"}

DRAKOR = HouseRule(
    "drakor",
    "Drakor",
    {"book": "By the book", "gentle": "Gentle (unofficial)", "sly": "Sly (unofficial)"},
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
GOALS = HouseRule(
    "goals",
    "Bots' goals",
    {"on": "$3 each", "low": "$2 each", "high": "$5 each", "off": "None"},
    about="A bot has three secret goals a round in place of Quests. Their pay keeps it level with "
    "what your own Quests earn.",
    seats=range(2, 5),
    for_bots=True,
)
_GOAL_PAY = {"on": 3, "low": 2, "high": 5, "off": 0}
BOT_CARDS = HouseRule(
    "bot-cards",
    "Bots' cards",
    {"own": "A deck of its own", "counts": "We count our suits", "tapped": "We tap its cards"},
    about="For card counters, a bot can have the cards that nobody else holds: count your suits in "
    "private, or tap its tagged cards face down.",
    seats=range(2, 5),
    for_bots=True,
)

_EASY, _NORMAL, _HARD = Level
LADDER = (
    Rung("Gentle Drakor gives you your tricks.", {DRAKOR.key: "gentle"}),
    Rung("Drakor, by the book."),
    Rung("Two easy bots, and the Barkeep's Challenges.", bots=(_EASY, _EASY)),
    Rung("Two normal bots, which use CRITs.", bots=(_NORMAL, _NORMAL)),
    Rung("Sly Drakor spoils your Solo Challenge.", {DRAKOR.key: "sly"}),
    Rung("A duel with a normal bot.", bots=(_NORMAL,)),
    Rung("A hard bot, which reads what you want.", bots=(_HARD,)),
    Rung("Three normal bots, whose goals pay $5.", {GOALS.key: "high"}, (_NORMAL,) * 3),
    Rung("Three hard bots, whose goals pay $5.", {GOALS.key: "high"}, (_HARD,) * 3),
    Rung("A duel with a hard bot, whose goals pay $5.", {GOALS.key: "high"}, (_HARD,)),
)


def _suits(words: list[str]) -> tuple[Suit, ...]:
    for word in words:
        if word not in LED_SUITS:
            raise Malformed(f"{word[:24]} is not a suit to choose: use {either(LED_SUITS)}")
    if len(words) != 3 or len(set(words)) != 3:
        raise Malformed("A game has three different suits")
    return tuple(suit for suit in LED_SUITS if suit in words)


def options_of(setup: Setup) -> Options:
    suits: tuple[Suit, ...] = setup.read("suits", _suits, FIRST_SUITS)
    if not setup.solo:
        bots = tuple(sorted(setup.bots))
        return Options(
            setup.players,
            suits,
            drakor=None,
            druid_ranks_cards=setup.terms[DRUID.key] == "cards",
            bots=bots,
            hard_bots=tuple(seat for seat in bots if setup.bots[seat] is Level.HARD),
            bot_cards=BotCards(setup.terms.get(BOT_CARDS.key, BOT_CARDS.default)),
            goal_pay=_GOAL_PAY[setup.terms.get(GOALS.key, "off")],
        )
    if suits != FIRST_SUITS:
        raise BadHeader("suits", "The solo game is played with barbarian, rogue and wizard")
    return Options((*setup.players, "Drakor"), suits, DrakorStyle(setup.terms[DRAKOR.key]))


def suit_choice(suit: Suit, pad: Pad | None = None) -> Choice[Suit]:
    return Choice(suit.label, suit, pad, tap=f"mercenary={suit}", detail=_DETAILS[suit])


def choose_suits(setup: Setup, _: Box) -> Dialogue[Mapping[str, str]]:
    if setup.solo:
        return {}
    rule = "Play with three suits and the Bards. " + " ".join(help.SUITS.values())
    choices = [
        Choice("These", True, Pad.OK, key="these"),
        Choice("Others", False, Pad.DOWN, key="others"),
    ]
    show = [Text(", ".join(suit.label for suit in FIRST_SUITS))]
    if (yield from Choose("Which three suits?", choices, key="suits.usual", show=show, rule=rule)):
        return {"suits": ", ".join(FIRST_SUITS)}
    keys, chosen = dict(zip(LED_SUITS, _SUIT_PADS, strict=True)), []
    for ordinal in ("First", "Second", "Third"):
        suit = yield from Choose(
            f"{ordinal} suit?",
            [suit_choice(suit, key) for suit, key in keys.items()],
            key="suits.pick",
            rule=rule,
        )
        chosen.append(suit)
        del keys[suit]
    return {"suits": ", ".join(chosen)}
