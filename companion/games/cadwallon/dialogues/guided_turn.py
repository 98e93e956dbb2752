"""A guided turn, which asks only for what moves ducats."""

from companion.engine import speech
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Part, Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.dialogues import guided_entries
from companion.games.cadwallon.dialogues.context import Choices, Context, follow
from companion.games.cadwallon.dialogues.guided_entries import OPPONENT_PADS, opponents, people
from companion.games.cadwallon.moves.rival import Line
from companion.games.cadwallon.views import narration, rival


def turn(context: Context) -> Dialogue[Outcome]:
    match context.state.turn.moves[-1:]:
        case (moves.Fight("militia", result="lost"),):
            pass  # A thief who beats a militiaman takes nothing from him.
        case (moves.Fight("militia"),) if opponents(context):
            return _fine(context)
        case (moves.Fight() as fight,) if people(context):
            return _settle(context, fight)
    return _turn_menu(context)


def _settle(context: Context, fight: moves.Fight) -> Dialogue[Outcome]:
    """Ask who pays after a rolled fight: with hidden totals, nobody would notice a missed one."""
    won, players = fight.result == "won", context.players
    choices: Choices = [Choice("No ducats", _turn_menu, Pad.OK, key="nobody")]
    for other, pad in zip(people(context), OPPONENT_PADS, strict=False):
        forfeit = moves.Forfeit(other, context.seat) if won else moves.Forfeit(context.seat, other)
        label = f"{'From' if won else 'To'} {players[other]}"
        choices.append(Choice(label, forfeit, pad, key=f"seat-{other + 1}"))
    if won:
        choices.append(Choice("To the militia", guided_entries.militia, Pad.DOWN, key="militia"))
    question = f"{context.name} {'takes' if won else 'pays'} 2 ducats?"
    return follow(context, Choose(question, choices, rule=help.FIGHT, key="fight.payer"))


def _fine(context: Context) -> Dialogue[Outcome]:
    choices: Choices = [
        Choice("Nobody", _turn_menu, Pad.OK, key="nobody"),
        *guided_entries.beaten(context),
    ]
    rule = help.militia(context.options)
    return follow(context, Choose("Who pays the militia?", choices, rule=rule, key="militia.payer"))


def _turn_menu(context: Context) -> Dialogue[Outcome]:
    """Down is for the militia, which moves first, and for the rarer entries, which have no key."""
    state, options = context.state, context.options
    fulfilled = any(isinstance(move, moves.Fulfil) for move in state.turn.moves)
    if state.turn.begun:
        key, label, more = "more", "More", guided_entries.more
    else:
        key, more = "militia", guided_entries.militia
        label = Phrase("The militia, or more", short="Militia")
    choices: Choices = [
        Choice("End turn", moves.End(), Pad.OK, key="end"),
        Choice(
            label,
            more,
            Pad.DOWN,
            tap="treasure=purse",
            detail=Phrase("Dice, a purse, the Treasury and leaving", "Dice, purse, Treasury"),
            key=key,
            folded=True,
        ),
        Choice(
            Phrase("Open a chest, +1", short="Chest +1"),
            moves.Open(),
            Pad.UP,
            tap="treasure",
            detail="Any chest but a purse",
            key="chest",
        ),
    ]
    if opponents(context):
        choices.append(Choice("Fight", guided_entries.fight, Pad.LEFT, key="fight"))
    if not fulfilled:
        choices.append(
            Choice("Mission", guided_entries.mission, Pad.RIGHT, tap="mission", key="mission")
        )
    left_over = rival.left_over(state, options)
    steps = (
        *left_over,
        *narration.turn_start(state),
        Phrase("Draw an Arcana card and move a militiaman", short="Draw a card, move militia"),
        Phrase("Then spend 7 action points", short="" if left_over else "then spend 7 AP"),
    )
    by_rival = any(isinstance(move, Line) for move in state.turn.moves[-1:])
    news = (rival.news if by_rival else narration.news)(state, options)
    show: list[Part] = [Text(line) for line in news or steps]
    rule = f"{help.militia(options)} {help.COSTS}"
    question = f"{context.name}'s turn"
    # The voice says whose turn it is only once.
    said = news if state.turn.begun else news or [*left_over, question, *steps[len(left_over) :]]
    spoken = speech.sentences(said)
    return follow(
        context, Choose(question, choices, show=show, rule=rule, key="turn", spoken=spoken)
    )
