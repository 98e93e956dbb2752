"""The rules in words: for each step and ability, for set-up, and as a first game's lessons."""

from companion.engine.ledger import Track
from companion.engine.phrase import Phrase, short
from companion.engine.views import Page, Text
from companion.games.eldris.components import COINS, Trait
from companion.games.eldris.options import HouseRules
from companion.games.eldris.state import SHADOWS_FROM, SoloState

SQUARE_RULE = "The 24 characters lie face up in four rows of six. Give them row by row."
CUTPURSE_RULE = "Of three cards drawn, one is you for the whole game. The others become Targets."
TARGET_RULE = "The Display is refilled to three Targets, which you and the Rivals both hunt."
FOES_RULE = (
    "Three cards form the Foes' Stack. The top one is a new Rival. Of the two Threats beneath it"
    " you may see only the Traits."
)
TOKENS_RULE = "Any face-up Character of those Traits that has no token could be a Threat."
DRAW_RULE = "A card seen on top of the deck is not in the Stack, so it is no Threat."
UNMASK_RULE = "Spread the Stack. A Threat under your Wager leaves; any other becomes a Rival."
TURN_RULE = (
    "Roll, and spend each die to swap a card of its Trait with an orthogonal neighbour. Then steal"
    " from one Target next to your Cutpurse, try to Reveal a Cutpurse next to yours, or pass."
    " End your turn with $8 to win."
)
REVEAL_RULE = (
    "Point at a character next to your Cutpurse and name its player. If you are right you take $2,"
    " and up to $1 from them. If you are wrong you show everyone your own Cutpurse."
)
PLACE_RULE = (
    "A Target pays by where it stands: $2 in a corner, $1.5 on an edge and $1 in the centre."
    " Its card then turns dark."
)
THEFT_RULE = (
    "Rivals go first, and rob each Target that is orthogonally next to any of them. You then rob"
    " those left that are next to your Cutpurse, with Strength diagonally too."
)
STIFF_RULE = "If any Rival is orthogonally next to your Cutpurse, you pay the Rivals up to $1.5."
COUNT_RULE = "A Wager costs $1. One on a real Threat returns $3, and that Threat leaves the game."
SLIP_RULE = (
    "Each die moves one card of its Trait, dark or not: the card changes places with the one above,"
    " below, left or right of it. Spend all three."
)
WAGER_RULE = (
    "You may put $1 on any Threat-marked neighbours of your Cutpurse. A real Threat returns $3 and"
    " leaves the Square. A wrong Wager is lost."
)
PUT_BACK_RULE = "Any one of the four goes back into the deck, which is then shuffled."
GONE_RULE = "A Target that was robbed while you played on alone has left the game."
STALLED_RULE = (
    "With the deck empty, nobody may be able to reach $8. The richest thief still in wins."
)
DOUBLES_RULE = (
    "Doubles either reset a spent Sigil or give that Trait's ability, and triples give any one"
    " ability. All three dice still have to be spent on slips."
)
ROLL_RULE = "Roll all three Slip Dice. Each will move one card of the Trait that it shows."
SIGIL_RULE = "Spend your Sigil to reroll any of the dice, once. The new faces stand."

NICK_RULE = (
    "Steal from one Target next to your Cutpurse, Reveal a Cutpurse next to it, or pass. With"
    " Strength doubles the diagonals count too, and nobody is told."
)
CLUES_RULE = (
    "A thief stands next to each victim, or on a diagonal if the dice offered Strength. After"
    " Constitution or a correct Reveal, the thief could be anyone again."
)

