"""A rival gang's turn: each order is one question about the table."""

from collections.abc import Sequence
from functools import partial

from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats
from companion.games.cadwallon import help
from companion.games.cadwallon.bots import orders
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import Character
from companion.games.cadwallon.dialogues import rival_fight
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.dialogues.rival_questions import ask, first_of, ranked
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.rules.rival_turn import FARTHEST

_NONE = Choice("None", None, Pad.OK, key="none")


def is_next(context: Context) -> bool:
    state = context.state
    fighting = state.turn.open or (state.guided and state.turn.overloaded)
    return bool(state.rival(context.seat) or fighting)


def turn(context: Context, luck: Luck) -> Dialogue[Outcome]:
    match () if context.state.turn.overloaded else context.state.turn.open[-1:]:
        case ():
            return orders.next_line(context.state, context.options, luck)
        case (rival.Rolls() as rolls,):
            return (yield from rival_fight.outcome(context, rolls))
        case (rival.Militia(die),):
            return (yield from _militia(context, die))
        case (rival.Survey(who),):
            return (yield from _survey(context, who))
        case (rival.Mission() as mission,):
            return (yield from _mission(context, mission))
        case (rival.Loot() as loot,):
            return (yield from _loot(context, loot))
        case (rival.Mug() as mug,):
            return (yield from _mug(context, mug))
        case (rival.Raid(who),):
            return (yield from _raid(context, who))
        case (rival.Flee(who),):
            return (yield from _flee(context, who))
    return None  # Its dice are due, and the rules roll those.


def _militia(context: Context, die: int) -> Choose[rival.Answer]:
    people = zip(context.state.people(), (Pad.RIGHT, Pad.UP, Pad.DOWN), strict=False)
    choices: list[Choice[rival.Answer]] = [
        Choice(Phrase("He does not get there", "Too far"), rival.Nothing(), Pad.OK, key="none"),
        *(
            Choice(
                Phrase(
                    f"He beats {context.players[seat]}'s thief", f"{context.players[seat]} lost"
                ),
                rival.Arrest(seat),
                pad,
                key=f"seat-{seat + 1}",
            )
            for seat, pad in people
        ),
        Choice(Phrase("The thief beats him", "Thief won"), rival.Arrest(), Pad.LEFT, key="lost"),
    ]
    order = (
        f"Move the militiaman who is nearest to one of your thieves up to {die} towards that "
        "thief. If he gets there, roll for both"
    )
    brief = f"Move nearest militiaman {die} towards your thief. If he arrives, fight. Who won?"
    question = Phrase("How does it go?", brief)
    return ask(context, order, question, choices, key="rival.militia", rule=help.RIVAL_MILITIA)


def _survey(context: Context, who: Character) -> Choose[rival.Answer]:
    step = context.options.reach(context.seat)
    labels = (f"Up to {step}", f"{step + 1} to {2 * step}", "More")
    choices: list[Choice[rival.Answer]] = [
        Choice(label, rival.Distance(moves), pad, key=str(moves))
        for moves, label, pad in zip(
            range(1, FARTHEST + 1), labels, (Pad.LEFT, Pad.UP, Pad.RIGHT), strict=True
        )
    ]
    question = Phrase(
        f"How many spaces is {who.title()} from an open exit?",
        f"{who.title()}: spaces to an open exit?",
    )
    return ask(context, "", question, choices, key="rival.survey", rule=help.RIVAL_FLEE, ties=False)


def _mission(context: Context, order: rival.Mission) -> Dialogue[rival.Answer]:
    """For a single kind, its bonus is the only question."""
    asking = partial(ask, context, "", key="rival.mission", rule=help.RIVAL_MISSION, ties=False)
    bonuses, (kind, *others) = bonus_prompt(help.RIVAL_MISSION), order.treasures
    if not others:
        question = Phrase(
            f"Is a Mission for {kind.plural} showing, and with what bonus at best?",
            f"A Mission card for {kind.plural}? Best bonus?",
        )
        bonus = yield from asking(question, [*bonuses.choices, _NONE])
        return rival.Nothing() if bonus is None else rival.Showing(kind, bonus)
    kinds = ranked([(kind.label, kind) for kind in order.treasures], tap="mission")
    question = Phrase(
        "Which is the first of these that a Mission shows?",
        "First of these that a Mission card shows?",
    )
    if (shown := (yield from asking(question, [*kinds, _NONE]))) is None:
        return rival.Nothing()
    best = Phrase(
        "What is the best bonus among those Missions?",
        "That Mission's bonus (the best, if several)?",
    )
    return rival.Showing(shown, (yield from evolve(bonuses, question=best, key="rival.bonus")))


def _loot(context: Context, order: rival.Loot) -> Dialogue[rival.Answer]:
    name, reach = order.character.title(), context.options.reach(context.seat)
    words = f"Move {name} to the first of these chests that is within {reach} spaces"
    brief = f"Move {name} to the first of these within {reach}: which?"
    kind = yield from first_of(
        context, words, brief, order.treasures, _NONE, key="rival.loot", rule=help.RIVAL_LOOT
    )
    return rival.Found(kind) if kind else rival.Nothing()


def _mug(context: Context, order: rival.Mug) -> Dialogue[rival.Answer]:
    reach = context.options.reach(context.seat)
    prey = "who carries treasure" if order.load < 2 else f"who carries {order.load} or more"
    brief = "with loot" if order.load < 2 else f"with {order.load}+ loot"
    words = (
        f"The first of these within {reach} spaces of a thief of yours {prey} moves onto that "
        "thief. It goes for a ducat chest, or else for the most laden"
    )
    thieves = ranked([(who.title(), who) for who in order.characters], tap="character")
    question = Phrase("Who attacks?", f"First within {reach} of a thief {brief} attacks: who?")
    who = yield from ask(
        context, words, question, [*thieves, _NONE], key="rival.mug", rule=help.RIVAL_MUG
    )
    if who is None:
        return rival.Nothing()
    people = seats(context.players, context.state.people())
    whose = Choose("Whose thief is attacked?", people, key="rival.victim", rule=help.RIVAL_MUG)
    return rival.Reached(who, (yield from whose.unless_obvious()))


def _arrival(who: Character) -> Sequence[Choice[rival.Answer]]:
    return [
        Choice("Yes", rival.Reached(who), Pad.LEFT, key="yes"),
        Choice("No", rival.Nothing(), Pad.OK, key="none"),
    ]


def _raid(context: Context, who: Character) -> Choose[rival.Answer]:
    name, reach = who.title(), context.options.reach(context.seat)
    order = f"Move {name} into the Treasury, if no figure is in it and it is within {reach} spaces"
    question = Phrase(f"Is {name} there?", f"Move {name} into the Treasury, if within {reach}?")
    return ask(
        context, order, question, _arrival(who), key="rival.raid", rule=help.RAID, ties=False
    )


def _flee(context: Context, who: Character) -> Choose[rival.Answer]:
    name, reach = who.title(), context.options.reach(context.seat)
    order = f"Move {name} up to {reach} spaces towards the nearest open exit"
    question = Phrase(f"Is {name} on it?", f"Move {name} {reach} towards an open exit. Reached it?")
    return ask(context, order, question, _arrival(who), key="rival.flee", rule=help.RIVAL_FLEE)
