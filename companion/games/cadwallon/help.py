"""The rules in words: for set-up, for each step, and as a first game's lessons."""

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Text
from companion.games.cadwallon.components import LEFT_BEHIND, TREASURY, VALUABLES
from companion.games.cadwallon.options import Options

FIRST = "All roll two dice, and the highest total starts every round. Those tied roll again."
COSTS = (
    "You have 7 action points: move 1, attack 1, lockpick 1, bash 2, leave 1, Mission 3. Each "
    "character gets one move and one action, and is done once you use another."
)
CHEST = (
    "A chest opens to a bash, for 2 action points, or to a lockpick, for 1 and a die no higher "
    "than Mind. It pays 1 ducat, and a purse one die more. Nobody carries over 3 treasures."
)
FIGHT = (
    "The attacker moves onto the victim. Each may play one Arcana card and rolls their Combat in "
    "dice. The best single die wins, and the attacker wins a tie. The winner takes a treasure, or "
    "2 ducats if there is none, and pushes the loser back 3 spaces."
)
DROP = "Whoever gets a fourth treasure puts one into an empty room, where it is a chest again."
MISSION = (
    "Once a turn, for 3 action points: a Mission pays for all of its treasure that your gang has "
    "in the district, and its bonus for each. You keep them. Red gems are 2 each, and 1, 2 or 3 "
    "of another kind are 2, 5 or 8."
)
RAID = (
    "In the Treasury, for 2 action points, with keys on this character and a scroll in the gang. "
    "A die no higher than Mind takes every ducat there, and spends the keys and scroll. A higher "
    "one loses the character with their load. No Arcana card may help."
)
LEAVE = (
    "After the alarm, a character steps off an unblocked deployment space for 1 action point. "
    "Each ducat chest that they carry pays one die and 3 more."
)
SKILL = "A skill costs what its card says, and is neither the character's move nor their action."
CARD = "A card or a skill beats the rules. Say what it did, and the record keeps that."
DUCATS = (
    "An Arcana card, a skill or an Adventure's own rule may give or take ducats. A gang pays no "
    "more than it has."
)
TOKENS = (
    "The box has six red gems and three of each other treasure. A purse, a ducat chest that has "
    "paid, and the keys and scroll of a theft from the Treasury leave the game."
)
COUNT = (
    "Only what was carried out counts, and a character carries up to 3 treasures. Red gems are 2 "
    "each, and 1, 2 or 3 of another kind are 2, 5 or 8. Each character who was caught or is still "
    "inside costs 3. A ducat chest that has not paid yet pays a die and 3. The most ducats wins."
)
RIVAL = (
    "The rival gang is unofficial. It gives an order, you move its figure, and it asks what that "
    "found. It has no skills, and secret +1s in place of Arcana cards."
)
TIES = (
    "Of equals, it picks the nearest, then the one farthest in this turn's direction, then in the "
    "next one clockwise. North is the far edge of the board."
)
RIVAL_MILITIA = (
    "Find the militiaman and the person's thief who are closest together. He walks towards that "
    "thief, and attacks if he gets there. Roll for both: he wins a tie, and takes 2 ducats. "
    f"{TIES}"
)
RIVAL_MISSION = (
    "It fulfils a Mission for the first listed treasure that a face-up Mission shows, and takes "
    "the highest bonus if several do. Discard that card and turn up a new one."
)
RIVAL_LOOT = (
    "The thief moves to a face-up chest within reach, the one underfoot included, whose treasure "
    f"comes first in the list. Figures block the way. With none, nobody moves. {TIES}"
)
RIVAL_MUG = (
    "The first listed thief who can reach such a victim moves onto one with a ducat chest, or else "
    "the most laden. With none, nobody moves. "
    f"The victim picks any Arcana card before you answer. {TIES}"
)
RIVAL_FIGHT = (
    "Its dice and any secret +1 are shown, and you roll your own. The attacker wins a tie. The "
    "winner takes a treasure, or 2 ducats if there is none. It pushes a loser 3 spaces, to end as "
    "far as they can in this turn's direction. You push its thief wherever you like."
)
RIVAL_FLEE = (
    "An open exit is a deployment space with no portcullis. Count the shortest way that no figure "
    f"blocks. A thief with no such way stays put. {TIES}"
)
RIVAL_CARD = (
    "A card or skill works on the rival gang as printed. Its +1s are its Arcana cards, and given a "
    "choice it takes the first that is printed. Moving its figures needs no entry, and for ducats "
    "use Ducats by a card."
)


