"""Who takes a trick, and why."""

from collections.abc import Sequence
from functools import lru_cache

from companion.games.crits.components import AIMS, BARD, DICE, FACES, LED_SUITS, Suit, Throw
from companion.games.crits.state import Played, Verdict


def merit(suit: Suit, value: int) -> int:
    """More is better. A Druid's value has no merit of its own: see `best_values`."""
    if suit is Suit.WIZARD:
        return -abs(value - 5)
    return -value if suit is Suit.ROGUE else value


STRENGTH = {
    suit: {throw: (merit(suit, throw.value), die) for die in DICE for throw in FACES[die]}
    for suit in LED_SUITS
}
"""How throws rank in each suit: by their merit, and then by the larger die."""


def beats(suit: Suit, mine: Throw, his: Throw, *, leading: bool) -> bool:
    """A solo trick in which both cards count. A dead heat goes to the one who follows."""
    ours, theirs = STRENGTH[suit][mine], STRENGTH[suit][his]
    return ours > theirs if leading else ours >= theirs


@lru_cache(maxsize=4096)
def best_values(suit: Suit, values: tuple[int, ...], druid_ranks_cards: bool) -> frozenset[int]:
    if suit is Suit.DRUID:
        ranked = sorted(values if druid_ranks_cards else set(values), reverse=True)
        return frozenset(ranked[:2][-1:])
    top = max(merit(suit, value) for value in values)
    return frozenset(value for value in values if merit(suit, value) == top)


def judge(suit: Suit, plays: Sequence[Played], druid_ranks_cards: bool = False) -> Verdict:
    """`plays` are in the order played. Each reason fits one row of the OLED."""
    winner, reason = _winner(suit, plays, druid_ranks_cards)
    return Verdict(winner.seat, reason, suit, tuple(plays))


def _winner(suit: Suit, plays: Sequence[Played], druid_ranks_cards: bool) -> tuple[Played, str]:
    running = [play for play in plays if play.card is suit or play.card is BARD]
    if len(running) == 1:
        return running[0], "Nobody followed suit"
    if suit is Suit.PALADIN:
        running = [play for play in running if play.throw.die == plays[0].throw.die]
        if len(running) == 1:
            return running[0], f"No other Paladin on a d{plays[0].throw.die}"

    values = tuple(sorted([play.throw.value for play in running]))
    best = best_values(suit, values, druid_ranks_cards)
    tied = [play for play in running if play.throw.value in best]
    if len(tied) == 1:
        aim = "spot on" if best == {5} and suit is Suit.WIZARD else AIMS[suit]
        return tied[0], f"{tied[0].throw.value} is {aim}"

    tie = "Tie at " + "/".join(map(str, sorted(best)))
    if defenders := [play for play in tied if play.defends]:
        return defenders[-1], f"{tie}: {'last Defend' if defenders[1:] else 'Defend'}"
    largest = [play for play in tied if play.throw.die == max(p.throw.die for p in tied)]
    return largest[-1], f"{tie}: {'larger die' if len(largest) == 1 else 'later play'}"
