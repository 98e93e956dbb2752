"""What a round pays, and how the game ends. Both levels score here."""

from dataclasses import replace

from companion.engine.ledger import Ledger
from companion.games.crits.pieces import ROUNDS, Challenge
from companion.games.crits.state import PLAYER, Earnings, House, Party, Tavern

SOLO_WIN = 25
RANKS = {40: "Master of Fortune", 35: "Savvy Gambler", 30: "Coinspinner", 25: "Street Hustler"}


def solo_pay(off: int) -> int:
    return 5 - 2 * abs(off)


def matches(party: Party, challenge: Challenge | None) -> bool:
    """Whether the dice that this Challenge looks at show the number of tricks won."""
    if challenge is Challenge.BRUTAL and party.bid is not None:
        return party.bid == party.tricks
    if party.tallied_match is not None:
        return party.tallied_match
    return challenge is not Challenge.BRUTAL and any(t.value == party.tricks for t in party.used)


def challenge_pay(state: Tavern, seat: int) -> int:
    """Before the purse's floor of $0."""
    party, tricks = state.parties[seat], [party.tricks for party in state.parties]
    match state.challenge:
        case Challenge.TRICKY:
            return 0 if matches(party, state.challenge) else 4
        case Challenge.FRIENDLY:
            return 3 if matches(party, state.challenge) else 0
        case Challenge.BRUTAL:
            return 5 if matches(party, state.challenge) else 0
        case Challenge.CREATIVE if tricks.count(party.tricks) == 1:
            return {max(tricks): 2, min(tricks): 3}.get(party.tricks, 0)
        case Challenge.CREATIVE:
            return 0
    return solo_pay(state.need)


def earn(state: Tavern, seat: int, quests: int = 0, bards: int = 0, challenge: int = 0) -> Tavern:
    challenge = max(challenge, -state.ledger.scores[seat])
    earnings = list(state.earnings)
    so_far = earnings[seat]
    earnings[seat] = Earnings(
        so_far.quests + quests, so_far.bards + bards, so_far.challenges + challenge
    )
    ledger = state.ledger.pay(seat, quests + bards + challenge)
    return replace(state, ledger=ledger, earnings=tuple(earnings))


def pay_round(state: Tavern) -> Tavern:
    for seat in range(len(state.earnings)):
        bards = 0 if state.house.solo else state.parties[seat].bards
        state = earn(state, seat, bards=bards, challenge=challenge_pay(state, seat))
    return state


def new_round(ledger: Ledger, house: House, earnings: tuple[Earnings, ...]) -> Tavern:
    return Tavern(ledger, house, earnings, (Party(),) * len(house.names))


def next_round(state: Tavern) -> Tavern:
    """Or the end of the game, unless the most loot is tied."""
    ledger = state.ledger
    if ledger.round >= ROUNDS and len(ledger.most()) == 1:
        return finish(state)
    ledger = replace(ledger, round=ledger.round + 1, turn=ledger.most()[0])
    return new_round(ledger, state.house, state.earnings)


def finish(state: Tavern) -> Tavern:
    ledger = state.ledger
    if not state.house.solo:
        return replace(state, ledger=ledger.finish(ledger.most()))
    rank = next((rank for least, rank in RANKS.items() if ledger.scores[PLAYER] >= least), None)
    return replace(state, ledger=ledger.finish([PLAYER] if rank else [], rank))
