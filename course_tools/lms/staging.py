"""Putting an attempt in submitted/ so that a kill loses nothing and mixes nothing.

The files are staged, the gradebook records that, and only then do whole folders change places.
"""

import filecmp
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from course_tools.files import files_under, write_files
from course_tools.gradebook import deliveries
from course_tools.gradebook.access import Gradebook
from course_tools.model.course import Course
from course_tools.model.submission import read_submission

STAGE = ".incoming"


def stage(course: Course, student: str, homework: str, files: Mapping[str, bytes]) -> None:
    folder = course.attempts(student, homework) / STAGE
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    write_files(folder, files)


def place_staged(course: Course, gradebook: Gradebook, homework: str) -> None:
    students = deliveries.staged_students(gradebook, homework)
    for student in students:
        staged, submitted = course.attempts(student, homework) / STAGE, course.submitted(student, homework)
        if staged.exists():
            if submitted.exists():
                _set_aside(submitted, staged.with_name(read_submission(course, student, homework).digest))
            submitted.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(staged, submitted)
    if students:
        deliveries.note_placed(gradebook, homework)


def _set_aside(folder: Path, wish: Path) -> None:
    """Keep the whole folder, with the files that grading ignores, unless an equal copy is kept already."""
    places = (wish if number == 1 else wish.with_name(f"{wish.name}-{number}") for number in count(1))
    place = next(place for place in places if not place.exists() or _are_equal(folder, place))
    spare = place.with_name(".spare")  # moved there first, so that a kill leaves no half folder in submitted/
    shutil.rmtree(spare, ignore_errors=True)
    shutil.move(folder, spare if place.exists() else place)
    shutil.rmtree(spare, ignore_errors=True)


def _are_equal(one: Path, other: Path) -> bool:
    names, theirs = ([str(path.relative_to(side)) for path in files_under(side, ())] for side in (one, other))
    return names == theirs and filecmp.cmpfiles(one, other, names, shallow=False)[0] == names
