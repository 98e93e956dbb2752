"""Playing with a rival gang. Each of its orders is one question about the table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from companion.engine import speech
from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats, tell
from companion.engine.rules import Step
from companion.engine.setup import Level
from companion.engine.views import Page, Part, Text
from companion.games.cadwallon import help
from companion.games.cadwallon.bots import next_line, wanted_kinds, why
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import FORFEIT, Character, Treasure
from companion.games.cadwallon.dialogues import Context, questions
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.options import HABITS
from companion.games.cadwallon.rules.rival_turn import FARTHEST, card_allowed, person_in_fight
from companion.games.cadwallon.rules.thieving import present
from companion.games.cadwallon.state import CadwallonState, Place, Thief
from companion.games.cadwallon.views.pages import side_dice
from companion.games.cadwallon.views.rival_turn import rival_news, tie_break

T = TypeVar("T", bound=str)
A = TypeVar("A")

_NONE = Choice("None", None, Pad.OK, key="none")


_RANKS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN)
_BRIEF = {"Red gem": "Red", "Green gem": "Green"}


def is_next(context: Context) -> bool:
    state = context.state
    fighting = state.turn.open or (state.guided and state.turn.overloaded)
    return bool(state.rival(context.seat) or fighting)


def turn(context: Context, luck: Luck) -> Dialogue[Outcome]:
    match () if context.state.turn.overloaded else context.state.turn.open[-1:]:
        case ():
            return next_line(context.state, context.options, luck)
        case (rival.Rolls() as rolls,):
            return (yield from _fight_outcome(context, rolls))
        case (rival.Militia(die),):
            return (yield from _militia(context, die))
        case (rival.Survey(who),):
            return (yield from _survey(context, who))
        case (rival.Mission() as mission,):
            return (yield from _mission(context, mission))
        case (rival.Loot() as loot,):
            return (yield from _loot(context, loot))
        case (rival.Mug() as mug,):
            return (yield from _mug(context, mug))
        case (rival.Raid(who),):
            return (yield from _raid(context, who))
        case (rival.Flee(who),):
            return (yield from _flee(context, who))
    return None  # Its dice are due, and the rules roll those.


def _militia(context: Context, die: int) -> Choose[rival.Answer]:
    people = zip(context.state.people(), (Pad.RIGHT, Pad.UP, Pad.DOWN), strict=False)
    choices: list[Choice[rival.Answer]] = [
        Choice(Phrase("He does not get there", "Too far"), rival.Nothing(), Pad.OK, key="none"),
        *(
            Choice(
                Phrase(
                    f"He beats {context.players[seat]}'s thief", f"{context.players[seat]} lost"
                ),
                rival.Arrest(seat),
                pad,
                key=f"seat-{seat + 1}",
            )
            for seat, pad in people
        ),
        Choice(Phrase("The thief beats him", "Thief won"), rival.Arrest(), Pad.LEFT, key="lost"),
    ]
    order = (
        f"Move the militiaman who is nearest to one of your thieves up to {die} towards that "
        "thief. If he gets there, roll for both"
    )
    brief = f"Move nearest militiaman {die} towards your thief. If he arrives, fight. Who won?"
    question = Phrase("How does it go?", brief)
    return _give_order(
        context, order, question, choices, key="rival.militia", rule=help.RIVAL_MILITIA
    )


def _survey(context: Context, who: Character) -> Choose[rival.Answer]:
    step = context.options.reach(context.seat)
    labels = (f"Up to {step}", f"{step + 1} to {2 * step}", "More")
    choices: list[Choice[rival.Answer]] = [
        Choice(label, rival.Distance(moves), pad, key=str(moves))
        for moves, label, pad in zip(
            range(1, FARTHEST + 1), labels, (Pad.LEFT, Pad.UP, Pad.RIGHT), strict=True
        )
    ]
    question = Phrase(
        f"How many spaces is {who.title()} from an open exit?",
        f"{who.title()}: spaces to an open exit?",
    )
    return _give_order(
        context, "", question, choices, key="rival.survey", rule=help.RIVAL_FLEE, ties=False
    )


def _mission(context: Context, order: rival.Mission) -> Dialogue[rival.Answer]:
    """For a single kind, its bonus is the only question."""
    if not context.state.missions_left:
        return rival.Nothing()
    asking = partial(
        _give_order, context, "", key="rival.mission", rule=help.RIVAL_MISSION, ties=False
    )
    bonuses, (kind, *others) = bonus_prompt(help.RIVAL_MISSION), order.treasures
    if not others:
        question = Phrase(
            f"Is a Mission for {kind.plural} showing, and with what bonus at best?",
            f"A Mission card for {kind.plural}? Best bonus?",
        )
        bonus = yield from asking(question, [*bonuses.choices, _NONE])
        return rival.Nothing() if bonus is None else rival.Showing(kind, bonus)
    kinds = _ranked([(kind.label, kind) for kind in order.treasures], tap="mission")
    question = Phrase(
        "Which is the first of these that a Mission shows?",
        "First of these that a Mission card shows?",
    )
    if (shown := (yield from asking(question, [*kinds, _NONE]))) is None:
        return rival.Nothing()
    best = Phrase(
        "What is the best bonus among those Missions?",
        "That Mission's bonus (the best, if several)?",
    )
    return rival.Showing(shown, (yield from evolve(bonuses, question=best, key="rival.bonus")))


def _loot(context: Context, order: rival.Loot) -> Dialogue[rival.Answer]:
    name, reach = order.character.title(), context.options.reach(context.seat)
    words = f"Move {name} to the first of these chests that is within {reach} spaces"
    brief = f"Move {name} to the first of these within {reach}: which?"
    kinds = [*filter(context.state.left, order.treasures)]
    kind = yield from _first_of(
        context, words, brief, kinds, _NONE, key="rival.loot", rule=help.RIVAL_LOOT
    )
    return rival.Found(kind) if kind else rival.Nothing()


def _mug(context: Context, order: rival.Mug) -> Dialogue[rival.Answer]:
    reach = context.options.reach(context.seat)
    prey = "who carries treasure" if order.load < 2 else f"who carries {order.load} or more"
    brief = "with loot" if order.load < 2 else f"with {order.load}+ loot"
    words = (
        f"The first of these within {reach} spaces of a thief of yours {prey} moves onto that "
        "thief. It goes for a ducat chest, or else for the most laden"
    )
    thieves = _ranked([(who.title(), who) for who in order.characters], tap="character")
    question = Phrase("Who attacks?", f"First within {reach} of a thief {brief} attacks: who?")
    who = yield from _give_order(
        context, words, question, [*thieves, _NONE], key="rival.mug", rule=help.RIVAL_MUG
    )
    if who is None:
        return rival.Nothing()
    people = seats(context.players, context.state.people())
    whose = Choose("Whose thief is attacked?", people, key="rival.victim", rule=help.RIVAL_MUG)
    return rival.Reached(who, (yield from whose.unless_obvious()))


def _arrival(who: Character) -> Sequence[Choice[rival.Answer]]:
    return [
        Choice("Yes", rival.Reached(who), Pad.LEFT, key="yes"),
        Choice("No", rival.Nothing(), Pad.OK, key="none"),
    ]


def _raid(context: Context, who: Character) -> Choose[rival.Answer]:
    name, reach = who.title(), context.options.reach(context.seat)
    order = f"Move {name} into the Treasury, if no figure is in it and it is within {reach} spaces"
    question = Phrase(f"Is {name} there?", f"Move {name} into the Treasury, if within {reach}?")
    return _give_order(
        context, order, question, _arrival(who), key="rival.raid", rule=help.RAID, ties=False
    )


def _flee(context: Context, who: Character) -> Choose[rival.Answer]:
    name, reach = who.title(), context.options.reach(context.seat)
    order = f"Move {name} up to {reach} spaces towards the nearest open exit"
    question = Phrase(f"Is {name} on it?", f"Move {name} {reach} towards an open exit. Reached it?")
    return _give_order(
        context, order, question, _arrival(who), key="rival.flee", rule=help.RIVAL_FLEE
    )


# A fight with a rival gang's thief. It rolls first, and the person answers with real dice.


# The shape of its questions: what is left to do, the order, and ranked answers.


def _ranked(wishes: Sequence[tuple[str, T]], tap: str, first: int = 1) -> list[Choice[T | None]]:
    """Up to four, numbered, and on the pad in the order in which it is read."""
    return [
        Choice(
            Phrase(f"{rank}. {label}", f"{rank}){_BRIEF.get(label, label)}", spoken=label),
            value,
            pad,
            tap=f"{tap}={value}",
        )
        for rank, ((label, value), pad) in enumerate(zip(wishes, _RANKS, strict=False), first)
    ]


def _give_order(
    context: Context,
    order: str,
    question: str,
    choices: Sequence[Choice[A]],
    *,
    key: str,
    rule: str,
    ties: bool = True,
) -> Choose[A]:
    """An order, under what the last one left to do. The voice reads out a ranked list too.

    The OLED leaves the order out: its short question says it, and its status has the tie-break.
    """
    state, gang = context.state, context.state.rival(context.seat)
    news = [] if state.turn.open[1:] else rival_news(state, context.options)
    listed = [c.label.spoken for c in choices if isinstance(c.label, Phrase) and c.tap]
    said = (
        (order, ", then ".join(listed), question) if order else (question, ", then ".join(listed))
    )
    spoken = speech.sentences([*news, *said])
    if ties and gang:
        order = f"{order}. {tie_break(gang.heading)}."
    show = [Text(line) for line in (*news, Phrase(order, short="")) if line]
    return Choose(question, choices, key=key, show=show, rule=rule, spoken=spoken)


def _first_of(
    context: Context,
    order: str,
    brief: str,
    kinds: Sequence[Treasure],
    none: Choice[None],
    *,
    key: str,
    rule: str,
    ties: bool = True,
) -> Dialogue[Treasure | None]:
    """The first of some treasures that is there to be had. The lesser ones take a second press."""
    wishes = [(kind.label, kind) for kind in kinds]
    split = len(_RANKS) - 1 if len(kinds) > len(_RANKS) else len(kinds)
    best: list[Choice[Treasure | str | None]] = [*_ranked(wishes[:split], "treasure"), none]
    if rest := _ranked(wishes[split:], "treasure", split + 1):
        best.insert(-1, Choice(Phrase("Another kind", "Other"), "other", Pad.DOWN))
    which = Phrase("Which is it?", brief)
    answer = yield from _give_order(context, order, which, best, key=key, rule=rule, ties=ties)
    if isinstance(answer, Treasure | None):
        return answer
    question = Phrase("Which is the first of these?", "The first of these?")
    return (yield from Choose(question, [*rest, none], key=f"{key}.other", rule=rule))


_SHOWN_DICE = 4


def ask_attacked(context: Context, seat: int) -> Dialogue[Outcome]:
    question = Phrase("Which thief do you attack?", "Whom do you attack?")
    show = [Text(Phrase("Play any Arcana card before its dice are shown", "Play any card first"))]
    by_card = Phrase("No fight: a card or skill", "A card instead")
    choices: list[Choice[Thief | None]] = [
        *questions.thief_choices(context.state.inside(seat)),
        Choice(by_card, None, Pad.OK, key="card"),
    ]
    thief = yield from Choose(
        question, choices, key="rival.target", show=show, rule=help.RIVAL_FIGHT
    )
    return rival.Attacked(thief.character) if thief else (yield from _card_on(context, seat))


def _fight_outcome(context: Context, rolls: rival.Rolls) -> Dialogue[rival.Answer]:
    state, side = context.state, rolls.side
    thief, person = present(state, rolls.character), person_in_fight(state)
    name = context.players[person]
    needs = side.score + (person != context.seat)  # The attacker wins a tie.
    prizes: list[Treasure | None] = [*dict.fromkeys(thief.load)] or [None]
    wins = [
        Choice(_won(p), rival.Fought(thief.character, "lost", p), key=p or "won") for p in prizes
    ]
    # Keys that the wins leave free take the likeliest losses, which then need no second question.
    ends = zip([*wins, *_plain_losses(context, thief)], (Pad.LEFT, Pad.UP, Pad.DOWN), strict=False)
    choices: list[Choice[rival.Answer | None]] = [evolve(end, pad=pad) for end, pad in ends]
    lost = Phrase("Lost something else", "Lost other") if choices[len(wins) :] else "Lost"
    choices += [
        Choice(lost, None, Pad.RIGHT, key="lost"),
        Choice(Phrase("A card stops the fight", "No fight"), rival.Nothing(), Pad.OK, key="none"),
    ]
    scores = f"{thief.name} scores {side.score}"
    said = f"{scores}, with a secret +1" if side.plus else scores
    show: list[Part] = [
        *([side_dice(side)] if len(side.faces) <= _SHOWN_DICE else []),
        Text(
            Phrase(said, f"{thief.name} {max(side.faces)}+1 = {side.score}" if side.plus else said)
        ),
    ]
    question = Phrase(
        f"{name} has to roll {needs} or more. How does it go?", f"{name} needs {needs}+. Result?"
    )
    spoken = f"{said}. {name}, roll. You need {needs} or more."
    answer = yield from Choose(
        question, choices, key="rival.fight", show=show, rule=help.RIVAL_FIGHT, spoken=spoken
    )
    return answer or rival.Fought(thief.character, "won", (yield from _spoils(context, thief)))


def _won(prize: Treasure | None) -> str:
    if prize is None:
        return Phrase(f"Won {FORFEIT} ducats", "Won")
    return Phrase(f"Won the {prize.label.lower()}", f"Won {prize}")


def _coveted(context: Context, thief: Thief) -> list[Treasure]:
    wanted = wanted_kinds(context.state, thief.seat, context.options)
    return [kind for kind in wanted if kind is not Treasure.PURSE and context.state.left(kind)]


def _plain_losses(context: Context, thief: Thief) -> list[Choice[rival.Fought]]:
    """The treasure that it takes whatever else the loser has, and the ducats of an empty hand."""
    kinds = _coveted(context, thief)
    if context.options.levels[thief.seat] is Level.HARD:
        kinds = [kind for kind in kinds if kind is Treasure.CHEST]
    losses: dict[Treasure | None, str] = {
        kind: Phrase(f"Lost, carrying {kind.one}", f"Lost {kind}") for kind in kinds[:1]
    }
    if thief.seat != context.seat:  # It attacks only thieves who carry treasure.
        losses[None] = Phrase(f"Lost, with no treasure: {FORFEIT} ducats", "Lost, no loot")
    return [
        Choice(label, rival.Fought(thief.character, "won", prize), key=f"lost-{prize or 'ducats'}")
        for prize, label in losses.items()
    ]


def _spoils(context: Context, thief: Thief) -> Dialogue[Treasure | None]:
    options, kinds = context.options, _coveted(context, thief)
    order = f"{thief.name} takes the first of these that the loser carries"
    brief = f"{thief.name} takes the first of these you carry: which?"
    if options.levels[thief.seat] is Level.HARD:
        order = (
            f"{thief.name} takes the loser's ducat chest, or else the kind that their gang has "
            "most of, and the first of these on a tie"
        )
        brief = f"{thief.name} takes ducats, or from your biggest set?"
    none = Choice(Phrase(f"No treasure: {FORFEIT} ducats", "None"), None, Pad.OK, key="none")
    return _first_of(
        context, order, brief, kinds, none, key="rival.spoils", rule=help.RIVAL_FIGHT, ties=False
    )


# The menu's entries for a rival gang: why it did something, and a card that is aimed at it.


_MOST_POINTS = 9
_EFFECTS = (
    Choice(Phrase("Changes its action points", "Changes points"), "points", Pad.UP),
    Choice(Phrase("Takes a treasure from it", "Takes loot"), "loses", Pad.LEFT),
    Choice(Phrase("Takes an Arcana card from it", "Takes card"), "discard", Pad.RIGHT),
    Choice(Phrase("A thief misses a turn", "Holds a thief"), "held", Pad.OK),
    Choice(Phrase("Something else", "Other"), "other", Pad.DOWN),
)
_RARER = (
    Choice("Gives it a treasure", "gains", Pad.UP),
    Choice("Captures a thief", "caught", Pad.OK),
    Choice("Brings a thief back", "back", Pad.DOWN),
)


def menu_actions(context: Context, steps: Sequence[Step[CadwallonState]]) -> list[MenuAction]:
    if not context.state.rivals or context.state.opening:
        return []
    entries = [MenuAction("Why?", partial(_why, context, steps), key="why")]
    if card_allowed(context.state):
        entries.append(
            MenuAction("A card on the rival", partial(_card_on_a_rival, context), key="rival-card")
        )
    return entries


def _why(context: Context, steps: Sequence[Step[CadwallonState]]) -> Dialogue[Outcome]:
    """The orders of a rival's latest turn, the newest first. It is no advice, and marks no game."""
    options, lines, seat = context.options, [], min(context.options.rivals)
    for step in reversed(steps):
        if isinstance(step.move, rival.Order):
            lines.append(why(step.move, step.before, options))
        elif isinstance(step.move, rival.Begin):
            seat = step.before.ledger.turn
            break
    gang = options.rivals[seat]
    habit = f"{gang.title()}, {options.levels[seat]}: {HABITS[gang].lower()}."
    parts = tuple(map(Text, [*dict.fromkeys(lines), habit]))
    page = Page(f"{context.players[seat]}'s reasons", parts, key="rival.why")
    yield from tell(page, "Close", rule=help.RIVAL)
    return None


