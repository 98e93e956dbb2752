"""How wrong each network is. The judge gives shifts and sizes four times too large."""

from typing import Any

from companion.vision.network import KINDS
from companion.vision.training.feed import functional


def _off(answers: Any, truth: Any, beta: float) -> Any:
    return functional.smooth_l1_loss(answers, truth, reduction="none", beta=beta).sum(1)


def finder_loss(answers: Any, truth: Any) -> Any:
    here, counts = truth[:, 0], truth[:, 4]
    seen = functional.binary_cross_entropy_with_logits(answers[:, 0], here, reduction="none")
    off = _off(answers[:, 1:], truth[:, 1:4], 0.1)
    return (seen * (1 + here) * counts + off * here).sum() / (here.sum() + 20)


def judge_loss(answers: Any, truth: Any) -> Any:
    kinds, place = answers.flatten(1).split([len(KINDS), 3], 1)
    kind, off = truth[:, 0].long(), _off(place / 4, truth[:, 1:], 0.03)
    return functional.cross_entropy(kinds, kind, ignore_index=-1) + 3 * (off * (kind > 0)).mean()


def numerals_loss(answers: Any, truth: Any) -> Any:
    return functional.cross_entropy(answers.flatten(1), truth, ignore_index=-1)


LOSSES = {"finder": finder_loss, "judge": judge_loss, "numerals": numerals_loss}
