"""The rules in a few words: for set-up, and for each step."""

from companion.engine.phrase import Phrase
from companion.games.cadwallon.components import TREASURY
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
COUNT = (
    "Only what was carried out counts, and a character carries up to 3 treasures. Red gems are 2 "
    "each, and 1, 2 or 3 of another kind are 2, 5 or 8. Each character who was caught or is still "
    "inside costs 3. The most ducats wins."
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
    "use Fix a score."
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
