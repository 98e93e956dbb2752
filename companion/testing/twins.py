"""Twins: two matches that differ only in what one viewer may not know."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from itertools import chain, islice
from typing import Any

from companion.engine.errors import Refusal
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import COMMON_MOVES, Adjust, Move
from companion.engine.playable import CHANCE, Playable
from companion.engine.playout import bot_to_act
from companion.engine.privacy import seen_move, seen_state
from companion.engine.rules import Step
from companion.engine.views import Viewer
from companion.testing.checks import Disguise

SCORES = "hidden scores"
DISGUISED = "the disguise"
CHANGES_OF_A_KIND = 3
MOST_TRIES = 12
OTHER_DRAWS = 3


@dataclass(frozen=True)
class Twins:
    one: Match
    other: Match
    viewer: Viewer
    differ_in: frozenset[str]
    """The verbs of the moves that were changed, or SCORES, or DISGUISED."""


def secrets_in(match: Match, viewer: Viewer) -> set[str]:
    """The kinds of secret that the rules say they are keeping from this viewer now."""
    verbs = {step.move.verb for step in _secret_steps(match, viewer)}
    return verbs | {SCORES} if match.rules.hidden_scores else verbs


def twins_of(match: Match, viewer: Viewer, disguise: Disguise | None = None) -> Iterator[Twins]:
    if disguise:
        moves, steps = list(disguise(match, viewer)), match.steps()
        if moves != [step.move for step in steps]:
            automatic = [step.automatic for step in steps] + [False] * len(moves)
            other = _played(replace(match, last=None), zip(moves, automatic, strict=False))
            changed = {step.move.verb for step in steps if step.move not in moves}
            yield Twins(match, other, viewer, frozenset({DISGUISED, *changed}))
    if twins := _with_other_secrets(match, viewer):
        yield twins
    if match.rules.hidden_scores:
        poorer = richer = match
        others = [scorer for scorer in range(len(match.scorers)) if scorer != viewer]
        for scorer in others:
            poorer = poorer.play(Adjust(scorer, -999))
            richer = richer.play(Adjust(scorer, 50 + 7 * scorer))
        if others and alike(poorer, richer, viewer):
            yield Twins(poorer, richer, viewer, frozenset({SCORES}))


def unseen_moves(match: Match) -> Iterator[Twins]:
    """Positions of this game, each with and without a legal move that the table would not know of.

    Random play seldom makes such a move, and a count of moves is enough to give it away.
    """
    rules = match.rules
    if not isinstance(rules, Playable):
        return
    for step in match.steps():
        before = replace(match, last=step.previous)
        if rules.actor(step.before) is CHANCE or bot_to_act(before) is not None:
            continue
        for move in {type(move): move for move in rules.legal_moves(step.before)}.values():
            other = before.play(move)
            assert other.last
            if not seen_move(rules, other.last, other.state, None) and alike(before, other, None):
                yield Twins(before, other, None, frozenset({f"an unseen {move.verb}"}))


def alike(one: Match, other: Match, viewer: Viewer) -> bool:
    """Whether the rules have told this viewer of the same moves, turns and scores in both.

    The rest of the state is left out on purpose: what `conceal` forgets must show up as a leak.
    """
    ended = one.ledger.over or other.ledger.over
    return not ended and _known(one, viewer) == _known(other, viewer)


def _known(match: Match, viewer: Viewer) -> list[object]:
    known: list[object] = []
    rules, hidden = match.rules, match.rules.hidden_scores
    for step in match.steps():
        if move := seen_move(rules, step, match.state, viewer):
            ledger = step.after.ledger
            scores = [n for at, n in enumerate(ledger.scores) if at == viewer or not hidden]
            known.append((move, ledger.round, ledger.turn, scores))
    return [*known, seen_state(rules, match.state, viewer).ledger.turn]


def _secret_steps(match: Match, viewer: Viewer) -> list[Step[Any]]:
    own = (step for step in match.steps() if not isinstance(step.move, COMMON_MOVES))
    return [step for step in own if seen_move(match.rules, step, match.state, viewer) != step.move]


def _with_other_secrets(match: Match, viewer: Viewer) -> Twins | None:
    """Change the latest few secret moves of each kind, wherever the game still replays."""
    other, tried, changed = match, Counter[str](), set()
    for step in reversed(_secret_steps(match, viewer)):
        tried[step.move.verb] += 1
        if tried[step.move.verb] > CHANGES_OF_A_KIND:
            continue
        later = [(s.move, s.automatic) for s in other.steps(step.number)]
        for instead in islice(_alternatives(match, step, viewer), MOST_TRIES):
            with suppress(Refusal):
                moves = [(move, step.automatic) for move in instead]
                twin = _played(replace(match, last=step.previous), moves + later)
                if alike(match, twin, viewer):
                    other = twin
                    changed.add(step.move.verb)
                    break
    return Twins(match, other, viewer, frozenset(changed)) if changed else None


def _played(match: Match, moves: Iterable[tuple[Move, bool]]) -> Match:
    for move, automatic in moves:
        match = match.play(move, automatic=automatic)
    return match


def _alternatives(match: Match, step: Step[Any], viewer: Viewer) -> Iterator[Sequence[Move]]:
    """What might have been played in place of a secret move: another one, or none at all."""
    rules, move = match.rules, step.move
    secret = rules.secret(step, match.state)
    assert secret
    names = [field.name for field in fields(move)] if secret.whole else secret.fields
    same_kind = [s.move for s in match.steps() if type(s.move) is type(move)]
    if isinstance(rules, Playable) and rules.actor(step.before) is not CHANCE:
        same_kind += [m for m in rules.legal_moves(step.before) if type(m) is type(move)]
    drawn = (rules.due(step.before, Luck(str(seed))) for seed in range(OTHER_DRAWS))
    same_kind[:0] = [m for m in drawn if m and type(m) is type(move)]
    borrowed = (replace(move, **{n: getattr(other, n) for n in names}) for other in same_kind)
    nudged = (replace(move, **{n: value}) for n in names for value in _near(getattr(move, n)))
    if secret.whole:
        yield ()
    offered = [move]
    for other in chain(borrowed, nudged):
        if other not in offered and _can_be_written(match, other):
            offered.append(other)
            yield (other,)


def _near(value: Any) -> Iterator[Any]:
    """Other values of the same type."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, Enum):
        yield from (other for other in type(value) if other is not value)
    elif isinstance(value, int):
        yield from (value + change for change in (1, -1, 2, -2))
    elif type(value) is tuple:
        yield value[::-1]
        for at, item in enumerate(value):
            yield from ((*value[:at], other, *value[at + 1 :]) for other in _near(item))
    elif is_dataclass(value) and not isinstance(value, type):
        for field in fields(value):
            for other in _near(getattr(value, field.name)):
                yield replace(value, **{field.name: other})


def _can_be_written(match: Match, move: Move) -> bool:
    """The rules may take for granted whatever the grammar checks, such as that a seat exists."""
    try:
        return match.codec.read(match.codec.write(move)) == move
    except (Refusal, LookupError, ValueError):
        return False
