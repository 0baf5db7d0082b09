"""Answers that once got the wrong verdict from the course's own checks."""

import json
import re
import statistics
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from courses import ROOT
from scipy import interpolate, linalg, signal, special, stats
from scipy.spatial.distance import cdist

from course_check.cells import report
from course_check.plain import decode
from course_check.verdicts import examine, examine_with_extras
from course_lib import LinearRegression, network
from course_lib.convolution import convolve
from course_tools.authoring.homework import compile_sources
from course_tools.model.course import Course


@cache
def checks_of(homework):
    """With the default numbers, whatever seed the course has."""
    [name] = [name for name in Course(ROOT).homework_names() if name.startswith(homework)]
    [(_, compiled)] = compile_sources(Course(ROOT).source(name), None).values()
    return {
        f"{each.exercise.name}_{kind}": getattr(each, kind)
        for each in compiled
        for kind in ("visible", "hidden")
    }


def verdicts(homework, exercise, answer):
    return [examine(checks_of(homework)[f"{exercise}_{kind}"], answer) for kind in ("visible", "hidden")]


@pytest.mark.parametrize(
    ("homework", "exercise", "answer"),
    [
        ("hw01", "quadratic_roots", lambda a, b, c: np.roots([a, b, c])),
        ("hw01", "quadratic_roots", lambda a, b, c: np.poly1d([a, b, c]).roots),
        ("hw01", "quadratic_roots", lambda a, b, c: np.polynomial.Polynomial([c, b, a]).roots()),
        ("hw01", "parabola_through", lambda x, y: np.polyfit(x, y, 2)[::-1]),
        ("hw01", "parabola_through", lambda x, y: np.polynomial.polynomial.polyfit(x, y, 2)),
        ("hw01", "parabola_through", lambda x, y: interpolate.lagrange(x, y).coef[::-1]),
        ("hw02", "pairwise_distances", lambda A, B: cdist(A, B)),
        ("hw03", "fit_line", lambda x, y: np.polyfit(x, y, 1)),
        ("hw03", "fit_line", lambda x, y: np.polynomial.Polynomial.fit(x, y, 1).convert().coef[::-1]),
        ("hw03", "fit_line", lambda x, y: stats.linregress(x, y)[:2]),
        ("hw03", "fit_line", lambda x, y: statistics.linear_regression(x.tolist(), y.tolist())),
        ("hw05", "sigmoid", special.expit),
        ("hw05", "softmax", lambda A: special.softmax(A, axis=1)),
        (
            "hw10",
            "strided_convolve",
            lambda x, F, s, p: signal.correlate2d(np.pad(x, p), F, "valid")[::s, ::s],
        ),
    ],
)
def test_both_checks_refuse_a_ready_made_answer(homework, exercise, answer):
    assert [verdict.cause for verdict in verdicts(homework, exercise, answer)] == ["borrowed", "borrowed"]


@pytest.mark.parametrize("h", [1e-4, 1e-6, 1e-8, 1e-10])
def test_finite_differences_do_not_pass_for_backpropagation(h):
    def nudging(weights, X, Y):
        def loss(layer, nudge):
            nudged = [W + nudge if at == layer else W for at, W in enumerate(weights)]
            return ((network.forward(nudged, X) - Y) ** 2).sum() / (2 * len(X))

        return [
            np.reshape(
                [loss(at, e) - loss(at, -e) for e in h * np.eye(W.size).reshape(-1, *W.shape)], W.shape
            )
            / 2
            / h
            for at, W in enumerate(weights)
        ]

    for verdict in verdicts("hw09", "backward", nudging):
        assert verdict.cause == "value"
        assert "finite differences" in verdict.message or h < 1e-7


def test_any_solver_may_finish_the_parabola_s_equations():
    def parabola_through(x, y):
        return linalg.solve(np.vander(x, increasing=True), y)

    assert all(verdict.passed for verdict in verdicts("hw01", "parabola_through", parabola_through))


