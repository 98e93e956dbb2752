"""A round against Drakor, and the coach's questions.

His dice are Roll prompts, so they may be the companion's or real.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from companion.engine import speech
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Advice, Job, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll
from companion.engine.views import Big, Page, Part, Rows, Text
from companion.games.crits import help, moves
from companion.games.crits.bots import coach, drakor
from companion.games.crits.components import (
    BANDS,
    CRITS_A_ROUND,
    DICE,
    FIRST_SUITS,
    TRICKS,
    DrakorStyle,
    Suit,
    Throw,
    dice_names,
    solid,
)
from companion.games.crits.dialogues import asking, keyed
from companion.games.crits.state import DRAKOR, PLAYER, CritsState
from companion.games.crits.views import table


def challenge(state: CritsState) -> Dialogue[Move]:
    purpose = ("challenge", state.ledger.round)
    roll = Roll("Solo Challenge", (solid(6),), purpose, key="solo.challenge", rule=help.SOLO_START)
    (goal,) = yield from roll.numbers()
    return moves.SetChallenge(goal)


def _drakor_rolls(state: CritsState, suit: Suit, band: Sequence[int] = ()) -> Dialogue[Move]:
    dice = state.seats[DRAKOR].unused
    purpose = ("drakor", state.ledger.round, state.tricks + 1)
    roll = Roll(
        "Drakor's dice", tuple(map(solid, dice)), purpose, key="drakor.dice", rule=help.DRAKOR
    )
    values = yield from roll.numbers()
    return drakor.turn(state, suit, tuple(map(Throw, dice, values)), band)


def so_far(state: CritsState) -> list[Part]:
    """What the screen says before a lead."""
    if state.sneaked:
        return [Text(Phrase("You Sneak, so Drakor leads", short="You Sneak: he leads"))]
    if not state.tricks:
        return [
            Big(f"Goal: {table.count(state.goal, 'trick')}"),
            *map(Text, help.SOLO_DEAL),
        ]
    if not state.full:
        dice = dice_names(state.seats[DRAKOR].unused)
        left = Text(Phrase(f"Drakor still has {dice.replace(' ', ', ')}", f"His: {dice}", ""))
        return [*asking.last_trick(state), left]
    assert state.last
    winner = "Yours" if state.last.winner == PLAYER else "His"
    throws = {play.seat: play.throw for play in state.last.plays}
    best, beaten = throws[state.last.winner], throws[1 - state.last.winner]
    took = Phrase(f"{table.took(state, state.last)}: ", short=f"{winner}: ")
    line = joined(took, table.in_words(best), Phrase(" against ", " v "), table.in_words(beaten))
    return [Text(line), Text(table.reason(state.last))]


def drakor_leads(state: CritsState) -> Dialogue[Move]:
    choices: list[Choice[Suit | str]] = [
        *asking.suit_choices(state),
        *asking.quest_choice(state, Pad.DOWN),
    ]
    question = Phrase(
        "Flip the top card of Drakor's deck. Which suit?", short="Flip his card. Suit?"
    )
    rule = help.DRAKOR if state.tricks else f"{help.SOLO_START} {help.DRAKOR}"
    suit = yield from Choose(question, choices, key="drakor.suit", show=so_far(state), rule=rule)
    return (
        yield from _drakor_rolls(state, suit) if isinstance(suit, Suit) else asking.quest(state)
    )


def guided_lead(state: CritsState) -> Dialogue[Move]:
    question = Phrase("Lead a card with a die. Which suit?", short="Lead card + die. Suit?")
    sneak = state.seats[PLAYER].crits < CRITS_A_ROUND
    led = yield from asking.lead(state, question, "lead.suit", so_far(state), sneak=sneak)
    return moves.Led(led) if isinstance(led, Suit) else led


def drakor_follows(state: CritsState) -> Dialogue[Move]:
    assert state.suit
    band: Sequence[int] = ()
    if (
        state.options.drakor is DrakorStyle.SLY
        and not state.full
        and len(state.seats[DRAKOR].unused) > 1
    ):
        bands = BANDS[state.suit]
        choices = keyed([Choice(table.span(b), b, key=f"from-{b[0]}") for b in bands])
        show = [Text(table.aim(state.suit))]
        band = yield from Choose(
            "Your die shows?", choices, key="lead.value", show=show, rule=help.SLY
        )
    return (yield from _drakor_rolls(state, state.suit, band))


def drakor_takes(state: CritsState) -> Dialogue[Move]:
    """For a record that stops between his roll and his choice."""
    yield from ()
    assert state.suit
    return drakor.choose(state, state.suit, state.drakor_choosing)


def who_won(state: CritsState) -> Dialogue[Move]:
    me = Choice("Me", moves.Won(), Pad.RIGHT, key="me", tap=f"player={state.options.names[PLAYER]}")
    choices: list[Choice[Move]] = [Choice("Drakor", moves.Lost(), Pad.LEFT, key="drakor"), me]
    rule = f"{help.trick(state.options, state.suit)} {help.crits(state.options)}"
    show = table.drakors_play(state)
    his, _, beat = show
    question = Phrase("Play a card and a die. Who won?", short="Play yours. Who won?")
    start = "Drakor leads "
    if state.plays[0].card is Suit.BARD:
        question = Phrase("He follows with one of his Bards. Who won?", "He plays a Bard. Who won?")
        start = "Drakor follows with a Bard, as "
    assert isinstance(his, Big) and isinstance(beat, Text)
    spoken = speech.sentences([joined(start, his.text), beat.text])
    return iter(Choose(question, choices, key="trick.winner", show=show, rule=rule, spoken=spoken))


# Asks a solo player for what is behind their screen, and answers with odds. Nothing is kept.


_Suits = tuple[Suit | None, ...]


def may_advise(state: CritsState) -> bool:
    return (
        state.options.solo
        and not state.played_out
        and state.waiting[:1] == (PLAYER,)
        and not state.turn
    )


def odds_for_a_die(state: CritsState) -> Dialogue[Outcome]:
    unused = state.seats[PLAYER].unused
    die = yield from asking.which_die("Odds for which die?", "odds.die", unused, help.ODDS)
    (throw,) = yield from _behind_the_screen((die,))
    suits = (state.suit,) if state.suit else FIRST_SUITS
    think = partial(_odds_advice, drakor.Position.of(state), suits, throw)
    return think() if state.suit else Job(think)


def best_play(state: CritsState) -> Dialogue[Outcome]:
    suits = yield from _playable(state)
    dice = yield from _behind_the_screen((yield from _dice_left(state)))
    return Job(partial(_best_play_advice, drakor.Position.of(state), suits, dice))


def _behind_the_screen(dice: tuple[int, ...]) -> Dialogue[tuple[Throw, ...]]:
    roll = Roll(
        "Behind your screen",
        tuple(map(solid, dice)),
        key="advice.dice",
        hidden=True,
        rule=help.ODDS,
    )
    return tuple(map(Throw, dice, (yield from roll.numbers())))


def _dice_left(state: CritsState) -> Dialogue[tuple[int, ...]]:
    """A guided game has to ask: for the used dice or the unused, whichever are fewer."""
    if state.full:
        return state.seats[PLAYER].unused
    used, others = state.tricks <= TRICKS // 2, list(DICE)
    key = "advice.used" if used else "advice.left"
    for _ in range(min(state.tricks, TRICKS - state.tricks)):
        question = "A die" if len(others) == len(DICE) else "Another"
        question += " you have used?" if used else " you have left?"
        others.remove((yield from asking.which_die(question, key, others, help.ODDS)))
    return tuple(die for die in DICE if (die in others) == used)


def _playable(state: CritsState) -> Dialogue[_Suits]:
    choices: list[Choice[_Suits]]
    if led := state.suit:
        choices = [
            Choice("Yes", (led,), Pad.RIGHT, key="yes"),
            Choice("No, but the Bard", (None, led), Pad.UP, key="bard"),
            Choice("No", (None,), Pad.LEFT, key="no"),
        ]
        return (
            yield from Choose(f"Hold a {led.label}?", choices, key="advice.follow", rule=help.ODDS)
        )
    choices = [Choice("All three, or Bard", FIRST_SUITS, key="all")] + [
        Choice(", ".join(suit.label for suit in suits), suits, key="-".join(suits))
        for size in (2, 1)
        for suits in combinations(FIRST_SUITS, size)
    ]
    return (yield from Choose("Suits in your hand?", choices, key="advice.suits", rule=help.ODDS))


def percent(chance: Fraction) -> str:
    """Only a sure thing is shown as 0% or 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return Phrase("over 99%", ">99%") if rounded else Phrase("under 1%", "<1%")
    return f"{rounded}%"