def militia(options: Options) -> str:
    return (
        f"Draw an Arcana card. Name a militiaman and roll: on a {options.sleep} he sleeps, and "
        "otherwise he walks up to that far. He may attack another gang, and wins a tie. His win "
        f"costs it 2 ducats, which go to the {'Treasury' if options.has_treasury else 'bank'}. "
        "Whoever loses is pushed back 3 spaces."
    ) + (" Roll for a rival's thief, who pushes him in its direction." if options.rivals else "")


def checklist(options: Options) -> list[str]:
    treasury = f", and the Treasury's {TREASURY}" if options.has_treasury else ""
    rivals = [
        f"{options.players[seat]} takes the {gang.title()} figures and their cards, and no Arcana."
        for seat, gang in options.rivals.items()
    ]
    compass = ["North is the edge of the board that is farthest from you."] if rivals else []
    return [
        f"Lay out the board and Adventure {options.adventure}, with the round counter on 1.",
        Phrase(
            "Each player takes a gang's 4 figures, their bases and cards, and 7 action points.",
            short="Each player: a gang's 4 figures, bases and cards, 7 AP tokens.",
        ),
        "Shuffle the Arcana. Deal each player 5, and stack the rest.",
        *rivals,
        *compass,
        "Shuffle the Missions. Turn 3 up on the sheet, and stack the rest.",
        "Put a militiaman in the Guardroom, and one in the Treasury.",
        "Mix the chests, put one in each room, then turn them face up.",
        f"Leave the coins in the box: the companion keeps the ducats{treasury}.",
        "Once you know who starts, take turns to put a figure on a free deployment space.",
    ]


# What a first game says: how to win, and each kind of step as it is first met.


def goal(options: Options) -> list[Page]:
    pages = {
        "The most ducats wins": (
            "Your four thieves open chests, rob other thieves and fulfil Missions. "
            "The companion keeps the ducats."
        ),
        "Collect sets": (
            "One, two or three treasures of a kind are worth 2, 5 or 8 ducats. "
            "Red gems are always 2 each."
        ),
        "Get out in time": (
            f"Leave between the alarm, in round {options.alarm}, and the end of round "
            f"{options.rounds}. A thief left inside loses their loot and {LEFT_BEHIND} ducats."
        ),
    }
    return [
        Page(title, (Text(text),), key=f"goal.{number}")
        for number, (title, text) in enumerate(pages.items(), 1)
    ]


_RIVAL_LESSONS: dict[tuple[str, ...], str] = {
    ("rival.militia",): (
        "The rival sends the militia after you, and you move every figure. Find the militiaman "
        "who is closest to one of your thieves. If he can walk onto that thief, roll his dice and "
        "yours: the best die wins, and he wins a tie. Between equal figures or spaces, take the "
        "one farthest in the direction that the screen names. North is the far edge."
    ),
    ("rival.loot", "rival.loot.other"): (
        "The list is what the rival wants, best first. Of the face-up chests that this thief can "
        "reach, going round other figures, move to the one with the lowest number, and press it. "
        "Other lists the rest. The companion rolls, and then says whether the thief takes it."
    ),
    ("rival.mission", "rival.bonus"): (
        "Look at the three face-up Missions. It takes the listed one with the lowest number, "
        "for its best bonus."
    ),
    ("rival.mug", "rival.victim"): (
        "The thief with the lowest number who can reach a victim attacks, for a ducat chest first. "
        "Choose any Arcana card before you answer."
    ),
    ("rival.target", "rival.fight"): (
        "Enter every fight with the rival. It rolls first, and may add a secret +1. "
        "Then roll your dice, and take the best. The winner takes a treasure, or 2 ducats from a "
        "thief with none, so say what was won or lost. If you lose while you carry the treasure "
        "that a Lost key names, it takes that one."
    ),
    ("rival.spoils", "rival.spoils.other"): (
        "The winner takes one treasure from the loser's card, or 2 ducats if there is none."
    ),
    ("rival.survey", "rival.flee"): (
        "An open exit is a deployment space with no portcullis. Count the shortest way to one, "
        "round other figures."
    ),
    ("rival.raid",): "With keys and a scroll, it may try to rob the Treasury, and may be caught.",
    ("rival.why",): "These are the reasons for its latest orders, the newest first.",
    tuple(
        f"rival.card{step}" for step in ("", ".other", ".gang", ".points", ".thief", ".treasure")
    ): (
        "A card works on the rival as printed. Its +1s are its Arcana, and given a choice it takes "
        "the first."
    ),
}