def _card_on_a_rival(context: Context) -> Dialogue[Outcome]:
    gangs = seats(context.players, context.options.rivals)
    whom = Choose("On whom?", gangs, key="rival.card.gang", rule=help.RIVAL_CARD)
    return (yield from _card_on(context, (yield from whom.unless_obvious())))


def _effect(possible: Callable[[str], object]) -> Dialogue[str]:
    question = Phrase("What does the card or skill do?", "The card does what?")
    for key, effects in (("rival.card", _EFFECTS), ("rival.card.other", _RARER)):
        choices = [choice for choice in effects if possible(choice.value)]
        effect = yield from Choose(question, choices, key=key, rule=help.RIVAL_CARD)
        if effect != "other":
            break
    return effect


def _card_on(context: Context, seat: int) -> Dialogue[Outcome]:
    state, rule = context.state, help.RIVAL_CARD
    inside = state.inside(seat)
    kinds = [kind for kind in questions.on_board(context) if kind is not Treasure.PURSE]
    thieves = {
        "loses": [thief for thief in inside if thief.load],
        "gains": inside if kinds else [],
        "held": [thief for thief in inside if not thief.held],
        "caught": inside,
        "back": [t for t in state.thieves if t.seat == seat and t.place is not Place.DISTRICT],
    }
    effect = yield from _effect(lambda effect: thieves.get(effect, True))
    if effect == "discard":
        return rival.Discard(seat)
    if effect == "points":
        question = Phrase("How many action points does it gain or lose?", "Points gained or lost?")
        number = Number(
            question, -_MOST_POINTS, _MOST_POINTS, -1, key="rival.card.points", rule=rule
        )
        return rival.Points(seat, (yield from number))
    who = Choose(
        "Which thief?", questions.thief_choices(thieves[effect]), key="rival.card.thief", rule=rule
    )
    thief = yield from who.unless_obvious()
    match effect:
        case "held" | "caught" | "back":
            return rival.Fate(thief.character, effect)
        case "loses":
            return rival.Shift(thief.character, effect, (yield from _which_treasure(thief.load)))
    return rival.Shift(thief.character, "gains", (yield from _which_treasure(kinds)))


def _which_treasure(kinds: Sequence[Treasure]) -> Dialogue[Treasure]:
    prompt = Choose(
        "Which treasure?",
        questions.treasure_choices(kinds),
        key="rival.card.treasure",
        rule=help.RIVAL_CARD,
    )
    return prompt.unless_obvious()
