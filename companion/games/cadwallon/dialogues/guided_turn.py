"""A guided turn, which asks only for what moves ducats, and the final count."""

from functools import partial
from typing import Literal

from companion.engine import speech
from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats, tell
from companion.engine.views import Page, Part, Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import GANG_SIZE, LOAD, VALUABLES, Treasure
from companion.games.cadwallon.dialogues import Choices, Context, follow, questions
from companion.games.cadwallon.dialogues.rival_turn import ask_attacked
from companion.games.cadwallon.moves.rival import Line
from companion.games.cadwallon.rules.thieving import none_left
from companion.games.cadwallon.views import narration
from companion.games.cadwallon.views.rival_turn import rival_news


def turn(context: Context) -> Dialogue[Outcome]:
    match context.state.turn.moves[-1:]:
        case (moves.Fight("militia", result="lost"),):
            pass  # A thief who beats a militiaman takes nothing from him.
        case (moves.Fight("militia"),) if _opponents(context):
            return _settle_fine(context)
        case (moves.Fight() as fight,) if _opposing_people(context):
            return _settle_fight(context, fight)
    return _turn_menu(context)


def _settle_fight(context: Context, fight: moves.Fight) -> Dialogue[Outcome]:
    """Ask who pays after a rolled fight: with hidden totals, nobody would notice a missed one."""
    won, players = fight.result == "won", context.players
    choices: Choices = [Choice("No ducats", _turn_menu, Pad.OK, key="nobody")]
    for other, pad in zip(_opposing_people(context), OPPONENT_PADS, strict=False):
        forfeit = moves.Forfeit(other, context.seat) if won else moves.Forfeit(context.seat, other)
        label = f"{'From' if won else 'To'} {players[other]}"
        choices.append(Choice(label, forfeit, pad, key=f"seat-{other + 1}"))
    if won:
        choices.append(Choice("To the militia", ask_militia, Pad.DOWN, key="militia"))
    question = f"{context.name} {'takes' if won else 'pays'} 2 ducats?"
    return follow(context, Choose(question, choices, rule=help.FIGHT, key="fight.payer"))


def _settle_fine(context: Context) -> Dialogue[Outcome]:
    choices: Choices = [
        Choice("Nobody", _turn_menu, Pad.OK, key="nobody"),
        *_beaten_choices(context),
    ]
    rule = help.militia(context.options)
    return follow(context, Choose("Who pays the militia?", choices, rule=rule, key="militia.payer"))


def _turn_menu(context: Context) -> Dialogue[Outcome]:
    """Down is for the militia, which moves first, and for the rarer entries, which have no key."""
    state, options = context.state, context.options
    fulfilled = any(isinstance(move, moves.Fulfil) for move in state.turn.moves)
    if state.turn.begun:
        key, label, more = "more", "More", _ask_more
    else:
        key, more = "militia", ask_militia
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
    if _opponents(context):
        choices.append(Choice("Fight", _ask_fight, Pad.LEFT, key="fight"))
    if not fulfilled and state.missions_left:
        choices.append(Choice("Mission", _ask_mission, Pad.RIGHT, tap="mission", key="mission"))
    steps = (
        *narration.turn_start(state),
        Phrase("Draw an Arcana card and move a militiaman", short="Draw a card, move militia"),
        Phrase("Then spend 7 action points", short="then spend 7 AP"),
    )
    by_rival = any(isinstance(move, Line) for move in state.turn.moves[-1:])
    news = (rival_news if by_rival else narration.news)(state, options)
    show: list[Part] = [Text(line) for line in news or steps]
    rule = f"{help.militia(options)} {help.COSTS}"
    question = f"{context.name}'s turn"
    # The voice says whose turn it is only once.
    said = news if state.turn.begun else news or [question, *steps]
    spoken = speech.sentences(said)
    return follow(
        context, Choose(question, choices, show=show, rule=rule, key="turn", spoken=spoken)
    )


# What a guided turn can lead to: the militia, a fight, a Mission and the rarer entries.


_FIGHT_PADS = ((Pad.LEFT, Pad.UP), (Pad.RIGHT, Pad.DOWN))
OPPONENT_PADS = (Pad.LEFT, Pad.RIGHT, Pad.UP)


