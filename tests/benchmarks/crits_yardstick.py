"""The yardstick for the Crits bots: each choice is the best by eight random playouts.

It picks its card, die and reroll that way, and its bids too. It uses no CRIT. The playouts run on
plain lists, as the rules would take ten times as long.
"""

from dataclasses import dataclass

from companion.games.crits import moves
from companion.games.crits.components import BARD, FACES, TRICKS, Challenge, Suit
from companion.games.crits.rules import hands
from companion.games.crits.rules.tricks import STRENGTH, judge
from companion.games.crits.state import Played

BIDS_AT_RANDOM = 0.3
"""How often a seat in a playout bids a die that could still come true."""


@dataclass(frozen=True)
class Yardstick:
    playouts: int = 8

    def __call__(self, seen, rng):
        state, seat = seen.state, seen.seat
        if state.turn:
            return [moves.Done()]
        legal = [move for move in seen.rules.legal_moves(state) if move != moves.Sneak()]
        if not state.begun or not self.playouts:
            return [rng.choice(legal)]
        worlds = [hands.determinise(state, rng) for _ in range(self.playouts)]

        def earnings(move):
            if isinstance(move, moves.Lay):
                return sum(playout(world, seat, move, rng) for world in worlds)
            return sum(playout(seen.rules.apply(world, move), seat, None, rng) for world in worlds)

        return [max(legal, key=earnings)]


def playout(state, me, first, rng):
    """What this seat earns from Bards and the Challenge, if all play at random after `first`."""
    options, seats, random = state.options, state.seats, rng.random
    cards = [list(own.hand) for own in seats]
    dice = [[throw for throw in own.screen if throw.die in own.unused] for own in seats]
    shown = [value for _, value in seats[me].used]
    tricks, bards, bid = [own.tricks for own in seats], seats[me].bards, seats[me].bid
    waiting, suit, plays = state.waiting, state.suit, list(state.plays)
    for number in range(state.tricks + 1, TRICKS + 1):
        for seat in waiting:
            hand, left = cards[seat], dice[seat]
            if first:
                card, suit = first.card.suit, suit or first.card.declared
                at, reroll, first = [die for die, _ in left].index(first.die), first.reroll, None
            else:
                allowed = [c for c in hand if c is suit or c is BARD] if suit in hand else hand
                card, at = allowed[int(random() * len(allowed))], int(random() * len(left))
                reroll = random() < 0.5
            suit = suit or (rng.choice(options.suits) if card is BARD else card)
            hand.remove(card)
            throw = left.pop(at)
            if reroll:
                throw = FACES[throw.die][int(random() * throw.die)]
            plays.append((seat, card, throw, False))
            if seat == me:
                shown.append(throw.value)
        winner = taker(suit, plays, options)
        tricks[winner] += 1
        if winner == me:
            bards += [play[1] for play in plays].count(BARD)
        possible = tricks[me] <= shown[-1] <= tricks[me] + TRICKS - number
        if bid is None and possible and (number == TRICKS or random() < BIDS_AT_RANDOM):
            bid = shown[-1]
        waiting, suit, plays = options.clockwise[winner], None, []
    return bards + challenge_pay(state.challenge, tricks, tricks[me], shown, bid)


def taker(suit, plays, options):
    if suit in (Suit.DRUID, Suit.PALADIN) or any(play[3] for play in plays):
        return judge(suit, [Played(*play) for play in plays], options.druid_ranks_cards).winner
    best, strength = (), STRENGTH[suit]
    for seat, card, throw, _ in plays:
        if (card is suit or card is BARD) and strength[throw] >= best:
            winner, best = seat, strength[throw]
    return winner


def challenge_pay(challenge, everyone, tricks, shown, bid):
    if challenge is Challenge.CREATIVE:
        alone = everyone.count(tricks) == 1
        return alone * (2 * (tricks == max(everyone)) + 3 * (tricks == min(everyone)))
    if challenge is Challenge.BRUTAL:
        return 5 * (bid == tricks)
    return 4 * (tricks not in shown) if challenge is Challenge.TRICKY else 3 * (tricks in shown)
