"""A guided turn, which asks only for what moves ducats."""

from functools import partial

from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.views import Part, Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import Treasure
from companion.games.cadwallon.dialogues import rolls
from companion.games.cadwallon.dialogues.context import Choices, Context, Script, follow
from companion.games.cadwallon.views import narration

_FIGHT_PADS = ((Pad.LEFT, Pad.UP), (Pad.RIGHT, Pad.DOWN))
_RIVAL_PADS = (Pad.LEFT, Pad.RIGHT, Pad.UP)


def rivals(context: Context) -> list[int]:
    return [
        seat
        for seat in context.state.seats
        if seat != context.seat and seat not in context.state.out
    ]


def turn(context: Context) -> Dialogue[Outcome]:
    match context.state.turn.moves[-1:]:
        case (moves.Fight("militia", result="lost"),):
            pass  # A thief who beats a militiaman takes nothing from him.
        case (moves.Fight("militia"),) if rivals(context):
            return _fine(context)
        case (moves.Fight() as fight,) if rivals(context):
            return _settle(context, fight)
    return _turn_menu(context)


def _settle(context: Context, fight: moves.Fight) -> Dialogue[Outcome]:
    """Ask who pays after a rolled fight: with hidden totals, nobody would notice a missed one."""
    won, players = fight.result == "won", context.players
    choices: Choices = [Choice("No ducats", _turn_menu, Pad.OK, key="nobody")]
    for rival, pad in zip(rivals(context), _RIVAL_PADS, strict=False):
        forfeit = moves.Forfeit(rival, context.seat) if won else moves.Forfeit(context.seat, rival)
        choices.append(
            Choice(
                f"{'From' if won else 'To'} {players[rival]}", forfeit, pad, key=f"seat-{rival + 1}"
            )
        )
    if won:
        choices.append(Choice("To the militia", _militia, Pad.DOWN, key="militia"))
    question = f"{context.name} {'takes' if won else 'pays'} 2 ducats?"
    return follow(context, Choose(question, choices, rule=help.FIGHT, key="fight.payer"))


def _fine(context: Context) -> Dialogue[Outcome]:
    choices: Choices = [Choice("Nobody", _turn_menu, Pad.OK, key="nobody"), *_beaten(context)]
    return follow(
        context,
        Choose(
            "Who pays the militia?",
            choices,
            rule=help.militia(context.options),
            key="militia.payer",
        ),
    )


