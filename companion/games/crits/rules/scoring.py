"""What a round pays, and how the game ends. Both tracks score here."""

from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger
from companion.games.crits.components import ROUNDS, Challenge
from companion.games.crits.options import Options
from companion.games.crits.state import PLAYER, CritsState, Earnings, SeatState

SOLO_WIN = 25
RANKS = {40: "Master of Fortune", 35: "Savvy Gambler", 30: "Coinspinner", 25: "Street Hustler"}


def solo_pay(off: int) -> int:
    return 5 - 2 * abs(off)


def matches(own: SeatState, challenge: Challenge | None) -> bool:
    """Whether the dice that this Challenge looks at show the number of tricks won."""
    if challenge is Challenge.BRUTAL and own.bid is not None:
        return own.bid == own.tricks
    if own.tallied_match is not None:
        return own.tallied_match
    return challenge is not Challenge.BRUTAL and any(t.value == own.tricks for t in own.used)


def challenge_pay(state: CritsState, seat: int) -> int:
    """Before the purse's floor of $0."""
    own, tricks = state.seats[seat], [own.tricks for own in state.seats]
    match state.challenge:
        case Challenge.TRICKY:
            return 0 if matches(own, state.challenge) else 4
        case Challenge.FRIENDLY:
            return 3 if matches(own, state.challenge) else 0
        case Challenge.BRUTAL:
            return 5 if matches(own, state.challenge) else 0
        case Challenge.CREATIVE if tricks.count(own.tricks) == 1:
            return {max(tricks): 2, min(tricks): 3}.get(own.tricks, 0)
        case Challenge.CREATIVE:
            return 0
    return solo_pay(state.need)


def earn(
    state: CritsState, seat: int, quests: int = 0, bards: int = 0, challenge: int = 0
) -> CritsState:
    challenge = max(challenge, -state.ledger.scores[seat])
    earnings = list(state.earnings)
    so_far = earnings[seat]
    earnings[seat] = Earnings(
        so_far.quests + quests, so_far.bards + bards, so_far.challenges + challenge
    )
    ledger = state.ledger.pay(seat, quests + bards + challenge)
    return evolve(state, ledger=ledger, earnings=tuple(earnings))


def pay_round(state: CritsState) -> CritsState:
    for seat in range(len(state.earnings)):
        bards = 0 if state.options.solo else state.seats[seat].bards
        state = earn(state, seat, bards=bards, challenge=challenge_pay(state, seat))
    return state


def new_round(ledger: Ledger, options: Options, earnings: tuple[Earnings, ...]) -> CritsState:
    return CritsState(ledger, options, earnings, (SeatState(),) * len(options.names))


def next_round(state: CritsState) -> CritsState:
    """Or the end of the game, unless the most loot is tied."""
    ledger = state.ledger
    if ledger.round >= ROUNDS and len(ledger.most()) == 1:
        return finish(state)
    ledger = evolve(ledger, round=ledger.round + 1, turn=ledger.most()[0])
    return new_round(ledger, state.options, state.earnings)


def finish(state: CritsState) -> CritsState:
    ledger = state.ledger
    if not state.options.solo:
        return evolve(state, ledger=ledger.finish(ledger.most()))
    rank = next((rank for least, rank in RANKS.items() if ledger.scores[PLAYER] >= least), None)
    return evolve(state, ledger=ledger.finish([PLAYER] if rank else [], rank))
