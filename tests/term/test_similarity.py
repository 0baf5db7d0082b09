"""What makes a pair weigh more in `course similar`."""

import math

import pytest
from term.lms_files import work

from course_tools.similarity.answers import ClassAnswers
from course_tools.similarity.fingerprints import fingerprints
from course_tools.similarity.work import Work

RIGHT = """def loss(X, y, theta, lam):
    misses = X @ theta - y
    fit = np.sum(misses ** 2) / (2 * len(y))
    return fit + lam * np.dot(theta[1:], theta[1:])"""
SLIP = RIGHT.replace("- y", "+ y")
SENTENCE = "A column with large units outweighs every other column in the distance."


def weights(texts, mistakes=None, is_code=True, quotable=()):
    """`mistakes` are by the student's number. Without them, nothing has been graded."""
    place, works = ("loss", is_code), []
    for number, text in enumerate(texts):
        failed = mistakes and ({"loss": mistakes[number]} if number in mistakes else {})
        works.append(Work(str(number), "class", {place: text}, failed=failed))
    return ClassAnswers(works, place, set(), set(quotable)).weights()


def test_a_shared_slip_counts_only_once_both_are_known_to_fail_alike():
    texts = [SLIP, SLIP, *[RIGHT] * 58]
    ungraded = weights(texts)[0, 1]
    assert weights(texts, {0: "", 1: ""})[0, 1] > ungraded + 1
    assert weights(texts, {0: "", 1: "sign"})[0, 1] < ungraded - 1


def test_a_mistake_weighs_less_the_more_students_make_it():
    def made_by(count):
        return weights([SLIP] * count + [RIGHT] * (60 - count), dict.fromkeys(range(count), "sign"))[0, 1]

    assert made_by(2) > made_by(6) > made_by(15) > made_by(30) == 0


def test_the_same_usual_answer_weighs_by_the_share_of_the_class_that_has_it():
    others = [f"pass  # {number}" for number in range(89)]
    assert weights([RIGHT] * 11 + others)[0, 1] == pytest.approx(math.log(1 + 4 * 100 / 10))


def test_a_quotation_from_a_lesson_weighs_less_than_a_shared_sentence_of_their_own():
    texts = [SENTENCE, SENTENCE, "I do not know."]
    quoted = weights(texts, is_code=False, quotable=fingerprints(SENTENCE, False))[0, 1]
    assert 0 < quoted < weights(texts, is_code=False)[0, 1] / 2


def test_the_page_says_that_both_fail(term):
    for student in "ab":
        term.submit(student, work(student, spread="def spread(v):\n    return sorted(v)[-1] + sorted(v)[0]"))
    term.course("grade", "hw")
    page = (term.root / term.course("similar", "hw").strip()).read_text()
    assert page.count("Both fail, and not by a known mistake.") == 1
