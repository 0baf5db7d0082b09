"""Cases, known mistakes and other right answers for hw01_math. This file is never released."""

import math
import statistics

import numpy as np

from course_tools.authoring import Case, Exercise, Question

# 1. Be the computer

arrays = Question("arrays_by_hand", review="01_math_refresher: Matrices")


@arrays.mistake("You count positions from 1. In Python, `[1]` is the second entry.")
def counts_from_one():
    return 7, 4, 12


@arrays.mistake(
    "Your second number is the total of a row. `axis=0` adds down the rows: one total per column."
)
def sums_along_rows():
    return 8, 13, 12


@arrays.mistake(
    "In the third, you take each entry from itself. A column minus a flat vector is a whole table."
)
def no_broadcasting():
    return 8, 11, 0


# 2. The mean of a group


def hidden_groups(rng):
    return [
        Case(rng.normal(200, 50, 40), rng.uniform(0, 10, 40), 2.5, 7.5),
        Case(rng.integers(50, 500, 30), rng.permutation(30) % 6, 2, 4),
        Case(rng.normal(size=9), rng.permutation(9) - 4, -3, -2),
    ]


group = Exercise(
    "mean_between",
    review="01_math_refresher: Vectors",
    visible=[
        Case(np.array([100, 150, 175, 400]), np.array([900, 1400, 1650, 1700]), 1400, 1700),
        Case(np.array([5.0, -1.0, 2.5, 8.0, 4.0]), np.array([3, 1, 2, 0, 2]), 1, 3),
    ],
    hidden=hidden_groups,
)


@group.mistake("A key that equals `high` gets into your group. The statement leaves it out.")
def includes_high(values, keys, low, high):
    return values[(keys >= low) & (keys <= high)].mean()


@group.mistake("A key that equals `low` is missing from your group. The statement lets it in.")
def excludes_low(values, keys, low, high):
    return values[(keys > low) & (keys < high)].mean()


@group.mistake("You average the keys. They only choose the group; the mean is of the values.")
def averages_keys(values, keys, low, high):
    return keys[(keys >= low) & (keys < high)].mean()


@group.mistake(
    "Python wants a single True or False here and has a whole mask. That happens with `and`, with "
    "`a <= b < c`, and with `&` between comparisons that have no parentheses."
)
def chained_comparison(values, keys, low, high):
    return values[low <= keys < high].mean()


@group.mistake("Nothing comes back from your function. Printing shows a value to you; `return` hands it on.")
def prints_the_mean(values, keys, low, high):
    print(values[(keys >= low) & (keys < high)].mean())


@group.alternative
def group_by_loop(values, keys, low, high):
    chosen = [value for value, key in zip(values, keys) if low <= key < high]
    return sum(chosen) / len(chosen)


@group.alternative
def group_by_dot_product(values, keys, low, high):
    inside = ~((keys < low) | (keys >= high))
    return values @ inside / inside.sum()


# 3. From counts to shares

shares = Exercise(
    "row_shares",
    review="01_math_refresher: Broadcasting",
    visible=[
        Case(np.array([[1, 3], [30, 10]])),
        Case(np.array([[2.0, 0.0, 6.0], [1.0, 1.5, 2.5]])),
        Case(np.array([[4, 1, 5]])),
    ],
    hidden=lambda rng: [
        Case(rng.integers(1, 50, (4, 4))),
        Case(rng.uniform(0.1, 9, (5, 3))),
        Case(rng.integers(1, 50, (3, 1))),
        Case(rng.uniform(0.1, 9, (1, 6))),
    ],
)


@shares.mistake("Your columns add up to 1, not your rows. The axis that you name is the one that disappears.")
def column_totals(counts):
    return counts / counts.sum(axis=0)


@shares.mistake("Your row totals are a flat vector, so broadcasting matches them with the columns.")
def flat_totals(counts):
    return counts / counts.sum(axis=1)


@shares.mistake("You divide by the total of the whole table. Each row has a total of its own.")
def grand_total(counts):
    return counts / counts.sum()


