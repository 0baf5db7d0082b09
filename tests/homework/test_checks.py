"""What a check says about each kind of answer."""

import contextlib
import functools
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays
from sklearn.metrics import euclidean_distances

import course_check
from course_check.calls import call_all
from course_check.compare import difference
from course_check.plain import decode, encode
from course_check.verdicts import judge
from course_lib import KNNRegressor, neighbors
from course_tools.authoring import Case, Exercise, Question
from course_tools.authoring.checks import make_check
from course_tools.authoring.proof import verdict_on


def centre(x):
    return x - x.mean()


def check_of(exercise, solution, secret=False):
    return make_check(exercise, solution, exercise.visible, secret)


def centring(**settings):
    cases = [Case(np.array([1.0, 2.0, 3.0, 771.0])), Case(np.array([1.0, 771.0]))]
    exercise = Exercise("centre", "", cases, None, **settings)
    exercise.mistake("You subtract the sum.")(subtracts_sum)
    return exercise


def subtracts_sum(x):
    return x - x.sum()


def unattempted(x):
    raise NotImplementedError


def in_place(x):
    x -= x.mean()
    return x


def raises_with_input(x):
    raise type(str(x), (KeyError,), {})(x)


def chatty(x):
    print(x, np.log(0 * x))
    return tuple(Fraction(value) for value in centre(x))


class EqualToAll:
    __eq__ = __le__ = __lt__ = lambda self, other: True


ANSWERS = [
    (chatty, "passed"),
    (lambda x: (value - sum(x) / len(x) for value in x), "passed"),
    (lambda x: centre(x).astype(np.float32), "passed"),
    (None, "undefined"),
    (unattempted, "unattempted"),
    (print, "none"),
    (lambda x: centre(x)[:, None], "shape"),
    (lambda x: x * np.nan, "nan"),
    (lambda x: centre(x) + 0.01, "value"),
    (lambda x: [str(value) for value in centre(x)], "type"),
    (lambda x: EqualToAll(), "type"),
    (lambda x: {frozenset({1}): 2}, "type"),
    (lambda x: [10**5000] * len(x), "nan"),
    (lambda x: [10**30] * len(x), "value"),
    (in_place, "modified"),
    (raises_with_input, "error"),
    (lambda x: [value - sum(x) for value in x], "mistake"),
    (lambda x: centre(x) + 0 * neighbors.pairwise_distances([x], [x])[0], "borrowed"),
    (lambda x: x - KNNRegressor(len(x)).fit(x[:, None], x).predict([[0]]), "borrowed"),
    (lambda x: centre(x) + 0 * euclidean_distances([x], [x])[0], "borrowed"),
]


@pytest.mark.parametrize(("function", "cause"), ANSWERS)
def test_the_cause_is_named_and_hidden_inputs_stay_hidden(function, cause):
    assert verdict_on(function, check_of(centring(), centre)).cause == cause
    hidden = verdict_on(function, check_of(centring(), centre, secret=True))
    assert hidden.cause == cause
    assert "771" not in hidden.message


def test_a_failure_shows_the_smallest_case_and_the_student_s_line():
    message = verdict_on(raises_with_input, check_of(centring(), centre)).message
    assert "[  1., 771.]" in message
    assert "in raises_with_input:  raise type(str(x)" in message


@pytest.mark.parametrize("allowed", ["KNNRegressor", "*"])
def test_a_named_helper_may_be_used(allowed):
    check = check_of(centring(allowed=[allowed]), centre)
    assert verdict_on(lambda x: x - KNNRegressor(len(x)).fit(x[:, None], x).predict([[0]]), check).passed


def test_the_time_limit_is_applied():
    assert verdict_on(centre, check_of(centring(seconds=0), centre)).cause == "slow"


def spin():
    while True:
        with contextlib.suppress(Exception):
            abs(1)


def calls_spin(x):
    for _ in x:
        spin()


def test_an_endless_loop_is_stopped_and_located_from_any_thread():
    check = check_of(centring(), centre)
    with ThreadPoolExecutor() as pool:  # where no signal arrives
        outcomes = pool.submit(call_all, calls_spin, check["cases"], [], seconds=0.15).result()
    assert [outcome["stopped"] for outcome in outcomes] == [True, True]
    assert outcomes[0]["inside"] == "spin"
    assert "in spin:  while True:" in judge(check, outcomes).message
    assert "spin" not in judge(check | {"secret": True}, outcomes).message


@pytest.mark.parametrize("pause", [0, 0.15])
def test_a_loop_is_stopped_after_another_check_whether_or_not_its_watchdog_has_left(pause):
    cases = check_of(centring(), centre)["cases"]
    assert "value" in call_all(centre, cases, [], seconds=5)[0]
    time.sleep(pause)
    assert call_all(calls_spin, cases, [], seconds=0.02)[0]["stopped"]


