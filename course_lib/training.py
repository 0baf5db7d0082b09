"""Mini-batch training: the loop, and two ways to turn a gradient into a step."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .base import warn
from .inputs import Array, check_choice, check_count, check_positive
from .network import flatten, unflatten

BAR_WIDTH = 40
BLOW_UP = 1e4  # a loss that has grown by this factor is not coming back
# (weights, row numbers) → J on those rows, and its gradients
BatchObjective = Callable[[list[Array], Array], tuple[float, list[Array]]]


def minibatches(N: int, batch_size: int, rng: np.random.Generator) -> list[Array]:
    """One epoch: the row numbers 0…N−1, shuffled and cut into batches. The last may be short."""
    check_count(batch_size, "batch_size")
    order = rng.permutation(N)
    return [order[start : start + batch_size] for start in range(0, N, batch_size)]


def progress_bar(epochs: int, show: bool = True) -> Iterator[int]:
    """`range(epochs)`, drawing a bar as it goes. It shows no times, so every run prints the same."""
    if not show:
        yield from range(epochs)
        return
    print("0" + f"{epochs} epochs".rjust(BAR_WIDTH - 1), flush=True)
    for epoch in range(epochs):
        yield epoch
        print("#" * (BAR_WIDTH * (epoch + 1) // epochs - BAR_WIDTH * epoch // epochs), end="", flush=True)
    print()


class Momentum:
    """Keep a share β of the previous direction: v ← βv + g. With β = 0 this is plain gradient descent."""

    def __init__(self, size: int, beta: float = 0.9) -> None:
        self.beta, self.v = beta, np.zeros(size)

    def direction(self, g: Array) -> Array:
        """What to multiply by η and subtract from θ."""
        self.v = self.beta * self.v + g
        return self.v


class Adam:
    """Divide a running mean of g by the root of a running mean of g², so all weights move at a like pace."""

    def __init__(self, size: int, beta: float = 0.9, beta2: float = 0.999) -> None:
        self.beta, self.beta2 = beta, beta2
        self.mean, self.square, self.t = np.zeros(size), np.zeros(size), 0

    def direction(self, g: Array) -> Array:
        """What to multiply by η and subtract from θ."""
        self.t += 1
        self.mean += (1 - self.beta) * (g - self.mean)
        self.square += (1 - self.beta2) * (g * g - self.square)
        # Both means start at 0, which makes them too small at first; this factor undoes that.
        correction = (1 - self.beta2**self.t) ** 0.5 / (1 - self.beta**self.t)
        return np.asarray(correction * self.mean / (np.sqrt(self.square) + 1e-8))


class Training(NamedTuple):
    """The final weights; each epoch's mean loss; and, if kept, the weights after 0, 1, 2, … epochs."""

    weights: list[Array]
    losses: Array
    snapshots: list[list[Array]]


def train(
    objective: BatchObjective,
    weights: Sequence[Array],
    N: int,
    *,
    epochs: int,
    step: float,
    batch_size: int = 32,
    optimizer: str = "adam",
    momentum: float = 0.9,
    lam: float = 0.0,
    decay: bool = False,
    seed: int = 0,
    snapshots: bool = False,
    progress: bool = False,
) -> Training:
    """Descend on `objective(weights, rows)` plus λΣW², biases spared, over shuffled batches of N rows.

    `optimizer` is "adam" or "sgd"; `momentum` is the β of either. `decay` shrinks the step evenly toward 0.
    The losses leave the penalty out. On divergence it warns, and returns the last whole epoch's weights.
    """
    check_count(epochs, "epochs")
    check_positive(step, "step")
    check_positive(lam, "lam", or_zero=True)
    check_choice(optimizer, "optimizer", ["adam", "sgd"])
    if not 0 <= momentum < 1:
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum!r}.")
    theta = flatten(weights).astype(float)
    weights = unflatten(theta, weights)
    penalty = flatten([2 * lam * (np.indices(W.shape)[1] > 0) for W in weights])
    rule = Adam(len(theta), momentum) if optimizer == "adam" else Momentum(len(theta), momentum)
    rng = np.random.default_rng(seed)
    sample = np.arange(0, N, 1 + N // 256)  # enough rows to tell whether training helps
    first_loss, _ = objective(weights, sample)

    def run_epoch(step: float) -> float:
        total = 0.0
        for rows in minibatches(N, batch_size, rng):
            loss, gradients = objective(weights, rows)
            if not loss <= BLOW_UP * (1 + first_loss):
                return np.inf
            g = flatten(gradients) + penalty * theta if lam else flatten(gradients)
            theta[:] -= step * rule.direction(g)  # `weights` are views of θ, so they move too
            total += loss * len(rows)
        return total / N

    losses, kept = [], [theta.copy()]
    for epoch in progress_bar(epochs, progress):
        loss = run_epoch(step * (1 - epoch / epochs) if decay else step)
        if loss == np.inf:
            warn(f"Training diverged in epoch {epoch + 1} and was stopped. Take a step smaller than {step}.")
            break
        losses.append(loss)
        kept = [*kept, theta.copy()] if snapshots else [theta.copy()]
    else:
        if not objective(weights, sample)[0] <= 2 * first_loss:
            warn(f"Training diverged: the loss ended higher than it began. Take a step smaller than {step}.")
    history = [unflatten(saved, weights) for saved in kept]
    return Training(history[-1], np.array(losses), history if snapshots else [])
