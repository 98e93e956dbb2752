"""After a dealt game: every secret, what each bot believed, and when it found you out."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from companion.engine.moves import COMMON_MOVES
from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Advice
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Text
from companion.games.eldris import moves
from companion.games.eldris.bots.thief.beliefs import Beliefs
from companion.games.eldris.bots.thief.levels import HABITS
from companion.games.eldris.components.square import steps_between
from companion.games.eldris.rules.dealt import clues
from companion.games.eldris.rules.dealt.secrets import conceal
from companion.games.eldris.state.dealt import DealtState
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dealt.board import FEW
from companion.games.eldris.views.dealt.news import ends_turn, narrate

Steps = Sequence[Step[DealtState]]
_OPEN = (
    moves.Square,
    moves.RollDice,
    moves.Reroll,
    moves.Sigil,
    moves.Reset,
    moves.Look,
    moves.Slip,
)
"""The table saw all that there was to these."""


def secrets(steps: Steps, setup: Setup, cast: Cast) -> Advice:
    """A page for the deal, and one for each turn with the draws that followed it."""
    steps = [step for step in steps if not isinstance(step.move, COMMON_MOVES)]
    pages, first = [], next((n for n, s in enumerate(steps) if s.move.verb == "cutpurse"), None)
    dealing = [Text(narrate(s, cast, setup.players)) for s in steps[:first]]
    pages.append(
        Page("The deal", tuple(dealing) or (Text("No card was dealt."),), key="review.deal")
    )
    for _, turn in groupby(steps[first:] if first else (), key=_turn_of):
        pages.append(_turn_page(list(turn), setup, cast))
    return Advice(tuple(pages))


def _turn_of(step: Step[DealtState]) -> int:
    replaces = step.before.owed is not None or isinstance(step.move, moves.Target)
    return len(step.before.turns) - replaces


def _turn_page(steps: Steps, setup: Setup, cast: Cast) -> Page:
    before, lines = steps[0].before, []
    for step in steps:
        if ends_turn(step):
            lines.append(_holding(step.before, cast))
        if not isinstance(step.move, _OPEN):
            lines.append(narrate(step, cast, setup.players))
        if ends_turn(step) and step.before.seat in setup.bots:
            lines.append(_why(step, setup))
    title = f"Round {before.ledger.round}: {setup.players[before.seat]}"
    return Page(title, tuple(map(Text, lines or ["The game ended here."])), key="review.turn")


def _holding(state: DealtState, cast: Cast) -> str:
    hand, cast = state.hand, cast.on(state.square)
    role = "Shadow" if state.shadows else "Targets"
    return joined("Is ", cast.names(hand.cards[:1]), f". {role}: ", cast.names(hand.others), ".")


def _why(step: Step[DealtState], setup: Setup) -> str:
    state, seat = step.before, step.before.seat
    if isinstance(move := step.move, moves.Accuse):
        share = _believed(state, seat, setup)[move.seat].get(move.card, 0)
        return f"Why: it made that {share:.0%} likely."
    if isinstance(move, moves.StealFrom):
        if step.after.ledger.over:
            return "Why: it wins the game."
        count = len(clues.suspects(step.after)[seat])
        return f"Why: the best theft that it found. Suspects left to hide among: {count}."
    spot = state.square.index
    steps = [steps_between(spot(state.hand.cards[0]), spot(card)) for card in state.targets(seat)]
    near = f" Steps to a Target: {min(steps)}." if steps else ""
    return f"Why: it found no Nick worth making.{near}"


def _believed(state: DealtState, bot: int, setup: Setup) -> Beliefs:
    return HABITS[setup.bots[bot]].believe(conceal(state, bot), bot)


def beliefs(steps: Steps, setup: Setup, cast: Cast) -> Advice:
    """A page for what each bot made of each person, at the start of each of its turns."""
    people = [seat for seat in range(len(setup.players)) if seat not in setup.bots]
    pages = []
    for bot in sorted(setup.bots):
        rolls = (step.before for step in steps if isinstance(step.move, moves.RollDice))
        moments = [(s, _believed(s, bot, setup)) for s in rolls if s.seat == bot]
        for seat in people or sorted(setup.bots.keys() - {bot}):
            known = [(state, believed) for state, believed in moments if seat in believed]
            lines = [_found_out(known, seat, setup.players[seat]), *_guesses(known, seat, cast)]
            title = f"{setup.players[bot]} on {setup.players[seat]}"
            pages.append(Page(title, tuple(map(Text, lines)), key="review.beliefs"))
    return Advice(tuple(pages))


def _found_out(moments: Sequence[tuple[DealtState, Beliefs]], seat: int, name: str) -> str:
    """When it first gave each of the player's Cutpurses better than even odds."""
    rounds: dict[int, int] = {}
    for state, believed in moments:
        if believed[seat].get(state.hands[seat].cards[0], 0) > 0.5:
            rounds.setdefault(state.trails[seat].guise, state.ledger.round)
    if not rounds:
        return f"Never found {name} out."
    first, *later = map(str, rounds.values())
    return (
        f"Found {name} out in round {first}{', and again in ' if later else ''}{', '.join(later)}."
    )


def _guesses(moments: Sequence[tuple[DealtState, Beliefs]], seat: int, cast: Cast) -> Iterator[str]:
    for state, believed in moments:
        name, number = cast.on(state.square).name, state.ledger.round
        likely = [(card, p) for card, p in islice(believed[seat].items(), 3) if p >= 1 / FEW]
        guesses = [joined(name(card), f" {share:.0%}") for card, share in likely]
        truth = joined(". It was ", name(state.hands[seat].cards[0]), ".")
        label = Phrase(f"Round {number}: ", short=f"R{number} ")
        yield joined(label, joined(*guesses, between=", ") or "no idea", truth)