def _turn_menu(context: Context) -> Dialogue[Outcome]:
    """The militia moves first, so it has the down button until something else happens. The pad has
    no button to spare, so the rarer entries lie behind that one too."""
    state, options = context.state, context.options
    fulfilled = any(isinstance(move, moves.Fulfil) for move in state.turn.moves)
    if state.turn.begun:
        key, label, more = "more", Phrase("A purse, or more", short="More"), _more
    else:
        key, label, more = "militia", Phrase("Militia, a purse or more", short="Militia"), _militia
    choices: Choices = [
        Choice("End turn", moves.End(), Pad.OK, key="end"),
        Choice(
            label,
            more,
            Pad.DOWN,
            tap="treasure=purse",
            detail=Phrase("Also dice, the Treasury and leaving", short="Dice, purse, Treasury"),
            key=key,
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
    if rivals(context):
        choices.append(Choice("Fight", _fight, Pad.LEFT, key="fight"))
    if not fulfilled:
        choices.append(Choice("Mission", _mission, Pad.RIGHT, tap="mission", key="mission"))
    steps = (
        Phrase("Draw an Arcana card and move a militiaman,", short="Draw a card, move militia"),
        Phrase("then spend 7 action points", short="then spend 7 AP"),
    )
    show: list[Part] = [Text(line) for line in narration.news(state, options) or steps]
    rule = f"{help.militia(options)} {help.COSTS}"
    return follow(
        context, Choose(f"{context.name}'s turn", choices, show=show, rule=rule, key="turn")
    )


def _beaten(context: Context) -> Choices:
    padded = zip(rivals(context), _RIVAL_PADS, strict=False)
    return [
        Choice(
            Phrase(f"It beat {context.players[seat]}", short=context.players[seat]),
            moves.Forfeit(seat),
            pad,
            key=f"seat-{seat + 1}",
        )
        for seat, pad in padded
    ]


def _militia(context: Context) -> Dialogue[Outcome]:
    choices: Choices = [
        Choice(
            Phrase("Roll the militia's die", short="Roll his die"),
            rolls.militia,
            Pad.OK,
            key="roll",
        ),
        *_beaten(context),
        Choice(
            Phrase("A purse, or more", short="Purse, more"),
            _more,
            Pad.DOWN,
            tap="purse=yes",
            key="more",
        ),
    ]
    return follow(
        context,
        Choose(
            Phrase("The militia, or something else?", short="The militia beat?"),
            choices,
            rule=help.militia(context.options),
            key="militia.beat",
        ),
    )


def _more(context: Context) -> Dialogue[Outcome]:
    leaving: Choices = [
        Choice(
            Phrase("Carry out a ducat chest", short="Chest out"),
            _cash,
            Pad.RIGHT,
            detail="A ducat chest is carried out",
            key="cash",
        ),
        Choice(
            Phrase("The gang is out", short="Gang is out"),
            moves.Out(),
            Pad.DOWN,
            detail="Nobody is left inside: no more turns",
            key="out",
        ),
    ]
    choices: Choices = [
        Choice("Chest with a purse", _purse, Pad.UP, tap="purse", key="purse"),
        Choice(
            Phrase("Roll for a lockpick", short="Lockpick die"), rolls.lock, Pad.OK, key="lockpick"
        ),
        *(
            [Choice("Treasury", _treasury, Pad.LEFT, key="treasury")]
            if context.options.has_treasury
            else []
        ),
        *(leaving if context.state.alarm else []),
    ]
    return follow(
        context, Choose("What else?", choices, rule=f"{help.CHEST} {help.LEAVE}", key="turn.more")
    )


def _purse(context: Context) -> Dialogue[Outcome]:
    return moves.Open(moves.Purse((yield from rolls.purse(context))))


def _cash(context: Context) -> Dialogue[Outcome]:
    (die,) = yield from rolls.chests(context, 1)
    return moves.Cash(die)


def _treasury(context: Context) -> Dialogue[Outcome]:
    choices: Choices = [
        Choice("Robbed it", moves.Robbed(), Pad.LEFT, key="robbed"),
        Choice("Roll", _raid, Pad.OK, key="roll"),
    ]
    show = [
        Text(f"It holds {context.state.treasury} ducats"),
        Text(f"Roll {context.options.mind} or less"),
    ]
    return follow(
        context, Choose("The Treasury", choices, show=show, rule=help.RAID, key="treasury")
    )


def _raid(context: Context) -> Dialogue[Outcome]:
    roll = yield from rolls.treasury(context)
    return (roll, moves.Robbed()) if roll.face <= context.options.mind else roll


def _fight(context: Context) -> Dialogue[Outcome]:
    """The pad has room for a win and a loss against two rivals, so one of three is named first."""
    players, others = context.players, rivals(context)
    if len(others) > 2:
        others = [
            (
                yield from Choose(
                    "Against whom?", seats(players, others), rule=help.FIGHT, key="fight.rival"
                )
            )
        ]
    choices: Choices = [Choice("Roll", _roll_fight, Pad.OK, key="roll")]
    for rival, (won, lost) in zip(others, _FIGHT_PADS, strict=False):
        choices.append(
            Choice(
                f"Beat {players[rival]}",
                moves.Forfeit(rival, context.seat),
                won,
                key=f"beat-{rival + 1}",
            )
        )
        choices.append(
            Choice(
                f"Lost to {players[rival]}",
                moves.Forfeit(context.seat, rival),
                lost,
                key=f"lost-to-{rival + 1}",
            )
        )
    return (
        yield from follow(
            context, Choose("A fight for 2 ducats?", choices, rule=help.FIGHT, key="fight.outcome")
        )
    )


def _roll_fight(context: Context) -> Dialogue[Outcome]:
    attackers: Choices = [
        Choice("A thief", rolls.fight, Pad.OK, key="thief"),
        Choice("A militiaman", rolls.militia_fight, Pad.DOWN, key="militia"),
    ]
    return follow(context, Choose("Who attacks?", attackers, rule=help.FIGHT, key="fight.attacker"))


def _mission(context: Context) -> Dialogue[Outcome]:
    bonus = yield from bonus_prompt(help.MISSION)
    choices = [
        Choice("Just 1", moves.Fulfil(1, "alike", bonus), Pad.OK, key="one"),
        Choice("2 alike", moves.Fulfil(2, "alike", bonus), Pad.LEFT, key="two-alike"),
        Choice("3 alike", moves.Fulfil(3, "alike", bonus), Pad.RIGHT, key="three-alike"),
        Choice("Red gems, 2 or more", moves.Fulfil(2, "red", bonus), Pad.UP, key="red"),
    ]
    move = yield from Choose(
        Phrase("How many does the gang carry?", short="The gang carries?"),
        choices,
        rule=help.MISSION,
        key="mission.load",
    )
    if move.kind == "red":
        count = yield from Number(
            "How many red gems?",
            1,
            Treasure.RED.copies,
            2,
            rule=help.MISSION,
            key="mission.red-gems",
        )
        return moves.Fulfil(count, "red", bonus)
    return move


def _sound_alarm(context: Context) -> Dialogue[Outcome]:
    yield from ()
    return moves.Alarm()


def _set_treasury(context: Context) -> Dialogue[Outcome]:
    held, rule = (
        context.state.treasury,
        "The Treasury starts at 4, and keeps what the militia wins.",
    )
    return moves.Holds(
        (
            yield from Number(
                "The Treasury holds?", 0, 999, min(held, 999), rule=rule, key="treasury.holds"
            )
        )
    )


def corrections(context: Context) -> list[MenuAction]:
    """Menu actions for what the companion was not told of, or what a card did."""
    state = context.state
    offers: tuple[tuple[str, str, Script, bool], ...] = (
        ("militia", "The militia", _militia, state.guided and state.turn.begun),
        ("set-treasury", "Set the Treasury", _set_treasury, context.options.has_treasury),
        ("alarm", "Sound the alarm now", _sound_alarm, not state.alarm),
    )
    return [
        MenuAction(label, partial(script, context), key=key)
        for key, label, script, fits in offers
        if fits
    ]
