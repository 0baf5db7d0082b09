"""What `course` keeps beside nbgrader's own tables."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    Integer,
    Interval,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

VERSION = 2
METADATA = MetaData()


def _submission_key() -> list[Column[str]]:
    return [Column(name, String(128), primary_key=True) for name in ("homework", "student")]


def _numbered_key() -> list[Column[Any]]:
    names = [Column(name, String(128), nullable=False) for name in ("homework", "student")]
    return [Column("id", Integer, primary_key=True), *names]


def cell_key(homework: str, student: str, cell: tuple[str, str]) -> dict[str, str]:
    """Of a row in `results` or `markings`."""
    return {"homework": homework, "student": student, "notebook": cell[0], "cell": cell[1]}


version = Table("course_version", METADATA, Column("version", Integer, nullable=False))

# The latest attempt that the grader looked at.
submissions = Table(
    "course_submissions",
    METADATA,
    *_submission_key(),
    Column("digest", String(32), nullable=False),  # of the submitted files
    Column("homework_digest", String(32), nullable=False),
    Column("state", String(16), nullable=False),  # see model/result.py
    Column("review", JSON, nullable=False),
    Column("repairs", JSON, nullable=False),
    Column("accepted", Boolean, nullable=False),  # the instructor has settled the reasons for review
)

# Every attempt. Its files are in attempts/STUDENT/HOMEWORK/DIGEST/.
attempts = Table(
    "course_attempts",
    METADATA,
    *_submission_key(),
    Column("digest", String(32), primary_key=True),
    Column("timestamp", DateTime),
    Column("state", String(16), nullable=False),
)

# The graded cells of the latest attempt that ran.
results = Table(
    "course_results",
    METADATA,
    *_submission_key(),
    Column("notebook", String(128), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("answer", String(16), nullable=False),
    Column("score", Double),
    Column("maximum", Double, nullable=False),
    Column("cause", String(16), nullable=False),
    Column("mistake", Text),
    Column("given_for", JSON(none_as_null=True)),  # see mark_validity.py
)

# How marks came about. The columns are those of model.standing.Marking.
markings = Table(
    "course_markings",
    METADATA,
    *_submission_key(),
    Column("notebook", String(128), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("score", Double),
    Column("ticks", JSON(none_as_null=True)),
    *(Column(name, Double, nullable=False) for name in ("maximum", "adjustment", "time")),
    *(Column(name, Text, nullable=False) for name in ("marker", "source", "flag", "dispute")),
)

# Every entry that has been taken from a markers' file, so that an old file cannot undo a later decision.
entries = Table(
    "course_entries",
    METADATA,
    Column("homework", String(128), primary_key=True),
    Column("digest", String(32), primary_key=True),
)

# The scored attempt's feedback, without the marks.
pages = Table(
    "course_pages",
    METADATA,
    *_submission_key(),
    Column("digest", String(32), nullable=False),
    Column("content", LargeBinary(2**30), nullable=False),
)

# Every key by which a roster or a download has named a student: see model/people.py for the kinds.
aliases = Table(
    "course_aliases",
    METADATA,
    Column("student", String(128), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("value", Text, nullable=False),
)

# Every attempt that came in a download.
deliveries = Table(
    "course_deliveries",
    METADATA,
    *_submission_key(),
    Column("position", Integer, primary_key=True),
    Column("content", String(32), nullable=False),  # a digest of the student's files
    Column("digest", String(32), nullable=False),  # the same with timestamp.txt, as in course_attempts
    Column("time", DateTime),
    Column("serial", BigInteger),
    Column("modified", Double, nullable=False),
    Column("marked_late", Boolean, nullable=False),
    Column("participant", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("is_current", Boolean, nullable=False),  # it is the one put in submitted/
    Column("is_staged", Boolean, nullable=False),  # and is still on its way there
)

# Extensions that wait for a submission, which is where nbgrader keeps them.
extensions = Table(
    "course_extensions", METADATA, *_submission_key(), Column("length", Interval, nullable=False)
)

# Who handed in together: see teams.py.
members = Table(
    "course_members",
    METADATA,
    *_numbered_key(),
    Column("team", Text, nullable=False),
    Column("is_holder", Boolean, nullable=False),
)

# The log of `course adjust`. A row is never changed: see adjustments.py.
adjustments = Table(
    "course_adjustments",
    METADATA,
    *_numbered_key(),
    Column("part", Text, nullable=False),  # empty for the whole homework
    Column("action", String(16), nullable=False),
    Column("score", Double),
    Column("reason", Text, nullable=False),
    Column("time", DateTime, nullable=False),
    Column("work", String(32)),  # what a score was given for: the digest of the files,
    Column("maximum", Double),  # the points on offer,
    Column("earned", Double),  # and what the work earned without it
)
