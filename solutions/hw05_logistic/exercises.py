"""Cases, known mistakes and other right answers for hw05_logistic. This file is never released."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise, Question


def squash(a):
    return 1 / (1 + np.exp(-a))


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def random_problem(rng, rows, features, scale=1):
    """θ, X and y, with both labels present."""
    y = rng.permutation(np.arange(rows) % 3 == 0).astype(int)
    return scale * rng.normal(size=features + 1), rng.normal(size=(rows, features)), y


# 1. Two birds by hand

birds = Question("two_birds", review="06_logistic_regression: Which θ is best? Likelihood")


@birds.mistake("You treat B as if its label were 1. The sigmoid gives the probability of 1, and B is a 0.")
def both_positive():
    return 0.95, 0.18


@birds.mistake("Your J is right, but your first number is B's probability of being a 1. Its true label is 0.")
def probability_of_one():
    return 0.95, 1.68


@birds.mistake("Your probability is right, but you added the two losses. J is their mean.")
def summed_losses():
    return 0.05, 3.36


@birds.mistake("Your probability is right, but you used logarithms to base 10. On a calculator, press ln.")
def base_ten():
    return 0.05, 0.73


@birds.mistake("That is the mean log-likelihood. J has the opposite sign, and is never negative.")
def negative_objective():
    return 0.05, -1.68


@birds.mistake("Nearly: you rounded B's probability before taking its logarithm. Keep four decimals.")
def rounded_early():
    return 0.05, 1.65


# 2. The sigmoid

curve = Exercise(
    "sigmoid",
    review="06_logistic_regression: The sigmoid",
    visible=[
        Case(np.array([-2.0, 0.0, 2.0])),
        Case(np.array([-1000.0, -40.0, 40.0, 1000.0])),
        Case(np.array([[1, -3, 0], [5, 2, -1]])),
    ],
    hidden=lambda rng: [
        Case(rng.normal(0, 4, 12)),
        Case(rng.normal(0, 2, (3, 4))),
        Case(rng.integers(-6, 7, 8)),
        Case(np.concatenate([rng.uniform(750, 1000, 3), rng.uniform(-1000, -750, 3)])),
    ],
    rtol=0,
    atol=1e-6,  # absolute error only, so a formula that rounds a tiny probability to 0 passes
)


@curve.mistake("Your curve falls where it should rise. Look at the sign in the exponent.")
def mirrored(z):
    return 1 / (1 + np.exp(z))


@curve.mistake("A large z gives infinity over infinity, which is nan. Use a form with only one power of e.")
def infinity_over_infinity(z):
    return np.exp(z) / (1 + np.exp(z))


@curve.mistake(
    "Your values are never below 1. Division comes before addition: the denominator needs brackets."
)
def no_brackets(z):
    return 1 / 1 + np.exp(-z)


@curve.mistake("Only integer input goes wrong: your result takes its type from z, and cuts off the decimals.")
def integer_result(z):
    return squash(z).astype(z.dtype)


@curve.mistake("`math.exp` takes one number, and z is a whole array. NumPy has its own version.")
def one_number_only(z):
    return 1 / (1 + math.exp(-z))


@curve.alternative
def plain_formula(z):
    return squash(z)


@curve.alternative
def by_tanh(z):
    return ((1 + np.tanh(z / 2)) / 2).tolist()


@curve.alternative
def clipped_first(z):
    return np.vectorize(lambda a: 1 / (1 + math.exp(-a)))(np.clip(z, -30, 30))


# 3. A loss that survives confidence

table, labels = np.array([[1.0, 0.0], [3.0, 2.0], [-1.0, 4.0], [0.0, 1.0]]), np.array([1, 1, 0, 1])
loss = Exercise(
    "logistic_loss",
    review="06_logistic_regression: Which θ is best? Likelihood",
    visible=[
        Case(np.array([0.0, 1.0]), np.array([[0.0], [2.0]]), np.array([1, 0])),
        Case(np.array([0.5, -1.0, 0.25]), table, labels),
        Case(np.array([0.0, 50.0]), np.array([[1.0], [2.0]]), np.array([0, 1])),
        Case(np.array([0.0, 900.0]), np.array([[1.0], [-1.0]]), np.array([0, 1])),
    ],
    hidden=lambda rng: [
        *(Case(*random_problem(rng, *shape)) for shape in [(9, 1), (4, 3), (20, 5), (12, 2, 30)]),
        Case(rng.uniform([-20, 800], [20, 950]), np.array([[1.0], [-1], [1], [-1]]), np.array([0, 0, 1, 1])),
    ],
    allowed=["add_bias"],
)


def textbook_losses(theta, X, y, clip=0.0, pad=0.0):
    p = np.clip(squash(with_ones(X) @ theta), clip, 1 - clip)
    return -(y * np.log(p + pad) + (1 - y) * np.log(1 - p + pad))


def safe_losses(theta, X, y):
    a = with_ones(X) @ theta
    return np.logaddexp(0, a) - y * a


CAPPED = (
    "Keeping the probability away from 0 avoids log(0), but caps the loss. Work from the signals instead."
)


@loss.mistake("A confident probability rounds to 0 or 1, and you take log(0). Work from the signals instead.")
def log_of_zero(theta, X, y):
    return textbook_losses(theta, X, y).mean()


@loss.mistake("You take log(0) when the true label's probability rounds to 0. Work from the signals instead.")
def log_of_true_label(theta, X, y):
    p = squash(with_ones(X) @ theta)
    return -np.log(np.where(y == 1, p, 1 - p)).mean()


@loss.mistake(CAPPED)
def clipped_at_1e_15(theta, X, y):
    return textbook_losses(theta, X, y, clip=1e-15).mean()


@loss.mistake(CAPPED)
def clipped_at_1e_12(theta, X, y):
    return textbook_losses(theta, X, y, clip=1e-12).mean()


@loss.mistake(CAPPED)
def padded_by_1e_15(theta, X, y):
    return textbook_losses(theta, X, y, pad=1e-15).mean()


@loss.mistake("Your formula is right on paper, but e to the 900 overflows. The statement names a way round.")
def power_overflows(theta, X, y):
    return np.log(1 + np.exp((1 - 2 * y) * (with_ones(X) @ theta))).mean()


@loss.mistake("Your loss is negative. That is the log-likelihood, and J has the opposite sign.")
def wrong_sign(theta, X, y):
    return -safe_losses(theta, X, y).mean()


@loss.mistake("Your loss is negative: J is minus the log-likelihood. You also take log(0) for large signals.")
def wrong_sign_and_log_of_zero(theta, X, y):
    return -textbook_losses(theta, X, y).mean()


@loss.mistake("You add the losses up. J is their mean.")
def total_loss(theta, X, y):
    return safe_losses(theta, X, y).sum()


@loss.mistake(
    "You charge each example the loss of the opposite label. A large signal should be cheap for a 1."
)
def labels_reversed(theta, X, y):
    return safe_losses(theta, X, 1 - y).mean()


@loss.mistake("`np.logaddexp` takes two exponents. To get the 1 in 1 + eᵃ, which exponent do you need?")
def one_as_exponent(theta, X, y):
    return np.logaddexp(1, (1 - 2 * y) * (with_ones(X) @ theta)).mean()


@loss.mistake("θ has one more entry than X has columns. X comes without the bias's column of ones.")
def signals_without_ones(theta, X, y):
    return np.logaddexp(0, (1 - 2 * y) * (X @ theta)).mean()


@loss.alternative
def one_formula_for_both_labels(theta, X, y):
    return safe_losses(theta, X, y).mean()


@loss.alternative
def loss_by_loop(theta, X, y):
    total = 0
    for x, label in zip(X, y):
        against = (theta[0] + x @ theta[1:]) * (-1 if label else 1)
        total += max(against, 0) + math.log1p(math.exp(-abs(against)))
    return total / len(y)


# 4. The gradient

slope = Exercise(
    "logistic_gradient",
    review="06_logistic_regression: The gradient",
    visible=[
        Case(np.zeros(3), table, labels),
        Case(np.array([0.5, -1.0, 0.25]), table, labels),
        Case(np.array([-1.0, 0.5]), np.array([[3.0], [-2.0]]), np.array([0, 1])),
        Case(np.array([1, -1]), np.array([[2], [0], [3]]), np.array([1, 0, 0])),
    ],
    hidden=lambda rng: [
        *(
            Case(*random_problem(rng, *shape))
            for shape in [(9, 1), (4, 3), (3, 3), (1, 2), (30, 5), (8, 2, 6)]
        ),
        Case(rng.integers(-1, 2, 3), rng.integers(-3, 4, (5, 2)), np.array([0, 1, 1, 0, 1])),
    ],
    allowed=["add_bias", "sigmoid"],
)


def residuals(theta, X, y):
    return squash(with_ones(X) @ theta) - y


def mean_gradient(theta, X, y):
    return residuals(theta, X, y) @ with_ones(X) / len(y)


@slope.mistake("Every sign is reversed: this points downhill. The residual is prediction minus label.")
def downhill(theta, X, y):
    return -mean_gradient(theta, X, y)


@slope.mistake("Your gradient is N times too large. J is a mean over the examples, and so is its gradient.")
def summed(theta, X, y):
    return mean_gradient(theta, X, y) * len(y)


@slope.mistake("You divide by the number of parameters. The mean is over the examples, which are the rows.")
def divides_by_columns(theta, X, y):
    return mean_gradient(theta, X, y) * len(y) / len(theta)


@slope.mistake("The bias's entry is missing. It has a partial derivative too, and its feature is always 1.")
def no_bias_entry(theta, X, y):
    return mean_gradient(theta, X, y)[1:]


@slope.mistake("θ has one more entry than X has columns. X comes without the bias's column of ones.")
def no_column_of_ones(theta, X, y):
    return X.T @ (squash(X @ theta) - y) / len(y)


@slope.mistake("You treat the last parameter as the bias. It is the first.")
def bias_last(theta, X, y):
    return np.roll(mean_gradient(np.roll(theta, 1), X, y), -1)


@slope.mistake(
    "This is linear regression's gradient. Turn each signal into a probability before subtracting y."
)
def no_sigmoid(theta, X, y):
    return (with_ones(X) @ theta - y) @ with_ones(X) / len(y)


@slope.mistake(
    "You multiply by the sigmoid's slope. With the cross-entropy, that factor has already cancelled."
)
def extra_slope(theta, X, y):
    p = squash(with_ones(X) @ theta)
    return ((p - y) * p * (1 - p)) @ with_ones(X) / len(y)


@slope.mistake(
    "A column (N, 1) minus a row (N,) broadcasts to (N, N). Keep the probabilities and y both flat."
)
def column_minus_row(theta, X, y):
    return with_ones(X).T @ (squash(with_ones(X) @ theta[:, None]) - y) / len(y)


@slope.mistake("The last product has the table the wrong way round. It must sum over the N examples.")
def not_transposed(theta, X, y):
    return with_ones(X) @ residuals(theta, X, y) / len(y)


@slope.alternative
def gradient_by_loops(theta, X, y):
    gradient = [0.0] * len(theta)
    for x, label in zip(X.tolist(), y):
        row = [1, *x]
        p = 1 / (1 + math.exp(-sum(t * value for t, value in zip(theta, row))))
        gradient = [g + (p - label) * value / len(y) for g, value in zip(gradient, row)]
    return gradient


@slope.alternative
def with_signed_labels(theta, X, y):
    t = 2 * y - 1
    pull = -t * squash(-t * (theta[0] + X @ theta[1:]))
    return np.r_[pull.mean(), (pull[:, None] * X).mean(axis=0)]


# 5. Softmax for a whole table

shares = Exercise(
    "softmax",
    review="06_logistic_regression: More than two classes",
    visible=[
        Case(np.array([[0.0, 0.0, 0.0], [2.0, 1.0, -1.0]])),
        Case(np.array([[1.0, 3.0], [0.5, -2.0]])),
        Case(np.array([[1000.0, 999.0]])),
        Case(np.array([[900.0, 902.0], [-900.0, -901.0], [-1000.0, 1000.0]])),
    ],
    hidden=lambda rng: [
        *(Case(rng.normal(0, 2, shape)) for shape in [(5, 3), (4, 4), (1, 6)]),
        Case(rng.normal(size=(3, 4)) + np.array([[950], [0], [-950]])),
        Case(rng.permuted(np.tile([-990.0, -980, 985, 986], (2, 1)), axis=1)),
    ],
)


def normalised(powers, axis=1):
    return powers / powers.sum(axis=axis, keepdims=True)


@shares.mistake(
    "Large signals overflow, and infinity over infinity is nan. Shift each row before taking powers."
)
def no_shift(A):
    return normalised(np.exp(A))


@shares.mistake(
    "You shift by the whole table's largest signal, so a low row becomes 0 over 0. Go row by row."
)
def one_shift(A):
    return normalised(np.exp(A - A.max()))


@shares.mistake("Your columns add up to 1, but each example is a row. Work along the other axis.")
def down_the_columns(A):
    return normalised(np.exp(A - A.max(axis=0)), axis=0)


@shares.mistake("You sum down the columns, but each example is a row. Large signals also need a shift.")
def down_the_columns_unshifted(A):
    return normalised(np.exp(A), axis=0)


@shares.mistake("You shift each row, but then sum down the columns. The total must be each row's own.")
def sum_down_the_columns(A):
    return normalised(np.exp(A - A.max(axis=1, keepdims=True)), axis=0)


@shares.mistake("Your whole table adds up to 1. Each row should, so the maximum and the sum need an `axis`.")
def over_everything(A):
    return normalised(np.exp(A - A.max()), axis=None)


@shares.mistake("You shift each row, but then divide by the whole table's total. Each row needs its own.")
def one_total(A):
    return normalised(np.exp(A - A.max(axis=1, keepdims=True)), axis=None)


@shares.mistake("One number per row has shape (N,), and broadcasts across the columns. Make it (N, 1).")
def no_keepdims(A):
    powers = np.exp(A - A.max(axis=1))
    return powers / powers.sum(axis=1)


@shares.alternative
def row_by_row(A):
    rows = [[math.exp(a - max(row)) for a in row] for row in A.tolist()]
    return [[power / sum(row) for power in row] for row in rows]


@shares.alternative
def through_logarithms(A):
    return np.exp(A - np.logaddexp.reduce(A, axis=1)[:, None])


# 6. Draw the line

contour = Exercise(
    "contour_line",
    review="06_logistic_regression: The decision surface",
    visible=[
        Case(np.array([-4.0, 1.0, 2.0]), np.array([0.0, 2.0]), 0.5),
        Case(np.array([-4.0, 1.0, 2.0]), np.array([0.0, 2.0]), 0.9),
        Case(np.array([1.0, 3.0, -0.5]), np.array([-1.0, 0.0, 4.0]), 0.2),
    ],
    hidden=lambda rng: [
        Case(rng.uniform(0.5, 3, 3) * signs, rng.normal(size=m), probability)
        for signs, m, probability in [([1, -1, 1], 4, 0.5), ([-1, 1, -1], 1, 0.03), ([1, 1, 1], 3, 0.75)]
    ],
)


def where_signal_is(a, theta, x1):
    return (a - theta[0] - theta[1] * x1) / theta[2]


@contour.mistake("You always give the line for one half. Another probability needs a signal other than 0.")
def always_the_boundary(theta, x1, probability):
    return where_signal_is(0, theta, x1)


@contour.mistake(
    "You set the signal equal to the probability. The sigmoid lies between the two: undo it first."
)
def probability_as_signal(theta, x1, probability):
    return where_signal_is(probability, theta, x1)


@contour.mistake("This is the line for 1 minus the probability. Your odds are upside down.")
def odds_upside_down(theta, x1, probability):
    return where_signal_is(np.log(1 / probability - 1), theta, x1)


@contour.mistake("You set the signal equal to the odds. It is their logarithm.")
def odds_as_signal(theta, x1, probability):
    return where_signal_is(probability / (1 - probability), theta, x1)


@contour.mistake("You take the logarithm to base 10. The one that undoes e is the natural one, `np.log`.")
def odds_to_base_ten(theta, x1, probability):
    return where_signal_is(np.log10(probability / (1 - probability)), theta, x1)


@contour.alternative
def slope_and_intercept(theta, x1, probability):
    bias, first, second = theta
    return [-first / second * x - (bias + math.log(1 / probability - 1)) / second for x in x1]


@contour.alternative
def by_inverse_tanh(theta, x1, probability):
    return where_signal_is(2 * np.arctanh(2 * probability - 1), theta, x1)


# 7. Precision and recall


def hidden_calls(rng):
    def case(rows, threshold):
        y = rng.permutation(np.arange(rows) % 3 == 0).astype(int)
        return Case(y, np.round(0.25 * y + rng.uniform(0.05, 0.65, rows), 1), threshold)

    lone_call = Case(np.array([0, 1, 1]), rng.uniform([0, 0.7, 0], [0.5, 1, 0.5]), 0.6)
    return [case(40, 0.5), case(60, 0.3), case(31, 0.65), case(10, 0.95), case(7, 0.0), lone_call]


truth, beliefs = np.array([1, 0, 1, 1, 0, 1]), np.array([0.9, 0.8, 0.7, 0.4, 0.2, 0.1])
ratios = Exercise(
    "precision_recall",
    review="06_logistic_regression: Two ways to be wrong",
    visible=[Case(truth, beliefs, threshold) for threshold in (0.5, 0.15, 0.7, 0.95)],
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


@ratios.mistake("You call an example positive when it equals the threshold. It must be strictly above.")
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


@ratios.alternative
def from_four_counts(y, p_hat, threshold):
    pairs = [(int(label), bool(p > threshold)) for label, p in zip(y, p_hat)]
    found, false_alarms, missed = (pairs.count(pair) for pair in [(1, True), (0, True), (1, False)])
    return [found / (found + false_alarms) if found else 0, found / (found + missed)]


@ratios.alternative
def as_two_means(y, p_hat, threshold):
    return np.nan_to_num([y[p_hat > threshold].mean(), (p_hat[y == 1] > threshold).mean()])


# 8. Three runs that went wrong

troubles = Question(
    "three_troubles",
    review="06_logistic_regression: Where it fails",
    choices=["imbalance", "separable", "step too large", "step too small", "wrong sign"],
)


@troubles.mistake("No step size would let A settle. With every bird right, longer weights always lower J.")
def first_is_slow():
    return "step too small", "imbalance", "step too large"


@troubles.mistake("B has settled, so a larger step would not help. Compare its accuracy with its recall.")
def second_is_slow():
    return "separable", "step too small", "step too large"


@troubles.mistake(
    "With the wrong sign, J would rise at every step. In C it jumps up and down: it overshoots."
)
def third_climbs():
    return "separable", "imbalance", "wrong sign"


@troubles.mistake(
    "Separable classes give full recall and J near 0. High accuracy with low recall is a rare class."
)
def first_two_swapped():
    return "imbalance", "separable", "step too large"


# 9. Give each class an equal say

balanced = Exercise(
    "fit_balanced",
    review="06_logistic_regression: The gradient",
    visible=[
        Case(np.array([[2.0], [0.0], [-1.0], [-2.0]]), np.array([1, 0, 0, 0]), 1.0, 1),
        Case(np.array([[2.0], [0.0], [-1.0], [-2.0]]), np.array([1, 0, 0, 0]), 0.5, 2),
        Case(table, labels, 0.3, 10),
    ],
    hidden=lambda rng: [
        Case(*random_problem(rng, rows, features)[1:], step, steps)
        for rows, features, step, steps in [
            (10, 1, 0.8, 1),
            (7, 3, 0.4, 5),
            (25, 2, 1.5, 3),
            (14, 4, 0.2, 40),
        ]
    ],
    allowed=["add_bias", "sigmoid", "logistic_gradient"],
)


def class_sizes(y):
    """For each example, the size of its own class."""
    return np.bincount(y)[y]


def weighted_descent(X, y, step, steps, weights):
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(steps):
        theta -= step * (weights * residuals(theta, X, y)) @ with_ones(X)
    return theta


@balanced.mistake("This is descent on the ordinary J. Each class's losses need their own mean.")
def unbalanced(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 1 / len(y))


@balanced.mistake("Your steps are twice as long as they should be. Each class's mean counts for one half.")
def halves_lost(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 1 / class_sizes(y))


@balanced.mistake(
    "Your steps are N times too short. The class sizes already make means: do not divide again."
)
def divides_twice(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / class_sizes(y) / len(y))


@balanced.mistake("You divide by each class's size twice. The gradient on a class's rows is already a mean.")
def means_of_means(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / class_sizes(y) ** 2)


@balanced.mistake("You divide each class by the other's size, so the common class gets even more say.")
def sizes_swapped(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / (len(y) - class_sizes(y)))


@balanced.mistake("You walk uphill. Descent subtracts the gradient.")
def uphill(X, y, step, steps):
    return weighted_descent(X, y, -step, steps, 0.5 / class_sizes(y))


@balanced.mistake(
    "Your first step is right, but you keep repeating it. The gradient changes whenever θ does."
)
def stale_gradient(X, y, step, steps):
    return steps * weighted_descent(X, y, step, 1, 0.5 / class_sizes(y))


@balanced.alternative
def by_row_weights(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / class_sizes(y))


@balanced.alternative
def by_repeating_rows(X, y, step, steps):
    copies = len(y) - class_sizes(y)
    X, y, theta = np.repeat(X, copies, axis=0), np.repeat(y, copies), [0.0] * (X.shape[1] + 1)
    for _ in range(steps):
        theta = [t - step * g for t, g in zip(theta, mean_gradient(theta, X, y))]
    return theta
