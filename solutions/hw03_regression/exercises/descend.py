"""Points, cases, known mistakes and other right answers for `descend`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise


def round_bowl(theta):
    """The function 2θ"""
    return 2 * np.asarray(theta)


def slanted_valley(theta):
    """The function (2θ₀ + θ₁ − 3, θ₀ + 3θ₁ + 1)"""
    return np.array([2 * theta[0] + theta[1] - 3, theta[0] + 3 * theta[1] + 1])


def two_valleys(theta):
    """The function 4θ³ − 8θ + 1"""
    return 4 * np.asarray(theta) ** 3 - 8 * np.asarray(theta) + 1


def chained(theta):
    """The function 3θ − (θ shifted by one place) − 1"""
    return 3 * np.asarray(theta) - np.roll(theta, 1) - 1


def hidden_walks(rng):
    return [
        Case(slanted_valley, rng.normal(0, 4, 2), 0.1, 7, 1e-6).when("`max_steps` ends the descent"),
        Case(slanted_valley, rng.integers(3, 9, 2), 0.3, 200, 0.01).when("theta holds integers"),
        Case(chained, rng.normal(0, 5, 6), 0.05, 300, 0.1),
        Case(two_valleys, rng.uniform(0.3, 1, 1), 0.02, 100, 0.001),
        Case(chained, rng.normal(size=3), 0.7, 5, 0.001),
        Case(chained, np.full(4, 0.5), 0.1, 9, 0.0).when("the start is already the minimum"),
        Case(round_bowl, rng.normal(size=3), 0.1, 0, 0.001).when("`max_steps` is 0"),
        # The gradient's entries stay equal, so each is within tol several steps before its length is.
        Case(chained, np.full(5, rng.uniform(2, 6)), 0.1, 100, 0.05),
    ]


walk = Exercise(
    "descend",
    points=(4, 6),
    review="04_gradient_methods: Two parameters",
    visible=[
        Case(round_bowl, np.array([6.0, 8.0]), 0.25, 10, 3).when("`tol` ends the descent"),
        Case(slanted_valley, np.array([0.0, 0.0]), 0.2, 2, 0.001).when("`max_steps` ends the descent"),
        Case(slanted_valley, np.array([4, 1]), 0.1, 50, 0.5).when("theta holds integers"),
        Case(slanted_valley, np.array([2.0, -1.0]), 0.1, 5, 0).when("the start is already the minimum"),
        Case(round_bowl, np.array([1.0, -2.0, 2.0]), 0.25, 10, 1).when("`tol` ends the descent"),
    ],
    hidden=hidden_walks,
)


def walked(gradient, theta, max_steps, move, level):
    """Repeat theta ← move(theta, slope) until level(slope)."""
    taken = 0
    while taken < max_steps and not level(gradient(theta)):
        theta, taken = move(theta, gradient(theta)), taken + 1
    return theta, taken


def within(tol):
    return lambda slope: np.linalg.norm(slope) <= tol


@walk.mistake("You are walking uphill. The gradient points to where J rises.")
def uphill(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, slope: at + step * slope, within(tol))


@walk.mistake("You update the parameters one after another. All must move together, using one gradient.")
def one_after_another(gradient, theta, step, max_steps, tol):
    def move(at, _):
        at = at.astype(float)
        for j in range(len(at)):
            at[j] -= step * gradient(at)[j]
        return at

    return walked(gradient, theta, max_steps, move, within(tol))


@walk.mistake(
    "Your steps fail when theta holds integers, as `-=` does on an array of them. Each move should build a "
    "new array."
)
def moves_in_place(gradient, theta, step, max_steps, tol):
    def move(at, slope):
        at -= step * slope
        return at

    return walked(gradient, theta.copy(), max_steps, move, within(tol))


@walk.mistake(
    "You stop too early, when the move's norm is within tol. The tolerance is for the gradient itself."
)
def tests_the_move(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, within(tol / step))


@walk.mistake("You walk on when the gradient's norm equals tol. The statement says “at most”.")
def strictly_below(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, g: at - step * g, lambda g: np.linalg.norm(g) < tol)


@walk.mistake("You take one more step after the gradient is within tol. Test before you move.")
def tests_after_moving(gradient, theta, step, max_steps, tol):
    taken = 0
    while taken < max_steps:
        slope = gradient(theta)
        theta, taken = theta - step * slope, taken + 1
        if np.linalg.norm(slope) <= tol:
            break
    return theta, taken


@walk.mistake("When the steps run out, you have taken one more than max_steps.")
def one_past_the_cap(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps + 1, lambda at, slope: at - step * slope, within(tol))


@walk.mistake(
    "When the steps run out, your point is right but your count is one short. Count the steps taken."
)
def returns_loop_counter(gradient, theta, step, max_steps, tol):
    end, taken = walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, within(tol))
    return end, min(taken, max_steps - 1)


@walk.mistake("You compare tol with the sum of the gradient's squares. Its norm is the root of that.")
def squared_length(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, within(math.sqrt(tol)))


@walk.mistake(
    "You stop once each of the gradient's entries is within tol. The test is of the whole vector's norm."
)
def entry_by_entry(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, g: at - step * g, lambda g: np.abs(g).max() <= tol)


@walk.mistake("Every step of yours follows the gradient at the starting point. It changes as you move.")
def stale_gradient(gradient, theta, step, max_steps, tol):
    return walked(lambda _: gradient(theta), theta, max_steps, lambda at, g: at - step * g, within(tol))


@walk.mistake("You always take max_steps steps. Stop as soon as the gradient's norm is within tol.")
def never_stops_early(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, lambda _: False)


@walk.alternative
def walk_with_lists(gradient, theta, step, max_steps, tol):
    point, taken = theta.tolist(), 0
    while math.hypot(*(slope := gradient(np.array(point)))) > tol and taken < max_steps:
        point = [value - step * part for value, part in zip(point, slope)]
        taken += 1
    return [point, taken]


@walk.alternative
def walk_recursively(gradient, theta, step, max_steps, tol):
    slope = gradient(theta)
    if max_steps == 0 or slope @ slope <= tol**2:
        return theta.astype(float), 0
    end, taken = walk_recursively(gradient, theta - step * slope, step, max_steps - 1, tol)
    return end, taken + 1