@shares.mistake("You store the shares in an array of integers, which cuts every fraction off.")
def integer_copy(counts):
    result = counts.copy()
    for i, row in enumerate(counts):
        result[i] = row / row.sum()
    return result


@shares.mistake("`/=` writes into the caller's array, and fails if that holds integers. Make a new array.")
def divides_in_place(counts):
    counts /= counts.sum(axis=1)[:, None]
    return counts


@shares.mistake(
    "Your shares are right, but in one flat vector. `np.append` flattens; a list of rows does not."
)
def flattened(counts):
    return (counts / counts.sum(axis=1)[:, None]).ravel()


@shares.mistake("Each row starts right, but its total changes as you overwrite it. Take the total first.")
def total_keeps_changing(counts):
    result = np.array(counts, dtype=float)
    for row in result:
        for j in range(len(row)):
            row[j] /= row.sum()
    return result


@shares.alternative
def shares_by_loops(counts):
    return [[entry / sum(row) for entry in row] for row in counts.tolist()]


@shares.alternative
def shares_by_transposing(counts):
    return (counts.T / counts.T.sum(axis=0)).T


# 4. Score many rules at once

three_houses, three_prices = np.array([[1.0, 2.0], [3.0, 1.0], [2.0, 2.0]]), np.array([4.0, 8.0, 3.0])
misses = Exercise(
    "mean_misses",
    review="01_math_refresher: Three silent mistakes",
    visible=[
        Case(np.array([[2.0, 1.0], [1.0, 0.0]]), three_houses, three_prices),
        Case(np.array([[3.0], [-1.0]]), three_houses, three_prices),
        Case(np.array([[1.0, 4.0], [-2.0, 0.5]]), np.array([[5.0, 1.0], [0.0, 2.0]]), np.array([6.0, -1.0])),
    ],
    hidden=lambda rng: [
        Case(rng.normal(size=(d, r)), rng.normal(size=(N, d)), rng.normal(size=N))
        for N, d, r in [(9, 3, 4), (4, 4, 4), (7, 2, 1), (1, 3, 2), (6, 1, 3)]
    ],
)


@misses.mistake(
    "Your prices are a flat vector, so broadcasting lines them up with the rules, not the houses. With one "
    "rule that is (N, 1) − (N,): a whole table."
)
def flat_prices(W, X, y):
    return np.abs(X @ W - y).mean(axis=0)


@misses.mistake("You get one number for each house. Average over the houses, to leave one for each rule.")
def mean_over_rules(W, X, y):
    return np.abs(X @ W - y[:, None]).mean(axis=1)


@misses.mistake("You use the rows of W as the rules. They are its columns, so W needs no transposing.")
def rules_in_rows(W, X, y):
    return np.abs(X @ W.T - y[:, None]).mean(axis=0)


@misses.mistake("Misses that are too high cancel those that are too low. Drop the signs before you average.")
def signed_misses(W, X, y):
    return (X @ W - y[:, None]).mean(axis=0)


@misses.mistake("You drop the sign after averaging, when high and low misses have already cancelled.")
def sign_dropped_late(W, X, y):
    return np.abs((X @ W - y[:, None]).mean(axis=0))


@misses.mistake(
    "You average over all the rules too. Give `mean` an `axis`, to keep one number for each rule."
)
def one_mean_for_all(W, X, y):
    return np.abs(X @ W - y[:, None]).mean()


@misses.mistake("You divide by the number of columns of X. The houses are its rows.")
def divides_by_columns(W, X, y):
    return np.abs(X @ W - y[:, None]).sum(axis=0) / X.shape[1]


@misses.alternative
def one_rule_at_a_time(W, X, y):
    return [sum(abs(np.dot(w, x) - paid) for x, paid in zip(X, y)) / len(y) for w in W.T]


@misses.alternative
def one_row_per_rule(W, X, y):
    return np.linalg.norm(y - W.T @ X.T, 1, axis=1) / len(X)


# 5. A curve through three points


def hidden_points(rng):
    # The x values stay at least 0.5 apart, so that every method agrees to many digits.
    spaced = [rng.permutation(start + np.cumsum(rng.uniform(0.5, 3, 3))) for start in (-6, -2, 1)]
    return [
        *(Case(x, rng.normal(0, 5, 3)) for x in spaced),
        Case(np.array([2, 0, -3]), rng.integers(-9, 10, 3)),
    ]


