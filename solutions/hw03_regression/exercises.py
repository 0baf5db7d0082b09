"""Cases, known mistakes and other right answers for hw03_regression. This file is never released."""

import math
import statistics

import numpy as np

from course_tools.authoring import Case, Exercise, Question


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def solved(A, y):
    return np.linalg.lstsq(A, y)[0]


def random_table(rng, rows, features):
    """X and y, away from the origin so that the bias matters."""
    X = rng.normal(1, 2, (rows, features))
    return X, 4 + X @ rng.normal(0, 2, features) + rng.normal(0, 2, rows)


three_x, three_y = np.array([[0], [1], [2]]), np.array([1, 2, 6])
five_X = np.array([[1.0, 2.0], [2.0, 0.5], [3.0, 4.0], [-1.0, 1.0], [0.5, -2.0]])
five_y = np.array([3.5, 1.0, 8.0, -2.0, 0.5])

# 1. A line by hand

by_hand = Question("line_by_hand", review="03_linear_regression: The best line, from calculus")


@by_hand.mistake("Your numbers are in the wrong order: the slope comes first, then the intercept.")
def intercept_first():
    return 0.5, 1.5, 0.4375


@by_hand.mistake("Your line is right, but your last number is the mean squared residual. J has a ½ in it.")
def j_without_half():
    return 1.5, 0.5, 0.875


@by_hand.mistake("Your line is right, but you added the four losses. J is their mean.")
def j_as_a_sum():
    return 1.5, 0.5, 1.75


@by_hand.mistake(
    "Your line is right, but your last number is the plain sum of squares. J is the mean of ½r²."
)
def sum_of_squares():
    return 1.5, 0.5, 3.5


# 2. Any line


def hidden_lines(rng):
    years = rng.integers(1900, 2010, 12)
    return [
        Case(rng.normal(size=2), rng.normal(size=2)),
        Case(rng.normal(3, 2, 30), rng.normal(-5, 4, 30)),
        Case(years, 900 - years // 3 + rng.integers(-9, 9, 12)),
        Case(np.array([4.0, 4.0, -1.0, 4.0]), rng.normal(size=4)),
        Case(rng.normal(size=5), np.full(5, 2.5)),
    ]


line = Exercise(
    "fit_line",
    review="03_linear_regression: The best line, from calculus",
    visible=[
        Case(three_x.ravel(), three_y),
        Case(np.array([1.0, 3.0]), np.array([5.0, 2.0])),
        Case(np.array([2104, 1600, 2400, 1416, 3000]), np.array([400, 330, 369, 232, 540])),
    ],
    hidden=hidden_lines,
)


def through_means(a, x, y):
    return a, y.mean() - a * x.mean()


@line.mistake("Slope and intercept are swapped. Unlike theta, this pair has the slope first.")
def swapped(x, y):
    return tuple(solved(with_ones(x), y))


@line.mistake("Your line is forced through the origin. It needs an intercept, and passes through the means.")
def through_origin(x, y):
    return (x @ y) / (x @ x), 0.0


@line.mistake("Your slope uses x and y as they are. Measure both from their means first.")
def not_centred(x, y):
    return through_means((x @ y) / (x @ x), x, y)


@line.mistake("Your slope is N/(N − 1) times too large: `np.cov` divides by N − 1, but `np.var` by N.")
def mixed_divisors(x, y):
    return through_means(np.cov(x, y)[0, 1] / np.var(x), x, y)


@line.mistake("Your slope is right, but the line misses the point of means. Check the intercept's signs.")
def intercept_sign(x, y):
    a = np.polyfit(x, y, 1)[0]
    return a, y.mean() + a * x.mean()


@line.mistake("You have fitted x as a function of y. The slope's denominator measures the spread of x.")
def x_from_y(x, y):
    return tuple(np.polyfit(y, x, 1))


@line.alternative
def line_from_sums(x, y):
    n, xs, ys = len(x), x.tolist(), y.tolist()
    a = (n * sum(u * v for u, v in zip(xs, ys)) - sum(xs) * sum(ys)) / (
        n * sum(u * u for u in xs) - sum(xs) ** 2
    )
    return [a, (sum(ys) - a * sum(xs)) / n]


@line.alternative
def line_by_polyfit(x, y):
    return np.polyfit(x, y, 1)


@line.alternative
def line_by_statistics(x, y):
    return statistics.linear_regression(x.tolist(), y.tolist())


# 3. Any number of features


def predicts_as_the_best(result, expected, X, y):
    """Many theta can tie for best, but they all make the same predictions."""
    theta = np.asarray(result, dtype=float)
    if theta.shape != (X.shape[1] + 1,):
        return f"Your result has shape {theta.shape}; it should have shape ({X.shape[1] + 1},), bias first."
    yours, best = (candidate[0] + X @ candidate[1:] for candidate in (theta, expected))
    # Loose enough for an iterative solver, or a tiny number added to the diagonal.
    if not np.allclose(yours, best, rtol=1e-4, atol=1e-4):
        scores = [np.mean((y_hat - y) ** 2) / 2 for y_hat in (yours, best)]
        return f"Your theta gives J = {scores[0]:.6g}, but J = {scores[1]:.6g} is possible."


def hidden_tables(rng):
    parts = rng.integers(0, 6, (10, 2))
    # Two halves that add up to the ones: singular in exact binary arithmetic, so on every machine.
    halves = np.repeat(np.eye(2), 4, axis=0)
    return [
        Case(*random_table(rng, 9, 1)),
        Case(*random_table(rng, 30, 4)),
        Case(*random_table(rng, 3, 2)),
        Case(np.column_stack([parts, parts.sum(axis=1)]), rng.integers(0, 50, 10)),
        Case(halves, rng.normal(5, 2, 8)),
        Case(np.array([[1, 0, 2], [0, 2, 1]]), rng.normal(5, 2, 2)),
    ]


plane = Exercise(
    "fit_linear",
    review="03_linear_regression: Why not invert the matrix?",
    visible=[
        Case(np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), np.array([1, 3, 4, 8])),
        Case(np.array([[0, 0], [0, 0], [2, 4], [2, 4]]), np.array([0, 2, 10, 12])),
        Case(five_X, five_y),
        Case(np.array([[1.0, 2.0]]), np.array([6.0])),
    ],
    hidden=hidden_tables,
    judge=predicts_as_the_best,
    allowed=["add_bias"],
)


