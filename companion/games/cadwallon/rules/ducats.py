"""Every way in which ducats change hands, the same on both tracks.

`state.payout` is public. A forfeit does not set it, as a gang may have less than it owes, and
the amount paid would give its hidden total away.
"""

from companion.engine.dice import D6
from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.games.cadwallon.components import (
    CHEST_BASE,
    CHEST_REWARD,
    FORFEIT,
    LEFT_BEHIND,
    MOST_BONUS,
    TREASURY,
    haul_worth,
    mission_pay,
)
from companion.games.cadwallon.moves import Count, Side
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState

MOST_DICE = 12


def check_dice(*faces: int) -> None:
    for face in faces:
        require(face in D6.faces, f"A d6 has no face {face}")


def check_side(side: Side) -> None:
    require(1 <= len(side.faces) <= MOST_DICE, f"Each side rolls 1 to {MOST_DICE} dice")
    check_dice(*side.faces)


def _pay(state: CadwallonState, amount: int) -> CadwallonState:
    return evolve(state, ledger=state.ledger.pay(state.ledger.turn, amount), payout=amount)


def open_chest(state: CadwallonState, purse: int | None) -> CadwallonState:
    if purse is not None:
        check_dice(purse)
    return _pay(evolve(state, opened=state.opened + 1), CHEST_REWARD + (purse or 0))


def cash_chests(state: CadwallonState, dice: tuple[int, ...]) -> CadwallonState:
    check_dice(*dice)
    return _pay(state, sum(dice) + CHEST_BASE * len(dice))


def fulfil(state: CadwallonState, count: int, bonus: int, *, red: bool) -> CadwallonState:
    require(0 <= bonus <= MOST_BONUS, "A Mission's bonus is 0, 1 or 2")
    return _pay(state, mission_pay(count, bonus, red=red))


def check_treasury(options: Options) -> None:
    require(options.has_treasury, "Only Adventure 1 has ducats in the Treasury")


def rob_treasury(state: CadwallonState) -> CadwallonState:
    return evolve(_pay(state, state.treasury), treasury=TREASURY)


def forfeit(state: CadwallonState, loser: int, winner: int) -> CadwallonState:
    return evolve(state, ledger=state.ledger.transfer(loser, winner, FORFEIT))


def fine(state: CadwallonState, loser: int, options: Options) -> CadwallonState:
    """A militiaman's winnings go to the Treasury in Adventure 1, and otherwise to the bank."""
    paid = min(FORFEIT, state.ledger.scores[loser])
    treasury = state.treasury + paid if options.has_treasury else state.treasury
    return evolve(state, ledger=state.ledger.pay(loser, -paid), treasury=treasury)


def final_count(state: CadwallonState, counts: tuple[Count, ...]) -> CadwallonState:
    ledger = state.ledger
    for count in counts:
        ledger = ledger.pay(
            count.seat, haul_worth(count.treasures) - LEFT_BEHIND * count.left_behind
        )
    ledger = ledger.finish(ledger.most())
    return evolve(state, ledger=ledger, counts=counts, before_count=state.ledger.scores)
