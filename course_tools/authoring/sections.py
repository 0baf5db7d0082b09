"""The lessons' sections, which exercises, rubrics and problems name as "02_knn: Heading"."""

import difflib
import re
from collections.abc import Iterator, Sequence

from course_tools.files import notebooks_in
from course_tools.model.course import Course
from course_tools.model.sources import LESSONS, stored_cells


def lesson_sections(course: Course) -> list[str]:
    return [
        f"{path.stem}: {heading}"
        for path in notebooks_in(course.root / LESSONS)
        for cell in stored_cells(path)
        if cell["cell_type"] == "markdown"
        for heading in re.findall(r"(?m)^#+ (.+)", cell["source"])
    ]


def review_faults(review: str, sections: Sequence[str]) -> Iterator[str]:
    if sections and review not in sections:  # a course without lessons has nothing to compare it with
        [nearest] = difflib.get_close_matches(review, sections, n=1, cutoff=0)
        yield f"review={review!r} names no lesson's heading. The nearest is {nearest!r}."