parabola = Exercise(
    "parabola_through",
    review="01_math_refresher: Linear systems",
    visible=[
        Case(np.array([1.0, 2.0, 3.0]), np.array([4.0, 7.0, 14.0])),
        Case(np.array([2, -1, 0]), np.array([0, 3, 1])),
    ],
    hidden=hidden_points,
)


@parabola.mistake("Your coefficients are in reverse order. The constant comes first.")
def highest_first(x, y):
    return np.linalg.solve(np.column_stack([x**2, x, np.ones(3)]), y)


@parabola.mistake("Your matrix is transposed. Each row should be the equation of one point.")
def points_in_columns(x, y):
    return np.linalg.solve(np.array([np.ones(3), x, x**2]), y)


@parabola.mistake("You multiply y by the matrix. The unknown is the vector that the matrix turns *into* y.")
def multiplies(x, y):
    return np.column_stack([np.ones(3), x, x**2]) @ y


@parabola.mistake("`^` is not a power in Python. A power is `**`.")
def caret_for_power(x, y):
    return np.linalg.solve(np.column_stack([np.ones(3), x, x ^ 2]), y)


@parabola.mistake("`np.column_stack` does not broadcast. Each column needs three entries, the ones too.")
def single_one(x, y):
    return np.linalg.solve(np.column_stack([1, x, x**2]), y)


@parabola.alternative
def by_divided_differences(x, y):
    first, second = (y[1] - y[0]) / (x[1] - x[0]), (y[2] - y[1]) / (x[2] - x[1])
    bend = (second - first) / (x[2] - x[0])
    return y[0] - first * x[0] + bend * x[0] * x[1], first - bend * (x[0] + x[1]), bend


@parabola.alternative
def by_polyfit(x, y):
    return np.polyfit(x, y, 2)[::-1]


# 6. The roots of a quadratic


def hidden_quadratics(rng):
    def cases(sign):
        p, q, r = rng.integers(2, 12, 3).tolist()
        coefficients = [
            (p, q, -r),  # two roots
            (p * p, -2 * p * q, q * q),  # a double root
            (p * p, 2 * p * q, q * q + 1),  # just short of the axis
            (1, 2 * q + 1, q * (q + 1)),  # the smallest positive discriminant
            (p, 0, -r),
            (p, q, 0),
            (p, 0, 0),
            (p, 0, r),
        ]
        return [Case(sign * a, sign * b, sign * c) for a, b, c in coefficients]

    return cases(1) + cases(-1)


roots = Exercise(
    "quadratic_roots",
    review="01_math_refresher: Functions, lines and polynomials",
    visible=[Case(2, -5, 2), Case(1, -6, 9), Case(1, 2, 5), Case(-1, 1, 6), Case(4, 4, 1), Case(3, 1, -1)],
    hidden=hidden_quadratics,
)


def both_roots(a, b, c):
    """The formula's two values, the one with the minus sign first; none if they are not real."""
    discriminant = b**2 - 4 * a * c
    return [] if discriminant < 0 else [(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)]


@roots.mistake(
    "Python reads `/ 2 * a` as: divide by 2, then multiply by a. The whole of 2a is the denominator."
)
def multiplies_by_a(a, b, c):
    return sorted({root * a * a for root in both_roots(a, b, c)})


@roots.mistake("Your roots are a times too large. Look at the formula's denominator again.")
def divides_by_two(a, b, c):
    return sorted({root * a for root in both_roots(a, b, c)})


@roots.mistake("When the discriminant is 0 you list the same root twice. The roots must be distinct.")
def double_root_twice(a, b, c):
    return sorted(both_roots(a, b, c))


@roots.mistake("Your roots are right, but a negative a reverses their order.")
def minus_root_first(a, b, c):
    return list(dict.fromkeys(both_roots(a, b, c)))


@roots.mistake("Your roots are right, but for a positive a the larger one comes first. Put them in order.")
def plus_root_first(a, b, c):
    return list(dict.fromkeys(both_roots(a, b, c)[::-1]))