_EVERYWHERE = {
    "dex": "Before slipping, move any one card a step, or two steps.",
    "wis": "Before slipping, swap any two cards that share a Trait.",
    "cha": "Look at the deck's top card, and leave it there.",
}
_SECRET_STRENGTH = "This turn you may steal or Reveal on a diagonal. Never say whether you did."
_PUBLIC_TARGETS = "Draw a fourth Target into the Display, then shuffle any one of them back."
_PRIVATE_TARGETS = {
    **_EVERYWHERE,
    "str": _SECRET_STRENGTH,
    "con": "Take up your three cards, and secretly choose afresh which is your Cutpurse.",
    "int": "Draw a third Target in secret, then shuffle any one of the three back.",
}
_WITH_SHADOWS = {
    **_EVERYWHERE,
    "str": _SECRET_STRENGTH,
    "con": "Secretly choose afresh which of your two cards leads. No use once you are Revealed.",
    "int": _PUBLIC_TARGETS,
}
_SOLO = {
    **_EVERYWHERE,
    "str": "This round you also rob Targets on your diagonals.",
    "con": "It does nothing in solo, which has no second Cutpurse.",
    "cha": "Look at the deck's top card, and leave it there. Take any Threat token off that card.",
    "int": f"{_PUBLIC_TARGETS} Move the tokens to match.",
}
_LAY_OUT = Phrase(
    "Shuffle the Characters and deal them face up, 6 wide and 4 high.",
    short="Deal the Characters face up, 6 by 4.",
)
DEALT_CHECKLIST = (
    "Box the Townsfolk: the companion deals.",
    "Characters and coins are optional.",
)

_MAP = ("Frame: you. Dots: a Rival. Line: a Target. Question mark: a Threat.",)


def cutpurse_rule(*, shadows: bool) -> str:
    rest = "other is your Shadow" if shadows else "others are your Targets"
    return f"One card of your hand is your Cutpurse, who is you in the Square. The {rest}."


def put_back_rule(*, shadows: bool) -> str:
    whose = "the Display's" if shadows else "your"
    return f"The card that you drew or one of {whose} Targets is shuffled back into the deck."


def solo_abilities(house: HouseRules) -> dict[Trait, str]:
    texts = dict(_SOLO)
    if house.one_diagonal:
        texts["str"] = "This round you also rob the richest Target on your diagonals."
    if house.diagonal_wagers:
        texts["str"] += " You may Wager there too."
    if house.constitution_swaps:
        texts["con"] = "A Target becomes your Cutpurse, and your Cutpurse a Target."
    return texts


def group_abilities(*, shadows: bool) -> dict[Trait, str]:
    return _WITH_SHADOWS if shadows else _PRIVATE_TARGETS


def solo_checklist(start: SoloState) -> list[str]:
    house = start.house
    if start.full and not house.cardboard:
        return ["No cards are needed.", *_MAP]
    mine, theirs = house.purses
    take = ["the dice", *(["a Sigil"] if house.sigil else []), *(["$1"] if mine else [])]
    steps = [_LAY_OUT, f"Take {', '.join(take)}."]
    if theirs:
        steps.append(f"Give the Rivals {COINS.show(theirs)}.")
    steps.append("Shuffle the Townsfolk." if house.cardboard else "Box the Townsfolk.")
    return [*steps, *_MAP] if start.full else steps


def group_checklist(players: int) -> list[str]:
    if players >= SHADOWS_FROM:
        deal = ["Turn up 3 Townsfolk as Targets.", "Deal 2 each: a Cutpurse and a Shadow."]
    else:
        deal = ["Deal 3 Townsfolk each. In secret, pick a Cutpurse and 2 Targets."]
    return [_LAY_OUT, *deal, "Take a Sigil each."]


# How to win, and what each step says the first time that it is met.


_LOOT = "A Target pays $2 in a corner, $1.5 on an edge, else $1."


def _goal_pages(**texts: tuple[str, str]) -> list[Page]:
    return [Page(title, (Text(text),), key=f"goal.{key}") for key, (title, text) in texts.items()]


SOLO_GOAL = _goal_pages(
    win=(
        "How to win",
        "You and your Rivals rob Targets in a grid of cards. End round 4 with at least as many"
        " coins as all of them.",
    ),
    thefts=(
        "Stealing",
        "Swap cards to get next to a Target, not diagonal. It pays $2 in a corner, $1.5 on an"
        " edge, else $1. The Rivals rob first.",
    ),
    threats=(
        "Threats",
        "Each round 2 hidden Threats become Rivals. Wager $1 on a neighbour: a real one leaves,"
        " and pays you $3.",
    ),
)