class OwnClass:
    @staticmethod
    def traced():
        return sys.gettrace() is not None


class Borrower:
    def run(self, x):
        return neighbors.pairwise_distances([x], [x])


wrapped = {"by name": functools.cache(OwnClass.traced)}


@pytest.mark.parametrize(
    "function",
    [
        lambda x: sys.gettrace() is not None,
        lambda x: OwnClass().traced(),
        lambda x: wrapped["by name"](),
    ],
)
def test_an_answer_that_borrows_nothing_is_not_traced(function):
    assert call_all(function, [[1]], [])[0]["value"] is (sys.gettrace() is not None)


def in_a_generator(x):
    yield from x - KNNRegressor(len(x)).fit(x[:, None], x).predict([[0]])


def in_a_thread(x):
    with ThreadPoolExecutor() as pool:
        return x - pool.submit(lambda: neighbors.pairwise_distances([x], [x])).result()


def imports_a_ufunc(x):
    from scipy.special import expit as squash

    return squash(x)


def imports_a_module(x):
    import scipy.spatial.distance as far

    return far.cdist([x], [x])


def through_a_helper(x):
    return [imports_a_module(x)]


def by_reflection(x):
    return getattr(neighbors, "pairwise_" + "distances")([x], [x])


def by_another_name(x):
    module = neighbors
    return module.pairwise_distances([x], [x])


def never_gets_there(x, compare=False):
    if compare:
        print(neighbors.pairwise_distances([x], [x]))
    return centre(x)


def shadows_a_library_name(x):
    euclidean_distances = np.mean
    return x - euclidean_distances(x)


@pytest.mark.parametrize(
    ("function", "helper"),
    [
        (in_a_generator, "course_lib's KNNRegressor"),
        (in_a_thread, "course_lib's pairwise_distances"),
        (by_reflection, "course_lib's pairwise_distances"),
        (by_another_name, "course_lib's pairwise_distances"),
        (functools.partial(by_another_name), "course_lib's pairwise_distances"),
        (lambda x: Borrower().run(x), "course_lib's pairwise_distances"),
        (imports_a_ufunc, "scipy's expit"),
        (through_a_helper, "scipy's cdist"),
        (lambda x: np.polyfit(x, x, 1), "numpy's polyfit"),
        (lambda x: np.polyval(x, x), None),
        (never_gets_there, None),
        (shadows_a_library_name, None),
    ],
)
def test_handing_over_is_seen_by_any_route(function, helper):
    [outcome] = call_all(function, [[encode(np.arange(3.0))]], ["not scipy", "not numpy.polyfit"])
    assert outcome.get("borrowed") == helper


def forgot_root():
    return 18, 731.25


def test_a_question_s_visible_check_names_a_mistake_without_holding_the_answer():
    question = Question("q", "")
    question.mistake("Take the root.")(forgot_root)
    visible, hidden = (check_of(question, lambda: (18**0.5, 731.25), secret) for secret in (False, True))
    assert decode(visible["expected"][0]) == (0, 0)
    assert visible["mistakes"][0].keys() == {"name", "hint", "parts"}
    assert visible["mistakes"][0]["parts"][1] is None  # the part that the slip has right
    assert verdict_on(lambda: [18.0, 731.251], visible).mistake == "forgot_root"
    assert verdict_on(lambda: 4.24, visible).cause == "shape"
    assert verdict_on(lambda: (1, 2), visible).passed
    assert not verdict_on(lambda: (1, 2), hidden).passed
    assert verdict_on(lambda: (4.24, 731.25), hidden).passed


def picks_b():
    return "B"


def test_a_choice_cannot_be_found_by_trying_them_all():
    question = Question("q", "", choices=["A", "B"])
    question.mistake("Not that one.")(picks_b)
    visible, hidden = (check_of(question, lambda: "A", secret) for secret in (False, True))
    assert verdict_on(picks_b, visible) == verdict_on(lambda: "A", visible)
    assert not verdict_on(lambda: "C", visible).passed
    assert verdict_on(lambda: " a", hidden).passed
    assert verdict_on(picks_b, hidden).mistake == "picks_b"


def test_large_labels_are_compared_exactly():
    assert difference([10_000_001], np.array([10_000_000]), rtol=1e-6, atol=1e-8)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    arrays.arrays(
        arrays.floating_dtypes() | arrays.integer_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)
    )
)
def test_arrays_survive_the_trip_through_json(array):
    back = decode(json.loads(json.dumps(encode({"a": (array, [None, "x"])}))))["a"]
    np.testing.assert_array_equal(back[0], array, strict=True)
    assert back[1] == [None, "x"]


def test_a_missing_checks_file_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(course_check.CheckFailed, match=r"checks\.json is missing"):
        course_check.visible("centre")
