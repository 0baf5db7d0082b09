"""How wrong results relate to the expected ones. A relation counts only if it holds in every failing case."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from course_check.clues.notation import Sizes
from course_check.compare import as_numbers, difference
from course_check.model import Check, Clue

Test = Callable[[np.ndarray, np.ndarray], Any]  # of a result and the expected one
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


class Pair(NamedTuple):
    """One case's result, or one item of it, beside what was expected."""

    case: int
    got: Any
    wanted: Any
    sizes: Sizes

    def item(self, at: int) -> "Pair":
        return self._replace(got=self.got[at], wanted=self.wanted[at])


class Factor(NamedTuple):
    """By which each result is a multiple of the expected one."""

    words: str
    form: str = ""  # one of FORMS, if it follows a size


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


def relations(check: Check, pairs: Sequence[Pair]) -> Iterator[Clue]:
    """`pairs` has one for every case that returned."""
    if not any(isinstance(pair.wanted, tuple) or _holds_arrays(pair.wanted) for pair in pairs):
        yield from _relation("Your result", pairs, check)
        return
    if not all(isinstance(pair.got, list | tuple) and len(pair.got) == len(pair.wanted) for pair in pairs):
        return
    failing = _wrong(check, pairs)
    is_reversed = not any(differs(check, pair.got[::-1], pair.wanted) for pair in failing)
    if failing and is_reversed:
        yield _clue("order", "The items of your result are right, but in reverse order.", failing)
    elif isinstance(pairs[0].wanted, tuple):
        places = enumerate(ORDINALS[: len(pairs[0].wanted)])
        items = {word: _wrong(check, [pair.item(at) for pair in failing]) for at, word in places}
        found = [
            clue
            for word in items
            for clue in _relation(f"The {word} item of your result", items[word], check)
        ]
        yield from found
        if not found and len(words := [word for word in items if items[word]]) == 1:
            text = f"In these cases, only the {words[0]} item of your result is wrong."
            yield _clue("part", text, items[words[0]])
    else:
        each_item = [pair.item(at) for pair in failing for at in range(len(pair.wanted))]
        yield from _relation("Each wrong item of your result", each_item, check)


def common_factor(check: Check, pairs: Sequence[Pair]) -> Factor | None:
    wrong = _comparable(check, pairs)
    with np.errstate(all="ignore"):
        return _factor(wrong, check["secret"]) if wrong else None


def _holds_arrays(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, np.ndarray) for item in value)


def _wrong(check: Check, pairs: Sequence[Pair]) -> list[Pair]:
    return [pair for pair in pairs if differs(check, pair.got, pair.wanted)]


def _comparable(check: Check, pairs: Sequence[Pair]) -> list[Pair]:
    """The wrong ones as arrays, if they hold enough numbers to show a relation."""
    arrays = []
    for pair in _wrong(check, pairs):
        got, wanted = as_numbers(pair.got), as_numbers(pair.wanted)
        if got is None or wanted is None or got.size > MOST_ENTRIES:
            return []
        arrays.append(pair._replace(got=got.astype(float), wanted=wanted.astype(float)))
    return arrays if _telling(arrays) else []


def _clue(rule: str, text: str, pairs: Sequence[Pair]) -> Clue:
    return Clue(rule, text).seen_in(pair.case for pair in pairs)


def _relation(subject: str, pairs: Sequence[Pair], check: Check) -> list[Clue]:
    if not (wrong := _comparable(check, pairs)):
        return []
    with np.errstate(all="ignore"):
        found = ((rule, words) for rule, words in _descriptions(wrong, check["secret"]) if words)
        return [_clue(rule, f"{subject} {words}.", wrong) for rule, words in islice(found, 1)]


def _descriptions(pairs: Sequence[Pair], secret: bool) -> Iterator[tuple[str, str | None]]:
    """Each rule, the most telling first, with its words if it holds."""
    if any(pair.got.shape != pair.wanted.shape for pair in pairs):
        yield "relation", _first_that_holds(OTHER_SHAPE, pairs)
        return
    if factor := _factor(pairs, secret):
        yield "factor", factor.words
    yield "relation", _first_that_holds(SAME_SHAPE, pairs)
    yield "offset", _offset(pairs, secret)
    yield "part", _where(pairs)


def _close(got: Any, wanted: Any) -> np.ndarray:
    return np.asarray(np.abs(got - wanted) < 1e-9 + 1e-6 * np.abs(wanted))  # never true of an infinity


def _equal(got: np.ndarray, wanted: Any) -> bool:
    return got.shape == np.shape(wanted) and bool(_close(got, wanted).all())


def _telling(pairs: Sequence[Pair]) -> bool:
    """Whether there are enough different numbers that a relation is no coincidence."""
    return len({abs(value) for pair in pairs for value in pair.wanted.ravel()[:50].tolist()} - {0, 1}) >= 2


def _first_that_holds(tests: dict[str, Test], pairs: Sequence[Pair]) -> str | None:
    for words, test in tests.items():
        with suppress(IndexError, ValueError, TypeError):  # it has no such axis
            if all(test(pair.got, pair.wanted) for pair in pairs):
                return words
    return None


def _factor(pairs: Sequence[Pair], secret: bool) -> Factor | None:
    ratios = []
    for _, got, wanted, _ in pairs:
        if got.shape != wanted.shape or not wanted.size:
            return None
        at = np.abs(wanted).argmax()
        ratios.append(ratio := got.flat[at] / wanted.flat[at])
        if not abs(ratio) > 1e-9 or not _equal(got, ratio * wanted):
            return None
    if _close(np.array(ratios), -1).all():
        return Factor("has the wrong sign")
    sign = "−" if ratios[0] < 0 else ""
    sizes = np.array(ratios) * np.sign(ratios[0])
    is_constant = _close(sizes, sizes[0]).all()
    for form, of in FORMS.items() if not is_constant else ():  # where n never varies, a match may be luck
        for name in pairs[0].sizes:
            if _close(sizes, of(np.array([pair.sizes.get(name, np.nan) for pair in pairs], float))).all():
                return Factor(f"is {sign}{form} times the expected one, where n is {name}", form)
    if is_constant and not secret:
        return Factor(f"is {sign}{sizes[0]:.4g} times the expected one")
    if all(_telling([pair]) for pair in pairs):
        return Factor("has the right proportions, but all its entries are off by one common factor")
    return Factor("is off by a constant factor") if is_constant else None


def _offset(pairs: Sequence[Pair], secret: bool) -> str | None:
    gaps = np.concatenate([(pair.got - pair.wanted).ravel() for pair in pairs])
    if len(gaps) > 1 and _close(gaps, gaps[0]).all():
        amount = "always the same amount" if secret else f"{abs(gaps[0]):.4g}"
        return f"is too {'large' if gaps[0] > 0 else 'small'} by {amount}"
    return None


def _where(pairs: Sequence[Pair]) -> str | None:
    for words, index in PLACES.get(pairs[0].got.ndim, {}).items():
        others = [np.delete(_close(p.got, p.wanted), *index) for p in pairs if p.got.size]
        if sum(each.size for each in others) >= 2 and all(each.all() for each in others):
            return f"is wrong only in its {words}"
    return None


SAME_SHAPE: dict[str, Test] = {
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
OTHER_SHAPE: dict[str, Test] = {
    "has the right numbers: only its shape is wrong": lambda got, wanted: _equal(got.ravel(), wanted.ravel()),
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