@plane.mistake(
    "Here XᵀX is singular: it has no inverse, and `solve` fails too. Use a method that works on X."
)
def singular_inverse(X, y):
    A = with_ones(X)
    return np.linalg.inv(A.T @ A) @ A.T @ y


@plane.mistake("Your theta has no bias, so it is one entry short. X comes without a column of ones.")
def no_bias(X, y):
    return solved(X, y)


@plane.mistake("Your bias is the last entry of theta. It belongs first, and so does its column.")
def bias_last(X, y):
    return solved(np.column_stack([X, np.ones(len(X))]), y)


@plane.mistake("You return all four things that `lstsq` gives. Only the first of them is theta.")
def whole_report(X, y):
    return np.linalg.lstsq(with_ones(X), y)


@plane.alternative
def by_pseudo_inverse(X, y):
    A = with_ones(X)
    return (np.linalg.pinv(A.T @ A) @ A.T @ y).tolist()


@plane.alternative
def by_centring(X, y):
    slopes = solved(X - X.mean(axis=0), y - y.mean())
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


@plane.alternative
def by_padding_the_diagonal(X, y):
    A = with_ones(X)
    return np.linalg.solve(A.T @ A + 1e-8 * np.eye(A.shape[1]), A.T @ y)


# 4. Some rows count for more


def hidden_weights(rng):
    some_zero = rng.uniform(0.2, 5, 14) * (np.arange(14) % 3 > 0)
    return [
        Case(*random_table(rng, 8, 1), rng.uniform(0.1, 5, 8)),
        Case(*random_table(rng, 30, 4), rng.uniform(0.01, 1, 30)),
        Case(*random_table(rng, 14, 2), some_zero),
        Case(rng.integers(-5, 9, (10, 2)), rng.integers(0, 30, 10), rng.integers(1, 7, 10)),
        Case(five_X[:3], rng.normal(size=3), rng.uniform(1, 3, 3)),
    ]