def _with_gang_keys(*keys: str) -> tuple[str, ...]:
    """A character is named in two steps, the first of which is the gang."""
    return (*keys, *(f"{key}.gang" for key in keys))


def lessons(options: Options) -> dict[str, str]:
    costs = "move 1, lockpick 1, bash 2, attack 1, Mission 3"
    taught: dict[tuple[str, ...], str] = {
        ("first.seat", "roll.first"): (
            "The highest total of two dice starts every round. Name them, or have it rolled."
        ),
        ("turn",): (
            f"Enter only what moves ducats. Points: {costs}. A thief gets one move and one action."
        ),
        ("turn.more",): (
            "A purse pays a die at once. After the alarm, say when a ducat chest or your last "
            "thief gets out."
        ),
        ("militia", "militia.beat", "roll.militia"): (
            f"Pick a militiaman and roll. He sleeps on a {options.sleep}, or walks up to that "
            "far. If he reaches another gang's thief, they fight."
        ),
        ("militia.payer", "militia.outcome", *_with_gang_keys("militia.victim")): (
            "A militiaman wins a tie, and a thief whom he beats pays 2 ducats. "
            "The winner pushes the loser 3 spaces."
        ),
        ("militia.combat",): "His Combat is on his card. It is how many dice he rolls.",
        ("gang", "gang.more"): (
            "Use your thieves one at a time, in any order. "
            "Once you pick another, the last one is done for this turn."
        ),
        ("character", "character.more"): (
            f"One move of up to {options.movement} spaces and one action, in either order. "
            f"Points: {costs}."
        ),
        ("skill.points",): "A skill costs what its card says. It is neither a move nor an action.",
        ("chest.treasure", "chest.way", "roll.lock"): (
            f"In a chest's room, pick its lock with a roll of {options.mind} or less, or bash it "
            "with no roll. Take the token and 1 ducat."
        ),
        ("roll.purse",): "A purse pays one die in ducats at once, and its token leaves the game.",
        ("roll.chest",): "A ducat chest pays one die and 3 more, but only once it is carried out.",
        ("drop",): "A thief carries 3 treasures. Put the one you give up into any empty room.",
        ("fight.rival", "fight.outcome", "fight.attacker", "fight.payer"): (
            "The best single die wins, and the attacker wins a tie. Between people, enter a fight "
            "only if it is paid in ducats."
        ),
        ("attack.outcome", "attack.prize", *_with_gang_keys("attack.victim")): (
            "Move onto a thief to attack. The best die wins, and you win a tie. "
            "The winner takes a treasure, or 2 ducats."
        ),
        ("fight.modifiers", "fight.dice", "fight.bonus", "roll.fight", "fight.result"): (
            "Each side may play one Arcana card before the dice. A bonus is added to its best die."
        ),
        ("mission.bonus", "mission.load", "mission.red-gems", "mission.treasure"): (
            "For 3 points, a face-up Mission pays for all of its treasure that your gang has "
            "inside. You keep the treasure."
        ),
        ("treasury", "treasury.scroll", "treasury.outcome", "roll.treasury"): (
            "With keys, and a scroll in the gang, a thief in the Treasury spends 2 points: roll "
            f"{options.mind} or less, or be caught."
        ),
        ("treasury.holds",): "The Treasury gains what the militia wins, and refills when robbed.",
        (
            *("card", "card.points", "shift.source", "shift.treasure", "shift.target"),
            *_with_gang_keys("card.character", "card.captured", "card.returned", "shift.taker"),
        ): "A card or a skill beats the rules. Say what it did. It costs no action points here.",
        ("ducats.gang", "ducats.change", "ducats.payer"): (
            "This is for what a card, a skill or the Adventure pays or takes. It uses no turn."
        ),
        ("none-left",): "If an earlier one was entered by mistake, undo it or fix the score.",
        (
            "count.chest",
        ): "Count only a ducat chest whose die was not rolled as it was carried out.",
        ("odds.mind",): "Mind is on the character's card. The die has to show that or less.",
        ("count.behind",): (
            f"Each thief who was caught or is still inside costs {LEFT_BEHIND} ducats, "
            "and their treasure is lost."
        ),
        ("count.many", "count.full", *(f"count.{kind}" for kind in VALUABLES)): (
            "Put together the tokens of the thieves who got out, and count each kind."
        ),
    }
    taught |= _RIVAL_LESSONS
    return {key: lesson for keys, lesson in taught.items() for key in keys}