def nudging_answers(h):
    def slopes(J, theta):
        return np.array([J(theta + e) - J(theta - e) for e in h * np.eye(len(theta))]) / (2 * h)

    def log_loss(theta, X, y):
        return np.logaddexp(0, (1 - 2 * y) * (theta[0] + X @ theta[1:])).mean()

    def loss_and_gradient(theta, X, y):
        def J(at):
            return np.mean((at[0] + X @ at[1:] - y) ** 2) / 2

        return J(theta), slopes(J, theta)

    def huber_gradient(theta, X, y, t):
        return slopes(lambda at: special.huber(t, at[0] + X @ at[1:] - y).mean(), theta)

    def logistic_gradient(theta, X, y):
        return slopes(lambda at: log_loss(at, X, y), theta)

    def fit_balanced(X, y, step, steps):
        theta = np.zeros(X.shape[1] + 1)
        for _ in range(steps):
            theta -= step * slopes(lambda at: sum(log_loss(at, X[y == k], k) for k in (0, 1)) / 2, theta)
        return theta

    return {"hw03": [loss_and_gradient, huber_gradient], "hw05": [logistic_gradient, fit_balanced]}


@pytest.mark.parametrize("h", [1, 1e-2, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10, 1e-12])
def test_finite_differences_do_not_pass_for_a_gradient_s_formula(h):
    for homework, answers in nudging_answers(h).items():
        for answer in answers:
            for verdict in verdicts(homework, answer.__name__, answer):
                assert verdict.cause == "value", answer.__name__
                assert "finite differences" in verdict.message or not 1e-6 <= h <= 1e-4, answer.__name__


def voting(power, vote):
    def knn_classify(X, y, queries, k):
        return [vote(np.sort(y[np.argsort((abs(X - q) ** power).sum(axis=1))[:k]])) for q in queries]

    return knn_classify


def restarted(sizes, seed):
    drawn = [np.random.default_rng(seed).normal(0, (2 / n) ** 0.5, (n + 1, m)).T for n, m in pairwise(sizes)]
    return [np.c_[np.zeros(len(W)), W[:, 1:]] for W in drawn]


@pytest.mark.parametrize("values", [2, 30, 600, 10**5])
def test_weights_from_a_list_of_values_may_recur_in_other_layers(values):
    def relu_start(sizes, seed):
        rng, grid = np.random.default_rng(seed), stats.zscore(np.arange(values))
        return [np.c_[np.zeros(m), rng.choice(grid, (m, n)) * (2 / n) ** 0.5] for n, m in pairwise(sizes)]

    assert all(verdict.passed for verdict in verdicts("hw09", "relu_start", relu_start))


def fixed_seed(sizes, seed):
    rng = np.random.default_rng(7)
    return [np.c_[np.zeros(m), rng.normal(0, (2 / n) ** 0.5, (m, n))] for n, m in pairwise(sizes)]


@pytest.mark.parametrize(
    ("homework", "exercise", "answer", "words"),
    [
        ("hw02", "knn_classify", voting(2, statistics.median_low), "less than half of the votes"),
        ("hw02", "knn_classify", voting(1, statistics.mode), "round the block"),
        ("hw06", "soft_threshold", lambda z, t: (z - np.sign(z) * t) * (abs(z) > 2 * t), "between t and 2t"),
        ("hw09", "relu_start", fixed_seed, "Two different seeds"),
        ("hw09", "relu_start", restarted, "the same random numbers"),
    ],
)
def test_both_checks_see_the_fault(homework, exercise, answer, words):
    visible, hidden = verdicts(homework, exercise, answer)
    assert not visible.passed and not hidden.passed
    assert words in visible.message or visible.clues


def test_a_fault_that_takes_two_calls_is_not_pinned_on_one_case():
    assert "failing case" not in verdicts("hw09", "relu_start", fixed_seed)[0].message


def test_a_count_is_not_two_in_every_visible_case():
    def costly_delta(A, y, costs):
        powers = np.exp(A - A.max(axis=1, keepdims=True))
        return costs[y, None] * (powers / powers.sum(axis=1, keepdims=True) - np.eye(len(costs))[y]) / 2

    assert not any(verdict.passed for verdict in verdicts("hw09", "costly_delta", costly_delta))


def last_word_lost(texts, vocabulary):
    counts = []
    for text in texts:
        words = text.lower().split()
        terms = []
        for k in range(len(words) - 1):
            terms += [words[k], words[k] + " " + words[k + 1]]
        counts.append([terms.count(term) for term in vocabulary])
    return counts


def neither_one_nor_norm(w, X, y):
    R = np.linalg.norm(X, axis=1).max()
    gamma = np.min(y * (w[0] + X @ w[1:]))
    return (R / gamma) ** 2


