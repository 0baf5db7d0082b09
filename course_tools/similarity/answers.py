"""One answer of the whole class, and what it says about each pair.

A weight is the logarithm of how much likelier the agreement is after copying than by chance, so the
weights of a pair's answers add up. The class itself shows what chance does.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from course_tools.similarity.fingerprints import NAME, WORDS, Span, fingerprints
from course_tools.similarity.work import AnswerKey, Work

CODE_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.99)  # how alike a disguise may leave two answers
TEXT_LEVELS = (0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
COMMON = 1 / 3  # what a larger share of the class writes is ignored,
FEW = 4  # unless no more than so many write it
SMALLEST_CLASS = 30  # a smaller class is weighed as if it were this large
COPYING_ODDS = 4  # that someone who copies has copied this answer
SAME_RESULT = 0.9  # of copies pass or fail as their source does
OWN_RUN = 0.25  # every edit makes several runs that no one else has, so each counts for less
RARE = 10  # a run is rare if fewer have it
RARE_WORDS, RARE_CODE = 3.0, 0.5  # there are far more ways to say a thing than to compute it

Matrix = NDArray[np.float32]


@dataclass
class Evidence:
    place: AnswerKey
    weight: float
    spans: tuple[list[Span], list[Span]]  # the shared passages in each answer
    writers: int  # how many have the rarest of them
    as_close: int  # how many others come as close to one of the two
    mistake: str | None  # the known mistake that both make; empty if both fail in another way


class ClassAnswers:
    def __init__(self, works: list[Work], place: AnswerKey, given: set[str], quotable: set[str]) -> None:
        self.works, self.place = works, place
        marks = [self._marks(index).keys() - given for index in range(len(works))]
        vectoriser = CountVectorizer(analyzer=list, binary=True, dtype=np.float32)
        self.has = vectoriser.fit_transform([*marks, [""]])[:-1].tocsr()  # it refuses an empty vocabulary
        self.names = vectoriser.get_feature_names_out()
        self.writers = np.asarray(self.has.sum(axis=0)).ravel()
        self.most = max(FEW, COMMON * len(works))
        self.is_words = np.array([name.startswith(WORDS) for name in self.names])
        self.is_quoted = np.array([name in quotable for name in self.names])
        # Renaming and comments must not make code differ.
        self.is_body = np.array([not (place[1] and name.startswith((NAME, WORDS))) for name in self.names])
        lengths = self.has @ (self.is_body * np.where(self.writers > 1, 1, OWN_RUN))
        self.norms = np.sqrt(np.maximum(lengths, 1)).astype(np.float32)
        self.mistakes = [(work.failed or {}).get(place[0]) for work in works]

    def weights(self) -> Matrix:
        """For every pair: how few others come as close, and how much text almost no one else has."""
        likeness = self._shared(self.is_body.astype(np.float32)) / self.norms[:, None] / self.norms
        np.fill_diagonal(likeness, 0)
        surprise = self._surprise(likeness)
        if any(mistake is not None for mistake in self.mistakes):
            # A slip may be one token. It leaves two answers alone together among many that look alike.
            surprise += SAME_RESULT * (self._surprise(likeness * self._have_same_result()) - surprise)
        weights = np.log1p(COPYING_ODDS * surprise)
        rarity = ((self.writers < RARE) & ~self.is_quoted) / np.maximum(self.writers - 1, 1) ** 2
        for worth, is_kind in ((RARE_WORDS, self.is_words), (RARE_CODE, ~self.is_words)):
            weights += worth * (np.sqrt(1 + self._shared(rarity * is_kind)) - 1)  # runs overlap
        return np.asarray(weights, np.float32)

    def evidence(self, pair: tuple[int, int], weight: float) -> Evidence:
        columns = np.intersect1d(*(self.has[index].indices for index in pair))
        if (is_telling := self.writers[columns] <= self.most).any():  # or else only the whole is unusual
            columns = columns[is_telling]
        first, second = (
            [span for name in self.names[columns] for span in marks[name]] for marks in map(self._marks, pair)
        )
        as_close = np.zeros(len(self.works), bool)
        for one, other in (pair, pair[::-1]):
            likeness = self.has @ (self.has[one].toarray()[0] * self.is_body) / self.norms
            as_close |= likeness >= likeness[other]
        mistakes = {self.mistakes[index] for index in pair}
        mistake = mistakes.pop() if len(mistakes) == 1 else None
        writers, others = int(self.writers[columns].min()), int(np.delete(as_close, pair).sum())
        return Evidence(self.place, weight, (first, second), writers, others, mistake)

    def _surprise(self, likeness: Matrix) -> Matrix:
        """One over the share of the class that is as close, averaged over the levels and the two sides."""
        levels, size = CODE_LEVELS if self.place[1] else TEXT_LEVELS, max(len(likeness), SMALLEST_CLASS)
        total = np.zeros_like(likeness)
        for level in levels:
            is_close = likeness >= level
            close = is_close.sum(axis=1, keepdims=True)
            total += is_close * ((close < self.most) * size / np.maximum(close, 1)).astype(np.float32)
        return np.asarray(np.sqrt(total * total.T) / len(levels))

    def _have_same_result(self) -> NDArray[np.bool_]:
        """Work that has not been graded, such as an earlier term's, may have any."""
        results = np.unique(list(map(repr, self.mistakes)), return_inverse=True)[1]
        is_unknown = np.array([work.failed is None for work in self.works])
        return np.asarray((results[:, None] == results) | is_unknown[:, None] | is_unknown)

    def _marks(self, index: int) -> dict[str, list[Span]]:
        return fingerprints(self.works[index].answers.get(self.place, ""), self.place[1])

    def _shared(self, worth: NDArray[np.floating]) -> Matrix:
        """For every pair, the worth of the runs that both have. Frequent ones are quicker dense."""
        is_shared, is_frequent = (self.writers > 1) & (worth > 0), self.writers > len(self.works) / 30
        few, many = np.flatnonzero(is_shared & ~is_frequent), np.flatnonzero(is_shared & is_frequent)
        worth, thin, dense = worth.astype(np.float32), self.has[:, few], self.has[:, many].toarray()
        return np.asarray(
            (thin @ sparse.diags(worth[few]) @ thin.T).toarray() + dense * worth[many] @ dense.T
        )