@roots.mistake("Your roots have the wrong signs. The formula starts with minus b.")
def plus_b(a, b, c):
    return sorted(set(both_roots(a, -b, c)))


@roots.mistake("With no real roots you return None. The statement asks for an empty list.")
def none_for_no_roots(a, b, c):
    return sorted(set(both_roots(a, b, c))) or None


@roots.mistake("You take the root of a negative discriminant, which gives nan. Test its sign first.")
def nan_roots(a, b, c):
    root = np.sqrt(b**2 - 4 * a * c)
    return [-b / (2 * a)] if root == 0 else sorted([(-b - root) / (2 * a), (-b + root) / (2 * a)])


@roots.mistake("Your one root for a negative discriminant is nan. Test the sign before you take the root.")
def one_nan_root(a, b, c):
    return np.unique((-b + np.array([-1, 1]) * np.sqrt(b**2 - 4 * a * c)) / (2 * a))


@roots.mistake("You return a single root as a bare number. It belongs in a list of one.")
def bare_double_root(a, b, c):
    found = sorted(set(both_roots(a, b, c)))
    return found[0] if len(found) == 1 else found


@roots.mistake("`math.sqrt` refuses a negative discriminant. Test its sign before you take the root.")
def root_of_negative(a, b, c):
    root = math.sqrt(b**2 - 4 * a * c)
    return sorted({(-b - root) / (2 * a), (-b + root) / (2 * a)})


@roots.mistake(
    "Only your double root is wrong. Python reads `-b / 2 * a` as: divide by 2, then multiply by a."
)
def double_root_times_a(a, b, c):
    return [-b / 2 * a] if b**2 == 4 * a * c else sorted(both_roots(a, b, c))


@roots.mistake("With two roots you return None. `.sort()` works in place; `sorted` returns the list.")
def returns_sort(a, b, c):
    found = list(set(both_roots(a, b, c)))
    return found.sort() if len(found) == 2 else found


@roots.mistake("`^` is not a power in Python. A power is `**`.")
def caret_for_square(a, b, c):
    discriminant = b ^ 2 - 4 * a * c
    if discriminant < 0:
        return []
    return sorted({(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)})


@roots.alternative
def from_the_vertex(a, b, c):
    middle, gap_squared = -b / (2 * a), (b * b - 4 * a * c) / (4 * a * a)
    if gap_squared <= 0:
        return () if gap_squared else (middle,)
    return middle - gap_squared**0.5, middle + gap_squared**0.5


@roots.alternative
def by_eigenvalues(a, b, c):
    count = 1 + np.sign(b * b - 4 * a * c)
    return np.sort(np.roots([a, b, c]).real)[:count]


# 7. The average of growth

growth = Exercise(
    "geometric_mean",
    review="01_math_refresher: Exponentials and logarithms",
    visible=[
        Case(np.array([2.0, 8.0])),
        Case(np.array([0.5, 3.0, 18.0])),
        Case(np.full(400, 0.1)),
        Case(np.array([1e150, 1e200, 1e250])),
    ],
    hidden=lambda rng: [
        Case(rng.uniform(0.5, 9, 1)),
        Case(rng.uniform(0.5, 9, 7)),
        Case(rng.uniform(0.01, 0.1, 400)),
        Case(rng.uniform(100, 900, 200)),
    ],
)


@growth.mistake("You form the whole product, which underflows to 0 or overflows to inf. Logarithms avoid it.")
def product_first(v):
    return np.prod(v) ** (1 / len(v))


@growth.mistake("This is the logarithm of the geometric mean. Undo the logarithm at the end.")
def stays_in_logarithms(v):
    return np.log(v).mean()


@growth.mistake("This is the product itself. The power 1/n is missing: what does it become in the logarithm?")
def no_root(v):
    return np.exp(np.log(v).sum())


@growth.mistake("This is the ordinary mean. The logarithm of a sum is not the sum of the logarithms.")
def logarithm_of_mean(v):
    return np.exp(np.log(v.mean()))


@growth.alternative
def roots_before_product(v):
    return math.prod(entry ** (1 / len(v)) for entry in v)


