"""What the pad counts in, and the sheets that it comes with, for traditional games."""

from companion.engine.ledger import Currency
from companion.engine.sheet import Sheet, Wins

POINTS = Currency(most=999_999, cents=True)
MOST_ROUNDS = 999

_YACHT = (
    *("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"),
    *("Full house", "Four of a kind", "Little straight", "Big straight", "Choice", "Yacht"),
)
SHEETS = (
    Sheet("Dominoes", target=100),
    Sheet("Farkle", target=10_000),
    Sheet("Gin Rummy", target=100),
    Sheet("Golf", wins=Wins.LOWEST, rounds=9),
    Sheet("Hearts", wins=Wins.LOWEST, target=100),
    Sheet("Yacht", _YACHT),
)
