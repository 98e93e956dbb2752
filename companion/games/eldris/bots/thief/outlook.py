"""How hard judges the end of its turn: by its chance of winning from there.

The coming round is worked out from where the cards stand: whether a rival can Reveal it, what the
rivals can steal, and what it can then steal or Reveal itself. The `race` prices what follows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise
from statistics import fmean

from companion.engine.moves import HIDDEN
from companion.games.eldris import moves
from companion.games.eldris.bots.coach.routes import SPOTS
from companion.games.eldris.bots.thief import odds
from companion.games.eldris.bots.thief.beliefs import Belief, Beliefs
from companion.games.eldris.bots.thief.race import USUAL_LEAD, Runner, chance
from companion.games.eldris.bots.thief.search import CROWD, Outcome, Where
from companion.games.eldris.components.cards import Card
from companion.games.eldris.rules.group import FORFEIT, GOAL, GUILD_REWARD
from companion.games.eldris.state.dealt import DealtState

# By how many suspects the table has for a Cutpurse: one, two and so on, and last more than a crowd.
_NAMED = (0.97, 0.55, 0.15, 0.06, 0.03, 0)
"""The chance that a rival who can reach it names it."""
_MISNAMED = (0, 0.4, 0.12, 0.04, 0, 0)
"""The chance that this rival wastes its turn on another suspect."""
_LEAD = (0.42, 0.36, 0.3, 0.26, 0.22, USUAL_LEAD)
"""A rival's chance of a correct Reveal on each later turn."""
_LIKELY = 0.1
"""Suspects with less of a chance are taken to be anywhere."""
_FOLLOWED = 8
"""So are those past about this many, among all the rivals."""


@dataclass(frozen=True)
class _Rival:
    suspects: list[tuple[Card, float]]
    elsewhere: float
    sure: float
    """The chance of knowing its Cutpurse once it has had another turn."""
    enough: int
    """The most loot that it has a use for."""
    if_it_reveals: float
    if_revealed: float
    """The bot's chance of winning, if either names the other in the coming round."""
    if_it_passes: float
    """By how much that would multiply the chance, less 1."""


class _Round:
    """The coming round, with these hauls and this much known."""

    def __init__(
        self, state: DealtState, scores: list[int], beliefs: Beliefs, suspects: int
    ) -> None:
        seat, exposure = state.seat, min(suspects, CROWD + 1) - 1
        self._named, self._misnamed = _NAMED[exposure], _MISNAMED[exposure]
        self._public = state.shadows
        seats = [rival for rival in state.standing if rival != seat]
        tops = {s: next(iter(beliefs.get(s, {}).values()), 0) for s in seats}
        own = Runner(scores[seat], _LEAD[_as_if_among(max(tops.values())) - 1])
        lead = USUAL_LEAD + (_LEAD[exposure] - USUAL_LEAD) / len(seats) ** 0.5
        rivals = tuple(Runner(scores[rival], round(lead, 2)) for rival in seats)
        after = [
            chance(Runner(own.score + loot, own.lead, played=True), rivals)
            for loot in (0, *odds.LOOTS)
        ]
        self._base, self._rises = after[0], [more - less for less, more in pairwise(after)]
        self.coin = (after[-1] - after[0]) / odds.LOOTS[-1]
        """What half a coin adds to the chance."""
        self._rivals = [
            _rival(own, rivals, at, beliefs.get(rival, {})) for at, rival in enumerate(seats)
        ]

    def chance(self, where: Where, cutpurse: Card, targets: list[Card], undrawn: int) -> float:
        here, spots = where[cutpurse], tuple([where[card] for card in targets])
        least, edge, corner = odds.best_theft(here, spots, undrawn)
        rises, later = self._rises, odds.MEETS_LATER[here]
        steals = own = self._base + least * rises[0] + edge * rises[1] + corner * rises[2]
        anywhere, free, caught, held_up = odds.theft_anywhere(here)[0], 1.0, 0.0, 1.0
        theirs = (spots, undrawn) if self._public else ((), 2)
        for rival in self._rivals:
            usual = _usual_loot(rival.enough)
            near = meets = rival.elsewhere * anywhere
            loot = rival.elsewhere * usual
            for card, share in rival.suspects:
                spot = where[card]
                near += share * odds.theft(spot, here)[0]
                meets += share * later[spot]
                loot += share * odds.mean_loot(spot, *theirs, rival.enough)
            own += meets * rival.sure * max(0, rival.if_revealed - max(own, steals))
            names = near * self._named
            caught, free = caught + free * names * rival.if_it_reveals, free * (1 - names)
            idle = 1 - loot / usual
            idle += (1 - idle) * near * self._misnamed / (1 - names)
            held_up *= max(0, 1 + idle * rival.if_it_passes)
        return caught + free * own * held_up


