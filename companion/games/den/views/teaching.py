"""How to win, and what each kind of step says the first time that a player meets it."""

from companion.engine.views import Page, Text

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

_LESSONS = {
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
        "cleanup",
    ): "You keep every Thief on your own Locations, whoever sent it, and your Treasures.",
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
        "Count that row of Locations from its owner's left. If the card is taken, use the next "
        "free one, going round. The bot ignores what the card gives, and gains 2 Loot. With no "
        "Thief in the supply, turn the card sideways."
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
LESSONS = {key: text for keys, text in _LESSONS.items() for key in keys}
