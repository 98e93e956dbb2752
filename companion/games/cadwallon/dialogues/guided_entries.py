"""What a guided turn can lead to: the militia, a fight, a Mission and the rarer entries."""

from functools import partial

from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.views import Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import Treasure
from companion.games.cadwallon.dialogues import rival_fight, rolls
from companion.games.cadwallon.dialogues.context import Choices, Context, follow

_FIGHT_PADS = ((Pad.LEFT, Pad.UP), (Pad.RIGHT, Pad.DOWN))
OPPONENT_PADS = (Pad.LEFT, Pad.RIGHT, Pad.UP)


def opponents(context: Context) -> list[int]:
    """The other gangs that have somebody in the district."""
    state = context.state
    gone = {*state.out, *(each.seat for each in state.rivals if not state.inside(each.seat))}
    return [seat for seat in state.seats if seat != context.seat and seat not in gone]


def people(context: Context) -> list[int]:
    return [seat for seat in opponents(context) if not context.state.rival(seat)]


def beaten(context: Context) -> Choices:
    padded = zip(opponents(context), OPPONENT_PADS, strict=False)
    return [
        Choice(
            Phrase(
                f"The militia beat {context.players[seat]}", f"Militia beat {context.players[seat]}"
            ),
            moves.Forfeit(seat),
            pad,
            key=f"seat-{seat + 1}",
        )
        for seat, pad in padded
    ]


def militia(context: Context) -> Dialogue[Outcome]:
    """Against one gang there are keys to spare, and the entries of `more` that use them move up."""
    roll = Phrase("Roll the militia's die", short="Roll militia's die")
    choices: Choices = [Choice(roll, rolls.militia, Pad.OK, key="roll"), *beaten(context)]
    taken = {Pad.DOWN, *(choice.pad for choice in choices)}
    rest = [entry for entry in _rarer(context) if entry.pad in taken]
    choices += [entry for entry in _rarer(context) if entry.pad not in taken]
    behind = any(entry.key == "purse" for entry in rest)
    choices.append(
        Choice(
            Phrase("A purse, or more", short="Purse, more") if behind else "More",
            partial(_one_of, rest),
            Pad.DOWN,
            tap="purse=yes" if behind else None,
            key="more",
            folded=True,
        )
    )
    question = Phrase("The militia, or something else?", short="What happened?")
    rule = help.militia(context.options)
    return follow(context, Choose(question, choices, rule=rule, key="militia.beat"))


def more(context: Context) -> Dialogue[Outcome]:
    return _one_of(_rarer(context), context)


def _one_of(entries: Choices, context: Context) -> Dialogue[Outcome]:
    rule = f"{help.CHEST} {help.LEAVE}"
    return follow(context, Choose("What else?", entries, rule=rule, key="turn.more"))


def _rarer(context: Context) -> Choices:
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
    return [
        Choice("Chest with a purse", purse, Pad.UP, tap="purse", key="purse"),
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


def purse(context: Context) -> Dialogue[Outcome]:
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


def fight(context: Context) -> Dialogue[Outcome]:
    """The pad has room for a win and a loss against two people. Otherwise one gang is named."""
    players, others = context.players, opponents(context)
    if len(others) > 2 or others != people(context):
        whom = Choose("Against whom?", seats(players, others), rule=help.FIGHT, key="fight.rival")
        others = [(yield from whom.unless_obvious())]
    if context.state.rival(others[0]):
        return (yield from rival_fight.attack(context, others[0]))
    choices: Choices = [Choice("Roll", _roll_fight, Pad.OK, key="roll")]
    for seat, (won, lost) in zip(others, _FIGHT_PADS, strict=False):
        name, number = players[seat], seat + 1
        win, loss = moves.Forfeit(seat, context.seat), moves.Forfeit(context.seat, seat)
        choices.append(Choice(f"Beat {name}", win, won, key=f"beat-{number}"))
        choices.append(Choice(f"Lost to {name}", loss, lost, key=f"lost-to-{number}"))
    question = Phrase("How did the fight for 2 ducats go?", "A fight for 2 ducats?")
    prompt = Choose(question, choices, rule=help.FIGHT, key="fight.outcome")
    return (yield from follow(context, prompt))


def _roll_fight(context: Context) -> Dialogue[Outcome]:
    attackers: Choices = [
        Choice("A thief", rolls.fight, Pad.OK, key="thief"),
        Choice("A militiaman", rolls.militia_fight, Pad.DOWN, key="militia"),
    ]
    return follow(context, Choose("Who attacks?", attackers, rule=help.FIGHT, key="fight.attacker"))


def mission(context: Context) -> Dialogue[Outcome]:
    bonus = yield from bonus_prompt(help.MISSION)
    choices = [
        Choice("Just 1", moves.Fulfil(1, "alike", bonus), Pad.OK, key="one"),
        Choice("2 alike", moves.Fulfil(2, "alike", bonus), Pad.LEFT, key="two-alike"),
        Choice("3 alike", moves.Fulfil(3, "alike", bonus), Pad.RIGHT, key="three-alike"),
        Choice("2 red gems", moves.Fulfil(2, "red", bonus), Pad.UP, key="two-red"),
        Choice("More red gems", moves.Fulfil(3, "red", bonus), Pad.DOWN, key="red"),
    ]
    move = yield from Choose(
        Phrase("How many does the gang carry?", short="The gang carries?"),
        choices,
        rule=help.MISSION,
        key="mission.load",
    )
    if move.kind == "red" and move.count > 2:
        count = yield from Number(
            "How many red gems?",
            1,
            Treasure.RED.copies,
            move.count,
            rule=help.MISSION,
            key="mission.red-gems",
        )
        return moves.Fulfil(count, "red", bonus)
    return move