def slope_of_tanh(image, F, size, d_pooled):
    A = convolve(image, F)
    dA = np.kron(d_pooled, np.ones((size, size))) / size**2 * (1 - np.tanh(A) ** 2)
    return convolve(image, dA)


def output_for_slope(image, F, size, d_pooled):
    A = convolve(image, F)
    dZ = np.kron(d_pooled, np.ones((size, size))) / size**2
    dA = dZ * np.maximum(A, 0)
    return convolve(image, dA)


@pytest.mark.parametrize(
    ("homework", "exercise", "answer", "faulty"),
    [
        ("hw06", "count_terms", last_word_lost, "for k in|terms \\+="),
        ("hw07", "update_limit", neither_one_nor_norm, "R =|gamma ="),
    ],
)
def test_an_edit_that_helps_by_luck_does_not_accuse_a_sound_line(homework, exercise, answer, faulty):
    verdict = verdicts(homework, exercise, answer)[0]
    assert verdict.cause == "value" or verdict.mistake == answer.__name__
    assert not [clue for clue in verdict.clues if clue.line and not re.search(faulty, clue.line)]


def if_on_an_array(theta, X, y, t):
    table = np.c_[np.ones(len(X)), X]
    r = table @ theta - y
    if np.abs(r) <= t:
        return table.T @ r / len(y)
    return table.T @ (t * np.sign(r)) / len(y)


def odds_without_log(theta, x1, probability):
    odds = probability / (1 - probability)
    return (odds - theta[0] - theta[1] * x1) / theta[2]


def exactly_zero(train, test):
    mu, sd = train.mean(axis=0), train.std(axis=0)
    sd[sd == 0] = 1
    return (train - mu) / sd, (test - mu) / sd


@pytest.mark.parametrize("limit", [1e-16, 1e-15, 1e-13, 1e-12, 1e-10, 1e-8, 1e-7, 1.1e-7, 1e-6])
def test_a_limit_for_a_constant_column_passes_just_where_the_statement_says(limit):
    def standardize(train, test):
        spread = np.where(train.std(axis=0) <= limit, 1, train.std(axis=0))
        return [(table - train.mean(axis=0)) / spread for table in (train, test)]

    visible, hidden = verdicts("hw04", "standardize", standardize)
    assert visible.passed == hidden.passed == (1e-12 <= limit <= 1e-7)
    assert visible.passed or visible.mistake


def test_validation_sets_that_end_too_soon_are_not_called_swapped():
    def kfold_indices(n, k):
        return [(np.setdiff1d(range(n), rows), rows[:-1]) for rows in np.array_split(range(n), k)]

    assert "are in no validation set" in verdicts("hw04", "kfold_indices", kfold_indices)[0].message


def misses_swapped(y, p_hat, threshold):
    hits = np.sum((p_hat > threshold) & (y == 1))
    alarms, misses = np.sum((p_hat <= threshold) & (y == 1)), np.sum((p_hat > threshold) & (y == 0))
    return hits / max(hits + alarms, 1), hits / max(hits + misses, 1)


def gradient_at_the_start(weights, X, Y, batches, step, beta):
    current = [W.copy() for W in weights]
    v = [np.zeros(W.shape) for W in weights]
    for rows in batches:
        G = network.backward(weights, X[rows], Y[rows], "relu", "identity")
        for at in range(len(v)):
            v[at] = beta * v[at] + G[at]
            current[at] = current[at] - step * v[at]
    return current


@pytest.mark.parametrize(
    ("homework", "exercise", "answer"),
    [
        ("hw03", "huber_gradient", if_on_an_array),
        ("hw05", "contour_line", odds_without_log),
        ("hw04", "standardize", exactly_zero),
        ("hw05", "precision_recall", misses_swapped),
        ("hw09", "train", gradient_at_the_start),
    ],
)
def test_an_edit_that_only_masks_the_fault_is_not_offered(homework, exercise, answer):
    verdict = examine(checks_of(homework)[f"{exercise}_visible"] | {"mistakes": []}, answer)
    assert not verdict.passed and not [clue for clue in verdict.clues if "edit" in clue.rule]


def test_an_output_in_place_of_its_slope_is_found():
    unaided = checks_of("hw10")["pooled_gradient_visible"] | {"mistakes": []}
    [clue] = examine(unaided, output_for_slope).clues
    assert "on or off" in clue.text and "dA =" in clue.line