GROUP_GOAL = _goal_pages(
    win=(
        "How to win",
        "Be first to $8. You are a secret card, your Cutpurse. Move it next to a Target to steal.",
    ),
    turn=(
        "A turn",
        "Roll 3 dice. For each, swap a card of that Trait with a neighbour. Then steal, Reveal or"
        " pass.",
    ),
    reveal=(
        "Reveals",
        "Name another player's Cutpurse that is next to yours, for up to $3. If wrong, you show"
        " your own.",
    ),
)

_DOUBLES = (
    "Two matching dice give that Trait's ability, and three give any. Or they turn a spent Sigil"
    " active again."
)
_DICE_LESSONS = {
    "dice.roll": "Roll the Slip Dice, and enter the Trait that each shows.",
    "sigil.dice": "Your Sigil rerolls any dice, once. It is then spent, until doubles reset it.",
    **dict.fromkeys(("ability.which", "ability.about", "ability.text"), _DOUBLES),
}

GROUP_LESSONS = {
    **_DICE_LESSONS,
    "group.who": "Play on the table. When someone steals or Reveals, press their name. A pass needs"
    " no press.",
    **dict.fromkeys(
        ("group.where", "theft.place"),
        f"{_LOOT} It must be next to the Cutpurse: diagonal only with Strength.",
    ),
    "group.roller": "The companion can roll the Slip Dice for any player.",
    "group.turn": "For each die, swap a card of that Trait with a neighbour. Then steal from a"
    " Target next to you, Reveal or pass.",
    **dict.fromkeys(
        ("reveal.accused", "reveal.verdict"),
        "Touch a card next to your Cutpurse, and say whose Cutpurse you think it is.",
    ),
    "group.stalled": "With no Targets left to draw, the game may need ending by hand.",
}

_SOLO_LESSONS = {
    **_DICE_LESSONS,
    "square.source": "The Square is the 24 Characters, 6 by 4. Play on the screen alone, or enter"
    " the one on your table.",
    "square.card": "Give the cards row by row. Columns are a to f, and rows 1 to 4 from the top.",
    "cutpurse": "Your Cutpurse is the character that you play all game. Of 3 cards, the 2 that you"
    " leave are Targets.",
    "target": "Turn up Townsfolk until there are 3 Targets, and put a Target token on each.",
    "foes.rival": "Draw 3 Townsfolk and fan them, so that the lower two show only their Traits. The"
    " top one is a new Rival.",
    "foes.trait": "The lower two are Threats. Any free card of their Traits could be one.",
    "turn.slip": "Each die moves one card with its mark. The Sigil rerolls once. Doubles give an"
    " ability, or reset the Sigil.",
    **dict.fromkeys(
        ("slip.card", "slip.step"),
        "Pick a card with a die's mark, then the neighbour that it swaps with. Spend all 3 dice.",
    ),
    **dict.fromkeys(
        ("dexterity.card", "dexterity.step", "dexterity.again"),
        "Dexterity moves any one card a step or two, before you spend the dice.",
    ),
    **dict.fromkeys(
        ("wisdom.first", "wisdom.second"),
        "Wisdom swaps any two cards of one Trait, before you spend the dice.",
    ),
    "deck.top": "Look at the top card of the Townsfolk deck. It cannot be a Threat this round.",
    "intelligence.back": "You drew a fourth Target. Any one of the four goes back into the deck.",
    "constitution": "By your house rule, your Cutpurse changes roles with a Target.",
    "turn.nick": "Wager on any Threats next to you. Unmask then shows who they were, and the thefts"
    " follow.",
    "wager.card": "A Wager is $1 on a Threat token next to your Cutpurse. A real Threat returns $3"
    " and leaves.",
    "wager.returned": "A Wager is only for a card that could be a Threat.",
    "unmask.threat": "Spread the Foes' Stack, and say who the hidden cards are.",
    **dict.fromkeys(
        ("theft.robbed", "theft.spared"),
        "Say which Targets were robbed, so that new ones can be drawn in their place.",
    ),
    "target.gone": "Say which Targets were robbed while you played on alone.",
}


