"""A pass that the grader remembers goes only to an answer that would earn it afresh."""

import json

import pytest

from course_check.calls import call_all
from course_check.verdicts import judge
from course_tools.authoring import Case, Exercise
from course_tools.authoring.checks import make_check
from course_tools.grading.judging import Judge


def double(x):
    return 2 * x


def check_of(solution):
    exercise = Exercise("double", points=(1, 1), review="", visible=[Case(2), Case(3)], hidden=list)
    return make_check(exercise, solution, exercise.visible, secret=False)


@pytest.mark.parametrize(
    "change",
    [{"value": 5}, {"modified": True}, {"borrowed": "scikit-learn"}, {"stopped": True}, {"seconds": 1e3}],
)
def test_the_same_results_fail_when_anything_else_is_wrong(change):
    check, remembering = check_of(double), Judge()
    right = json.loads(json.dumps(call_all(double, check["cases"], [])))
    wrong = [right[0], right[1] | change]
    verdicts = [remembering.verdict(check, outcomes) for outcomes in (right, wrong, right)]
    assert [verdict.passed for verdict in verdicts] == [True, False, True]
    assert verdicts[1].message == judge(check, wrong).message


def test_a_pass_does_not_carry_over_to_another_check_of_the_same_name():
    check, remembering = check_of(double), Judge()
    outcomes = call_all(double, check["cases"], [])
    assert remembering.verdict(check, outcomes).passed
    assert not remembering.verdict(check_of(lambda x: 3 * x), outcomes).passed
