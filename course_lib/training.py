"""Mini-batch training: the loop, and two ways to turn a gradient g into a step θ ← θ − η·direction(g)."""

from collections import namedtuple
from collections.abc import Iterator

import numpy as np

from .base import warn
from .features import blocks
from .inputs import Array, Function, check_choice, check_count, check_positive
from .network import Weights, flatten, unflatten

Training = namedtuple("Training", ["weights", "losses", "snapshots"])  # what `train` returns


def minibatches(N: int, batch_size: int, rng: np.random.Generator) -> list[Array]:
    """One epoch: the row numbers 0…N−1, shuffled and cut into batches. The last may be short."""
    check_count(batch_size, "batch_size")
    return blocks(rng.permutation(N), batch_size)


def progress_bar(epochs: int, show: bool = True, width: int = 40) -> Iterator[int]:
    """`range(epochs)`, drawing a bar as it goes. It shows no times, so every run prints the same."""
    if show:
        print("0" + f"{epochs} epochs".rjust(width - 1), flush=True)
    for epoch in range(epochs):
        yield epoch
        if show:
            marks = "#" * (width * (epoch + 1) // epochs - width * epoch // epochs)
            print(marks, end="" if epoch + 1 < epochs else "\n", flush=True)


class Momentum:
    """Keep a share β of the previous direction: v ← βv + g. With β = 0 this is plain gradient descent."""

    def __init__(self, size: int, beta: float = 0.9) -> None:
        self.beta, self.v = beta, np.zeros(size)

    def direction(self, g: Array) -> Array:
        self.v = self.beta * self.v + g
        return self.v


class Adam:
    """Divide a running mean of g by the root of a running mean of g², so all weights move at a like pace."""

    def __init__(self, size: int, beta: float = 0.9, beta2: float = 0.999) -> None:
        self.beta, self.beta2 = beta, beta2
        self.mean, self.square, self.t = np.zeros(size), np.zeros(size), 0

    def direction(self, g: Array) -> Array:
        self.t += 1
        self.mean = self.beta * self.mean + (1 - self.beta) * g
        self.square = self.beta2 * self.square + (1 - self.beta2) * g**2
        # Both means start at 0, which makes them too small at first; this factor undoes that.
        correction = (1 - self.beta2**self.t) ** 0.5 / (1 - self.beta**self.t)
        return correction * self.mean / (np.sqrt(self.square) + 1e-8)


def train(objective: Function, weights: Weights, N: int, *, epochs: int, step: float, batch_size: int = 32,
          optimizer: str = "adam", momentum: float = 0.9, lam: float = 0.0, decay: bool = False,
          seed: int = 0, snapshots: bool = False, progress: bool = False) -> Training:  # fmt: skip
    """Descend on J + λΣW², in shuffled batches of N rows. `objective(weights, rows)` is J and its gradients.

    `optimizer` is "adam" or "sgd"; `momentum` is the β of either. `decay` shrinks the step evenly toward 0.
    Returns the weights, each epoch's mean J and, with `snapshots`, the weights after 0, 1, 2, … epochs.
    On divergence it warns, and returns the last whole epoch's weights.
    """
    check_count(epochs, "epochs")
    check_positive(step, "step")
    check_positive(lam, "lam", or_zero=True)
    check_choice(optimizer, "optimizer", ["adam", "sgd"])
    if not 0 <= momentum < 1:
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum!r}.")
    theta = flatten(weights).astype(float)
    W = unflatten(theta, weights)  # views of θ, which move when it does
    penalty = np.full(len(theta), 2.0 * lam)  # λW² has the gradient 2λW
    for layer in unflatten(penalty, W):
        layer[:, 0] = 0  # the biases are spared
    rule = Adam(len(theta), momentum) if optimizer == "adam" else Momentum(len(theta), momentum)
    rng, sample = np.random.default_rng(seed), np.arange(0, N, 1 + N // 256)  # at most 256 rows
    first_loss, _ = objective(W, sample)  # a few rows are enough to tell whether training helps
    limit = 1e4 * (1 + first_loss)  # a loss that has grown so much is not coming back
    losses, kept = [], [unflatten(theta.copy(), W)]
    for epoch in progress_bar(epochs, progress):
        total, eta = 0.0, (step * (1 - epoch / epochs) if decay else step)
        for rows in minibatches(N, batch_size, rng):
            loss, gradients = objective(W, rows)
            if not loss <= limit:  # unlike loss > limit, this also catches NaN
                break
            theta -= eta * rule.direction(flatten(gradients) + penalty * theta)
            total += loss * len(rows)
        if not loss <= limit:
            break
        losses.append(total / N)
        latest = unflatten(theta.copy(), W)
        kept = [*kept, latest] if snapshots else [latest]
    if len(losses) < epochs or not objective(W, sample)[0] <= 2 * first_loss:
        warn(f"Training diverged: the loss ended higher than it began. Take a step smaller than {step}.")
    return Training(kept[-1], np.array(losses), kept if snapshots else [])
