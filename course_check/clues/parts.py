"""Finding a known mistake in an answer that has another fault as well."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_check.calls import Outcome
from course_check.clues.notation import Sizes
from course_check.clues.results import Pair, common_factor, differs
from course_check.compare import flat
from course_check.model import Check, Clue, KnownMistake
from course_check.plain import decode

Results = Sequence[Any]  # one for each case
PRAISE = re.compile(r"\b(is|are) (the )?right\b")


def nameable_mistakes(check: Check) -> list[KnownMistake]:
    """Those that may be named beside a second fault, which could make a hint's praise untrue."""
    return [] if check["judge"] else [each for each in check["mistakes"] if not PRAISE.search(each["hint"])]


def partly_known(check: Check, outcomes: Sequence[Outcome], sizes: Sequence[Sizes]) -> list[Clue]:
    ours, expected = _results(outcomes), decode(check["expected"])
    scaled: dict[str, list[int]] = {}  # by their hints, which several mistakes may share
    shared: dict[str, list[int]] = {}
    for known in nameable_mistakes(check):
        theirs = _results(known.get("outcomes", []))
        if _is_multiple(check, ours, theirs, sizes):
            scaled[known["hint"]] = [
                at for at, each in enumerate(theirs) if differs(check, each, expected[at])
            ]
        if cases := _shared(check, ours, theirs, expected):
            shared[known["hint"]] = cases
    for rule, found, words in [
        ("scaled mistake", scaled, "Apart from a factor, your results are a known mistake's"),
        ("partly known", shared, "Some of your results are just those of a known mistake"),
    ]:
        if len(found) == 1:
            [(hint, cases)] = found.items()
            return [Clue(rule, f"{words}: {hint}").seen_in(cases)]
    return []


def _results(outcomes: Sequence[Outcome]) -> Results:
    return [decode(outcome.get("value")) for outcome in outcomes]


def _is_multiple(check: Check, ours: Results, theirs: Results, sizes: Sequence[Sizes]) -> bool:
    """By a size, as when a sum stands for a mean. Other factors come by chance too often."""
    pairs = [Pair(at, flat(ours[at]), flat(wanted), sizes[at]) for at, wanted in enumerate(theirs)]
    if len(pairs) < 2 or not all(pair.got.size == pair.wanted.size > 0 for pair in pairs):
        return False
    factor = common_factor(check, pairs)
    return factor is not None and factor.form in ("n", "1/n")


def _shared(check: Check, ours: Results, theirs: Results, expected: Results) -> list[int]:
    """The cases in which one item has the mistake's very numbers, if those are most that it spoils."""
    spoilt: dict[int, dict[int, Any]] = defaultdict(dict)  # by item and case
    for index, case in enumerate(zip(ours, theirs, expected)):
        count = len(case[2]) if isinstance(case[2], tuple) else 0
        if count and any(isinstance(item, int) for item in case[2]):
            return []  # the rest follows from a count or a choice, which many faults share
        for at, (got, known, wanted) in enumerate(zip(*(_items(each, count) for each in case))):
            if differs(check, known, wanted):
                spoilt[at][index] = None if known is None or differs(check, got, known) else flat(known)
    for item in spoilt.values():
        shared = {index: numbers for index, numbers in item.items() if numbers is not None}
        numbers = np.concatenate([[], *shared.values()])
        numbers = numbers[np.isfinite(numbers) & (abs(numbers) > check["atol"])]
        # Whole numbers and simple fractions agree by chance too often.
        if 2 * len(shared) > max(len(item), 2) and np.any(np.round(numbers * 1200, 6) % 1 > 0):
            return list(shared)
    return []


def _items(result: Any, count: int) -> Sequence[Any]:
    if not count:
        return [result]
    return result if isinstance(result, list | tuple) and len(result) == count else [None] * count