def _odds_advice(position: drakor.Position, suits: Sequence[Suit], throw: Throw) -> Advice:
    kept = [percent(drakor.chance_kept(position, suit, throw)) for suit in suits]
    rerolled = [percent(drakor.chance_rerolled(position, suit, throw.die)) for suit in suits]
    rows: list[tuple[str, str]] = [("Kept", kept[0]), ("Rerolled", rerolled[0])]
    if len(suits) > 1:
        both = zip(suits, kept, rerolled, strict=True)
        rows = [("Lead", Phrase("Your chance", short="kept / reroll"))]
        rows += [
            (s.label, joined(a, Phrase(" kept, ", " / "), b, Phrase(" rerolled", "")))
            for s, a, b in both
        ]
    title = joined("Odds for ", table.in_words(throw))
    return Advice((Page(title, (Rows(tuple(rows)),), key="odds.result"),))


def _best_play_advice(position: drakor.Position, suits: _Suits, dice: Sequence[Throw]) -> Advice:
    """Among equal plays the first suit is taken, so a slough is listed before the Bard."""
    best = coach.ranked_plays(position, suits, dice)[0]
    card = "off suit" if not best.suit else "Bard" if None in suits else best.suit.label
    keep = joined(Phrase("Keep the ", short="Keep "), table.in_words(best.throw))
    die = f"Reroll the d{best.throw.die}" if best.reroll else keep
    need = position.need
    plan = f"Win {table.count(need, 'more trick')}" if need > 0 else "You want no more tricks"
    parts = (Big(die), Text(joined("Takes the trick: ", percent(best.chance))), Text(plan))
    return Advice((Page(f"Best play: {card}", parts, key="advice.result"),))
