"""Finding a known mistake in an answer that has another fault as well."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from course_check.calls import Outcome
from course_check.clues.notation import Sizes
from course_check.clues.results import differs, relations
from course_check.compare import flat
from course_check.model import Check, Clue
from course_check.plain import decode

Results = Sequence[Any]  # one for each case
PRAISE = re.compile(r"\b(is|are) (the )?right\b")  # in a hint. A second fault may make it untrue


def partly_known(check: Check, outcomes: Sequence[Outcome], sizes: Sequence[Sizes]) -> Iterator[Clue]:
    if check["judge"]:
        return
    ours, expected = _results(outcomes), decode(check["expected"])
    mistakes = [each for each in check["mistakes"] if not PRAISE.search(each["hint"])]
    known = {each["hint"]: _results(each.get("outcomes", [])) for each in mistakes}
    scaled = [hint for hint, theirs in known.items() if _is_multiple(check, ours, theirs, sizes)]
    shared = [hint for hint, theirs in known.items() if _shares_numbers(check, ours, theirs, expected)]
    if len(scaled) == 1:
        yield Clue("scaled mistake", f"Apart from a factor, your results are a known mistake's: {scaled[0]}")
    elif len(shared) == 1:
        yield Clue("partly known", f"Some of your results are just those of a known mistake: {shared[0]}")


def _results(outcomes: Sequence[Outcome]) -> Results:
    return [decode(outcome.get("value")) for outcome in outcomes]


def _is_multiple(check: Check, ours: Results, theirs: Results, sizes: Sequence[Sizes]) -> bool:
    """By a size, as when a sum stands for a mean. Other factors come by chance too often."""
    cases = [(flat(got), flat(wanted), each) for got, wanted, each in zip(ours, theirs, sizes)]
    if len(cases) < 2 or not all(got.size == wanted.size > 0 for got, wanted, _ in cases):
        return False
    return any(re.search(r" −?(1/)?n times", clue.text) for clue in relations(check, cases))


def _shares_numbers(check: Check, ours: Results, theirs: Results, expected: Results) -> bool:
    """Whether one item has the mistake's very numbers in most cases that it spoils."""
    spoilt = defaultdict(list)
    for case in zip(ours, theirs, expected):
        count = len(case[2]) if isinstance(case[2], tuple) else 0
        if count and any(isinstance(item, int) for item in case[2]):
            return False  # the rest follows from a count or a choice, which many faults share
        for at, (got, known, wanted) in enumerate(zip(*(_items(each, count) for each in case))):
            if differs(check, known, wanted):
                spoilt[at].append(None if known is None or differs(check, got, known) else flat(known))
    for item in spoilt.values():
        shared = [numbers for numbers in item if numbers is not None]
        numbers = np.concatenate([[], *shared])
        numbers = numbers[np.isfinite(numbers)]
        # Whole numbers and simple fractions agree by chance too often.
        if 2 * len(shared) > max(len(item), 2) and np.any(np.round(numbers * 1200, 6) % 1 > 0):
            return True
    return False


def _items(result: Any, count: int) -> Sequence[Any]:
    if not count:
        return [result]
    return result if isinstance(result, list | tuple) and len(result) == count else [None] * count