def solo_lessons(house: HouseRules, track: Track) -> dict[str, str]:
    """A full game needs the guided lessons too, since it may drop to guide."""
    lessons = {**_SOLO_LESSONS, **_guided_lessons(house)}
    if track is Track.FULL and not house.cardboard:  # It is played with no cards.
        del lessons["set-up"]
        lessons["cutpurse"] = _SOLO_LESSONS["cutpurse"]
    return lessons


# The lessons of guided solo, where every term and every move of the cardboard is new.
#
# They scroll on the OLED, which lets the screens that they explain stay brief in later games.


_FOES = (
    "Fan 3 Townsfolk face up, without reading the lower two: show only the Trait in the top left"
    " corner of each. This is the Foes' Stack. Its top card is a new Rival, and the other two are"
    " hidden Threats."
)
_DEALT_FOES = (
    "The next screen names 3 Targets and a new Rival, and gives the Traits of 2 hidden Threats."
)
_TRAITS = Phrase("", short="Each Trait is cut to 3 letters, such as STR for Strength.")
_SLIPS = (
    "Roll the 3 Slip Dice. Each die must slip one card of the Trait that it shows: swap that card"
    " with the one above, below, left or right of it. Tokens go with their cards."
)
_AIM = "Try to end next to Targets, with no Rival next to them or to you."
_THEN = (
    "Then press Wager to bet $1 that a card next to you is a Threat, or else Unmask to find out"
    " who the Threats are."
)


def _lesson(*paragraphs: str) -> Phrase:
    full = [text for text in paragraphs if text]
    brief = filter(None, map(short, paragraphs))
    return Phrase("\n".join(full), short="\n".join(brief), spoken=" ".join(full))


def _guided_lessons(house: HouseRules) -> dict[str, str]:
    return {
        "set-up": _components_lesson(house),
        "cutpurse": _cutpurse_lesson(house),
        "turn.guide": _turn_lesson(house),
        **dict.fromkeys(("wagers.count", "wagers.won"), _WAGERS_LESSON),
        "theft.rivals": _rivals_rob_lesson(house),
        "theft.player": _YOU_ROB_LESSON,
        "theft.stiff": _STIFF_LESSON,
    }


def _components_lesson(house: HouseRules) -> str:
    return _lesson(
        "The box has two decks of the same 24 people. Each person has one of six Traits, which the"
        " dice show too.",
        "The Characters are dark on the back. They are laid out as the Square, where you play.",
        "The Townsfolk are the other deck. It lies face down, and you draw from it to learn who is"
        " who."
        if house.cardboard
        else "The Townsfolk are the other deck. Leave it in the box: the companion deals for you.",
        "Keep the coins and tokens near."
        + (" A Sigil is a token that starts active side up." if house.sigil else ""),
    )


def _cutpurse_lesson(house: HouseRules) -> str:
    drawn = (
        "Keep its Townsfolk card in front of you. The Targets' cards lie face up above the Square,"
        " as the Display."
    )
    return _lesson(
        "Your Cutpurse is the Character that you play all game. Targets are those whom you and the"
        " Rivals try to rob.",
        "Pick your Cutpurse from 3 cards. One that starts near the other two is handy.",
        drawn if house.cardboard else "",
        "A token always goes on the Character of that name in the Square.",
    )


def _turn_lesson(house: HouseRules) -> str:
    refill = "Draw until there are 3 Targets, each with its token."
    marks = (
        " Those tokens have a Threat side too. Put a Threat token on every free Character of the"
        " Threats' Traits. A free one is face up and has no token."
        if house.threats_listed
        else " In this game, work out for yourself who the Threats could be."
    )
    sigil = "Once, you may flip your Sigil to reroll any dice. " if house.sigil else ""
    return _lesson(
        *((refill, _FOES) if house.cardboard else (_DEALT_FOES, _TRAITS)),
        f"Put a Rival token on the new Rival.{marks}",
        _SLIPS,
        f"{sigil}If two dice match, press Doubles for an ability before you slip.",
        _AIM,
        _THEN,
        "Do all this once a round. From now on, the screen only sums it up.",
    )