def _opponents(context: Context) -> list[int]:
    """The other gangs that have somebody in the district."""
    state = context.state
    gone = {*state.out, *(each.seat for each in state.rivals if not state.inside(each.seat))}
    return [seat for seat in state.seats if seat != context.seat and seat not in gone]


def _opposing_people(context: Context) -> list[int]:
    return [seat for seat in _opponents(context) if not context.state.rival(seat)]


def _beaten_choices(context: Context) -> Choices:
    padded = zip(_opponents(context), OPPONENT_PADS, strict=False)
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


def ask_militia(context: Context) -> Dialogue[Outcome]:
    """Any key that no opponent needs goes to a rarer entry. The others are behind Down."""
    roll = Phrase("Roll the militia's die", short="Roll militia's die")
    choices: Choices = [
        Choice(roll, questions.roll_militia, Pad.OK, key="roll"),
        *_beaten_choices(context),
    ]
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


def _ask_more(context: Context) -> Dialogue[Outcome]:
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
        Choice("Chest with a purse", ask_purse, Pad.UP, tap="purse", key="purse"),
        Choice(
            Phrase("Roll for a lockpick", short="Lockpick die"),
            questions.roll_lock,
            Pad.OK,
            key="lockpick",
        ),
        *(
            [Choice("Treasury", _treasury, Pad.LEFT, key="treasury")]
            if context.options.has_treasury
            else []
        ),
        *(leaving if context.state.alarm else []),
    ]


def _lacks(context: Context, *needed: Treasure) -> Dialogue[bool]:
    """Whether the last of one of these has gone back in the box. The table is then told so."""
    gone = [kind for kind in needed if not context.state.left(kind)]
    if gone:
        page = Page("None left", (Text(none_left(gone[0])),), key="none-left")
        yield from tell(page, "Close", rule=help.TOKENS)
    return bool(gone)


def ask_purse(context: Context) -> Dialogue[Outcome]:
    if (yield from _lacks(context, Treasure.PURSE)):
        return None
    return moves.Open(moves.Purse((yield from questions.roll_purse(context))))


def _cash(context: Context) -> Dialogue[Outcome]:
    if (yield from _lacks(context, Treasure.CHEST)):
        return None
    (die,) = yield from questions.roll_chests(context, 1)
    return moves.Cash(die)


def _treasury(context: Context) -> Dialogue[Outcome]:
    if (yield from _lacks(context, Treasure.KEYS, Treasure.SCROLL)):
        return None
    choices: Choices = [
        Choice("Robbed it", moves.Robbed(), Pad.LEFT, key="robbed"),
        Choice("Roll", _raid, Pad.OK, key="roll"),
    ]
    show = [
        Text(f"It holds {context.state.treasury} ducats"),
        Text(f"Roll {context.options.mind} or less"),
    ]
    prompt = Choose("The Treasury", choices, show=show, rule=help.RAID, key="treasury")
    return (yield from follow(context, prompt))


def _raid(context: Context) -> Dialogue[Outcome]:
    roll = yield from questions.roll_treasury(context)
    return (roll, moves.Robbed()) if roll.face <= context.options.mind else roll


def _ask_fight(context: Context) -> Dialogue[Outcome]:
    """The pad has room for a win and a loss against two people. Otherwise one gang is named."""
    players, others = context.players, _opponents(context)
    if len(others) > 2 or others != _opposing_people(context):
        whom = Choose("Against whom?", seats(players, others), rule=help.FIGHT, key="fight.rival")
        others = [(yield from whom.unless_obvious())]
    if context.state.rival(others[0]):
        return (yield from ask_attacked(context, others[0]))
    choices: Choices = [Choice("Roll", _who_attacks, Pad.OK, key="roll")]
    for seat, (won, lost) in zip(others, _FIGHT_PADS, strict=False):
        name, number = players[seat], seat + 1
        win, loss = moves.Forfeit(seat, context.seat), moves.Forfeit(context.seat, seat)
        choices.append(Choice(f"Beat {name}", win, won, key=f"beat-{number}"))
        choices.append(Choice(f"Lost to {name}", loss, lost, key=f"lost-to-{number}"))
    question = Phrase("How did the fight for 2 ducats go?", "A fight for 2 ducats?")
    prompt = Choose(question, choices, rule=help.FIGHT, key="fight.outcome")
    return (yield from follow(context, prompt))


