"""A turn at a table of two to six. No prompt asks which ability was taken: all would see."""

from collections.abc import Sequence
from typing import Literal

from companion.engine.ledger import Track
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats
from companion.engine.views import Part, Text
from companion.games.eldris import abilities
from companion.games.eldris.abilities import DOUBLES_RULE
from companion.games.eldris.cards import Trait
from companion.games.eldris.group import rules, view
from companion.games.eldris.group.rules import GOAL, Race
from companion.games.eldris.moves import By, Pass, Reset, Reveal, RollDice, Steal
from companion.games.eldris.places import PLACE_RULE, place_choices
from companion.games.eldris.square import Place

_TURN_RULE = (
    "Roll, and spend each die to swap a card of its Trait with an orthogonal neighbour. Then steal"
    " from one Target next to your Cutpurse, try to Reveal a Cutpurse next to yours, or pass."
    " End your turn with $8 to win."
)
_REVEAL_RULE = (
    "Point at a character next to your Cutpurse and name its player. If you are right you take $2,"
    " and up to $1 from them. If you are wrong you show everyone your own Cutpurse."
)


def ability_texts(state: Race) -> dict[Trait, str]:
    return abilities.WITH_SHADOWS if state.shadows else abilities.PRIVATE_TARGETS


def turn(state: Race, players: Sequence[str]) -> Dialogue[Move]:
    if state.throw.faces:
        return _with_dice(state, players)
    if state.ledger.track is Track.FULL:
        return _roll(state, players, None)
    return _guide(state, players)


def roll_for_someone(state: Race, players: Sequence[str]) -> Dialogue[Move]:
    seat = yield from _who("Whose roll?", state, players)
    return (yield from _roll(rules.turn_of(state, seat, rolling=True), players, By(seat)))


def _roll(state: Race, players: Sequence[str], by: By | None) -> Dialogue[Move]:
    ledger = state.ledger
    faces = yield from abilities.roll(f"{players[ledger.turn]} rolls", ledger.round, ledger.turn)
    return RollDice(faces, by)


def _with_dice(state: Race, players: Sequence[str]) -> Dialogue[Move]:
    ledger, throw = state.ledger, state.throw
    choices = [
        Choice("Steal", "steal", Pad.UP),
        Choice("Reveal", "reveal", Pad.LEFT),
        Choice("Pass", "pass", Pad.OK),
    ]
    if state.sigil and throw.fresh:
        choices.append(Choice("Sigil", "sigil", Pad.RIGHT, detail="Reroll any of the dice"))
    if not state.sigil and throw.abilities:
        choices.append(Choice("Reset", "reset", Pad.RIGHT, detail="Regain the Sigil"))
    if throw.abilities:
        choices.append(Choice("Ability", "ability", Pad.DOWN, detail="What these dice offer"))
    show = [abilities.drawn(throw.faces), *view.latest(state, players)]
    question, rule = f"{players[ledger.turn]}: slip, then?", f"{_TURN_RULE} {DOUBLES_RULE}"
    while (key := (yield from Choose(question, choices, show=show, rule=rule))) == "ability":
        yield from abilities.read_about(ability_texts(state), throw.abilities)
    if key == "steal":
        return Steal((yield from Choose("Where was the Target?", place_choices(), rule=PLACE_RULE)))
    if key == "reveal":
        return (yield from _reveal(state, players, ledger.turn, None))
    if key == "sigil":
        return (yield from abilities.spend_sigil(throw.faces, ledger.round, ledger.turn))
    return Reset() if key == "reset" else Pass()


def _guide(state: Race, players: Sequence[str]) -> Dialogue[Move]:
    room_for_all = len(players) <= 4 or not any(state.ledger.scores)
    show = view.hauls(state, players) if room_for_all else view.latest(state, players)
    seat = yield from _who("Who steals/Reveals?", state, players, show)
    choices: list[Choice[Place | str]] = [*place_choices(), Choice("Reveal", "reveal", Pad.LEFT)]
    if state.ledger.scores[seat] >= GOAL:  # Only a corrected score gets here: it wins on a pass.
        choices.append(Choice("Pass, and win", "pass", Pad.OK))
    key = yield from Choose(f"{players[seat]} steals where?", choices, rule=PLACE_RULE)
    if isinstance(key, Place):
        return Steal(key, By(seat))
    return Pass(By(seat)) if key == "pass" else (yield from _reveal(state, players, seat, By(seat)))


def _who(
    question: str, state: Race, players: Sequence[str], show: Sequence[Part] = ()
) -> Choose[int]:
    start = state.standing.index(state.ledger.turn)
    return Choose(question, seats(players, state.standing), start, show=show, rule=_TURN_RULE)


def _reveal(state: Race, players: Sequence[str], seat: int, by: By | None) -> Dialogue[Move]:
    others = seats(players, [other for other in state.standing if other != seat])
    accused = yield from Choose("Whose Cutpurse?", others, rule=_REVEAL_RULE).unless_obvious()
    answers: list[Choice[Literal["correct", "wrong"]]] = [
        Choice("Wrong", "wrong", Pad.LEFT),
        Choice("Correct", "correct", Pad.RIGHT),
    ]
    show = [Text(f"{players[accused]} must answer truthfully.")]
    question = f"Is {players[seat]} right?"
    return Reveal(accused, (yield from Choose(question, answers, show=show, rule=_REVEAL_RULE)), by)
