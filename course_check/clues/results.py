"""How wrong results relate to the expected ones. A relation counts only if it holds in every failing case."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from course_check.clues.notation import Sizes
from course_check.compare import as_numbers, difference
from course_check.model import Check, Clue

MOST_ENTRIES = 20_000
ORDINALS = ["first", "second", "third", "fourth"]
# By the number of axes: each place's position, and the axis along which that counts.
PLACES = {
    1: {"first entry": (0, 0), "last entry": (-1, 0)},
    2: {"first column": (0, 1), "last column": (-1, 1), "first row": (0, 0), "last row": (-1, 0)},
}
FORMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "n": lambda n: n,
    "1/n": lambda n: 1 / n,
    "n²": lambda n: n**2,
    "1/n²": lambda n: n**-2,
    "2n": lambda n: 2 * n,
    "n/2": lambda n: n / 2,
    "1/(2n)": lambda n: 0.5 / n,
    "n/(n − 1)": lambda n: n / (n - 1),
    "(n − 1)/n": lambda n: 1 - 1 / n,
}


@dataclass
class Pair:
    """One case's result, or one item of it, beside what was expected."""

    got: np.ndarray
    wanted: np.ndarray
    sizes: Sizes


def sizes_of(parameters: Sequence[str], inputs: Sequence[Any]) -> Sizes:
    sizes: dict[str, float] = {}
    for name, value in zip(parameters, inputs):
        if isinstance(value, int | float):
            sizes[name] = value
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            sizes[f"the number of rows of {name}"], sizes[f"the number of columns of {name}"] = value.shape
        elif isinstance(value, list) or np.ndim(value):
            sizes[f"len({name})"] = len(value)
    return sizes


def differs(check: Check, got: Any, wanted: Any) -> bool:
    return bool(difference(got, wanted, check["rtol"], check["atol"]))


def relations(check: Check, cases: Sequence[tuple[Any, Any, Sizes]]) -> Iterator[Clue]:
    """`cases` holds the result, the expected result and the sizes of every case that returned."""
    unlike = partial(differs, check)
    if not any(isinstance(wanted, tuple) or _holds_arrays(wanted) for _, wanted, _ in cases):
        yield from _relation("Your result", [case for case in cases if unlike(*case[:2])], check)
        return
    if not all(isinstance(got, list | tuple) and len(got) == len(wanted) for got, wanted, _ in cases):
        return
    failing = [case for case in cases if unlike(*case[:2])]
    longer = [case for case in failing if len(case[1]) > 1]
    if longer and not any(unlike(got[::-1], wanted) for got, wanted, _ in failing):
        yield Clue("order", "The items of your result are right, but in reverse order.")
        return
    wrong = [[(g, w, sizes) for g, w in zip(got, wanted) if unlike(g, w)] for got, wanted, sizes in failing]
    if isinstance(cases[0][1], tuple):
        items = [
            (word, [(g[at], w[at], sizes) for g, w, sizes in failing if unlike(g[at], w[at])])
            for at, word in zip(range(len(cases[0][1])), ORDINALS)
        ]
        found = [
            clue for word, each in items for clue in _relation(f"The {word} item of your result", each, check)
        ]
        yield from found
        if not found and len(words := [word for word, item_cases in items if item_cases]) == 1:
            yield Clue("part", f"In these cases, only the {words[0]} item of your result is wrong.")
        return
    yield from _relation("Each wrong item of your result", [each for case in wrong for each in case], check)


def _holds_arrays(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, np.ndarray) for item in value)


def _relation(subject: str, cases: Sequence[tuple[Any, Any, Sizes]], check: Check) -> Iterator[Clue]:
    pairs = []
    for result, expected, sizes in cases:
        got, wanted = as_numbers(result), as_numbers(expected)
        if got is None or wanted is None or got.size > MOST_ENTRIES:
            return
        pairs.append(Pair(got.astype(float), wanted.astype(float), sizes))
    if not pairs:
        return
    same_shape = all(pair.got.shape == pair.wanted.shape for pair in pairs)
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        for rule, finder in (SAME_SHAPE if same_shape else OTHER_SHAPE).items():
            if words := finder(pairs, check["secret"]):
                yield Clue(rule, f"{subject} {words}.")
                return


def _close(got: Any, wanted: Any) -> np.ndarray:
    return np.asarray(np.abs(got - wanted) < 1e-9 + 1e-6 * np.abs(wanted))  # never true of an infinity


def _equal(got: np.ndarray, wanted: Any) -> bool:
    return got.shape == np.shape(wanted) and bool(_close(got, wanted).all())


def _telling(pairs: Sequence[Pair]) -> bool:
    """Whether there are enough different numbers that a relation is no coincidence."""
    return len({abs(value) for pair in pairs for value in pair.wanted.ravel()[:50].tolist()} - {0, 1}) >= 2


Finder = Callable[[Sequence[Pair], bool], str | None]


