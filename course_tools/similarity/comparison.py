"""Ranking pairs of submissions by how unlikely it is that they would agree so far by chance."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from course_tools.grading.student_notebooks import StudentCell
from course_tools.model.homework import Homework
from course_tools.model.rubric import GUIDE
from course_tools.similarity.answers import ClassAnswers, Evidence
from course_tools.similarity.fingerprints import fingerprints
from course_tools.similarity.work import AnswerKey, Work

SHOWN = 2.5  # the least weight of an answer that is worth showing
OURS_ALONE = (GUIDE, "BEGIN SOLUTION", "BEGIN MARK SCHEME")


class Comparison:
    def __init__(self, homework: Homework, works: list[Work], lessons: Sequence[StudentCell]) -> None:
        self.works = works
        cells = homework.cells
        given = {mark for cell in cells for mark in fingerprints(cell.released, cell.is_code)}
        quotable = {mark for cell in lessons for mark in fingerprints(cell.source, cell.is_code)}
        order = {cell.name: number for number, cell in enumerate(cells)}
        places = {place for work in works for place in work.answers}
        self.answers = [
            ClassAnswers(works, place, given, quotable)
            for place in sorted(places, key=lambda place: (order.get(place[0], len(cells)), place))
        ]
        self.weights = np.zeros((len(works), len(works)), np.float32)
        self._telling = []  # only what may be shown is kept of each answer's weights
        for answers in self.answers:
            self.weights += (weights := answers.weights())
            self._telling.append(sparse.csr_matrix(np.triu(weights * (weights >= SHOWN), 1)))
        in_class = np.array([work.origin == "class" for work in works])
        teams = np.unique([work.team or f"/{work.author}" for work in works], return_inverse=True)[1]
        self.weights = np.triu(self.weights * ((in_class[:, None] | in_class) & (teams[:, None] != teams)), 1)

    def ranked(self, most: int) -> Iterator[tuple[int, int]]:
        flat = self.weights.ravel()
        heavy = np.flatnonzero(flat >= SHOWN)
        for position in heavy[np.argsort(-flat[heavy], kind="stable")[:most]]:
            yield divmod(int(position), len(self.works))

    def evidence(self, pair: tuple[int, int]) -> list[Evidence]:
        """The heaviest first."""
        weighed = zip(self.answers, (float(weights[pair]) for weights in self._telling))
        found = [answers.evidence(pair, weight) for answers, weight in weighed if weight]
        return sorted(found, key=lambda each: -each.weight)


def signs_of_solution(work: Work, solution: Work, released: str) -> Iterator[tuple[AnswerKey, str]]:
    """What only the solution file has. It counts however many hand it in, so rarity plays no part."""
    for place, text in work.answers.items():
        ours = solution.answers.get(place, "")
        if marks := [mark for mark in OURS_ALONE if mark in text and mark in ours and mark not in released]:
            yield place, f"holds “{marks[0].strip('*.')}”, as only the solution file does"
        elif not place[1] and len(model := fingerprints(ours.partition(GUIDE)[0], False)) >= 10:
            share = len(model.keys() & fingerprints(text, False).keys()) / len(model)
            if share > 0.5:
                yield place, f"has {share:.0%} of the model answer's wording"
