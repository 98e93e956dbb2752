"""A fully tracked turn on the pad: the militia, then one character after another."""

from dataclasses import replace
from functools import partial

from companion.engine.errors import Illegal
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, short
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Part, Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.components import GANG_OF, Character, Treasure
from companion.games.cadwallon.dialogues import rolls
from companion.games.cadwallon.dialogues.context import Choices, Context, follow
from companion.games.cadwallon.dialogues.questions import (
    PADS,
    can_raid,
    enemies,
    leave,
    members_of,
    mission,
    missions,
    on_board,
    purse_die,
    raid,
    result,
    spoils,
    treasures,
    whom,
)
from companion.games.cadwallon.rules.full_turn import present
from companion.games.cadwallon.state import Thief
from companion.games.cadwallon.views import narration, panels, recaps


def turn(context: Context) -> Dialogue[Outcome]:
    state, last = context.state, context.state.turn.moves[-1:]
    if state.turn.overloaded:
        return _drop(context, present(state, state.turn.overloaded))
    if last and isinstance(fight := last[0], moves.Fight) and fight.thieves:
        return _settle(context, fight, *fight.thieves)
    if not state.turn.begun and not any(isinstance(move, moves.Fight) for move in state.turn.moves):
        return _militia(context)
    active = [t for t in _available(context) if t.character in state.turn.activated]
    if active and (state.alarm or not (state.turn.moved and state.turn.acted)):
        return _character(context, active[0])
    return _gang(context)


def _affords(context: Context, *steps: moves.Activity) -> bool:
    """Whether the limits of the turn leave room for these activities, one after the other."""
    state = context.state
    try:
        for activity in steps:
            state = context.rules.full_turn.spend(state, activity)
    except Illegal:
        return False
    return True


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
        choices.append(
            Choice(
                Phrase("Roll the militia's die", short="Roll his die"),
                rolls.militia,
                Pad.DOWN,
                key="roll",
            )
        )
    if enemies(context):
        choices.append(Choice("He attacks", _militia_attack, Pad.UP, tap="character", key="attack"))
    show = _news(context) or [Text("Draw an Arcana card"), Text("Pick a militiaman")]
    return follow(
        context,
        Choose(
            "Militia phase", choices, show=show, rule=help.militia(context.options), key="militia"
        ),
    )


def _militia_attack(context: Context) -> Dialogue[Outcome]:
    rule = help.militia(context.options)
    victim = yield from whom(context, "He attacks?", enemies(context), rule, key="militia.victim")
    match (
        yield from result(
            Phrase(
                f"How did the militiaman do against {victim.name}?",
                short=f"Militia on {victim.name}?",
            ),
            rule,
            key="militia.outcome",
        )
    ):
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
    if missions(context) and _affords(context, moves.Mission(Treasure.RED, 0)):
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


def _approach(context: Context, thief: Thief) -> tuple[moves.Walk, ...]:
    """An attack ends a move, so choosing one makes the move too if it is still to be made."""
    walk = moves.Walk(thief.character)
    return (walk,) if _affords(context, walk) else ()


def _character(context: Context, thief: Thief) -> Dialogue[Outcome]:
    who, walk = thief.character, _approach(context, thief)
    # A tap of a fellow's card switches to them, by its gang. The tap that chose this character
    # has that fact too, so the switch is offered only once this one has done something.
    active, rivals = (
        who in context.state.turn.activated,
        {GANG_OF[t.character] for t in enemies(context)},
    )
    switch = f"gang={GANG_OF[who]}" if active else None
    victim = f"gang={rivals.pop()}" if len(rivals) == 1 else None
    choices: Choices = [Choice("Done", _gang, Pad.OK, tap=switch, key="done")]
    if walk:
        choices.append(
            Choice(
                "Move",
                walk[0],
                Pad.UP,
                detail=f"Up to {context.options.movement} spaces",
                key="move",
            )
        )
    if _affords(context, moves.Pick(who, "fail")) and on_board(context):
        choices.append(
            Choice("Chest", partial(_chest, who=who), Pad.LEFT, tap="treasure", key="chest")
        )
    if enemies(context) and _affords(context, *walk, moves.Attack(who, who, "won")):
        choices.append(
            Choice("Attack", partial(_attack, thief=thief), Pad.RIGHT, tap=victim, key="attack")
        )
    rarer = _rarer(context, thief)
    if rarer[1:]:
        more = Choose(
            Phrase(f"What does {thief.name} do?", short=f"{thief.name} does?"),
            rarer,
            rule=f"{help.SKILL} {help.LEAVE}",
            key="character.more",
        )
        offered = " or ".join(choice.label for choice in rarer)
        label = Phrase(offered, short="Leave, more" if context.state.alarm else "More")
        choices.append(Choice(label, partial(follow, prompt=more), Pad.DOWN, key="more"))
    else:
        choices.append(replace(rarer[0], pad=Pad.DOWN))
    load = panels.load(thief)
    show = [
        Text(Phrase(f"Carries {load}", short=f"Has {short(load)}")),
        *(_news(context) if active else []),
    ][-2:]
    return follow(
        context,
        Choose(
            Phrase(f"What does {thief.name} do?", short=f"{thief.name} does?"),
            choices,
            show=show,
            rule=help.COSTS,
            key="character",
        ),
    )