def _transformed(table: dict[str, Callable[[np.ndarray, np.ndarray], Any]]) -> Finder:
    """Each function of (got, wanted) says whether its words hold."""

    def holds(test: Callable[[np.ndarray, np.ndarray], Any], pair: Pair) -> bool:
        try:
            return bool(test(pair.got, pair.wanted))
        except (IndexError, ValueError, TypeError):  # it has no such axis
            return False

    def find(pairs: Sequence[Pair], secret: bool) -> str | None:
        found = (words for words, test in table.items() if all(holds(test, pair) for pair in pairs))
        return next(found, None) if _telling(pairs) else None

    return find


def _factor(pairs: Sequence[Pair], secret: bool) -> str | None:
    ratios = []
    for pair in pairs:
        at = np.abs(pair.wanted).argmax() if pair.wanted.size else None
        ratio = np.nan if at is None else pair.got.flat[at] / pair.wanted.flat[at]
        if not abs(ratio) > 1e-9 or not _equal(pair.got, ratio * pair.wanted):
            return None
        ratios.append(ratio)
    if not _telling(pairs):
        return None
    if _close(np.array(ratios), -1).all():
        return "has the wrong sign"
    sign = "−" if ratios[0] < 0 else ""
    sizes = np.array(ratios) * np.sign(ratios[0])
    is_constant = _close(sizes, sizes[0]).all()
    for form, of in FORMS.items() if not is_constant else ():  # where n never varies, a match may be luck
        for name in pairs[0].sizes:
            if _close(sizes, of(np.array([pair.sizes.get(name, np.nan) for pair in pairs], float))).all():
                return f"is {sign}{form} times the expected one, where n is {name}"
    if is_constant and not secret:
        return f"is {sign}{sizes[0]:.4g} times the expected one"
    if all(_telling([pair]) for pair in pairs):
        return "has the right proportions, but all its entries are off by one common factor"
    return "is off by a constant factor" if is_constant else None


def _offset(pairs: Sequence[Pair], secret: bool) -> str | None:
    gaps = np.concatenate([(pair.got - pair.wanted).ravel() for pair in pairs])
    if len(gaps) > 1 and _close(gaps, gaps[0]).all() and _telling(pairs):
        amount = "always the same amount" if secret else f"{abs(gaps[0]):.4g}"
        return f"is too {'large' if gaps[0] > 0 else 'small'} by {amount}"
    return None


def _where(pairs: Sequence[Pair], secret: bool) -> str | None:
    for words, index in PLACES.get(pairs[0].got.ndim, {}).items() if _telling(pairs) else ():
        others = [np.delete(_close(p.got, p.wanted), *index) for p in pairs if p.got.size]
        if sum(each.size for each in others) >= 2 and all(each.all() for each in others):
            return f"is wrong only in its {words}"
    return None


SAME_SHAPE: dict[str, Finder] = {
    "factor": _factor,
    "relation": _transformed(
        {
            "is transposed": lambda got, wanted: _equal(got, wanted.T),
            "is in reverse order": lambda got, wanted: _equal(got, wanted[::-1]),
            "has its columns in reverse order": lambda got, wanted: _equal(got, wanted[:, ::-1]),
            "has lost its fractions: look for `//`, `int`, or an array of integers that cannot hold them": (
                lambda got, wanted: _equal(got, np.trunc(wanted)) or _equal(got, np.floor(wanted))
            ),
            "is the square of the expected one": lambda got, wanted: _equal(got, wanted**2),
            "is the square root of the expected one": lambda got, wanted: _equal(got, wanted**0.5),
            "is 1 minus the expected one": lambda got, wanted: _equal(got, 1 - wanted),
            "has the right sizes, but some wrong signs": lambda got, wanted: _equal(abs(got), abs(wanted)),
            "is shifted by one place": lambda got, wanted: (
                len(got) > 1 and (_equal(got[1:], wanted[:-1]) or _equal(got[:-1], wanted[1:]))
            ),
            "has the right numbers, but in other places": (
                lambda got, wanted: _equal(np.sort(got, None), np.sort(wanted, None))
            ),
            "is all zeros": lambda got, wanted: not got.any(),
        }
    ),
    "offset": _offset,
    "part": _where,
}
OTHER_SHAPE: dict[str, Finder] = {
    "relation": _transformed(
        {
            "has the right numbers: only its shape is wrong": lambda got, wanted: _equal(
                got.ravel(), wanted.ravel()
            ),
            "is transposed": lambda got, wanted: _equal(got, wanted.T),
            "is a square table where a vector belongs, as when shapes (N,) and (N, 1) meet": (
                lambda got, wanted: wanted.ndim == 1 and got.shape == wanted.shape * 2
            ),
            "lacks its last entry or row": lambda got, wanted: _equal(got, wanted[:-1]),
            "lacks its first entry or row": lambda got, wanted: _equal(got, wanted[1:]),
            "lacks its first column": lambda got, wanted: _equal(got, wanted[:, 1:]),
            "starts right, but stops too soon": (
                lambda got, wanted: got.size and _equal(got, wanted[tuple(map(slice, got.shape))])
            ),
            "starts right, but goes on too long": (
                lambda got, wanted: wanted.size and _equal(got[tuple(map(slice, wanted.shape))], wanted)
            ),
        }
    ),
}