def _who_attacks(context: Context) -> Dialogue[Outcome]:
    attackers: Choices = [
        Choice("A thief", questions.roll_fight, Pad.OK, key="thief"),
        Choice("A militiaman", questions.roll_militia_fight, Pad.DOWN, key="militia"),
    ]
    return follow(context, Choose("Who attacks?", attackers, rule=help.FIGHT, key="fight.attacker"))


def _ask_mission(context: Context) -> Dialogue[Outcome]:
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


# The final count of a guided game: who was left behind, and what the others carried out.


_Counted = int | Literal["done", "card"]
"""A number, or that there is no more loot, or that a card let the thieves carry more."""

_COUNT_PADS = (Pad.OK, Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN)
_LAST = len(_COUNT_PADS) - 1
_LOOT = (Treasure.CHEST, *VALUABLES)
"""The chest comes first, so that "No more loot" cannot pass over one that was forgotten."""
_ALL_LOOT = sum(kind.copies for kind in _LOOT)
_BY_CARD = Phrase("A card allowed more", short="More, by card")


def _numbers(most: int) -> list[Choice[int]]:
    """A number has the same button all through the count."""
    return [Choice(str(n or "None"), n, pad) for n, pad in enumerate(_COUNT_PADS[: most + 1])]


def _carried_out(context: Context, kind: Treasure, room: int) -> Dialogue[_Counted]:
    """How many of one kind, where the thieves have room for so many treasures more."""
    left = context.state.left(kind)
    most = min(left, room)
    question, show = f"How many {kind.plural}?", [Text(f"Carried out by {context.name}")]
    if kind is Treasure.CHEST:
        question = Phrase("How many ducat chests have not been paid for?", "Unpaid ducat chests?")
    choices: list[Choice[_Counted]] = [*_numbers(most)]
    if most > _LAST:
        choices[_LAST] = evolve(choices[_LAST], label=f"{_LAST} or more")
    elif most < min(left, _LAST):
        choices.append(Choice(_BY_CARD, "card", _COUNT_PADS[most + 1]))
    if most and len(choices) < len(_COUNT_PADS) and kind is not VALUABLES[-1]:
        choices.append(Choice("No more loot", "done", Pad.DOWN))
    prompt = Choose(
        question, choices, key=f"count.{kind}", show=show, rule=help.COUNT, spoken=question
    )
    answer = yield from prompt.unless_obvious()
    if answer == _LAST < most:
        return (yield from Number(question, _LAST, most, _LAST, key="count.many", rule=help.COUNT))
    return answer


def _hands_full() -> Choose[_Counted]:
    choices: list[Choice[_Counted]] = [
        Choice("No more loot", "done", Pad.OK),
        Choice(_BY_CARD, "card", Pad.DOWN),
    ]
    show = [Text(f"Each thief carries {LOAD}")]
    return Choose("Their hands are full", choices, key="count.full", show=show, rule=help.COUNT)


def _loot(context: Context, escaped: int) -> Dialogue[tuple[Treasure, ...]]:
    loot: list[Treasure] = []
    limit = LOAD * escaped
    for kind in filter(context.state.left, _LOOT):
        room = limit - len(loot)
        answer = yield from (_carried_out(context, kind, room) if room else _hands_full())
        if answer == "card":
            limit = _ALL_LOOT
            answer = yield from _carried_out(context, kind, limit - len(loot))
        if not isinstance(answer, int):
            break
        loot += [kind] * answer
    return tuple(loot)


def ask_count(context: Context) -> Dialogue[moves.Count]:
    behind = yield from Choose(
        "How many left behind?",
        _numbers(GANG_SIZE),
        key="count.behind",
        show=[Text("Caught, or still inside")],
        rule=help.COUNT,
        spoken=f"{context.name}, how many of your thieves were caught or are still inside?",
    )
    loot = (yield from _loot(context, GANG_SIZE - behind)) if behind < GANG_SIZE else ()
    dice = yield from questions.roll_chests(context, loot.count(Treasure.CHEST))
    return moves.Count(
        context.seat,
        tuple(kind for kind in loot if kind is not Treasure.CHEST),
        moves.Behind(behind) if behind else None,
        moves.Chests(dice) if dice else None,
    )
