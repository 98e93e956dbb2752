"""A round against Drakor. His dice are Roll prompts, so they may be the companion's or real."""

from collections.abc import Sequence

from companion.engine import speech
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.bots import drakor
from companion.games.crits.components import BANDS, CRITS_A_ROUND, DrakorStyle, Suit, Throw, solid
from companion.games.crits.dialogues import asking, keyed
from companion.games.crits.rules.solo import dice_names
from companion.games.crits.state import DRAKOR, PLAYER, CritsState
from companion.games.crits.views import table
from companion.games.crits.views.words import aim, count, in_words, span


def challenge(state: CritsState) -> Dialogue[Move]:
    purpose = ("challenge", state.ledger.round)
    roll = Roll("Solo Challenge", (solid(6),), purpose, key="solo.challenge", rule=help.SOLO_START)
    (goal,) = yield from roll.numbers()
    return moves.SetChallenge(goal)


def drakor_rolls(state: CritsState, suit: Suit, band: Sequence[int] = ()) -> Dialogue[Move]:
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
            Big(f"Goal: {count(state.goal, 'trick')}"),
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
    line = joined(took, in_words(best), Phrase(" against ", " v "), in_words(beaten))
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
    return (yield from drakor_rolls(state, suit) if isinstance(suit, Suit) else asking.quest(state))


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
        choices = keyed([Choice(span(b), b, key=f"from-{b[0]}") for b in bands])
        show = [Text(aim(state.suit))]
        band = yield from Choose(
            "Your die shows?", choices, key="lead.value", show=show, rule=help.SLY
        )
    return (yield from drakor_rolls(state, state.suit, band))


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
    return (
        yield from Choose(
            question, choices, key="trick.winner", show=show, rule=rule, spoken=spoken
        )
    )
