"""The prompts for the Slip Dice and the Sigil, at every player count."""

from collections.abc import Collection, Sequence

from companion.engine.dice import SLIP
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, tell
from companion.engine.views import Page, Text
from companion.games.eldris.components.cards import TRAITS, Trait
from companion.games.eldris.components.dice import SLIP_DICE, rerolled
from companion.games.eldris.help import DOUBLES_RULE, ROLL_RULE, SIGIL_RULE
from companion.games.eldris.moves import Sigil
from companion.games.eldris.views.dice import dice_part, with_traits

RESET = Phrase("Reset your Sigil", short="Reset Sigil")


def roll_dice(title: str, *purpose: object, count: int = SLIP_DICE) -> Dialogue[tuple[Trait, ...]]:
    faces = yield from Roll(title, (SLIP,) * count, purpose, key="dice.roll", rule=ROLL_RULE)
    return tuple(map(str, faces))


def spend_sigil(faces: tuple[Trait, ...], *purpose: object) -> Dialogue[Sigil]:
    picked: list[int] = []
    while len(picked) < len(faces):
        choices: list[Choice[int | None]] = [
            Choice(with_traits("{}", [faces[die]]), die, pad, key=f"die-{die + 1}")
            for die, pad in enumerate((Pad.LEFT, Pad.UP, Pad.RIGHT))
            if die not in picked
        ]
        if picked:
            choices.append(Choice(f"Reroll {len(picked)}", None, Pad.OK, key="reroll"))
        question = "And another?" if picked else "Reroll which die?"
        show, spoken = [dice_part(faces, picked)], f"{with_traits('{}', faces)}. {question}"
        die = yield from Choose(
            question, choices, key="sigil.dice", show=show, rule=SIGIL_RULE, spoken=spoken
        )
        if die is None:
            break
        picked.append(die)
    return (yield from reroll(faces, picked, *purpose))


def reroll(faces: tuple[Trait, ...], dice: Collection[int], *purpose: object) -> Dialogue[Sigil]:
    new = yield from roll_dice("Sigil reroll", "sigil", *purpose, count=len(dice))
    return Sigil(rerolled(faces, dice, new))


def read_about(texts: dict[Trait, str], among: Sequence[Trait] = tuple(TRAITS)) -> Dialogue[None]:
    choices = [Choice(TRAITS[trait], trait, detail=texts[trait]) for trait in among]
    prompt = Choose("Read about which?", choices, key="ability.about", rule=DOUBLES_RULE)
    trait = yield from prompt.unless_obvious()
    yield from tell(
        Page(TRAITS[trait], (Text(texts[trait]),), key="ability.text"), "Done", rule=DOUBLES_RULE
    )
