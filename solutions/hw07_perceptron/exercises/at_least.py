"""Points, cases, known mistakes and other right answers for `at_least`."""

import itertools

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import GATES


def counts_votes(result, expected, k, d):
    """Many weights are right, so the unit is tried on its whole truth table."""
    w = np.asarray(result, dtype=float)
    if w.shape != (d + 1,):
        return f"Your result has shape {w.shape}; a bias and {d} weights have shape ({d + 1},)."
    rows = np.array(list(itertools.product([-1, 1], repeat=d)))
    signals, counts = w[0] + rows @ w[1:], (rows == 1).sum(axis=1)
    fires = signals > 0
    if (fires == (counts >= k)).all():
        return None
    if not np.isfinite(w).all():
        return "Your weights hold NaN or infinity."
    if (w[1:] <= 0).any():
        return "An entry after the bias is not positive, so that input's being true does not help to fire."
    if uneven := set(counts[fires]) & set(counts[~fires]):
        return f"With {min(uneven)} true, your output depends on which they are. All should count alike."
    if not signals[counts == k].any():
        return f"With exactly {k} true your signal is 0, which does not fire. Leave a little room."
    if not fires.any():
        return "Your unit never fires, even when every input is true: its bias is too low for its weights."
    if fires.all():
        return "Your unit always fires, even when no input is true: its bias is too high for its weights."
    needed = counts[fires].min()
    bias = "low" if needed > k else "high"
    return (
        f"Your unit fires from {needed} true upwards, not from {k}: its bias is too {bias} for its weights."
    )


votes = Exercise(
    "at_least",
    points=(3, 7),
    review=GATES,
    visible=[Case(2, 2), Case(1, 2), Case(2, 3), Case(1, 4), Case(4, 5)],
    hidden=lambda rng: [Case(k, d) for d in (1, 3, 6, int(rng.integers(7, 9))) for k in range(1, d + 1)],
    judge=counts_votes,
)
FOR_ZERO_ONE = "Your threshold suits inputs 0 and 1. Here a false input is −1, and pulls the sum down."


@votes.mistake(FOR_ZERO_ONE)
def false_as_zero(k, d):
    return [0.5 - k] + [1] * d


@votes.mistake(FOR_ZERO_ONE)
def false_as_zero_whole(k, d):
    return [1 - k] + [1] * d


@votes.mistake("With exactly k true inputs your signal is 0, which does not fire. Leave a little room.")
def threshold_on_the_sum(k, d):
    return [d - 2 * k] + [1] * d


THRESHOLD_AS_BIAS = "Your first entry is the threshold. The bias is minus the threshold."


@votes.mistake(THRESHOLD_AS_BIAS)
def threshold_as_bias(k, d):
    return [2 * k - d - 1] + [1] * d


@votes.mistake(THRESHOLD_AS_BIAS)
def close_threshold_as_bias(k, d):
    return [2 * k - d - 0.5] + [1] * d


@votes.alternative
def half_weights(k, d):
    return np.append(d / 2 - k + 0.25, np.full(d, 0.5))


@votes.alternative
def silent_at_zero(k, d):
    return (d - 2 * (k - 1), *[1.0] * d)
