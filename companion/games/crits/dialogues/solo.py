"""A round against Drakor. His dice are Roll prompts, so they may be the companion's or real."""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll
from companion.engine.views import Big, Part, Text
from companion.games.crits import drakor, moves, view, wording
from companion.games.crits.dialogues import asking
from companion.games.crits.pieces import CRITS_A_ROUND, Level, Suit, Throw, solid
from companion.games.crits.state import DRAKOR, PLAYER, Tavern
from companion.games.crits.tricks import dice_names


def challenge(state: Tavern) -> Dialogue[Move]:
    purpose = ("challenge", state.ledger.round)
    roll = Roll("Solo Challenge", (solid(6),), purpose, rule=wording.SOLO_START)
    (goal,) = yield from roll.numbers()
    return moves.SetChallenge(goal)


def drakor_rolls(state: Tavern, suit: Suit, band: Sequence[int] = ()) -> Dialogue[Move]:
    dice = state.parties[DRAKOR].unused
    purpose = ("drakor", state.ledger.round, state.tricks + 1)
    roll = Roll("Drakor's dice", tuple(map(solid, dice)), purpose, rule=wording.DRAKOR)
    values = yield from roll.numbers()
    return drakor.turn(state, suit, tuple(map(Throw, dice, values)), band)


def so_far(state: Tavern) -> list[Part]:
    """What the screen says before a lead."""
    if state.sneaked:
        return [Text("You Sneak: he leads")]
    if not state.tricks:
        return [
            Big(f"Goal: {view.count(state.goal, 'trick')}"),
            Text("Roll, draw, pick Quests"),
        ]
    if not state.full:
        left = Text("His: " + dice_names(state.parties[DRAKOR].unused))
        return [*asking.last_trick(state), left]
    assert state.last
    winner = "Yours" if state.last.winner == PLAYER else "His"
    throws = {play.seat: play.throw for play in state.last.plays}
    return [
        Text(f"{winner}: {throws[state.last.winner]} v {throws[1 - state.last.winner]}"),
        Text(state.last.reason),
    ]


def drakor_leads(state: Tavern) -> Dialogue[Move]:
    choices: list[Choice[Suit | str]] = [
        *asking.suit_choices(state),
        *asking.quest_choice(state, Pad.DOWN),
    ]
    rule = wording.DRAKOR if state.tricks else f"{wording.SOLO_START} {wording.DRAKOR}"
    suit = yield from Choose("Flip his card. Suit?", choices, show=so_far(state), rule=rule)
    return (yield from drakor_rolls(state, suit) if isinstance(suit, Suit) else asking.quest(state))


def guided_lead(state: Tavern) -> Dialogue[Outcome]:
    choices: list[Choice[Suit | str]] = [
        *asking.suit_choices(state),
        *asking.quest_choice(state, Pad.DOWN),
    ]
    if state.parties[PLAYER].crits < CRITS_A_ROUND:
        choices.append(Choice("Sneak", "sneak", Pad.OK, detail="Drakor leads instead"))
    rule = f"{wording.trick(state.house)} {wording.crits(state.house)}"
    suit = yield from Choose("Play a card. Suit?", choices, show=so_far(state), rule=rule)
    if isinstance(suit, Suit):
        return moves.Led(suit)
    return moves.Sneak() if suit == "sneak" else (yield from asking.quest(state))


def drakor_follows(state: Tavern) -> Dialogue[Move]:
    assert state.suit
    band: Sequence[int] = ()
    if state.house.drakor is Level.SLY and not state.full and len(state.parties[DRAKOR].unused) > 1:
        choices = asking.keyed([Choice(_span(band), band) for band in drakor.BANDS[state.suit]])
        show = [Text(view.aim(state.suit))]
        band = yield from Choose("Your die shows?", choices, show=show, rule=wording.SLY)
    return (yield from drakor_rolls(state, state.suit, band))


def _span(band: Sequence[int]) -> str:
    if band[-1] == 20:
        return f"{band[0]}+"
    unbroken = len(band) > 1 and band[-1] - band[0] == len(band) - 1
    return f"{band[0]}-{band[-1]}" if unbroken else "/".join(map(str, band))


def who_won(state: Tavern) -> Dialogue[Move]:
    me = Choice("Me", moves.Won(), Pad.RIGHT, tap=f"player={state.house.names[PLAYER]}")
    choices: list[Choice[Move]] = [Choice("Drakor", moves.Lost(), Pad.LEFT), me]
    rule = f"{wording.trick(state.house, state.suit)} {wording.crits(state.house)}"
    return (yield from Choose("Who won?", choices, show=view.drakors_play(state), rule=rule))
