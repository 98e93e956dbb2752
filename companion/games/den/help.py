"""The rules in a few words: for set-up, for each step, and to look up from the menu."""

from companion.games.den.components import (
    thief_supply,
    treasure_supply,
)

OPENING = "The companion follows all three rounds, or only does the sums of a finished game."
TOTALS = "Final scoring starts from the score track, and adds the Fence bonuses and the Schemes."
THIEVING = (
    "Take turns, one action each: Steal, Fence, Witch, Power tile, Burgle or Recruit. Whoever "
    "passes is out for the round, and cannot be targeted. Keep at most 8 Treasures and 6 Thieves."
)
FENCE = (
    "Put a Thief and the Treasures it wants on a Fence on offer. Score it, keep the card, and "
    "refill the row."
)
WITCH = "Give the Witch one Treasure for the Prestige beside it. Each spot takes one a round."
POWER = "Pay any one Treasure to use a face-up Power tile. Each of the three works once a round."
LIMITS = "Tokens over your limit go back at once. If the supply is short, take what there is."
ACTIONS = {
    "Steal": "Put a Thief on a free Location and use it. If a rival owns it, they get its bonus.",
    "Fence": FENCE,
    "Witch": WITCH,
    "Power tile": POWER,
    "Burgle": "Pay 2 Thieves for any one Treasure of the supply. It is never blocked.",
    "Recruit": "Pay any 2 Treasures for one Thief of the supply. It is never blocked.",
    "Pass": "You are out until the next round, and nobody can target you.",
}
DIRECTION = (
    "The fewest Prestige takes the Direction tile, flips it and starts. A tie goes to the fewest "
    "Treasures and Thieves together. If those tie too, the tile's holder picks one of the tied."
)
MAJORITY = (
    "Everyone shows their Fences. Whoever alone has the most of a type scores the board's bonus "
    "for it. A tie pays nobody."
)
SCHEME = (
    "A Scheme shows two Location icons. Count each among your Locations: the smaller count is "
    "your sets, and each set scores the card's Prestige."
)
TIEBREAK = (
    "A tie for the win goes to the most Treasures and Thieves together, after the last Cleanup. "
    "Players who tie on those too share the win."
)


def scouting_rule(players: int) -> str:
    rest = (
        "The two cards left over lie face up beside the board for both to use, but an instant one "
        "goes under the deck."
        if players == 2
        else "The cards left over go under the deck."
    )
    return (
        "Deal 4 Locations each. Pick one, pass the rest the way the Direction tile points, and "
        f"reveal together, until each has 3. An instant one works at once, then turns over. {rest}"
    )


def cleanup_rule(players: int) -> str:
    rule = (
        "Thieves on your Locations take your seats, up to 6. Your Locations go face down to your "
        "left and your Fences to your right. Tokens on Fences and on the board return to the "
        "supply. Box the three top Power tiles and turn up the next."
    )
    if players == 2:
        rule += " Locations beside the board go under the deck, their Thieves to the supply."
    return rule


SCORING_CHECKLIST = (
    "Do round 3's Cleanup, and leave the markers where they are.",
    "Everyone turns up their Fences, Locations and Scheme.",
)


def checklist(players: int, first: str) -> list[str]:
    decks = "Use only the Locations and Fences with the 2-player icon. " if players == 2 else ""
    return [
        "Each: a board, 3 Thieves, a marker on 0 and one secret Scheme.",
        f"Supply, on the game board: {treasure_supply(players)} of each Treasure, "
        f"{thief_supply(players)} Thieves.",
        f"{decks}Shuffle both decks, and lay 6 Fences face up by the board.",
        "Shuffle the Power tiles into 3 stacks of 3, the top ones face up.",
        "Box the spare tokens, tiles and Schemes.",
        f"{first} takes the Direction tile, on its 1,3 side.",
    ]