def _rarer(context: Context, thief: Thief) -> Choices:
    who = thief.character
    choices: Choices = [Choice("Skill", partial(_skill, who=who), Pad.UP, key="skill")]
    if _affords(context, moves.Leave(who)):
        choices.append(
            Choice("Leave the district", partial(leave, thief=thief), Pad.DOWN, key="leave")
        )
    if can_raid(context, thief) and _affords(context, moves.Raid(who, "lost")):
        choices.append(Choice("Treasury", partial(raid, thief=thief), Pad.LEFT, key="treasury"))
    return choices


def _skill(context: Context, who: Character) -> Dialogue[Outcome]:
    most = min(context.state.turn.points, 9)
    return moves.Skill(
        who,
        (yield from Number("Its action points?", 0, most, 1, rule=help.SKILL, key="skill.points")),
    )


def _chest(context: Context, who: Character) -> Dialogue[Outcome]:
    find = yield from Choose(
        "Which chest?", treasures(on_board(context)), rule=help.CHEST, key="chest.treasure"
    )
    choices = [
        Choice(Phrase("Lock picked", short="Picked"), "picked", Pad.LEFT),
        Choice(Phrase("Lockpick failed", short="Failed"), "failed", Pad.RIGHT),
        Choice("Roll", "roll", Pad.OK),
    ]
    if _affords(context, moves.Bash(who, find)):
        choices.append(Choice(Phrase("Bash, 2 action points", short="Bash, 2 AP"), "bash", Pad.UP))
    show = [Text(f"Lockpick: {context.options.mind} or less")]
    way = yield from Choose(
        f"{find.label}: how?", choices, key="chest.way", show=show, rule=help.CHEST
    )
    if way == "bash":
        return moves.Bash(who, find, (yield from purse_die(context, find)))
    rolled = ((yield from rolls.lock(context)),) if way == "roll" else ()
    if way == "failed" or any(roll.face > context.options.mind for roll in rolled):
        return (*rolled, moves.Pick(who, "fail"))
    return (*rolled, moves.Pick(who, find, (yield from purse_die(context, find))))


def _attack(context: Context, thief: Thief) -> Dialogue[Outcome]:
    walk = _approach(context, thief)
    victim = yield from whom(
        context, f"{thief.name} attacks?", enemies(context), help.FIGHT, key="attack.victim"
    )
    if outcome := (
        yield from result(
            Phrase(
                f"How did {thief.name} do against {victim.name}?",
                short=f"{thief.name} on {victim.name}?",
            ),
            help.FIGHT,
            key="attack.outcome",
        )
    ):
        return (*walk, (yield from spoils(thief, victim, outcome)))
    return (*walk, (yield from rolls.fight(context, (thief.character, victim.character))))


def _settle(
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


def _drop(context: Context, thief: Thief) -> Dialogue[Outcome]:
    kinds = treasures(thief.load)
    pads = [*PADS, Pad.OK] if len(kinds) <= len(PADS) else [None] * (len(kinds) + 1)
    choices: list[Choice[Move]] = [
        Choice(kind.label, moves.Drop(kind.value), pad, key=kind.key, tap=kind.tap)
        for kind, pad in zip(kinds, pads, strict=False)
    ]
    choices.append(
        Choice(
            Phrase("None: a card allows it", short="None, by a card"),
            moves.Keep(),
            pads[-1],
            key="keep",
        )
    )
    return (yield from Choose(f"{thief.name} drops?", choices, rule=help.DROP, key="drop"))