weighted = Exercise(
    "fit_weighted",
    review="03_linear_regression: Several features",
    visible=[
        Case(three_x, three_y, np.array([1, 4, 1])),
        Case(three_x, three_y, np.array([1, 1, 0])),
        Case(five_X, five_y, np.array([0.5, 2.0, 1.0, 3.0, 0.25])),
        Case(np.array([[1], [2], [4], [7]]), np.array([3, 1, 6, 5]), np.array([2, 3, 0, 5])),
    ],
    hidden=hidden_weights,
    rtol=1e-4,  # admits an iterative solver; the mistakes are off in the first or second digit
    atol=1e-4,
    allowed=["add_bias"],
)


def rows_scaled(A, y, factors):
    return solved(factors[:, None] * A, factors * y)


@weighted.mistake("This is the ordinary least-squares fit: the weights have no effect on it.")
def ignores_weights(X, y, weights):
    return solved(with_ones(X), y)


@weighted.mistake("Your weights act twice. What multiplies a row gets squared along with its residual.")
def weights_squared(X, y, weights):
    return rows_scaled(with_ones(X), y, weights)


@weighted.mistake(
    "Your weights act too weakly, as their roots. A root belongs on both factors, or on neither."
)
def weights_rooted(X, y, weights):
    return rows_scaled(with_ones(X), y, weights**0.25)


@weighted.mistake("Your theta has no bias, so it is one entry short. X comes without a column of ones.")
def weighted_without_bias(X, y, weights):
    return rows_scaled(X, y, np.sqrt(weights))


@weighted.mistake("Your bias is the last entry of theta. It belongs first, and so does its column.")
def weighted_bias_last(X, y, weights):
    return rows_scaled(np.column_stack([X, np.ones(len(X))]), y, np.sqrt(weights))


@weighted.mistake("You scale the rows before adding the ones. The bias's column must be scaled too.")
def ones_not_scaled(X, y, weights):
    return solved(with_ones(np.sqrt(weights)[:, None] * X), np.sqrt(weights) * y)


@weighted.mistake("You scale the rows of X but not y. A residual is made from both.")
def targets_not_scaled(X, y, weights):
    return solved(np.sqrt(weights)[:, None] * with_ones(X), y)


@weighted.mistake("The weights are on only the left side of your equations. The side with y needs them too.")
def right_side_unweighted(X, y, weights):
    A = with_ones(X)
    return np.linalg.solve(A.T @ np.diag(weights) @ A, A.T @ y)


@weighted.mistake(
    "Shape (N,) lines up with a matrix's columns. To scale its rows, make the weights a column."
)
def scales_columns(X, y, weights):
    return solved(with_ones(X) * np.sqrt(weights), y * np.sqrt(weights))


@weighted.mistake("You centre on the plain means. The weighted fit passes through the weighted means.")
def plain_means(X, y, weights):
    slopes = rows_scaled(X - X.mean(axis=0), y - y.mean(), np.sqrt(weights))
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


@weighted.alternative
def weighted_normal_equations(X, y, weights):
    A, W = with_ones(X), np.diag(weights)
    return np.linalg.inv(A.T @ W @ A) @ A.T @ W @ y


@weighted.alternative
def weighted_by_loops(X, y, weights):
    left = sum(w * np.outer([1, *x], [1, *x]) for x, w in zip(X, weights))
    right = sum(w * target * np.array([1, *x]) for x, target, w in zip(X, y, weights))
    return tuple(np.linalg.solve(left, right))


@weighted.alternative
def about_the_weighted_means(X, y, weights):
    x_mean, y_mean = np.average(X, axis=0, weights=weights), np.average(y, weights=weights)
    slopes = rows_scaled(X - x_mean, y - y_mean, np.sqrt(weights / weights.sum()))
    return [y_mean - x_mean @ slopes, *slopes]


# 5. Three methods by hand

steps = Question("steps_by_hand", review="04_gradient_methods: Choosing the step automatically")


@steps.mistake("Your second descent step reuses the first slope. Work it out again where you have landed.")
def stale_slope():
    return -0.8, 0.1, 17 / 12


@steps.mistake("Your first number is where one step of descent lands. The question asks for two.")
def one_step():
    return 0.6, 0.1, 17 / 12


@steps.mistake("Your backtracking accepts any drop in J. Compare the drop with the one required.")
def any_drop():
    return 0.7568, 0.4, 17 / 12


