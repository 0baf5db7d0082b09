"""A student's files as they lie in submitted/."""

import os
from dataclasses import dataclass, field
from datetime import datetime

from course_tools.errors import CourseError
from course_tools.files import digest_of, files_under, write_files
from course_tools.model.course import Course
from course_tools.model.dates import parse_time
from course_tools.model.sources import CHECKS_FILE, exercise_files

MOST_BYTES = 100 * 2**20
MOST_FILES = 2000
TIMESTAMP_FILE = "timestamp.txt"
RECEIPTS = (TIMESTAMP_FILE, "submission_secret.txt")  # written by nbgrader's exchange, not by the student
REFUSAL_FILE = "not_collected.txt"  # says which of a download's files were refused, and why
CLUTTER = (".*", "__MACOSX", "__pycache__")


@dataclass
class Submission:
    digest: str
    files: dict[str, bytes] = field(default_factory=dict)
    receipts: dict[str, bytes] = field(default_factory=dict)
    timestamp: datetime | None = None
    fault: str = ""  # why it cannot be read at all
    doubts: list[str] = field(default_factory=list)


def read_submission(course: Course, student: str, homework: str) -> Submission:
    folder = course.submitted(student, homework)
    files: dict[str, bytes] = {}
    doubts, size = [], 0
    try:
        for path in files_under(folder, [*CLUTTER, *course.layout.ignore]):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink() or not path.is_file():  # a link could lead to the solutions
                doubts.append(f"{name} is a link or a device, so it was not read")
                continue
            if is_released_file(course, homework, name):
                continue
            size += path.stat().st_size
            if size > MOST_BYTES or len(files) >= MOST_FILES:
                return _unreadable(
                    f"it passes the limit of {MOST_BYTES // 2**20} MB or {MOST_FILES} files at {name}"
                )
            files[name] = path.read_bytes()
    except OSError as error:
        return _unreadable(f"a file cannot be opened: {error.strerror}")
    submission = Submission(digest_of(files | dict.fromkeys(doubts, b"")), files, doubts=doubts)
    if REFUSAL_FILE in files:
        doubts.append(files.pop(REFUSAL_FILE).decode(errors="replace")[:1000])
    if doubts and files.keys() <= set(RECEIPTS):
        return _unreadable(doubts[0])
    submission.receipts = {name: files.pop(name) for name in RECEIPTS if name in files}
    if stamp := submission.receipts.get(TIMESTAMP_FILE, b"").decode("utf-8-sig", "replace").strip():
        try:
            submission.timestamp = parse_time(stamp, "UTC", course.zone)
        except CourseError as error:
            doubts.append(f"{TIMESTAMP_FILE}: {error}")
    return submission


def is_released_file(course: Course, homework: str, name: str) -> bool:
    """Whether the instructor's file of that name is used, so that the student's copy does not matter."""
    if name == CHECKS_FILE and exercise_files(course.source(homework)):
        return True
    is_given = not name.endswith(".ipynb") and os.path.isfile(course.source(homework) / name)
    return is_given and name not in course.editable_files(homework)


def _unreadable(fault: str) -> Submission:
    return Submission(digest_of({fault: b""}), fault=fault)


def keep_attempt(course: Course, student: str, homework: str, submission: Submission) -> None:
    """Copy the files aside, as a resubmission will replace them in submitted/."""
    write_files(
        course.attempts(student, homework) / submission.digest, submission.files | submission.receipts
    )
