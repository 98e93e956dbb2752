"""A fully tracked turn on the pad: the militia, then one character after another."""

from functools import partial

from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase, short
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Part, Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.components import GANG_OF, Treasure
from companion.games.cadwallon.dialogues import characters, rolls
from companion.games.cadwallon.dialogues.context import Choices, Context, follow
from companion.games.cadwallon.dialogues.questions import (
    enemies,
    members_of,
    mission,
    missions,
    on_board,
    result,
    whom,
)
from companion.games.cadwallon.rules.thieves import present
from companion.games.cadwallon.state import Thief
from companion.games.cadwallon.views import narration, panels


def turn(context: Context) -> Dialogue[Outcome]:
    state, last = context.state, context.state.turn.moves[-1:]
    if state.turn.overloaded:
        return characters.drop(context, present(state, state.turn.overloaded))
    if last and isinstance(fight := last[0], moves.Fight) and fight.thieves:
        return characters.settle_fight(context, fight, *fight.thieves)
    if not state.turn.begun and not any(isinstance(move, moves.Fight) for move in state.turn.moves):
        return _militia(context)
    active = [t for t in _available(context) if t.character in state.turn.activated]
    if active and (state.alarm or not (state.turn.moved and state.turn.acted)):
        return _character(context, active[0])
    return _gang(context)


def _available(context: Context) -> list[Thief]:
    done, points = context.state.turn.activated[:-1], context.state.turn.points
    return [
        thief
        for thief in context.state.inside(context.seat)
        if points and thief.character not in done
    ]


def _news(context: Context) -> list[Part]:
    return [Text(line) for line in narration.news(context.state, context.options)]


# The militia.


def _militia(context: Context) -> Dialogue[Outcome]:
    rolled = any(isinstance(move, moves.DieRoll) for move in context.state.turn.moves)
    own = f"gang={context.options.gangs[context.seat]}"
    choices: Choices = [Choice("On to the thieves", _gang, Pad.OK, tap=own, key="thieves")]
    if not rolled:
        roll = Phrase("Roll the militia's die", short="Roll his die")
        choices.append(Choice(roll, rolls.militia, Pad.DOWN, key="roll"))
    if enemies(context):
        choices.append(Choice("He attacks", _militia_attack, Pad.UP, tap="character", key="attack"))
    steps = (*narration.turn_start(context.state), "Draw an Arcana card", "Pick a militiaman")
    show = _news(context) or [Text(step) for step in steps]
    rule = help.militia(context.options)
    prompt = Choose("The militia's move", choices, show=show, rule=rule, key="militia")
    return follow(context, prompt)


def _militia_attack(context: Context) -> Dialogue[Outcome]:
    rule = help.militia(context.options)
    question = Phrase("Whom does the militiaman attack?", "He attacks?")
    victim = yield from whom(context, question, enemies(context), rule, key="militia.victim")
    how = Phrase(f"How did the militiaman do against {victim.name}?", f"Militia on {victim.name}?")
    match (yield from result(how, rule, key="militia.outcome")):
        case "won":
            return moves.Militia(victim.character)
        case "lost":
            return (yield from _gang(context))
    fight = yield from rolls.militia_fight(context)
    return (fight, moves.Militia(victim.character)) if fight.result == "won" else fight


# The gang.


def _gang(context: Context) -> Dialogue[Outcome]:
    members: Choices = [
        Choice(
            c.label,
            partial(_character, thief=c.value),
            c.pad,
            key=c.key,
            tap=c.tap,
            detail=c.detail,
        )
        for c in members_of(_available(context))
    ]
    closing: Choices = [Choice("End turn", moves.End(), Pad.OK, key="end")]
    if missions(context) and characters.affords(context, moves.Mission(Treasure.RED, 0)):
        closing.append(Choice("Mission", mission, Pad.RIGHT, tap="mission", key="mission"))
    last = Choose(
        "Anything else?", closing, show=_news(context), rule=help.MISSION, key="gang.more"
    )
    if not members:
        return follow(context, last)
    either = Choice(
        Phrase("Mission, or end the turn", short="Mission or end"),
        partial(follow, prompt=last),
        Pad.OK,
        tap="bonus",
        key="more",
    )
    choices = [*members, either if closing[1:] else closing[0]]
    return follow(
        context, Choose("Who acts?", choices, show=_news(context), rule=help.COSTS, key="gang")
    )


# One character.


def _character(context: Context, thief: Thief) -> Dialogue[Outcome]:
    who, walk = thief.character, characters.approach(context, thief)
    # A tap of a fellow's card switches to them, by its gang. The tap that chose this character
    # has that fact too, so the switch is offered only once this one has done something.
    active = who in context.state.turn.activated
    switch = f"gang={GANG_OF[who]}" if active else None
    gangs = {GANG_OF[enemy.character] for enemy in enemies(context)}
    victim = f"gang={min(gangs)}" if len(gangs) == 1 else None

    choices: Choices = [Choice("Done", _gang, Pad.OK, tap=switch, key="done")]
    if walk:
        reach = f"Up to {context.options.movement} spaces"
        choices.append(Choice("Move", walk[0], Pad.UP, detail=reach, key="move"))
    if characters.affords(context, moves.Pick(who, "fail")) and on_board(context):
        chest = partial(characters.chest, who=who)
        choices.append(Choice("Chest", chest, Pad.LEFT, tap="treasure", key="chest"))
    if gangs and characters.affords(context, *walk, moves.Attack(who, who, "won")):
        attack = partial(characters.attack, thief=thief)
        choices.append(Choice("Attack", attack, Pad.RIGHT, tap=victim, key="attack"))

    question = Phrase(f"What does {thief.name} do?", short=f"{thief.name} does?")
    rarer = characters.rarer_choices(context, thief)
    if rarer[1:]:
        more = Choose(question, rarer, rule=f"{help.SKILL} {help.LEAVE}", key="character.more")
        offered = " or ".join(choice.label for choice in rarer)
        label = Phrase(offered, short="Leave, more" if context.state.alarm else "More")
        choices.append(Choice(label, partial(follow, prompt=more), Pad.DOWN, key="more"))
    else:
        choices.append(evolve(rarer[0], pad=Pad.DOWN))

    load = panels.load(thief)
    carries = Text(Phrase(f"Carries {load}", short=f"Has {short(load)}"))
    show = [carries, *(_news(context) if active else [])][-2:]
    return follow(context, Choose(question, choices, show=show, rule=help.COSTS, key="character"))