@steps.mistake("You divided J by J′, which looks for a zero of J. A minimum is a zero of the slope.")
def newton_for_a_root():
    return 0.7568, 0.1, 12 / 7


@steps.mistake("Your Newton step is multiplied by η. It needs none: the curvature sets its size.")
def newton_with_step():
    return 0.7568, 0.1, 2 - 0.2 * 7 / 12


# 6. The objective and its gradient

example_theta, example_X, example_y = np.array([1, 2]), np.array([[0], [1], [3]]), np.array([2, 2, 4])


def hidden_objectives(rng):
    sizes = [(1, 2), (7, 1), (4, 3), (3, 3), (25, 5)]
    cases = [Case(rng.normal(size=d + 1), *random_table(rng, rows, d)) for rows, d in sizes]
    return [*cases, Case(rng.integers(-3, 4, 3), rng.integers(-5, 6, (7, 2)), rng.integers(-9, 9, 7))]


objective = Exercise(
    "loss_and_gradient",
    review="03_linear_regression: Several features",
    visible=[
        Case(example_theta, example_X, example_y),
        Case(np.array([0.5, -1.0, 2.0]), five_X, five_y),
        Case(np.array([1.0, 0.5, -1.0]), five_X[:3], five_y[:3]),
    ],
    hidden=hidden_objectives,
    allowed=["add_bias"],
)


def from_sums(theta, X, y, loss_divisor, gradient_divisor):
    errors = with_ones(X) @ theta - y
    return errors @ errors / loss_divisor, with_ones(X).T @ errors / gradient_divisor


@objective.mistake("Your gradient is right, but your J is twice too large: the ½ is lost.")
def half_lost(theta, X, y):
    return from_sums(theta, X, y, len(y), len(y))


@objective.mistake("Both results are twice too large. J has a ½, which cancels the 2 in its derivative.")
def half_lost_in_both(theta, X, y):
    return from_sums(theta, X, y, len(y), len(y) / 2)


@objective.mistake("Your J is right, but your gradient is N times too large. It is a mean over the rows too.")
def gradient_summed(theta, X, y):
    return from_sums(theta, X, y, 2 * len(y), 1)


@objective.mistake("Both results are N times too large: they are sums over the rows, and should be means.")
def both_summed(theta, X, y):
    return from_sums(theta, X, y, 2, 1)


@objective.mistake(
    "You divide by the number of features. N is the number of rows, the first entry of a shape."
)
def divides_by_features(theta, X, y):
    return from_sums(theta, X, y, 2 * X.shape[1], X.shape[1])


@objective.mistake("Your gradient points downhill. Check which way round you subtract in the residuals.")
def sign_flipped(theta, X, y):
    return from_sums(theta, X, y, 2 * len(y), -len(y))


@objective.mistake(
    "Your product pairs the residuals with the matrix's rows. They go with its columns: transpose."
)
def not_transposed(theta, X, y):
    errors = with_ones(X) @ theta - y
    return np.mean(errors**2) / 2, with_ones(X) @ errors / len(y)


@objective.mistake("Your residuals are an (N, N) table: a column of shape (N, 1) met an array of shape (N,).")
def column_minus_row(theta, X, y):
    errors = with_ones(X) @ theta[:, None] - y
    return np.mean(errors**2) / 2, with_ones(X).T @ errors / len(y)


@objective.mistake("Only the integer case fails: an array made like an integer theta cuts off fractions.")
def integer_gradient(theta, X, y):
    loss, gradient = from_sums(theta, X, y, 2 * len(y), len(y))
    return loss, gradient.astype(theta.dtype)


@objective.alternative
def objective_by_loops(theta, X, y):
    loss, gradient = 0, [0] * len(theta)
    for x, target in zip(X.tolist(), y):
        error = theta[0] + sum(weight * value for weight, value in zip(theta[1:], x)) - target
        loss += error * error / (2 * len(y))
        gradient = [so_far + error * value / len(y) for so_far, value in zip(gradient, [1, *x])]
    return [loss, gradient]


@objective.alternative
def bias_kept_apart(theta, X, y):
    misses = y - theta[0] - X @ theta[1:]
    return 0.5 * np.mean(misses**2), -np.append(misses.mean(), (misses[:, None] * X).mean(axis=0))