_WAGERS_LESSON = _lesson(
    "A Wager is $1 of yours, put on a Threat token next to your Cutpurse. Place every Wager before"
    " you look.",
    "Then spread the Foes' Stack, so that you can read its two hidden cards. A Wager on one of"
    " them is right, and returns $3. Any other is lost.",
)


def _rivals_rob_lesson(house: HouseRules) -> str:
    spread = "Spread the Foes' Stack to read its two hidden cards. " if house.cardboard else ""
    tokens = (
        "Flip their tokens to the Rival side, and take every other Threat token off."
        if house.threats_listed
        else "Give each a Rival token."
    )
    discard = " Discard its card from the Display." if house.cardboard else ""
    return _lesson(
        f"{spread}The two Threats now become Rivals for the rest of the game. {tokens}",
        "One that has your Wager is caught instead. Turn it dark, which means face down with no"
        " token. A dark card can still slip.",
        "The Rivals rob first. For each Target above, below, left or right of any Rival, press"
        " where that Target stands. Press No when none is left.",
        f"Give the Rivals their coins from the supply, and turn that Target dark.{discard}",
    )


_YOU_ROB_LESSON = _lesson(
    "Now you rob each Target next to your Cutpurse. Press where it stands, take the coins from the"
    " supply and turn it dark. Diagonals count only if doubles gave you Strength.",
)
_STIFF_LESSON = _lesson(
    "Last, say whether a Rival is next to you. If so, you pay the Rivals $1.5 as Stiff Competition,"
    " but you never go below $0.",
)


# How to win a dealt game, and what each step says the first time.


def dealt_goal(*, shadows: bool) -> list[Page]:
    targets = "a Target" if shadows else "one of your Targets"
    texts = {
        "First to $8 wins": f"You are a secret card. Slip next to {targets}, and steal.",
        "Stay hidden": "Each theft shows that you stand next to the victim. Keep a crowd there.",
        "Find the others": "Name a thief next to you for up to $3. Be wrong, and all see you.",
    }
    return [
        Page(title, (Text(text),), key=f"dealt.goal-{n}")
        for n, (title, text) in enumerate(texts.items(), 1)
    ]


_DEALT_SLIP = Phrase(
    "Each die swaps a card of its Trait with a neighbour. End next to a Target.",
    short="Each die swaps a card of its Trait with a neighbour. You have a frame, Targets a line.",
)
_DEXTERITY = "Move any card one step, and then another if you like. The three slips still follow."
_WISDOM = "Swap any two cards of one Trait. The three slips still follow."
_REVEAL = "Name a player and a neighbour of yours. A ? marks who the table knows they could be."
_CLUES = "These are all who fit what the whole table has seen. Your own cards may rule out more."
_DEALT_DOUBLES = "Doubles give that Trait's ability, and triples any one."
DEALT_LESSONS = {
    "dealt.cutpurse": "Pick who you are, in secret. A card near your Targets has less far to go.",
    "dice.roll": "Roll the Slip Dice, and enter what they show.",
    "slip.card": _DEALT_SLIP,
    "slip.step": _DEALT_SLIP,
    "sigil.dice": "Your Sigil rerolls any of the dice, once. Doubles can win it back.",
    "ability.which": _DEALT_DOUBLES,
    "ability.about": _DEALT_DOUBLES,
    "ability.text": _DEALT_DOUBLES,
    "dexterity.card": _DEXTERITY,
    "dexterity.step": _DEXTERITY,
    "dexterity.again": _DEXTERITY,
    "wisdom.first": _WISDOM,
    "wisdom.second": _WISDOM,
    "dealt.top": "Only you see this card. It is the next to be drawn, so it is nobody's Cutpurse.",
    "dealt.put-back": "Keep the Targets that you can reach. The other goes back into the deck.",
    "dealt.nick": "A victim pays $2 in a corner, $1.5 on an edge or $1 inside, and turns dark.",
    "suspects": _CLUES,
    "suspects.none": _CLUES,
    "reveal.accused": _REVEAL,
    "dealt.no-reveal": _REVEAL,
    "dealt.reveal": _REVEAL,
}
