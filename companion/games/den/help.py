"""The rules in words: for set-up, for each step, to look up, and as a first game's lessons."""

from collections.abc import Sequence

from companion.engine.views import Page, Text
from companion.games.den.components import STEAL_LOOT, thief_supply, treasure_supply
from companion.games.den.moves import orders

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
LOCATION = "A Location or an Instant does what its card says. Enter any Prestige that it moves."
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

# The Magistrate, which is the project's own.

ITS_DRAFT = (
    "A bot is dealt a hand like anyone. At each pick, shuffle its hand unseen and turn up the top "
    "card. Its Instants go face down unused, and bring it 1 Loot each."
)
AGAINST_IT = (
    "Take one action as printed, and say which kind it was. A bot's Owner Bonus is always 1 Loot, "
    "which takes no token. With the Power tile that gives you the bonus, say Acted."
)
ROBBING_IT = (
    "The Witch Hut or the Custom House costs a bot 1 Loot, and the Guild a Thief. You take your "
    "token from the supply. After the Power tile for two actions, each is entered by itself."
)
ITS_TIES = "A bot's tokens are its Loot. As holder it picks itself, or else the first clockwise."
_NO_TOKEN = "If the supply has none, any marker will do."
ORDERS: dict[type[orders.Action], str] = {
    orders.Steal: "Count the row from its owner's left, and start again at its end. Go on round to "
    "the first free Location. "
    f"The bot gains {STEAL_LOOT} Loot, whatever the card says. With no Thief in the supply, turn "
    "the card sideways: it is taken.",
    orders.Fence: "Its Loot pays for Treasures of any kind, so no token moves. Lay the card face "
    "up by its board, move its marker and refill the row.",
    orders.Power: f"It pays 1 Loot and gains a Thief. The tile counts as used. {_NO_TOKEN}",
    orders.Witch: f"In round 3 it pays 1 Loot for the Witch's best free spot. {_NO_TOKEN}",
    orders.Burgle: "With no Location free, it spends a Thief for 1 Loot. No token moves.",
    orders.Pass: "Nobody can rob it until the next round. Its Locations can still be used.",
}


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


def bots_checklist(bots: Sequence[str], head_start: int) -> list[str]:
    """The draft and final scoring use a bot's real cards, but it keeps no tokens."""
    marker = f" Its marker starts on {head_start}." if head_start else ""
    return [
        f"{name} is dealt in. Its Scheme stays unseen, and its Thieves join the supply.{marker}"
        for name in bots
    ]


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


# How to win, and what each kind of step says the first time that a player meets it.


GOAL = (
    Page(
        "How to win",
        (
            Text("Have the most Prestige after 3 rounds."),
            Text("Thieves steal Treasures, and Fences buy them for Prestige."),
        ),
        key="goal.prestige",
    ),
    Page(
        "At the end",
        (
            Text("The most Fences of each type pays a bonus."),
            Text("Your Scheme pays for sets of Locations."),
        ),
        key="goal.bonuses",
    ),
)

_LESSONS_BY_KEYS = {
    ("opening",): "Follow a game from its set-up, or only add up one that is over.",
    ("opening.total",): "Read each marker off the score track. The bonuses are added for you next.",
    ("scouting",): (
        "Keep 1 Location and pass the rest, 3 times. Thieves get Treasures there. "
        "Your Scheme shows which icons to collect."
    ),
    ("thieving.scorer", "thieving.scorer.fifth"): (
        "Take turns at one action each, until all pass. Press a name only when they score. "
        "The menu explains each action."
    ),
    ("gain.prestige", "turn.gain", "gain.other", "fence.prestige", "fence.type"): (
        "A Fence costs a Thief and the Treasures it shows. Keep the card, move your marker "
        "and refill the row."
    ),
    ("witch.treasure",): "The Witch buys one of each Treasure a round. It takes no Thief.",
    ("witch.prestige", "majority.bonus"): (
        "Read this number off the board. It is remembered, and Back takes a wrong one away."
    ),
    ("action",): (
        "One action a turn. To Steal, put a Thief on a free Location and take what it shows. "
        "Pass when you are done for the round."
    ),
    ("action.more",): "Burgle: 2 Thieves for a Treasure. Recruit: 2 Treasures for a Thief.",
    ("power.tile", "power.again"): (
        "Put any Treasure beside a free Power tile to use it. They are listed by what they do."
    ),
    (
        "location.seat",
        "location.prestige",
    ): "This uses no turn, so enter the Steal itself as usual.",
    ("cleanup",): (
        "You keep every Thief on your own Locations, whoever sent it, and your Treasures."
    ),
    ("direction.tie", "direction.holder"): (
        "The fewest Prestige starts the next round. On a tie, count Treasures and Thieves together."
    ),
    ("majority.seat", "majority.seat.fifth"): (
        "Turn up all your Fences. The type is at the top right. Only a sole leader gets its bonus."
    ),
    ("scheme.sets", "scheme.many-sets", "scheme.worth"): (
        "Turn up your Scheme and Locations. Each pair of the Scheme's two icons is a set, "
        "and pays what the card says."
    ),
    ("tiebreak.tokens",): "A tie for the win goes to the most Treasures and Thieves together.",
    ("magistrate.instants",): (
        "Keep 1 card and pass the rest, 3 times. A bot has no tokens: its Thieves and its Loot "
        "(any Treasure) are counted here."
    ),
    ("turn",): (
        "Take one action at the table: Steal at a free Location, sell to a Fence, or another "
        "from the menu. Then say what it was. Scored is for Prestige from a Fence or a Power "
        "tile. Bot's Location is a Steal at one of the bot's cards. The Witch has her own key, "
        "and anything else is Acted. The top lines say what the bot will do next."
    ),
    ("turn.more", "turn.where", "turn.whose"): (
        "Rob is for a Location that takes a rival's Treasure or Thief: take yours from the "
        "supply, and the bot's count goes down. Two actions is for the Power tile that gives them."
    ),
    ("order.steal",): (
        "Count that row of Locations from its owner's left, going round a short one. If the card "
        "is taken, use the next free one. The bot ignores what the card gives, and gains 2 Loot. "
        "With no Thief in the supply, turn the card sideways."
    ),
    ("order.fence", "order.prestige"): (
        "Of the Fences that want no more Treasures than the screen says, give the bot the one "
        "that pays most, the topmost on a tie. Its Loot pays, so no token moves. Say how many "
        "Treasures the card wants, and then its Prestige. If types are listed with +2, count "
        "them as paying 2 more, but only to choose."
    ),
    ("order.power",): "Once a round it pays 1 Loot to take a tile from you, and gains a Thief.",
    ("order.witch",): "In the last round it sells its spare Loot to the Witch, best spot first.",
    ("order.burgle",): "Nothing moves for this. Why?, in the menu, gives its reasons.",
    ("why", "lookup.tile", "lookup.location", "lookup.action", "lookup.entry", "limits"): (
        "These pages only explain. They change nothing in the game."
    ),
}
LESSONS = {key: text for keys, text in _LESSONS_BY_KEYS.items() for key in keys}