# 7. Gradient descent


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
        Case(slanted_valley, rng.normal(0, 4, 2), 0.1, 7, 1e-6),
        Case(slanted_valley, rng.integers(3, 9, 2), 0.3, 200, 0.01),
        Case(chained, rng.normal(0, 5, 6), 0.05, 300, 0.1),
        Case(two_valleys, rng.uniform(0.3, 1, 1), 0.02, 100, 0.001),
        Case(chained, rng.normal(size=3), 0.7, 5, 0.001),
        Case(chained, np.full(4, 0.5), 0.1, 9, 0.0),
        Case(round_bowl, rng.normal(size=3), 0.1, 0, 0.001),
    ]


walk = Exercise(
    "descend",
    review="04_gradient_methods: Two parameters",
    visible=[
        Case(round_bowl, np.array([6.0, 8.0]), 0.25, 10, 3),
        Case(slanted_valley, np.array([0.0, 0.0]), 0.2, 2, 0.001),
        Case(slanted_valley, np.array([4, 1]), 0.1, 50, 0.5),
        Case(slanted_valley, np.array([2.0, -1.0]), 0.1, 5, 0),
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
    "`-=` overwrites the caller's starting point, and fails if that holds integers. Build a new array."
)
def moves_in_place(gradient, theta, step, max_steps, tol):
    def move(at, slope):
        at -= step * slope
        return at

    return walked(gradient, theta.copy(), max_steps, move, within(tol))


@walk.mistake(
    "You stop too early: you test the length of the move. The tolerance is for the gradient itself."
)
def tests_the_move(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, within(tol / step))


@walk.mistake("You walk on when the gradient's length equals tol. The statement says “at most”.")
def strictly_below(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, g: at - step * g, lambda g: np.linalg.norm(g) < tol)


@walk.mistake("You take one step too many: you move first, then test the old gradient. Test before you move.")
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


@walk.mistake("When the steps run out, your count is one short. A loop over `range(n)` ends on n − 1.")
def returns_loop_counter(gradient, theta, step, max_steps, tol):
    end, taken = walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, within(tol))
    return end, min(taken, max_steps - 1)


@walk.mistake("You compare tol with the sum of the gradient's squares. Its length is the root of that.")
def squared_length(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, slope: at - step * slope, within(math.sqrt(tol)))


@walk.mistake("You compare tol with the gradient's entries one by one. Compare it with the vector's length.")
def entry_by_entry(gradient, theta, step, max_steps, tol):
    return walked(gradient, theta, max_steps, lambda at, g: at - step * g, lambda g: np.abs(g).max() <= tol)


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


# 8. Three runs gone wrong

diagnosis = Question(
    "diagnose_runs",
    review="04_gradient_methods: Narrow valleys",
    choices=["step too large", "wrong gradient", "ill-conditioned", "local minimum", "nothing"],
)


@diagnosis.mistake(
    "The squared error is convex, so A has no second valley to be caught in. Look at its units."
)
def blames_a_local_minimum():
    return "local minimum", "wrong gradient", "step too large"


@diagnosis.mistake(
    "A flat curve need not mean arrival: A levels off well above the best J. Look at its units."
)
def trusts_the_plateau():
    return "nothing", "wrong gradient", "step too large"


@diagnosis.mistake(
    "B climbs with the small step too. Against a true gradient, a small enough step goes down."
)
def blames_the_step_twice():
    return "ill-conditioned", "step too large", "step too large"


@diagnosis.mistake("Look at the dashed curves: a smaller step cures C, so C's gradient is sound. It fails B.")
def climbers_swapped():
    return "ill-conditioned", "step too large", "wrong gradient"


# 9. A loss that forgives outliers


def hidden_hubers(rng):
    sizes = [(1, 2, 0.5), (12, 1, 3.0), (4, 3, 2.5), (30, 4, 6.0), (6, 2, 1000.0)]
    cases = [Case(rng.normal(2, 2, d + 1), *random_table(rng, rows, d), t) for rows, d, t in sizes]
    return [*cases, Case(np.array([0, 1]), np.arange(9)[:, None], rng.permutation(9), 1.5)]