@growth.alternative
def in_base_ten(v):
    return 10 ** statistics.fmean(map(math.log10, v))


# 8. A gradient by hand

slopes = Question("slopes_by_hand", review="01_math_refresher: The chain rule")


@slopes.mistake("You differentiate the cube but not its inside. The chain rule has a second factor.")
def no_inner_derivative():
    return 28, 16, 23.96


@slopes.mistake("Your first slope is right. For the second: when y rises, which way does 3x − y move?")
def inner_sign_lost():
    return 52, 16, 24.20


@slopes.mistake("Your slopes are right, but your third number is only the change in f. Where did f start?")
def change_only():
    return 52, -8, 0.68


@slopes.mistake("Your slopes are right. In the estimate, y goes down from 4, so its step is negative.")
def step_sign_lost():
    return 52, -8, 24.36


@slopes.mistake("Your third number is the true value of f. We want the estimate that the two slopes give.")
def true_value():
    return 52, -8, 24.69


# 9. A gradient by numbers


def cubic_and_product(x):
    """f(x) = x[0]**3 + x[0] * x[1]"""
    return x[0] ** 3 + x[0] * x[1]


def root_of_squares(x):
    """f(x) = 5 * np.sqrt(1 + x @ x)"""
    return 5 * np.sqrt(1 + x @ x)


def coupled_waves(x):
    return np.sin(x @ np.arange(1, len(x) + 1) / 3) + np.exp(x / 4).sum()


gradient = Exercise(
    "numerical_gradient",
    review="01_math_refresher: The gradient",
    visible=[
        Case(cubic_and_product, np.array([2.0, 5.0])),
        Case(cubic_and_product, np.array([2.0, 5.0]), 0.5),
        Case(root_of_squares, np.array([1, -2, 3])),
        Case(root_of_squares, np.array([4, 1]), 0.25),
    ],
    hidden=lambda rng: [
        Case(coupled_waves, rng.normal(size=5)),
        Case(coupled_waves, rng.normal(size=1)),
        Case(coupled_waves, rng.normal(size=3), 0.3),
        Case(coupled_waves, rng.integers(-4, 5, 4)),
        Case(coupled_waves, np.array([0, 3, -1]), 0.1),
        Case(root_of_squares, rng.normal(0, 3, 6), 0.01),
    ],
    atol=1e-7,  # dividing by 2h magnifies the rounding in f, about 1e-14, to about 1e-9
)


def nudged(x, i, h):
    """A copy of x, of the same dtype, with h added to entry i."""
    x = x.copy()
    x[i] += h
    return x


def rises(f, x, h):
    return np.array([f(nudged(x, i, h)) - f(nudged(x, i, -h)) for i in range(len(x))])


@gradient.mistake("Only integer x fails: a copy of x holds integers too, so the nudged entry is cut to one.")
def nudges_integer_copy(f, x, h=1e-5):
    return rises(f, x, h) / (2 * h)


@gradient.mistake(
    "Only integer x fails: your result array has x's dtype, so the slopes lose their fractions."
)
def integer_result(f, x, h=1e-5):
    return (rises(f, x.astype(float), h) / (2 * h)).astype(x.dtype)


@gradient.mistake(
    "Only integer x fails: your nudged copies and your result hold integers, and lose fractions."
)
def integers_throughout(f, x, h=1e-5):
    return (rises(f, x, h) / (2 * h)).astype(x.dtype)


