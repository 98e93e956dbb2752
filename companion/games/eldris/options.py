"""The house rules, and the ladder of ten games for a lone player."""

from dataclasses import dataclass

from companion.engine.frozen import evolve
from companion.engine.ledger import Track
from companion.engine.setup import HouseRule, Level, Rung, Setup
from companion.games.eldris.components import DOLLAR

_SOLO = range(1, 2)

HOUSE_RULES = (
    HouseRule(
        "dealer",
        "Dealer",
        {"table": "The players", "companion": "The companion"},
        "The companion can hold the Square and the deck, and referee every move. Bots need it to.",
        range(2, 7),
    ),
    HouseRule(
        "deck",
        "Townsfolk deck",
        {"companion": "Companion's", "cardboard": "Cardboard"},
        "The companion can hold the deck, and keeps the Threats truly hidden.",
        _SOLO,
    ),
    HouseRule(
        "strength",
        "Strength robs",
        {"every": "Every diagonal", "one": "One diagonal"},
        "Solo lifts the limit of one theft a turn. If it is one, you rob the richest.",
        _SOLO,
    ),
    HouseRule(
        "wagers",
        "Strength Wagers",
        {"orthogonal": "Orthogonal", "diagonal": "Diagonal too"},
        "Whether Strength also lets you Wager on a diagonal neighbour.",
        _SOLO,
    ),
    HouseRule(
        "constitution",
        "Constitution",
        {"nothing": "No effect", "swap": "Swap with Target"},
        "Solo has no second Cutpurse. Instead, yours may change roles with a Target.",
        _SOLO,
    ),
    HouseRule(
        "threats",
        "Threat tokens",
        {"listed": "Listed", "unlisted": "Not listed"},
        "The harder game: work out for yourself who could be a Threat.",
        _SOLO,
    ),
    HouseRule(
        "starting-coin",
        "Starting coin",
        {"yes": "$1", "no": "None"},
        "Unofficial, and harder: with no coin you cannot Wager in round 1.",
        _SOLO,
    ),
    HouseRule(
        "sigil-token",
        "Sigil",
        {"yes": "As printed", "no": "None"},
        "Unofficial, and harder: no reroll, and none to win back.",
        _SOLO,
    ),
    HouseRule(
        "head-start",
        "Head start",
        {str(dollars): f"${dollars}" if dollars else "None" for dollars in range(11)},
        "Unofficial, and harder: the Rivals begin with this much.",
        _SOLO,
    ),
)


@dataclass(frozen=True)
class HouseRules:
    cardboard: bool = False
    one_diagonal: bool = False
    diagonal_wagers: bool = False
    constitution_swaps: bool = False
    threats_listed: bool = True
    sigil: bool = True
    purses: tuple[int, int] = (DOLLAR, 0)
    """What the player and the Rivals begin with."""

    @staticmethod
    def of(setup: Setup) -> "HouseRules":
        chosen = setup.terms.get
        return HouseRules(
            cardboard=chosen("deck") == "cardboard",
            one_diagonal=chosen("strength") == "one",
            diagonal_wagers=chosen("wagers") == "diagonal",
            constitution_swaps=chosen("constitution") == "swap",
            threats_listed=chosen("threats") != "unlisted",
            sigil=chosen("sigil-token") != "no",
            purses=(
                0 if chosen("starting-coin") == "no" else DOLLAR,
                DOLLAR * int(chosen("head-start", "0")),
            ),
        )


def is_dealt(setup: Setup) -> bool:
    return setup.terms.get("dealer") == "companion"


def with_dealer(setup: Setup) -> Setup:
    """The companion deals beside a bot, as asking about its neighbours would give it away."""
    return evolve(setup, track=Track.FULL, terms={**setup.terms, "dealer": "companion"})


# Ten games for a lone player, in the order that `run.py bench eldris_ladder` finds them harder.


_BARE = {"threats": "unlisted", "starting-coin": "no", "sigil-token": "no"}


def _head_start(dollars: int) -> Rung:
    about = f"No Threat tokens, coin or Sigil. The Rivals start with ${dollars}. Unofficial."
    return Rung(about, {**_BARE, "head-start": str(dollars)})


def _race(against: str, *bots: Level) -> Rung:
    return Rung(f"A race to $8 against {against}. Unofficial.", bots=bots)


LADDER = (
    Rung("The book's solo game."),
    _race("an easy bot", Level.EASY),
    Rung("The book's harder game: no Threat tokens. Unofficially, no coin or Sigil.", _BARE),
    _head_start(1),
    _race("a normal bot", Level.NORMAL),
    _head_start(4),
    _race("two normal bots", Level.NORMAL, Level.NORMAL),
    _head_start(6),
    _race("a hard bot", Level.HARD),
    _head_start(10),
)
