"""How to win a dealt game, how to set it up, and what each step says the first time."""

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Text

NICK_RULE = (
    "Steal from one Target next to your Cutpurse, Reveal a Cutpurse next to it, or pass. With"
    " Strength doubles the diagonals count too, and nobody is told."
)
CLUES_RULE = (
    "A thief stands next to each victim, or on a diagonal if the dice offered Strength. After"
    " Constitution or a correct Reveal, the thief could be anyone again."
)
CHECKLIST = (
    "Box the Townsfolk: the companion deals.",
    "Characters and coins are optional.",
)


def cutpurse_rule(*, shadows: bool) -> str:
    rest = "other is your Shadow" if shadows else "others are your Targets"
    return f"One card of your hand is your Cutpurse, who is you in the Square. The {rest}."


def put_back_rule(*, shadows: bool) -> str:
    whose = "the Display's" if shadows else "your"
    return f"The card that you drew or one of {whose} Targets is shuffled back into the deck."


def goal(*, shadows: bool) -> list[Page]:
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


_SLIP = Phrase(
    "Each die swaps a card of its Trait with a neighbour. End next to a Target.",
    short="Each die swaps a card of its Trait with a neighbour. You have a frame, Targets a line.",
)
_DEXTERITY = "Move any card one step, and then another if you like. The three slips still follow."
_WISDOM = "Swap any two cards of one Trait. The three slips still follow."
_REVEAL = "Name a player and a neighbour of yours. A ? marks who the table knows they could be."
_CLUES = "These are all who fit what the whole table has seen. Your own cards may rule out more."
_ABOUT = "Doubles give that Trait's ability, and triples any one."
LESSONS = {
    "dealt.cutpurse": "Pick who you are, in secret. A card near your Targets has less far to go.",
    "dice.roll": "Roll the Slip Dice, and enter what they show.",
    "slip.card": _SLIP,
    "slip.step": _SLIP,
    "sigil.dice": "Your Sigil rerolls any of the dice, once. Doubles can win it back.",
    "ability.which": _ABOUT,
    "ability.about": _ABOUT,
    "ability.text": _ABOUT,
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