@cache
def _usual_loot(enough: int) -> float:
    return fmean(odds.mean_loot(spot, (), 2, enough) for spot in SPOTS)


def _as_if_among(top: float) -> int:
    """How many equal suspects leave the likeliest this chance."""
    return min(CROWD + 1, round(1 / top)) if top else CROWD + 1


def _rival(own: Runner, rivals: tuple[Runner, ...], at: int, belief: Belief) -> _Rival:
    rival, others = rivals[at], rivals[:at] + rivals[at + 1 :]
    followed = islice(belief.items(), max(2, _FOLLOWED // len(rivals)))
    likely = [(card, share) for card, share in followed if share >= _LIKELY]
    paid, owed = min(FORFEIT, own.score), min(FORFEIT, rival.score + odds.LOOTS[0])
    richer = Runner(rival.score + GUILD_REWARD + paid, played=True)
    # It pays its forfeit after its own turn, which may have won it the game.
    poorer = rival._replace(score=rival.score - owed * (rival.score + odds.LOOTS[-1] < GOAL))
    usual = chance(own, rivals)
    return _Rival(
        likely,
        elsewhere=1 - sum(share for _, share in likely),
        sure=0.55 + 0.4 * likely[0][1] if likely else 0.3,
        enough=min(odds.LOOTS[-1], max(1, GOAL - rival.score)),
        if_it_reveals=chance(own._replace(score=own.score - paid), (richer, *others)),
        if_revealed=chance(Runner(own.score + GUILD_REWARD + owed, played=True), (poorer, *others)),
        if_it_passes=chance(own, (rival._replace(played=True), *others)) / usual - 1
        if usual
        else 0,
    )


class Outlook:
    """A `Judge` for one turn."""

    def __init__(self, state: DealtState, beliefs: Beliefs) -> None:
        self._state, self._beliefs, self._duel = state, beliefs, len(state.standing) == 2
        self._rounds: dict[tuple[int, int, int | None], _Round] = {}
        self.coin = self._round(0, CROWD).coin

    def __call__(self, outcome: Outcome) -> Callable[[Where], float]:
        state, nick = self._state, outcome.nick
        if not isinstance(nick, moves.Accuse):
            return self._after(outcome, outcome.loot, outcome.suspects)
        gain = GUILD_REWARD + min(FORFEIT, state.ledger.scores[nick.seat])
        right = self._after(outcome, gain, outcome.suspects, nick.seat)
        if (share := self._beliefs[nick.seat][nick.card]) == 1:
            return right
        wrong = self._after(outcome, 0, 1)
        return lambda where: share * right(where) + (1 - share) * wrong(where)

    def _after(
        self, outcome: Outcome, gain: int, suspects: int, revealed: int | None = None
    ) -> Callable[[Where], float]:
        state, opening = self._state, outcome.opening
        puts_out = revealed is not None and not state.hands[revealed].others
        if state.ledger.scores[state.seat] + gain >= GOAL or (puts_out and self._duel):
            won = 1.0 if opening.move else 1.001  # No flourish is needed.
            return lambda where: won
        coming = self._round(gain, min(suspects, CROWD + 1), revealed)
        targets, undrawn = list(opening.targets), 0
        if isinstance(outcome.nick, moves.StealFrom):
            targets.remove(outcome.nick.card)
            if state.top and state.top != HIDDEN:
                targets.append(state.top)
            elif state.deck:
                undrawn = 1
        bonus = opening.bonus * coming.coin
        return lambda where: coming.chance(where, opening.cutpurse, targets, undrawn) + bonus

    def _round(self, gain: int, suspects: int, revealed: int | None = None) -> _Round:
        if (key := (gain, suspects, revealed)) not in self._rounds:
            state, beliefs = self._state, dict(self._beliefs)
            scores = list(state.ledger.scores)
            scores[state.seat] += gain
            if revealed is not None:
                scores[revealed] -= gain - GUILD_REWARD
                del beliefs[revealed]
            self._rounds[key] = _Round(state, scores, beliefs, suspects)
        return self._rounds[key]
