"""Keller Jordan's Muon, which steps along the nearest orthogonal matrix to a kernel's momentum.

PyTorch's own takes no convolutions.
"""

from typing import Any

from companion.vision.training.feed import torch


def _orthogonal(matrix: Any) -> Any:
    """Nearly, by the Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        terms = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, terms, matrix, beta=3.4445)
    return matrix


class Muon:
    """Each kernel is normalised afterwards, so `rate` is the share by which it changes."""

    def __init__(self, kernels: list[Any]) -> None:
        self._momenta = {kernel: torch.zeros_like(kernel) for kernel in kernels}

    def step(self, rate: float) -> None:
        for kernel, momentum in self._momenta.items():
            if kernel.grad is not None:
                ahead = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.1), 0.9)
                step = _orthogonal(ahead.flatten(1)).view(kernel.shape)
                kernel.data.mul_(len(kernel) ** 0.5 / kernel.data.norm()).sub_(step, alpha=rate)
                kernel.grad = None
