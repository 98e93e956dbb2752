"""Train a network on pictures that are rendered as it goes. Needs PyTorch.

python -m companion.vision.training {finder,judge} STEPS OUT.npz
"""

import random
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.network import KINDS, LAYERS, scaled
from companion.vision.training.dice import random_sprite
from companion.vision.training.scenes import close_up, scene

torch: Any = import_module("torch")
nn, losses = torch.nn, torch.nn.functional

BATCH = {"finder": 12, "judge": 64}
FRESH = {"finder": 2, "judge": 12}  # pictures rendered for each step; the rest are seen again
KEPT = {"finder": 6_000, "judge": 60_000}


def batches(name: str) -> Iterator[tuple[Array, Array]]:
    sprites = [random_sprite() for _ in range(600)]
    samples: list[tuple[Array, Array]] = []
    while True:
        for _ in range(FRESH[name] * (1 if samples else 200)):
            if random.random() < (1 if name == "finder" else 0.3):
                sprites = [*sprites[-3000:], random_sprite()]
            sprite = random.choice(sprites[-200:])
            samples.append(scene(sprites) if name == "finder" else close_up(sprite, sprites))
        del samples[: -KEPT[name]]
        chosen = [varied(*sample) for sample in random.sample(samples, BATCH[name])]
        yield np.array([picture for picture, _ in chosen]), np.array([aim for _, aim in chosen])


def varied(picture: Array, target: Array) -> tuple[Array, Array]:
    """The same picture mirrored or turned, in other colours."""
    target = target.astype(np.float32)
    for _ in range(2):
        if random.random() < 0.5:
            picture = cv2.flip(picture, 1)
            target = target[..., ::-1].copy() if target.ndim == 3 else target
            target[1] *= -1
        if random.random() < 0.5:
            picture = cv2.transpose(picture)
            target = target[[0, 2, 1, *range(3, len(target))]]
            target = target.swapaxes(1, 2) if target.ndim == 3 else target
    grey = random.choice([0, 0, 0, random.uniform(-0.3, 0.4)])
    mix = (np.random.permutation(np.eye(3)) * (1 - grey) + grey / 3) * random.uniform(0.85, 1.2)
    return cv2.transform(picture, mix), target


def build(name: str) -> Any:
    layers, depth = [], 3
    for channels, kernel, stride, pad in LAYERS[name]:
        layers += [nn.Conv2d(depth, channels, kernel, stride, pad), nn.BatchNorm2d(channels)]
        layers.append(nn.ReLU(inplace=True))
        depth = channels
    return nn.Sequential(*layers[:-2]).to(memory_format=torch.channels_last)


def finder_loss(out: Any, target: Any) -> Any:
    here, counts = target[:, 0], target[:, 4]
    seen = losses.binary_cross_entropy_with_logits(out[:, 0], here, 1 + here, reduction="none")
    off = losses.smooth_l1_loss(out[:, 1:], target[:, 1:4], reduction="none", beta=0.1).sum(1)
    return (seen * counts + off * here).sum() / (here.sum() + 20)


def judge_loss(out: Any, target: Any) -> Any:
    out, kinds = out.flatten(1), target[:, 0].long()
    off = losses.smooth_l1_loss(
        out[:, len(KINDS) :] / 4, target[:, 1:], reduction="none", beta=0.03
    )
    return losses.cross_entropy(out[:, : len(KINDS)], kinds) + 3 * (off.sum(1) * (kinds > 0)).mean()


def export(model: Any, path: str) -> None:
    """Fold each normalisation into its convolution, and store half-precision weights."""
    weights = {}
    for index, at in enumerate(range(0, len(model), 3)):
        layer = model[at]
        if at + 1 < len(model):
            layer = nn.utils.fuse_conv_bn_eval(layer, model[at + 1])
        kernel = layer.weight.detach().permute(2, 3, 1, 0).flatten(0, 2)
        weights[f"kernel{index}"] = kernel.half().numpy()
        weights[f"bias{index}"] = layer.bias.detach().half().numpy()
    np.savez_compressed(path, **weights)


def train(name: str, steps: int, path: str) -> None:
    for seed in (random.seed, np.random.seed, torch.manual_seed, cv2.setRNGSeed):
        seed(steps)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    model, loss_of = build(name), finder_loss if name == "finder" else judge_loss
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, steps + 1, pct_start=0.05, anneal_strategy="linear"
    )
    total = 0.0
    for step, (pictures, targets) in zip(range(1, steps + 1), batches(name), strict=False):
        values = torch.from_numpy(scaled(name, pictures)).permute(0, 3, 1, 2)
        with torch.autocast("cpu"):
            out = model(values)
        loss = loss_of(out.float(), torch.from_numpy(targets))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % 500 == 0 or step == steps:
            print(f"step {step}: loss {total / 500:.3f}", flush=True)
            export(model.eval(), path)
            model.train()
            total = 0


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in LAYERS:
        sys.exit(__doc__)
    train(sys.argv[1], int(sys.argv[2]), sys.argv[3])
