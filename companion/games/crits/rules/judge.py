"""Who takes a trick, and why."""

from collections.abc import Sequence

from companion.games.crits.components import AIMS, BARD, Suit, Throw
from companion.games.crits.state import Played, Verdict


def merit(suit: Suit, value: int) -> int:
    """More is better. A Druid's value has no merit of its own: see `best_values`."""
    if suit is Suit.WIZARD:
        return -abs(value - 5)
    return -value if suit is Suit.ROGUE else value


def strength(suit: Suit, throw: Throw) -> tuple[int, int]:
    return merit(suit, throw.value), throw.die


def beats(suit: Suit, mine: Throw, his: Throw, *, leading: bool) -> bool:
    """A solo trick in which both cards count. A dead heat goes to the one who follows."""
    ours, theirs = strength(suit, mine), strength(suit, his)
    return ours > theirs if leading else ours >= theirs


def best_values(suit: Suit, values: Sequence[int], druid_ranks_cards: bool) -> set[int]:
    if suit is Suit.DRUID:
        ranked = sorted(values if druid_ranks_cards else set(values), reverse=True)
        return {ranked[:2][-1]}
    top = max(merit(suit, value) for value in values)
    return {value for value in values if merit(suit, value) == top}


def judge(suit: Suit, plays: Sequence[Played], druid_ranks_cards: bool = False) -> Verdict:
    """`plays` are in the order played. Each reason fits one row of the OLED."""

    def verdict(play: Played, reason: str) -> Verdict:
        return Verdict(play.seat, reason, suit, tuple(plays))

    running = [play for play in plays if play.card in (suit, BARD)]
    if len(running) == 1:
        return verdict(running[0], "Nobody followed suit")
    if suit is Suit.PALADIN:
        running = [play for play in running if play.throw.die == plays[0].throw.die]
        if len(running) == 1:
            return verdict(running[0], f"No other Paladin on a d{plays[0].throw.die}")

    best = best_values(suit, [play.throw.value for play in running], druid_ranks_cards)
    tied = [play for play in running if play.throw.value in best]
    if len(tied) == 1:
        aim = "spot on" if suit is Suit.WIZARD and best == {5} else AIMS[suit]
        return verdict(tied[0], f"{tied[0].throw.value} is {aim}")

    tie = "Tie at " + "/".join(map(str, sorted(best)))
    if defenders := [play for play in tied if play.defends]:
        return verdict(defenders[-1], f"{tie}: {'last Defend' if defenders[1:] else 'Defend'}")
    largest = [play for play in tied if play.throw.die == max(p.throw.die for p in tied)]
    return verdict(largest[-1], f"{tie}: {'larger die' if len(largest) == 1 else 'later play'}")
