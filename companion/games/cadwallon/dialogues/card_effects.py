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
        ("raid", "A free Treasury raid", _raid, _raiders(context)),
        ("militia", "A militia win", _militia, inside),
        ("capture", "Capture a thief", _capture, inside),
        ("return", "Bring a thief back", _return, len(inside) < len(state.thieves)),
    )
    choices: Choices = [
        Choice(label, script, key=key) for key, label, script, fits in offers if fits
    ]
    question = Phrase("What does the card or skill give?", "The card gives?")
    return follow(context, Choose(question, choices, rule=help.CARD, key="card"))


def _whom(context: Context, question: str, thieves: list[Thief], key: str) -> Dialogue[Thief]:
    return questions.whom(context, question, thieves, help.CARD, key=key)


def _own(context: Context) -> Dialogue[Thief]:
    return _whom(context, "For whom?", context.state.inside(context.seat), "card.character")


def _points(context: Context) -> Dialogue[Outcome]:
    question = Phrase("How many action points are gained or lost?", "Points gained or lost?")
    least = -min(context.state.turn.points, 20)
    change = yield from Number(question, least, 20, 1, rule=help.CARD, key="card.points")
    return moves.Points(change)


def _move(context: Context) -> Dialogue[Outcome]:
    return moves.Card(moves.Walk((yield from _own(context)).character))


def _chest(context: Context) -> Dialogue[Outcome]:
    thief = yield from _own(context)
    find = yield from questions.which_chest(context, help.CARD)
    purse = yield from questions.purse_die(context, find)
    return moves.Card(moves.Pick(thief.character, find, purse))


def _attack(context: Context) -> Dialogue[Outcome]:
    thief = yield from _own(context)
    victim, outcome = yield from questions.ask_attack(context, thief, help.CARD, rolling=False)
    assert outcome
    return moves.Card((yield from questions.spoils(thief, victim, outcome)))


def _mission(context: Context) -> Dialogue[Outcome]:
    return moves.Card((yield from questions.mission(context)))


def _leave(context: Context) -> Dialogue[Outcome]:
    return moves.Card((yield from questions.leave(context, (yield from _own(context)))))


def _raiders(context: Context) -> list[Thief]:
    own = context.state.inside(context.seat)
    return [thief for thief in own if questions.can_raid(context, thief)]


def _raid(context: Context) -> Dialogue[Outcome]:
    thief = yield from _whom(context, "For whom?", _raiders(context), "card.character")
    made = yield from questions.raid(context, thief)
    return tuple(moves.Card(move) if isinstance(move, moves.Raid) else move for move in made)


def _militia(context: Context) -> Dialogue[Outcome]:
    victim = yield from _whom(context, "Who lost?", context.state.inside(), "militia.victim")
    return moves.Card(moves.Militia(victim.character))


def _capture(context: Context) -> Dialogue[Outcome]:
    thief = yield from _whom(context, "Who is caught?", context.state.inside(), "card.captured")
    return moves.Capture(thief.character)


def _return(context: Context) -> Dialogue[Outcome]:
    away = [thief for thief in context.state.thieves if thief.place is not Place.DISTRICT]
    thief = yield from _whom(context, "Who comes back?", away, "card.returned")
    return moves.Return(thief.character)


def _sources(context: Context) -> list[Choice[Thief | None]]:
    sources: list[Choice[Thief | None]] = [
        Choice(thief.name, thief, key=thief.character, tap=f"character={thief.character}")
        for thief in context.state.inside()
        if thief.load
    ]
    if questions.on_board(context):
        sources.append(Choice("The board", None, key="board"))
    return sources


def _shift(context: Context) -> Dialogue[Outcome]:
    question = Phrase("Where is it taken from?", "Taken from?")
    sources = Choose(question, _sources(context), rule=help.CARD, key="shift.source")
    source = yield from sources.unless_obvious()
    kinds = questions.treasures(source.load if source else questions.on_board(context))
    which = Choose("Which treasure?", kinds, rule=help.CARD, key="shift.treasure")
    treasure = yield from which.unless_obvious()
    origin: Character | Literal["board"] = source.character if source else "board"

    takers = [t for t in context.state.inside() if t != source and treasure is not Treasure.PURSE]
    places: list[Choice[Literal["board", "box"] | None]] = []
    if takers:
        places.append(Choice("A character", None, key="character"))
    if source:
        places.append(Choice("The board", "board"))
    places.append(Choice("Out of the game", "box"))
    question = Phrase("Where does it go?", "It goes to?")
    if place := (yield from Choose(question, places, rule=help.CARD, key="shift.target")):
        return moves.Shift(treasure, origin, place)
    taker = yield from _whom(context, "Who gets it?", takers, "shift.taker")
    return moves.Shift(treasure, origin, taker.character)
