"""A round against Drakor. His dice are Roll prompts, so they may be the companion's or real."""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.bots import drakor
from companion.games.crits.components import CRITS_A_ROUND, DrakorStyle, Suit, Throw, solid
from companion.games.crits.dialogues import asking
from companion.games.crits.rules.solo import dice_names
from companion.games.crits.state import DRAKOR, PLAYER, CritsState
from companion.games.crits.views import table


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
        return [Text("You Sneak: he leads")]
    if not state.tricks:
        return [
            Big(f"Goal: {table.count(state.goal, 'trick')}"),
            Text(Phrase("Roll your dice, draw cards and pick Quests", "Roll, draw, pick Quests")),
        ]
    if not state.full:
        dice = dice_names(state.seats[DRAKOR].unused)
        left = Text(Phrase(f"Drakor still has {dice}", short=f"His: {dice}"))
        return [*asking.last_trick(state), left]
    assert state.last
    winner = "Yours" if state.last.winner == PLAYER else "His"
    throws = {play.seat: play.throw for play in state.last.plays}
    best, beaten = throws[state.last.winner], throws[1 - state.last.winner]
    full = (
        f"{table.took(state, state.last)}: {table.in_words(best)} against {table.in_words(beaten)}"
    )
    return [Text(Phrase(full, short=f"{winner}: {best} v {beaten}")), Text(state.last.reason)]


def drakor_leads(state: CritsState) -> Dialogue[Move]:
    choices: list[Choice[Suit | str]] = [
        *asking.suit_choices(state),
        *asking.quest_choice(state, Pad.DOWN),
    ]
    question = Phrase("Flip Drakor's card. Which suit is it?", short="Flip his card. Suit?")
    rule = help.DRAKOR if state.tricks else f"{help.SOLO_START} {help.DRAKOR}"
    suit = yield from Choose(question, choices, key="drakor.suit", show=so_far(state), rule=rule)
    return (yield from drakor_rolls(state, suit) if isinstance(suit, Suit) else asking.quest(state))


def guided_lead(state: CritsState) -> Dialogue[Outcome]:
    choices: list[Choice[Suit | str]] = [
        *asking.suit_choices(state),
        *asking.quest_choice(state, Pad.DOWN),
    ]
    if state.seats[PLAYER].crits < CRITS_A_ROUND:
        choices.append(Choice("Sneak", "sneak", Pad.OK, detail="Drakor leads instead"))
    rule = f"{help.trick(state.options)} {help.crits(state.options)}"
    question = Phrase("Play a card. Which suit do you lead?", short="Play a card. Suit?")
    suit = yield from Choose(question, choices, key="lead.suit", show=so_far(state), rule=rule)
    if isinstance(suit, Suit):
        return moves.Led(suit)
    return moves.Sneak() if suit == "sneak" else (yield from asking.quest(state))


def drakor_follows(state: CritsState) -> Dialogue[Move]:
    assert state.suit
    band: Sequence[int] = ()
    if (
        state.options.drakor is DrakorStyle.SLY
        and not state.full
        and len(state.seats[DRAKOR].unused) > 1
    ):
        bands = drakor.BANDS[state.suit]
        choices = asking.keyed([Choice(table.span(b), b, key=f"from-{b[0]}") for b in bands])
        show = [Text(table.aim(state.suit))]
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
    return (
        yield from Choose(
            "Who won?", choices, key="trick.winner", show=table.drakors_play(state), rule=rule
        )
    )
