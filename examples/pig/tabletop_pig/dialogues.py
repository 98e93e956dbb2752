"""What the companion asks."""

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Roll
from companion.engine.views import Big
from tabletop_pig import help
from tabletop_pig.components import DARES, DIE
from tabletop_pig.moves import Again, Dare, Hold, Throw
from tabletop_pig.rules import purpose_of
from tabletop_pig.state import PigState


def dare(name: str) -> Dialogue[Move]:
    low, high = DARES[0], DARES[-1]
    pot = yield from Number(
        f"{name}'s dare?", low, high, 10, key="dare", rule=help.DARE, masked=True
    )
    return Dare(pot)


def roll(state: PigState, name: str) -> Dialogue[Move]:
    prompt = Roll(f"{name}'s roll", (DIE,), purpose_of(state), key="roll", rule=help.ROLL)
    (face,) = yield from prompt.numbers()
    return Throw(face)


def again_or_hold(state: PigState) -> Dialogue[Move]:
    choices = [Choice("Roll", Again(), key="again"), Choice("Hold", Hold(), key="hold")]
    pot = [Big(f"Pot {state.pot}")]
    return (yield from Choose("Again?", choices, key="again", show=pot, rule=help.HOLD))
