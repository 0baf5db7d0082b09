"""Points, cases, known mistakes and other right answers for `precision_recall`."""

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_calls(rng):
    def case(rows, threshold):
        y = rng.permutation(np.arange(rows) % 3 == 0).astype(int)
        return Case(y, np.round(0.25 * y + rng.uniform(0.05, 0.65, rows), 1), threshold)

    lone_call = Case(np.array([0, 1, 1]), rng.uniform([0, 0.7, 0], [0.5, 1, 0.5]), 0.6)
    return [
        case(40, 0.5),
        case(60, 0.3),
        case(31, 0.65),
        case(10, 0.95).when("nothing is called positive"),
        case(7, 0.0),
        lone_call.when("just one example is called positive"),
    ]


truth, beliefs = np.array([1, 0, 1, 1, 0, 1]), np.array([0.9, 0.8, 0.7, 0.4, 0.2, 0.1])
ratios = Exercise(
    "precision_recall",
    points=(3, 5),
    review="06_logistic_regression: Two ways to be wrong",
    visible=[
        Case(truth, beliefs, 0.5),
        Case(truth, beliefs, 0.15),
        Case(np.array([0, 1, 0, 1, 0, 0, 1]), np.array([0.6, 0.9, 0.1, 0.3, 0.7, 0.8, 0.55]), 0.4),
        Case(truth, beliefs, 0.7).when("a probability equals the threshold"),
        Case(truth, beliefs, 0.95).when("nothing is called positive"),
        Case(np.array([0, 1, 1, 0, 1]), np.array([0.8, 0.8, 0.8, 0.3, 0.3]), 0.6),
    ],
    hidden=hidden_calls,
)


def from_calls(y, called):
    hits = np.sum(called & (y == 1))
    return hits / max(called.sum(), 1), hits / y.sum()


@ratios.mistake(
    "The two are swapped. Precision looks at those you called positive, recall at the real positives."
)
def swapped(y, p_hat, threshold):
    return from_calls(y, p_hat > threshold)[::-1]


@ratios.mistake(
    "You call an example positive when its probability equals the threshold. It must be strictly above."
)
def at_the_threshold(y, p_hat, threshold):
    return from_calls(y, p_hat >= threshold)


@ratios.mistake("You always cut at one half: `threshold` has no effect.")
def always_one_half(y, p_hat, threshold):
    return from_calls(y, p_hat > 0.5)


NO_CALLS = "When nothing is called positive, your precision is 0 over 0. The statement says what it is then."


@ratios.mistake(NO_CALLS)
def nothing_called(y, p_hat, threshold):
    hits = np.sum((p_hat > threshold) & (y == 1))
    return hits / np.sum(p_hat > threshold), hits / y.sum()


@ratios.mistake(NO_CALLS)
def nothing_counted(y, p_hat, threshold):
    """Python's own integers raise an error where NumPy's give nan."""
    called = [int(label) for label, p in zip(y, p_hat) if p > threshold]
    return sum(called) / len(called), sum(called) / y.sum()


@ratios.mistake("You count every right answer as a hit. Only a positive that is called positive is one.")
def all_agreements(y, p_hat, threshold):
    called = p_hat > threshold
    hits = np.sum(called == y)
    return (hits / called.sum(), hits / y.sum()) if called.any() else (0, 0)


@ratios.mistake("Your recall counts every example called negative as missed. Only a positive can be missed.")
def all_rejections_missed(y, p_hat, threshold):
    called = p_hat > threshold
    hits = y[called].sum()
    return hits / max(called.sum(), 1), hits / (hits + np.sum(~called))


@ratios.mistake(
    "You divide by the number of all the examples. Precision looks only at those called positive, recall at "
    "the real positives."
)
def over_all_examples(y, p_hat, threshold):
    return (y[p_hat > threshold].sum() / len(y),) * 2


@ratios.alternative
def from_four_counts(y, p_hat, threshold):
    pairs = [(int(label), bool(p > threshold)) for label, p in zip(y, p_hat)]
    found, false_alarms, missed = (pairs.count(pair) for pair in [(1, True), (0, True), (1, False)])
    return [found / (found + false_alarms) if found else 0, found / (found + missed)]


@ratios.alternative
def as_two_means(y, p_hat, threshold):
    return np.nan_to_num([y[p_hat > threshold].mean(), (p_hat[y == 1] > threshold).mean()])