def test_a_wrong_step_is_not_called_a_missing_one():
    verdict = verdicts("hw10", "pooled_gradient", slope_of_tanh)[0]
    assert verdict.cause == "value" and "missing" not in verdict.message
    assert all("dA =" in clue.line for clue in verdict.clues if clue.line)


def test_a_best_error_that_never_changes_is_not_called_peeking():
    def select_degree(x, y, train, validation, test, degrees):
        lowest = np.inf
        for p in degrees:
            table = x[:, None] ** np.arange(1, p + 1)
            misses = LinearRegression().fit(table[train], y[train]).predict(table) - y
            error = np.mean(misses[validation] ** 2)
            if error < lowest:
                best = p, np.mean(misses[test] ** 2) ** 0.5
        return best

    message = verdicts("hw04", "select_degree", select_degree)[0].message
    assert "`lowest` never changes" in message and "test rows" not in message


@pytest.mark.parametrize("axis", [1, None])
def test_a_changed_argument_is_mentioned_beside_any_other_fault(axis):
    def softmax(A):
        A -= A.max(axis=axis, keepdims=True)
        return np.exp(A) / np.exp(A).sum(axis=1, keepdims=True)

    assert "This line changes the caller's `A`" in verdicts("hw05", "softmax", softmax)[0].message


def test_each_number_of_a_calculation_is_judged_alone():
    def told(*numbers):
        return report("rent", verdicts("hw02", "rent_by_hand", lambda: numbers)[0])

    assert told(6, 190).startswith("✗ rent: Number 1 is wrong") and "two differences" in told(6, 190)
    assert "Pythagoras" in told(18, 218) and "all five rents" in told(18, 218)
    assert told(4.24, 190) == told(1, 2)
    assert told(1, 2).startswith("? ")


def test_a_student_is_warned_of_what_the_hidden_check_would_find():
    def few_rows_only(z, t):
        return (np.sign(z) * np.maximum(abs(z) - t, 0))[:4]

    check = checks_of("hw06")["soft_threshold_visible"]
    assert examine(check, few_rows_only).passed  # what the visible points depend on
    assert "made like the hidden ones" in examine_with_extras(check, few_rows_only).message


@pytest.mark.parametrize("homework", ["hw02", "hw03", "hw10"])
def test_the_extra_cases_hold_no_graded_case_and_no_secret_data(homework):
    for name, check in checks_of(homework).items():
        if "extra_cases" in check:
            graded = json.dumps(checks_of(homework)[name.replace("_visible", "_hidden")]["cases"])
            assert not [case for case in check["extra_cases"]["cases"] if json.dumps(case) in graded]
    assert any("extra_cases" in check for check in checks_of(homework).values()) == (homework != "hw10")


def test_a_model_at_the_visible_bar_seldom_misses_the_hidden_one():
    visible, hidden = (
        decode(checks_of("hw10")[f"classify_{kind}"]["expected"][0]) for kind in ("visible", "hidden")
    )
    accuracy = visible["needed"]
    noise = np.sqrt(accuracy * (1 - accuracy) * (1 / len(visible["labels"]) + 1 / len(hidden["labels"])))
    assert stats.norm.cdf(hidden["needed"], accuracy, noise) < 0.01


def test_an_upper_limit_that_is_missing_is_not_called_an_included_one():
    verdict = verdicts("hw01", "mean_between", lambda values, keys, low, high: values[keys >= low].mean())[0]
    assert verdict.mistake == "ignores_high"


def fenced(corners, facing=1, order=slice(None), slack=0.5):
    points = np.column_stack([np.ones(len(corners)), corners])
    sides = facing * np.cross(points, np.roll(points, -1, axis=0))[order]
    return [2 * sides, [[slack - len(sides)] + [1] * len(sides)]]


def least_squares(X, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]


