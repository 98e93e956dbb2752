"""A finished game, round by round beside the best play, with luck set apart from skill.

Each round's change in the player's lead over the Rivals is the sum of four parts:

    par       the best plan's value, averaged over all the dice that could have been rolled
    dice      what the dice that came, and any card drawn, added to that
    skill     the value of the plan that was played less the best one's: never above zero
    Threats   what the unmasking added to the value of the plan that was played
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from companion.engine.frozen import evolve
from companion.engine.presenter import Advice
from companion.engine.rules import Step
from companion.engine.views import Page, Rows, Text
from companion.games.eldris import moves
from companion.games.eldris.bots.coach import tactics
from companion.games.eldris.bots.coach.advice import dollars, move_by_move
from companion.games.eldris.bots.coach.search import Plan, best_plan, values
from companion.games.eldris.components.dice import ALL_DICE
from companion.games.eldris.components.square import DOLLAR
from companion.games.eldris.rules.solo import apply
from companion.games.eldris.state.solo import PLAYER, STAKE, SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

_CHANCE = (moves.RollDice, moves.Sigil, moves.Charisma, moves.Draw)


class Round(NamedTuple):
    start: SoloState
    """Once chance had had its say, up to the unmasking."""
    par: float
    best: Plan
    played: float
    result: float

    @property
    def dice(self) -> float:
        return self.best.value - self.par

    @property
    def skill(self) -> float:
        return round(self.played - self.best.value, 9)

    @property
    def threats(self) -> float:
        return self.result - self.played


def rounds(steps: Sequence[Step[SoloState]]) -> Iterator[Round]:
    for end in steps:
        if isinstance(end.move, moves.Unmask):
            number = end.before.ledger.round
            yield _round([step for step in steps if step.before.ledger.round == number], end)


def _round(steps: list[Step[SoloState]], end: Step[SoloState]) -> Round:
    for step in steps:
        if isinstance(step.move, moves.RollDice):
            rolled = step.after
        if isinstance(step.move, _CHANCE):
            start = step.after
        elif isinstance(step.move, moves.Intelligence) and not step.before.drawn:
            start = apply(step.before, moves.Draw(step.move.new))
    # A haul that was fixed partway through is taken to have been right all along.
    ledger = end.before.ledger.pay(PLAYER, STAKE * len(end.before.wagers))
    rolled, start = evolve(rolled, ledger=ledger), evolve(start, ledger=ledger)
    worth = values(rolled, tactics.THROWS)
    par = fmean(tactics.outcomes(worth, rolled.throw.faces, ALL_DICE))
    # Giving up an ability for the Sigil is no mistake where the coach would do the same.
    reset = any(isinstance(step.move, moves.Reset) for step in steps)
    best = tactics.plan(start) if reset or start.drawn else best_plan(start)
    ends = (apply(end.before, moves.Unmask(cards)) for cards in end.before.possible_threats)
    played = fmean(_lead(state, ledger.round) for state in ends)
    return Round(start, par, best, played, _lead(end.after, ledger.round))


def _lead(state: SoloState, number: int) -> float:
    return sum(e.player - e.rivals for e in state.events if e.round == number) / DOLLAR


def review(steps: Sequence[Step[SoloState]], cast: Cast) -> Advice:
    played = list(rounds(steps))
    sums = {
        "Par": sum(each.par for each in played),
        "Luck: dice": sum(each.dice for each in played),
        "Luck: Threats": sum(each.threats for each in played),
        "Skill": sum(each.skill for each in played),
        "Lead gained": sum(each.result for each in played),
    }
    pages = [Page("Luck and skill", (_rows(sums, total=True),), key="review.sums")]
    for each in played:
        pages += _pages(each, cast)
    return Advice(tuple(pages))


def _pages(each: Round, cast: Cast) -> list[Page]:
    title = f"Round {each.start.ledger.round}"
    worths = _rows({"Best plan": each.best.value, "Your plan": each.played, "Result": each.result})
    luck = Text(f"Luck: dice {dollars(each.dice)}, Threats {dollars(each.threats)}")
    if not each.skill:
        return [Page(f"{title}: best play", (worths, luck), key="review.round")]
    steps, _ = move_by_move(each.start, each.best.moves, cast)
    return [
        Page(f"{title}: missed ${-each.skill:.2f}", (worths, luck), key="review.round"),
        Page(
            with_traits(title + ": {}", each.start.throw.faces),
            (board(each.start, cast),),
            key="review.start",
        ),
        Page(
            f"{title}: the best plan", tuple(Text(page.title) for page in steps), key="review.plan"
        ),
    ]


def _rows(sums: dict[str, float], *, total: bool = False) -> Rows:
    return Rows(tuple((label, dollars(amount)) for label, amount in sums.items()), total)
