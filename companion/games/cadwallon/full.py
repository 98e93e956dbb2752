"""A fully tracked turn on the pad: the militia, then one character after another."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from companion.engine.errors import Illegal
from companion.engine.moves import Move
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Part, Text
from companion.games.cadwallon import deeds, help, narration, rolls, view
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import GANG_OF, VALUABLES, Character, Treasure
from companion.games.cadwallon.guide import Script, follow
from companion.games.cadwallon.rolls import Asking
from companion.games.cadwallon.state import Thief

Choices = list[Choice[Move | Script]]
_KEYS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN)
_MEMBER_KEYS = {character: _KEYS[at % len(_KEYS)] for at, character in enumerate(Character)}


def turn(at: Asking) -> Dialogue[Outcome]:
    state, last = at.state, at.state.turn.moves[-1:]
    if state.turn.overloaded:
        return _drop(at, deeds.present(state, state.turn.overloaded))
    if last and isinstance(fight := last[0], m.Fight) and fight.thieves:
        return _settle(at, fight, *fight.thieves)
    if not state.turn.begun and not any(isinstance(move, m.Fight) for move in state.turn.moves):
        return _militia(at)
    active = [t for t in _available(at) if t.character in state.turn.activated]
    if active and (state.alarm or not (state.turn.moved and state.turn.acted)):
        return _character(at, active[0])
    return _gang(at)


def _affords(at: Asking, *steps: m.Deed) -> bool:
    """Whether the limits of the turn leave room for these deeds, one after the other."""
    state = at.state
    try:
        for deed in steps:
            state = deeds.spend(state, deed, at.terms)
    except Illegal:
        return False
    return True


def _available(at: Asking) -> list[Thief]:
    done, points = at.state.turn.activated[:-1], at.state.turn.points
    return [thief for thief in at.state.inside(at.seat) if points and thief.character not in done]


def enemies(at: Asking) -> list[Thief]:
    return [thief for thief in at.state.inside() if thief.seat != at.seat]


def _news(at: Asking) -> list[Part]:
    return [Text(line) for line in narration.news(at.state, at.terms)]


def _members(thieves: Iterable[Thief]) -> list[Choice[Thief]]:
    return [
        Choice(
            thief.name,
            thief,
            _MEMBER_KEYS[thief.character],
            tap=f"character={thief.character}",
            detail=view.load(thief),
        )
        for thief in thieves
    ]


def whom(at: Asking, question: str, thieves: list[Thief], rule: str) -> Dialogue[Thief]:
    """Any of twelve or sixteen characters in two presses: the gang, then the character."""
    gangs = [
        Choice(at.terms.names[seat], seat, tap=f"gang={at.terms.gangs[seat]}")
        for seat in sorted({thief.seat for thief in thieves})
    ]
    seat = yield from Choose("Whose gang?", gangs, rule=rule).unless_obvious()
    members = _members(thief for thief in thieves if thief.seat == seat)
    return (yield from Choose(question, members, rule=rule).unless_obvious())


def treasures(kinds: Iterable[Treasure]) -> list[Choice[Treasure]]:
    return [Choice(kind.label, kind, tap=f"treasure={kind}") for kind in dict.fromkeys(kinds)]


# The militia.


def _militia(at: Asking) -> Dialogue[Outcome]:
    rolled = any(isinstance(move, m.DieRoll) for move in at.state.turn.moves)
    own = f"gang={at.terms.gangs[at.seat]}"
    choices: Choices = [Choice("On to the thieves", _gang, Pad.OK, tap=own)]
    if not rolled:
        choices.append(Choice("Roll his die", rolls.militia, Pad.DOWN))
    if enemies(at):
        choices.append(Choice("He attacks", _militia_attack, Pad.UP, tap="character"))
    show = _news(at) or [Text("Draw an Arcana card"), Text("Pick a militiaman")]
    return follow(at, Choose("Militia phase", choices, show=show, rule=help.militia(at.terms)))


def _militia_attack(at: Asking) -> Dialogue[Outcome]:
    rule = help.militia(at.terms)
    victim = yield from whom(at, "He attacks?", enemies(at), rule)
    match (yield from result(f"Militia on {victim.name}?", rule)):
        case "won":
            return m.Militia(victim.character)
        case "lost":
            return (yield from _gang(at))
    fight = yield from rolls.militia_fight(at)
    return (fight, m.Militia(victim.character)) if fight.result == "won" else fight


# The gang.


def _missions(at: Asking) -> list[Treasure]:
    return [kind for kind in VALUABLES if at.state.carried(kind)]


def _gang(at: Asking) -> Dialogue[Outcome]:
    members: Choices = [
        Choice(c.label, partial(_character, thief=c.value), c.pad, tap=c.tap, detail=c.detail)
        for c in _members(_available(at))
    ]
    closing: Choices = [Choice("End turn", m.End(), Pad.OK)]
    if _missions(at) and _affords(at, m.Mission(Treasure.RED, 0)):
        closing.append(Choice("Mission", mission, Pad.RIGHT, tap="mission"))
    last = Choose("Anything else?", closing, show=_news(at), rule=help.MISSION)
    if not members:
        return follow(at, last)
    either = Choice("Mission or end", partial(follow, prompt=last), Pad.OK, tap="bonus")
    choices = [*members, either if closing[1:] else closing[0]]
    return follow(at, Choose("Who acts?", choices, show=_news(at), rule=help.COSTS))


def mission(at: Asking) -> Dialogue[m.Mission]:
    kinds = [Choice(kind.label, kind, tap=f"mission={kind}") for kind in _missions(at)]
    kind = yield from Choose("A Mission for?", kinds, rule=help.MISSION).unless_obvious()
    return m.Mission(kind, (yield from bonus_prompt(help.MISSION)))


# One character.


def _approach(at: Asking, thief: Thief) -> tuple[m.Walk, ...]:
    """An attack ends a move, so choosing one makes the move too if it is still to be made."""
    walk = m.Walk(thief.character)
    return (walk,) if _affords(at, walk) else ()


def _character(at: Asking, thief: Thief) -> Dialogue[Outcome]:
    who, walk = thief.character, _approach(at, thief)
    # The tap that chose this character goes on to this prompt, and must not answer it too.
    active, rivals = who in at.state.turn.activated, {GANG_OF[t.character] for t in enemies(at)}
    switch = f"gang={GANG_OF[who]}" if active else None
    victim = f"gang={rivals.pop()}" if len(rivals) == 1 else None
    choices: Choices = [Choice("Done", _gang, Pad.OK, tap=switch)]
    if walk:
        choices.append(Choice("Move", walk[0], Pad.UP, detail=f"Up to {at.terms.movement} spaces"))
    if _affords(at, m.Pick(who, "fail")) and on_board(at):
        choices.append(Choice("Chest", partial(_chest, who=who), Pad.LEFT, tap="treasure"))
    if enemies(at) and _affords(at, *walk, m.Attack(who, who, "won")):
        choices.append(Choice("Attack", partial(_attack, thief=thief), Pad.RIGHT, tap=victim))
    rarer = _rarer(at, thief)
    if rarer[1:]:
        more = Choose(f"{thief.name} does?", rarer, rule=f"{help.SKILL} {help.LEAVE}")
        label = "Leave, more" if at.state.alarm else "More"
        choices.append(Choice(label, partial(follow, prompt=more), Pad.DOWN))
    else:
        choices.append(replace(rarer[0], pad=Pad.DOWN))
    show = [Text(f"Has {view.load(thief)}"), *(_news(at) if active else [])][-2:]
    return follow(at, Choose(f"{thief.name} does?", choices, show=show, rule=help.COSTS))


def _rarer(at: Asking, thief: Thief) -> Choices:
    who = thief.character
    choices: Choices = [Choice("Skill", partial(_skill, who=who), Pad.UP)]
    if _affords(at, m.Leave(who)):
        choices.append(Choice("Leave the district", partial(leave, thief=thief), Pad.DOWN))
    if can_raid(at, thief) and _affords(at, m.Raid(who, "lost")):
        choices.append(Choice("Treasury", partial(raid, thief=thief), Pad.LEFT))
    return choices


def _skill(at: Asking, who: Character) -> Dialogue[Outcome]:
    most = min(at.state.turn.points, 9)
    return m.Skill(who, (yield from Number("Its action points?", 0, most, 1, rule=help.SKILL)))


def leave(at: Asking, thief: Thief) -> Dialogue[m.Leave]:
    return m.Leave(thief.character, (yield from rolls.chests(at, thief.load.count(Treasure.CHEST))))


def on_board(at: Asking) -> list[Treasure]:
    return [kind for kind in Treasure if at.state.in_chests(kind)]


def purse_die(at: Asking, find: Treasure) -> Dialogue[int | None]:
    return (yield from rolls.purse(at)) if find is Treasure.PURSE else None


def _chest(at: Asking, who: Character) -> Dialogue[Outcome]:
    find = yield from Choose("Which chest?", treasures(on_board(at)), rule=help.CHEST)
    ways = {"Picked": Pad.LEFT, "Failed": Pad.RIGHT, "Roll": Pad.OK}
    if _affords(at, m.Bash(who, find)):
        ways["Bash, 2 AP"] = Pad.UP
    choices = [Choice(way, key, key) for way, key in ways.items()]
    show = [Text(f"Lockpick: {at.terms.mind} or less")]
    key = yield from Choose(f"{find.label}: how?", choices, show=show, rule=help.CHEST)
    if key is Pad.UP:
        return m.Bash(who, find, (yield from purse_die(at, find)))
    rolled = ((yield from rolls.lock(at)),) if key is Pad.OK else ()
    if key is Pad.RIGHT or any(roll.face > at.terms.mind for roll in rolled):
        return (*rolled, m.Pick(who, "fail"))
    return (*rolled, m.Pick(who, find, (yield from purse_die(at, find))))


def result(question: str, rule: str, *, rolling: bool = True) -> Choose[m.Result | None]:
    choices: list[Choice[m.Result | None]] = [
        Choice("Won", "won", Pad.LEFT),
        Choice("Lost", "lost", Pad.RIGHT),
        *([Choice("Roll", None, Pad.OK)] if rolling else []),
    ]
    return Choose(question, choices, rule=rule)


def _attack(at: Asking, thief: Thief) -> Dialogue[Outcome]:
    walk = _approach(at, thief)
    victim = yield from whom(at, f"{thief.name} attacks?", enemies(at), help.FIGHT)
    if outcome := (yield from result(f"{thief.name} on {victim.name}?", help.FIGHT)):
        return (*walk, (yield from spoils(thief, victim, outcome)))
    return (*walk, (yield from rolls.fight(at, (thief.character, victim.character))))


def spoils(thief: Thief, victim: Thief, outcome: m.Result) -> Dialogue[m.Attack]:
    winner, loser = (thief, victim) if outcome == "won" else (victim, thief)
    question = Choose(f"{winner.name} takes?", treasures(loser.load), rule=help.FIGHT)
    prize = (yield from question.unless_obvious()) if loser.load else None
    return m.Attack(thief.character, victim.character, outcome, prize)


def _settle(
    at: Asking, fight: m.Fight, attacker: Character, victim: Character
) -> Dialogue[Outcome]:
    """The dice are saved. A skill may still turn them, with a reroll."""
    other: m.Result = "lost" if fight.result == "won" else "won"
    choices = [Choice("Next", fight.result, Pad.OK), Choice("A card turns it", other, Pad.DOWN)]
    page = view.fight_page(fight)
    outcome = yield from Choose(page.title, choices, show=page.parts, rule=help.FIGHT)
    thieves = deeds.present(at.state, attacker), deeds.present(at.state, victim)
    return (yield from spoils(*thieves, outcome))


def can_raid(at: Asking, thief: Thief) -> bool:
    equipped = Treasure.KEYS in thief.load and at.state.carried(Treasure.SCROLL)
    return at.terms.has_treasury and bool(equipped)


def raid(at: Asking, thief: Thief) -> Dialogue[tuple[Move, ...]]:
    scrolls = _members(t for t in at.state.inside(at.seat) if Treasure.SCROLL in t.load)
    holder = yield from Choose("Whose scroll?", scrolls, rule=help.RAID).unless_obvious()
    outcome = yield from result(f"Treasury of {at.state.treasury}?", help.RAID)
    rolled = () if outcome else ((yield from rolls.treasury(at)),)
    if outcome == "lost" or any(roll.face > at.terms.mind for roll in rolled):
        return (*rolled, m.Raid(thief.character, "lost"))
    return (*rolled, m.Raid(thief.character, "won", holder.character))


def _drop(at: Asking, thief: Thief) -> Dialogue[Outcome]:
    kinds = treasures(thief.load)
    keys = [*_KEYS, Pad.OK] if len(kinds) <= len(_KEYS) else [None] * (len(kinds) + 1)
    choices: list[Choice[Move]] = [
        Choice(kind.label, m.Drop(kind.value), key, tap=kind.tap)
        for kind, key in zip(kinds, keys, strict=False)
    ]
    choices.append(Choice("None, by a card", m.Keep(), keys[-1]))
    return (yield from Choose(f"{thief.name} drops?", choices, rule=help.DROP))
