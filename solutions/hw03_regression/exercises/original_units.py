"""Points, cases, known mistakes and other right answers for `original_units`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import with_ones


def hidden_units(rng):
    cases = [Case(rng.normal(0, 9, d + 1), rng.normal(5, 20, d), rng.uniform(0.1, 8, d)) for d in (1, 2, 6)]
    return [
        *cases,
        Case(rng.integers(1, 30, 4), rng.integers(-9, 9, 3), np.array([7, 4, 31])).when(
            "the inputs are integers"
        ),
    ]


units = Exercise(
    "original_units",
    points=(3, 5),
    review="04_gradient_methods: Narrow valleys",
    visible=[
        Case(np.array([200, 50]), np.array([1500]), np.array([500])),
        Case(np.array([10.0, 6.0, -2.0]), np.array([3.0, -1.0]), np.array([2.0, 0.5])).when(
            "there are several features"
        ),
    ],
    hidden=hidden_units,
)


@units.mistake(
    "Your weights are right, but the bias must change too: the features were shifted as well as scaled."
)
def bias_unchanged(theta, mean, spread):
    return [theta[0], *(theta[1:] / spread)]


@units.mistake(
    "Your weights are right, but the correction to your bias ignores the spreads. Multiply out θ(x − μ)/s: "
    "what is μ multiplied by?"
)
def bias_from_old_weights(theta, mean, spread):
    return [theta[0] - theta[1:] @ mean, *(theta[1:] / spread)]


@units.mistake("Your weights are right, but the correction to the bias has the wrong sign.")
def bias_sign(theta, mean, spread):
    return [theta[0] + theta[1:] / spread @ mean, *(theta[1:] / spread)]


@units.mistake(
    "You convert the weights back as if they were data. The larger a feature's numbers, the smaller its "
    "weight must be."
)
def treats_weights_as_data(theta, mean, spread):
    return [theta[0], *(theta[1:] * spread + mean)]


@units.mistake(
    "With an integer theta, your result loses its fractions. An array made like theta cannot hold them."
)
def truncated(theta, mean, spread):
    result = theta.copy()
    result[1:] = theta[1:] / spread
    result[0] = theta[0] - np.sum(theta[1:] * mean / spread)
    return result


@units.mistake(
    "Your weights are multiplied by the spreads. The larger a feature's numbers, the smaller its weight "
    "must be."
)
def multiplies_by_spread(theta, mean, spread):
    slopes = theta[1:] * spread
    return [theta[0] - slopes @ mean, *slopes]


@units.alternative
def units_by_loop(theta, mean, spread):
    result = [theta[0]]
    for weight, centre, width in zip(theta[1:], mean, spread):
        result[0] = result[0] - weight * centre / width
        result.append(weight / width)
    return result


@units.alternative
def units_by_refitting(theta, mean, spread):
    X = np.vstack([np.zeros(len(mean)), np.eye(len(mean))])
    return np.linalg.solve(with_ones(X), with_ones((X - mean) / spread) @ theta)
