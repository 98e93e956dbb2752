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


def militia(options: Options) -> str:
    return (
        f"Draw an Arcana card. Name a militiaman and roll: on a {options.sleep} he sleeps, and "
        "otherwise he walks up to that far. He may attack another gang, and wins a tie. His win "
        f"costs it 2 ducats, which go to the {'Treasury' if options.has_treasury else 'bank'}. "
        "Whoever loses is pushed back 3 spaces."
    )


def checklist(options: Options) -> list[str]:
    treasury = f", and the Treasury's {TREASURY}" if options.has_treasury else ""
    return [
        f"Lay out the board and Adventure {options.adventure}, with the round counter on 1.",
        Phrase(
            "Each player takes a gang's 4 figures, their bases and cards, and 7 action points.",
            short="Each player: a gang's 4 figures, bases and cards, 7 AP tokens.",
        ),
        "Shuffle the Arcana. Deal each player 5, and stack the rest.",
        "Shuffle the Missions. Turn 3 up on the sheet, and stack the rest.",
        "Put a militiaman in the Guardroom, and one in the Treasury.",
        "Mix the chests, put one in each room, then turn them face up.",
        f"Leave the coins in the box: the companion keeps the ducats{treasury}.",
        "Once you know who starts, take turns to put a figure on a free deployment space.",
    ]
