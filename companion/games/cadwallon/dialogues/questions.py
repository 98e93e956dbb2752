"""The questions of a full game that a turn and a card's effect both ask."""

from collections.abc import Iterable

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import VALUABLES, Character, Treasure
from companion.games.cadwallon.dialogues import rolls
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.state import Thief
from companion.games.cadwallon.views import panels

PADS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN)
_MEMBER_PADS = {character: PADS[index % len(PADS)] for index, character in enumerate(Character)}


def enemies(context: Context) -> list[Thief]:
    return [thief for thief in context.state.inside() if thief.seat != context.seat]


def members_of(thieves: Iterable[Thief]) -> list[Choice[Thief]]:
    return [
        Choice(
            thief.name,
            thief,
            _MEMBER_PADS[thief.character],
            key=thief.character,
            tap=f"character={thief.character}",
            detail=panels.load(thief),
        )
        for thief in thieves
    ]


def whom(
    context: Context, question: str, thieves: list[Thief], rule: str, *, key: str
) -> Dialogue[Thief]:
    """Any of twelve or sixteen characters in two presses: the gang, then the character."""
    gangs = [
        Choice(
            context.players[seat],
            seat,
            tap=f"gang={context.options.gangs[seat]}",
            key=f"seat-{seat + 1}",
        )
        for seat in sorted({thief.seat for thief in thieves})
    ]
    seat = yield from Choose("Whose gang?", gangs, rule=rule, key=f"{key}.gang").unless_obvious()
    members = members_of(thief for thief in thieves if thief.seat == seat)
    return (yield from Choose(question, members, rule=rule, key=key).unless_obvious())


def treasures(kinds: Iterable[Treasure]) -> list[Choice[Treasure]]:
    return [Choice(kind.label, kind, tap=f"treasure={kind}") for kind in dict.fromkeys(kinds)]


def on_board(context: Context) -> list[Treasure]:
    return [kind for kind in Treasure if context.state.in_chests(kind)]


def which_chest(context: Context, rule: str) -> Choose[Treasure]:
    return Choose("Which chest?", treasures(on_board(context)), rule=rule, key="chest.treasure")


def missions(context: Context) -> list[Treasure]:
    return [kind for kind in VALUABLES if context.state.carried(kind)]


def mission(context: Context) -> Dialogue[moves.Mission]:
    kinds = [Choice(kind.label, kind, tap=f"mission={kind}") for kind in missions(context)]
    kind = yield from Choose(
        Phrase("Which treasure does the Mission ask for?", "A Mission for?"),
        kinds,
        rule=help.MISSION,
        key="mission.treasure",
    ).unless_obvious()
    return moves.Mission(kind, (yield from bonus_prompt(help.MISSION)))


def leave(context: Context, thief: Thief) -> Dialogue[moves.Leave]:
    return moves.Leave(
        thief.character, (yield from rolls.chests(context, thief.load.count(Treasure.CHEST)))
    )


def purse_die(context: Context, find: Treasure) -> Dialogue[int | None]:
    return (yield from rolls.purse(context)) if find is Treasure.PURSE else None


def result(
    question: str, rule: str, *, key: str, rolling: bool = True
) -> Choose[moves.Result | None]:
    choices: list[Choice[moves.Result | None]] = [
        Choice("Won", "won", Pad.LEFT),
        Choice("Lost", "lost", Pad.RIGHT),
        *([Choice("Roll", None, Pad.OK, key="roll")] if rolling else []),
    ]
    return Choose(question, choices, rule=rule, key=key)


def ask_attack(
    context: Context, thief: Thief, rule: str, *, rolling: bool = True
) -> Dialogue[tuple[Thief, moves.Result | None]]:
    """The victim, and how it went. With no result, the companion is to roll for it."""
    question = Phrase(f"Whom does {thief.name} attack?", f"{thief.name} attacks?")
    victim = yield from whom(context, question, enemies(context), rule, key="attack.victim")
    how = Phrase(
        f"How did {thief.name} do against {victim.name}?", f"{thief.name} on {victim.name}?"
    )
    return victim, (yield from result(how, help.FIGHT, key="attack.outcome", rolling=rolling))


def spoils(thief: Thief, victim: Thief, outcome: moves.Result) -> Dialogue[moves.Attack]:
    winner, loser = (thief, victim) if outcome == "won" else (victim, thief)
    question = Choose(
        Phrase(f"What does {winner.name} take?", f"{winner.name} takes?"),
        treasures(loser.load),
        rule=help.FIGHT,
        key="attack.prize",
    )
    prize = (yield from question.unless_obvious()) if loser.load else None
    return moves.Attack(thief.character, victim.character, outcome, prize)


def can_raid(context: Context, thief: Thief) -> bool:
    equipped = Treasure.KEYS in thief.load and context.state.carried(Treasure.SCROLL)
    return context.options.has_treasury and bool(equipped)


def raid(context: Context, thief: Thief) -> Dialogue[tuple[Move, ...]]:
    scrolls = members_of(t for t in context.state.inside(context.seat) if Treasure.SCROLL in t.load)
    holder = yield from Choose(
        "Whose scroll?", scrolls, rule=help.RAID, key="treasury.scroll"
    ).unless_obvious()
    outcome = yield from result(
        Phrase(
            f"How did the raid for {context.state.treasury} ducats go?",
            short=f"Treasury of {context.state.treasury}?",
        ),
        help.RAID,
        key="treasury.outcome",
    )
    rolled = () if outcome else ((yield from rolls.treasury(context)),)
    if outcome == "lost" or any(roll.face > context.options.mind for roll in rolled):
        return (*rolled, moves.Raid(thief.character, "lost"))
    return (*rolled, moves.Raid(thief.character, "won", holder.character))