huber = Exercise(
    "huber_gradient",
    review="04_gradient_methods: Check the gradient",
    visible=[
        Case(example_theta, example_X, example_y, 2),
        Case(np.array([0, 1]), np.array([[1], [2], [3], [4]]), np.array([9, 1, 3, -2]), 2.5),
        Case(np.array([0.5, -1.0, 2.0]), five_X, five_y, 1.5),
    ],
    hidden=hidden_hubers,
    allowed=["add_bias", "residuals"],
)


def mean_pull(theta, X, y, pull):
    """The mean of pull(residual) times feature."""
    return with_ones(X).T @ pull(with_ones(X) @ theta - y) / len(y)


@huber.mistake("A large negative residual pulls the wrong way in your gradient. |r| has slope −1 for r < 0.")
def sign_lost(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.where(np.abs(r) <= t, r, t))


@huber.mistake("Beyond the threshold your slope is ±1. Look at what multiplies |r| in the loss.")
def threshold_lost(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.where(np.abs(r) <= t, r, np.sign(r)))


@huber.mistake("You limit only the positive residuals. The threshold applies to a residual's size.")
def one_sided(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.minimum(r, t))


@huber.mistake(
    "Rows beyond the threshold add nothing to your gradient. Their loss is a slope, not a plateau."
)
def outliers_dropped(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.where(np.abs(r) <= t, r, 0))


@huber.mistake("Your gradient is N times too large. The objective is a mean over the rows.")
def huber_summed(theta, X, y, t):
    return len(y) * mean_pull(theta, X, y, lambda r: np.clip(r, -t, t))


@huber.mistake("Your gradient points downhill. The residual is the prediction minus the target.")
def huber_flipped(theta, X, y, t):
    return -mean_pull(theta, X, y, lambda r: np.clip(r, -t, t))


@huber.alternative
def huber_by_loops(theta, X, y, t):
    total = np.zeros(len(theta))
    for x, target in zip(with_ones(X), y):
        r = theta @ x - target
        total += x * (r if abs(r) < t else math.copysign(t, r))
    return (total / len(y)).tolist()


@huber.alternative
def huber_by_nudging(theta, X, y, t):
    def J(at):
        size = np.abs(with_ones(X) @ at - y)
        return np.where(size <= t, size**2 / 2, t * (size - t / 2)).mean()

    return [(J(theta + nudge) - J(theta - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(theta))]


# 10. Back to square feet


def hidden_units(rng):
    cases = [Case(rng.normal(0, 9, d + 1), rng.normal(5, 20, d), rng.uniform(0.1, 8, d)) for d in (1, 2, 6)]
    return [*cases, Case(rng.integers(1, 30, 4), rng.integers(-9, 9, 3), np.array([7, 4, 31]))]


units = Exercise(
    "original_units",
    review="04_gradient_methods: Narrow valleys",
    visible=[
        Case(np.array([200, 50]), np.array([1500]), np.array([500])),
        Case(np.array([10.0, 6.0, -2.0]), np.array([3.0, -1.0]), np.array([2.0, 0.5])),
    ],
    hidden=hidden_units,
)


@units.mistake(
    "Your weights are right, but the bias must change too: the features were shifted as well as scaled."
)
def bias_unchanged(theta, mean, spread):
    return [theta[0], *(theta[1:] / spread)]


@units.mistake(
    "Your weights are right, but your bias is corrected with the old ones. The means are in raw units."
)
def bias_from_old_weights(theta, mean, spread):
    return [theta[0] - theta[1:] @ mean, *(theta[1:] / spread)]


@units.mistake("Your weights are right, but the correction to the bias has the wrong sign.")
def bias_sign(theta, mean, spread):
    return [theta[0] + theta[1:] / spread @ mean, *(theta[1:] / spread)]


@units.mistake(
    "You un-standardise the weights as if they were data. A feature in larger numbers needs less weight."
)
def treats_weights_as_data(theta, mean, spread):
    return [theta[0], *(theta[1:] * spread + mean)]


@units.mistake("Only the integer case fails: a copy of an integer theta cuts off the fractions stored in it.")
def truncated(theta, mean, spread):
    result = theta.copy()
    result[1:] = theta[1:] / spread
    result[0] = theta[0] - np.sum(theta[1:] * mean / spread)
    return result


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
