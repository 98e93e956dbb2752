"""The one filter for secrets. Presenters and bots are handed only what has been through it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from companion.engine.frozen import evolve
from companion.engine.moves import HIDDEN, Adjust, Move, Rejoin, Scoring
from companion.engine.rules import Rules, S, Secret, Step
from companion.engine.views import Viewer


def sees_score(rules: Rules[S], now: S, scorer: int, viewer: Viewer) -> bool:
    return now.ledger.over or not rules.hidden_scores or scorer == viewer


def seen_state(rules: Rules[S], state: S, viewer: Viewer) -> S:
    """The state as this viewer knows it. A score that is hidden from them reads 0."""
    if state.ledger.over:
        return state
    if rules.hidden_scores:
        scores = enumerate(state.ledger.scores)
        known = tuple(score if scorer == viewer else 0 for scorer, score in scores)
        state = replace(state, ledger=evolve(state.ledger, scores=known))
    return rules.conceal(state, viewer)


def seen_step(rules: Rules[S], step: Step[S], now: S, viewer: Viewer) -> Step[S] | None:
    """A past step as this viewer knows it now, or None if they do not know that it happened."""
    if now.ledger.over:
        return step
    if (move := seen_move(rules, step, now, viewer)) is None:
        return None
    before, after = (seen_state(rules, state, viewer) for state in (step.before, step.after))
    return Step(before, move, after, step.automatic, None, step.number)


def seen_steps(
    rules: Rules[S], steps: Sequence[Step[S]], now: S, viewer: Viewer
) -> Sequence[Step[S]]:
    """Those of these steps that the viewer knows of. Each is filtered only when it is read."""
    return _Filtered(rules, steps, now, viewer)


def seen_move(rules: Rules[S], step: Step[S], now: S, viewer: Viewer) -> Move | None:
    secret = None if now.ledger.over else _secret(rules, step, now)
    if secret is None or viewer in secret.audience:
        return step.move
    return None if secret.whole else replace(step.move, **dict.fromkeys(secret.fields, HIDDEN))


def _secret(rules: Rules[Any], step: Step[Any], now: Any) -> Secret | None:
    match step.move:
        case Adjust(scorer) if rules.hidden_scores:
            return Secret((scorer,), ("change",))
        case Rejoin() | Scoring() if rules.hidden_scores:
            return Secret((), ("totals",))
    return rules.secret(step, now)


@dataclass(frozen=True)
class _Filtered(Sequence[Any]):
    """The menu is offered every step at every press, and seldom reads any."""

    _rules: Rules[Any]
    _steps: Sequence[Step[Any]]
    _now: Any
    _viewer: Viewer

    @cached_property
    def _known(self) -> list[Step[Any]]:
        return [s for s in self._steps if seen_move(self._rules, s, self._now, self._viewer)]

    def __len__(self) -> int:
        return len(self._known)

    def __getitem__(self, at: Any) -> Any:
        found = self._known[at]
        seen = partial(seen_step, self._rules, now=self._now, viewer=self._viewer)
        return list(map(seen, found)) if isinstance(found, Sequence) else seen(found)
