"""What doubles can do at each player count, and the prompts for the dice that bring them."""

from collections.abc import Sequence

from companion.engine.dice import SLIP
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, tell
from companion.engine.views import Dice, Page, Rolled, Text
from companion.games.eldris.cards import TRAITS, Trait
from companion.games.eldris.dice import SLIP_DICE
from companion.games.eldris.moves import Sigil

DOUBLES_RULE = (
    "Doubles either reset a spent Sigil or give that Trait's ability, and triples give any one"
    " ability. All three dice still have to be spent on slips."
)
_ROLL_RULE = "Roll all three Slip Dice. Each will move one card of the Trait that it shows."
_SIGIL_RULE = "Spend your Sigil to reroll any of the dice, once. The new faces stand."

_EVERYWHERE = {
    "dex": "Before slipping, move any one card a step, or two steps.",
    "wis": "Before slipping, swap any two cards that share a Trait.",
    "cha": "Look at the deck's top card, and leave it there.",
}
_SECRET_STRENGTH = "This turn you may steal or Reveal on a diagonal. Never say whether you did."
_PUBLIC_TARGETS = "Draw a fourth Target into the Display, then shuffle any one of them back."
PRIVATE_TARGETS = {
    **_EVERYWHERE,
    "str": _SECRET_STRENGTH,
    "con": "Take up your three cards, and secretly choose afresh which is your Cutpurse.",
    "int": "Draw a third Target in secret, then shuffle any one of the three back.",
}
WITH_SHADOWS = {
    **_EVERYWHERE,
    "str": _SECRET_STRENGTH,
    "con": "Secretly choose afresh which of your two cards leads. No use once you are Revealed.",
    "int": _PUBLIC_TARGETS,
}
SOLO = {
    **_EVERYWHERE,
    "str": "This round you also rob Targets on your diagonals.",
    "con": "Nothing: solo has no second Cutpurse.",
    "int": _PUBLIC_TARGETS,
}


def spelled(faces: Sequence[Trait]) -> str:
    return " ".join(faces).upper()


def drawn(faces: Sequence[Trait], picked: Sequence[int] = ()) -> Dice:
    return Dice(tuple(Rolled(SLIP, face, die in picked) for die, face in enumerate(faces)))


def roll(title: str, *purpose: object, count: int = SLIP_DICE) -> Dialogue[tuple[Trait, ...]]:
    faces = yield from Roll(title, (SLIP,) * count, purpose, rule=_ROLL_RULE)
    return tuple(map(str, faces))


def spend_sigil(faces: tuple[Trait, ...], *purpose: object) -> Dialogue[Sigil]:
    picked: list[int] = []
    while len(picked) < len(faces):
        choices: list[Choice[int | None]] = [
            Choice(faces[die].upper(), die, pad)
            for die, pad in enumerate((Pad.LEFT, Pad.UP, Pad.RIGHT))
            if die not in picked
        ]
        choices += [Choice(f"Reroll {len(picked)}", None, Pad.OK)] * bool(picked)
        question = "And another?" if picked else "Reroll which die?"
        die = yield from Choose(question, choices, show=[drawn(faces, picked)], rule=_SIGIL_RULE)
        if die is None:
            break
        picked.append(die)
    new = iter((yield from roll("Sigil reroll", "sigil", *purpose, count=len(picked))))
    return Sigil(tuple(next(new) if die in picked else face for die, face in enumerate(faces)))


def read_about(texts: dict[Trait, str], among: Sequence[Trait] = tuple(TRAITS)) -> Dialogue[None]:
    choices = [Choice(TRAITS[trait], trait, detail=texts[trait]) for trait in among]
    trait = yield from Choose("Read about which?", choices, rule=DOUBLES_RULE).unless_obvious()
    yield from tell(Page(TRAITS[trait], (Text(texts[trait]),)), "Done", rule=DOUBLES_RULE)
