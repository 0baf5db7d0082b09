"""The order in which answers are marked, and who marks which."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_distances

from course_tools.marking.answers import Answer
from course_tools.model.homework import CellKey

Group = list[Answer]  # identical answers to one question
LEEWAY = 0.2  # of a share: how far a cut may move so that a question stays with one marker
LONGEST_COMPARED = 3000  # characters


def in_marking_order(answers: Iterable[Answer], cells: Iterable[CellKey]) -> list[Group]:
    groups: dict[CellKey, dict[tuple[str, ...], Group]] = {cell: defaultdict(list) for cell in cells}
    for answer in answers:
        groups[answer.cell][answer.likeness].append(answer)
    return [group for theirs in groups.values() for group in _similar_together(list(theirs.values()))]


def _similar_together(groups: list[Group]) -> list[Group]:
    """The leaves of a hierarchical clustering. Runs of letters also compare formulas and misspelt words."""
    if len(groups) < 3:
        return groups
    texts = [f"answer {group[0].text[:LONGEST_COMPARED]}" for group in groups]  # so that none is empty
    # Rare words get no extra weight: the ideas that earn points are those that many answers share.
    vectors = CountVectorizer(analyzer="char_wb", ngram_range=(4, 4), binary=True).fit_transform(texts)
    tree = linkage(squareform(cosine_distances(vectors), checks=False), "average")
    return [groups[at] for at in leaves_list(tree)]


def divide(groups: Sequence[Group], markers: int) -> list[Sequence[Group]]:
    """Nearly equal runs, cut between questions where that is close."""
    borders = [at for at in range(1, len(groups)) if groups[at][0].cell != groups[at - 1][0].cell]
    cuts = [0]
    for left in range(markers, 1, -1):
        share = (len(groups) - cuts[-1]) / left
        even = cuts[-1] + share
        near = [border for border in borders if abs(border - even) <= LEEWAY * share]
        cuts.append(min(near, key=lambda border: abs(border - even), default=round(even)))
    return [groups[start:end] for start, end in zip(cuts, [*cuts[1:], len(groups)])]
