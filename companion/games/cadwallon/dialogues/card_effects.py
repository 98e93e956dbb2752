"""The menu action that says what an Arcana card or a skill did against the rules."""

from typing import Literal

from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.components import VALUABLES, Character, Treasure
from companion.games.cadwallon.dialogues import questions
from companion.games.cadwallon.dialogues.context import Choices, Context, follow
from companion.games.cadwallon.state import Place, Thief

_TO_BOARD: Choice[Literal["board"]] = Choice("The board", "board")


def effect(context: Context) -> Dialogue[Outcome]:
    state = context.state
    own, inside = state.inside(context.seat), state.inside()
    offers = (
        ("points", "Action points", _points, True),
        ("move", "A free move", _move, own),
        ("chest", "A free chest", _chest, own and questions.on_board(context)),
        ("attack", "A free attack", _attack, own and questions.enemies(context)),
        ("shift", "Shift a treasure", _shift, _sources(context)),
        ("mission", "A free Mission", _mission, any(map(state.carried, VALUABLES))),
        ("leave", "A free way out", _leave, own),
        (
            "raid",
            "A free Treasury raid",
            _raid,
            any(questions.can_raid(context, thief) for thief in own),
        ),
        ("militia", "A militia win", _militia, inside),
        ("capture", "Capture a thief", _capture, inside),
        ("return", "Bring a thief back", _return, len(inside) < len(state.thieves)),
    )
    choices: Choices = [
        Choice(label, script, key=key) for key, label, script, fits in offers if fits
    ]
    return follow(
        context,
        Choose(
            Phrase("What does the card or skill give?", "The card gives?"),
            choices,
            rule=help.CARD,
            key="card",
        ),
    )


def _own(context: Context) -> Dialogue[Thief]:
    return questions.whom(
        context, "For whom?", context.state.inside(context.seat), help.CARD, key="card.character"
    )


def _points(context: Context) -> Dialogue[Outcome]:
    least = -min(context.state.turn.points, 20)
    return moves.Points(
        (
            yield from Number(
                Phrase("How many action points are gained or lost?", "Points gained or lost?"),
                least,
                20,
                1,
                rule=help.CARD,
                key="card.points",
            )
        )
    )


def _move(context: Context) -> Dialogue[Outcome]:
    return moves.Card(moves.Walk((yield from _own(context)).character))


def _chest(context: Context) -> Dialogue[Outcome]:
    thief = yield from _own(context)
    find = yield from Choose(
        "Which chest?",
        questions.treasures(questions.on_board(context)),
        rule=help.CARD,
        key="chest.treasure",
    )
    return moves.Card(
        moves.Pick(thief.character, find, (yield from questions.purse_die(context, find)))
    )


def _attack(context: Context) -> Dialogue[Outcome]:
    thief = yield from _own(context)
    victim = yield from questions.whom(
        context,
        Phrase(f"Whom does {thief.name} attack?", f"{thief.name} attacks?"),
        questions.enemies(context),
        help.CARD,
        key="attack.victim",
    )
    outcome = yield from questions.result(
        Phrase(
            f"How did {thief.name} do against {victim.name}?",
            short=f"{thief.name} on {victim.name}?",
        ),
        help.FIGHT,
        rolling=False,
        key="attack.outcome",
    )
    assert outcome
    return moves.Card((yield from questions.spoils(thief, victim, outcome)))


def _mission(context: Context) -> Dialogue[Outcome]:
    return moves.Card((yield from questions.mission(context)))


def _leave(context: Context) -> Dialogue[Outcome]:
    return moves.Card((yield from questions.leave(context, (yield from _own(context)))))


def _raid(context: Context) -> Dialogue[Outcome]:
    raiders = [
        thief for thief in context.state.inside(context.seat) if questions.can_raid(context, thief)
    ]
    made = yield from questions.raid(
        context,
        (yield from questions.whom(context, "For whom?", raiders, help.CARD, key="card.character")),
    )
    return tuple(moves.Card(move) if isinstance(move, moves.Raid) else move for move in made)


def _militia(context: Context) -> Dialogue[Outcome]:
    victim = yield from questions.whom(
        context, "Who lost?", context.state.inside(), help.CARD, key="militia.victim"
    )
    return moves.Card(moves.Militia(victim.character))


def _capture(context: Context) -> Dialogue[Outcome]:
    thief = yield from questions.whom(
        context, "Who is caught?", context.state.inside(), help.CARD, key="card.captured"
    )
    return moves.Capture(thief.character)


def _return(context: Context) -> Dialogue[Outcome]:
    away = [thief for thief in context.state.thieves if thief.place is not Place.DISTRICT]
    return moves.Return(
        (
            yield from questions.whom(
                context, "Who comes back?", away, help.CARD, key="card.returned"
            )
        ).character
    )


def _sources(context: Context) -> list[Choice[Thief | None]]:
    sources: list[Choice[Thief | None]] = [
        Choice(thief.name, thief, key=thief.character, tap=f"character={thief.character}")
        for thief in context.state.inside()
        if thief.load
    ]
    return (
        [*sources, Choice("The board", None, key="board")]
        if questions.on_board(context)
        else sources
    )


def _shift(context: Context) -> Dialogue[Outcome]:
    source = yield from Choose(
        Phrase("Where is it taken from?", "Taken from?"),
        _sources(context),
        rule=help.CARD,
        key="shift.source",
    ).unless_obvious()
    kinds = questions.treasures(source.load if source else questions.on_board(context))
    treasure = yield from Choose(
        "Which treasure?", kinds, rule=help.CARD, key="shift.treasure"
    ).unless_obvious()
    takers = [t for t in context.state.inside() if t != source and treasure is not Treasure.PURSE]
    places: list[Choice[Literal["board", "box"] | None]] = [
        *([Choice("A character", None, key="character")] if takers else []),
        *([_TO_BOARD] if source else []),
        Choice("Out of the game", "box"),
    ]
    target: Character | Literal["board", "box"] | None
    if not (
        target := (
            yield from Choose(
                Phrase("Where does it go?", "It goes to?"),
                places,
                rule=help.CARD,
                key="shift.target",
            )
        )
    ):
        target = (
            yield from questions.whom(context, "Who gets it?", takers, help.CARD, key="shift.taker")
        ).character
    return moves.Shift(treasure, source.character if source else "board", target)
