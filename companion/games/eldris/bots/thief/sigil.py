"""Whether hard spends its Sigil, and on which dice."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter

from companion.engine.frozen import evolve
from companion.games.eldris import moves
from companion.games.eldris.bots.coach.routes import route_tables
from companion.games.eldris.bots.thief import openings
from companion.games.eldris.bots.thief.dice import Faces, Movers, after_reroll
from companion.games.eldris.bots.thief.outlook import Outlook
from companion.games.eldris.bots.thief.search import first_plans
from companion.games.eldris.components.dice import REROLLS, SLIP_DICE, Throw
from companion.games.eldris.state.dealt import DealtState

_MOVING = 0.9
"""What Dexterity or Wisdom adds to a turn, in half-coins. Searching them all would be slow."""


def best_reroll(
    state: DealtState, now: float, accusations: Sequence[moves.Accuse], judge: Outlook
) -> tuple[int, ...]:
    """No dice, unless a reroll beats what the throw is worth `now` by more than the Sigil."""
    tables = route_tables(SLIP_DICE)
    plain = evolve(openings.as_it_stands(state), diagonals=False)
    each = [plain, evolve(plain, ability="str", diagonals=True), *openings.changes(state, "con")]
    # The dice only say which routes are allowed, so one list of plans serves every throw.
    plans = [p for o in each for p in first_plans(tables, o, tables.every, accusations, judge)]
    plans.sort(key=attrgetter("worth"), reverse=True)
    movers = Movers(tables, state.square)

    @cache
    def worth(faces: Faces) -> float:
        allowed, offered = movers.allowed(faces), Throw(faces).abilities
        spare = _MOVING if {"dex", "wis"} & set(offered) else openings.SIGIL * bool(offered)
        best = 0.0
        for plan in plans:
            ability = plan.outcome.opening.ability
            if (not ability or ability in offered) and plan.routes & allowed:
                if not ability:
                    return max(best, min(1, plan.worth + spare * judge.coin))
                best = max(best, plan.worth)
        return best

    def mean(dice: tuple[int, ...]) -> float:
        throws = after_reroll(state.throw.faces, dice)
        return sum(chance * worth(faces) for faces, chance in throws.items())

    dice = max(REROLLS, key=mean)
    return dice if mean(dice) > now + openings.SIGIL * judge.coin else ()
