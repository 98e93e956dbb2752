"""What one character can do in a full game, and the questions that each thing takes."""

from functools import partial

from companion.engine.errors import Illegal
from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.components import Character
from companion.games.cadwallon.dialogues import rolls
from companion.games.cadwallon.dialogues.context import Choices, Context
from companion.games.cadwallon.dialogues.questions import (
    PADS,
    ask_attack,
    can_raid,
    leave,
    purse_die,
    raid,
    spoils,
    treasures,
    which_chest,
)
from companion.games.cadwallon.rules.thieves import present
from companion.games.cadwallon.state import Thief
from companion.games.cadwallon.views import recaps


def affords(context: Context, *steps: moves.Activity) -> bool:
    """Whether the limits of the turn leave room for these activities, one after the other."""
    state = context.state
    try:
        for activity in steps:
            state = context.rules.full_turn.spend(state, activity)
    except Illegal:
        return False
    return True


def approach(context: Context, thief: Thief) -> tuple[moves.Walk, ...]:
    """An attack ends a move, so choosing one makes the move too if it is still to be made."""
    walk = moves.Walk(thief.character)
    return (walk,) if affords(context, walk) else ()


def rarer_choices(context: Context, thief: Thief) -> Choices:
    who = thief.character
    choices: Choices = [Choice("Skill", partial(_skill, who=who), Pad.UP, key="skill")]
    if affords(context, moves.Leave(who)):
        choices.append(
            Choice("Leave the district", partial(leave, thief=thief), Pad.DOWN, key="leave")
        )
    if can_raid(context, thief) and affords(context, moves.Raid(who, "lost")):
        choices.append(Choice("Treasury", partial(raid, thief=thief), Pad.LEFT, key="treasury"))
    return choices


def _skill(context: Context, who: Character) -> Dialogue[Outcome]:
    question = Phrase("How many action points does the skill cost?", "Its action points?")
    most = min(context.state.turn.points, 9)
    points = yield from Number(question, 0, most, 1, rule=help.SKILL, key="skill.points")
    return moves.Skill(who, points)


def chest(context: Context, who: Character) -> Dialogue[Outcome]:
    find = yield from which_chest(context, help.CHEST)
    choices = [
        Choice(Phrase("Lock picked", short="Picked"), "picked", Pad.LEFT),
        Choice(Phrase("Lockpick failed", short="Failed"), "failed", Pad.RIGHT),
        Choice("Roll", "roll", Pad.OK),
    ]
    if affords(context, moves.Bash(who, find)):
        choices.append(Choice(Phrase("Bash, 2 action points", short="Bash, 2 AP"), "bash", Pad.UP))
    show = [Text(f"Lockpick: {context.options.mind} or less")]
    way = yield from Choose(
        Phrase(f"How is the chest with the {find.label.lower()} opened?", f"{find.label}: how?"),
        choices,
        key="chest.way",
        show=show,
        rule=help.CHEST,
    )
    if way == "bash":
        return moves.Bash(who, find, (yield from purse_die(context, find)))
    rolled = ((yield from rolls.lock(context)),) if way == "roll" else ()
    if way == "failed" or any(roll.face > context.options.mind for roll in rolled):
        return (*rolled, moves.Pick(who, "fail"))
    return (*rolled, moves.Pick(who, find, (yield from purse_die(context, find))))


def attack(context: Context, thief: Thief) -> Dialogue[Outcome]:
    walk = approach(context, thief)
    victim, outcome = yield from ask_attack(context, thief, help.FIGHT)
    if outcome:
        return (*walk, (yield from spoils(thief, victim, outcome)))
    return (*walk, (yield from rolls.fight(context, (thief.character, victim.character))))


def settle_fight(
    context: Context, fight: moves.Fight, attacker: Character, victim: Character
) -> Dialogue[Outcome]:
    """After a rolled fight, whose result a reroll by a card or skill may still turn."""
    other: moves.Result = "lost" if fight.result == "won" else "won"
    choices = [
        Choice("Next", fight.result, Pad.OK, key="next"),
        Choice("A card turns it", other, Pad.DOWN, key="turned"),
    ]
    page = recaps.fight_page(fight)
    outcome = yield from Choose(page.title, choices, show=page.parts, rule=help.FIGHT, key=page.key)
    thieves = present(context.state, attacker), present(context.state, victim)
    return (yield from spoils(*thieves, outcome))


def drop(context: Context, thief: Thief) -> Dialogue[Outcome]:
    kinds = treasures(thief.load)
    pads = [*PADS, Pad.OK] if len(kinds) <= len(PADS) else [None] * (len(kinds) + 1)
    choices: list[Choice[Move]] = [
        Choice(kind.label, moves.Drop(kind.value), pad, key=kind.key, tap=kind.tap)
        for kind, pad in zip(kinds, pads, strict=False)
    ]
    keep = Phrase("None: a card allows it", short="None, by a card")
    choices.append(Choice(keep, moves.Keep(), pads[-1], key="keep"))
    question = Phrase(f"What does {thief.name} drop?", f"{thief.name} drops?")
    return (yield from Choose(question, choices, rule=help.DROP, key="drop"))