@pytest.mark.parametrize(
    ("homework", "exercise", "answer", "words"),
    [
        ("hw02", "nearest_other", lambda X: np.roll(np.arange(len(X)), 1), "is closer, at"),
        ("hw02", "nearest_other", lambda X: np.arange(len(X)) + 1, "Row numbers run from 0"),
        ("hw03", "fit_linear", lambda X, y: least_squares(X, y) * np.nan, "NaN or infinity"),
        ("hw03", "fit_linear", lambda X, y: least_squares(X, y + (len(y) > 1)), "but not your bias"),
        ("hw03", "fit_linear", lambda X, y: [y.mean(), *0 * X[0]], "average 0, but still have a trend"),
        ("hw04", "kfold_indices", lambda n, k: [([[0], [1, 2]], [3])] * k, "sequence of sequences"),
        (
            "hw04",
            "kfold_indices",
            lambda n, k: [([], range(i, n, k)) for i in range(k)],
            "leaves out the rows",
        ),
        ("hw06", "lift", lambda X, a, b: (X.prod(axis=1), [2, 0, 0, 0]), "new feature the weight 0"),
        ("hw06", "lift", lambda X, a, b: (X.prod(axis=1), [0, -b, -a, 1]), "not with this theta"),
        ("hw06", "lift", lambda X, a, b: (X[:, 0] ** 2, [0, 0, 0, 1]), "It should be below 0"),
        ("hw06", "taxi_features", lambda rides: rides, "kilometres driven, or mark just the night"),
        ("hw07", "at_least", lambda k, d: [d - 2 * k + 3] + [1] * d, "bias is too high"),
        ("hw07", "at_least", lambda k, d: [d - 2 * k - 1] + [1] * d, "bias is too low"),
        ("hw07", "at_least", lambda k, d: [0, 9] + [1] * (d - 1), "depends on which they are"),
        ("hw07", "for_zero_one", lambda w: [99, *w[1:]], "bias is too high"),
        ("hw07", "for_zero_one", lambda w: [w[0], *-w[1:]], "signs and proportions"),
        ("hw08", "fence", lambda corners: fenced(corners, facing=-1), "fires on the outer side"),
        ("hw08", "fence", lambda corners: fenced(corners, order=[0] * len(corners)), "No hidden unit lies"),
        ("hw08", "fence", lambda corners: fenced(corners, slack=-1), "bias is too low"),
        ("hw08", "fence", lambda corners: fenced(corners, slack=1.5), "can fire outside one"),
    ],
)
def test_a_judge_says_what_kind_of_fault_it_found(homework, exercise, answer, words):
    assert words in examine(checks_of(homework)[f"{exercise}_visible"], answer).message


@pytest.mark.parametrize(
    ("homework", "exercise", "answer"),
    [
        ("hw01", "geometric_mean", lambda v: np.exp(np.log(np.unique(v)).mean())),
        (
            "hw01",
            "mean_between",
            lambda v, keys, low, high: np.unique(v[(keys >= low) & (keys < high)]).mean(),
        ),
        (
            "hw04",
            "ramp_features",
            lambda x, knots: np.c_[x, (x[:, None] - list(dict.fromkeys(knots))).clip(0)],
        ),
    ],
)
def test_an_answer_that_loses_repeated_values_fails_both_checks(homework, exercise, answer):
    assert not any(verdict.passed for verdict in verdicts(homework, exercise, answer))


def test_a_guard_that_returns_too_little_is_not_taken_for_a_missing_guard():
    def precision_recall(y, p_hat, threshold):
        called = p_hat > threshold
        if called.sum() == 0:
            return 0
        return y[called].mean(), called[y == 1].mean()

    message = examine(checks_of("hw05")["precision_recall_visible"], precision_recall).message
    assert "sequence of 2 items" in message and "0 over 0" not in message


def test_a_gradient_that_is_stored_like_an_integer_theta_fails():
    def loss_and_gradient(theta, X, y):
        A, gradient = np.c_[np.ones(len(X)), X], np.zeros_like(theta)
        gradient[:] = A.T @ (A @ theta - y)
        return np.mean((A @ theta - y) ** 2) / 2, gradient / len(y)

    assert not examine(checks_of("hw03")["loss_and_gradient_visible"], loss_and_gradient).passed


def test_an_answer_that_stops_at_the_first_exact_match_fails_both_checks():
    def weighted_knn(X, y, queries, k):
        answers = []
        for distances in np.linalg.norm(queries[:, None] - X, axis=2):
            near = np.argsort(distances)[:k]
            answers.append(np.average(y[near], weights=1 / (distances[near] + 1e-12)))
            if distances.min() == 0:
                break
        return answers

    assert not any(verdict.passed for verdict in verdicts("hw02", "weighted_knn", weighted_knn))


def test_a_highest_value_that_starts_from_zero_fails_both_checks():
    def rescale(train, test):
        low, high = train.min(axis=0), train.max(axis=0, initial=0)
        return [(table - low) / (high - low) for table in (train, test)]

    assert not any(verdict.passed for verdict in verdicts("hw02", "rescale", rescale))