@gradient.mistake("Only integer x fails: your nudge has x's dtype, so the h stored in it becomes 0.")
def integer_nudge(f, x, h=1e-5):
    nudges = [nudged(np.zeros_like(x), i, h) for i in range(len(x))]
    return [(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges]


@gradient.mistake("This is the one-sided difference. The central one steps to both sides of x.")
def one_sided(f, x, h=1e-5):
    return [(f(x + nudge) - f(x)) / h for nudge in h * np.eye(len(x))]


@gradient.mistake("You nudge every entry of x at once. Each partial derivative moves one and holds the rest.")
def nudges_all_entries(f, x, h=1e-5):
    return (f(x + h) - f(x - h)) / (2 * h)


@gradient.mistake("Your slopes are twice too large. How far apart are the two points?")
def divides_by_h(f, x, h=1e-5):
    return rises(f, x.astype(float), h) / h


@gradient.mistake("Python reads `/ 2 * h` as: divide by 2, then multiply by h. The whole of 2h is the run.")
def multiplies_by_h(f, x, h=1e-5):
    return rises(f, x.astype(float), h) / 2 * h


@gradient.mistake("You always use 1e-5, whatever h is passed in.")
def ignores_h(f, x, h=1e-5):
    return rises(f, x.astype(float), 1e-5) / 2e-5


@gradient.mistake(
    "Your two points are one array under two names, so the nudges cancel. `b = a` is not a copy."
)
def two_names(f, x, h=1e-5):
    result = np.zeros(len(x))
    for i in range(len(x)):
        above = below = x.astype(float)
        above[i] += h
        below[i] -= h
        result[i] = (f(above) - f(below)) / (2 * h)
    return result


@gradient.mistake("Your first entry is right, but its nudge is still there when you make the next one.")
def nudges_pile_up(f, x, h=1e-5):
    return [(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in h * np.tri(len(x))]


@gradient.alternative
def nudge_and_restore(f, x, h=1e-5):
    point, result = np.array(x, dtype=float), []
    for i in range(len(point)):
        point[i] += h
        above = f(point)
        point[i] -= 2 * h
        result.append((above - f(point)) / h / 2)
        point[i] += h
    return result


@gradient.alternative
def all_points_first(f, x, h=1e-5):
    above, below = (np.apply_along_axis(f, 1, x + np.diag(np.full(len(x), step))) for step in (h, -h))
    return 0.5 * (above - below) / h


# 10. A gradient by formula

hill = Exercise(
    "hill_gradient",
    review="01_math_refresher: The chain rule",
    visible=[
        Case(np.array([2.0, 1.0]), np.array([1.0, 3.0]), 3.0),
        Case(np.array([0.5, -1.0, 2.0]), np.array([0.0, -1.0, 2.5]), 0.8),
        Case(np.array([1e-5, 0.0]), np.array([0.0, 2e-5]), 4e-5),
    ],
    hidden=lambda rng: [
        Case(scale * rng.normal(size=n), scale * rng.normal(size=n), scale * float(rng.uniform(2.2, 4)))
        for n, scale in [(1, 1), (2, 1), (3, 1), (6, 1), (3, 1e-5)]
    ],
)


def hill_height(x, c, s):
    return np.exp(-((x - c) ** 2).sum() / s**2)


@hill.mistake(
    "Your vector points away from the top, downhill. The inside of the exponential has a minus sign."
)
def points_downhill(x, c, s):
    return hill_height(x, c, s) * 2 * (x - c) / s**2


@hill.mistake("This is the derivative of the inside alone. The chain rule multiplies it by the outer one.")
def inside_only(x, c, s):
    return -2 * (x - c) / s**2


@hill.mistake("You take a separate exponential for each entry. There is one, of the whole sum.")
def exponential_per_entry(x, c, s):
    return np.exp(-((x - c) ** 2) / s**2) * -2 * (x - c) / s**2


@hill.mistake("Your slopes are half what they should be. What is the derivative of a square?")
def two_lost(x, c, s):
    return -hill_height(x, c, s) * (x - c) / s**2


@hill.mistake("The constant in front of the sum is missing from your derivative of the inside.")
def width_lost(x, c, s):
    return hill_height(x, c, s) * -2 * (x - c)


@hill.mistake("You estimate the slopes by differences, which fail on a narrow hill. Use the chain rule.")
def by_differences(x, c, s):
    return rises(lambda point: hill_height(point, c, s), x, 1e-5) / 2e-5


@hill.alternative
def hill_by_entries(x, c, s):
    height = math.exp(-((math.dist(x, c) / s) ** 2))
    return [2 * (top - here) * height / (s * s) for here, top in zip(x, c)]


@hill.alternative
def hill_as_a_product(x, c, s):
    u = (c - x) / s
    return 2 / s * u * np.exp(-u * u).prod()
