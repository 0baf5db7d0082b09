"""What `course` keeps beside nbgrader's own tables."""

from sqlalchemy import JSON, Boolean, Column, DateTime, Integer, MetaData, String, Table, Text

VERSION = 1
METADATA = MetaData()


def _submission_key() -> list[Column[str]]:
    return [Column(name, String(128), primary_key=True) for name in ("homework", "student")]


version = Table("course_version", METADATA, Column("version", Integer, nullable=False))

# The latest attempt that the grader looked at.
submissions = Table(
    "course_submissions",
    METADATA,
    *_submission_key(),
    Column("digest", String(32), nullable=False),  # of the submitted files
    Column("homework_digest", String(32), nullable=False),
    Column("state", String(16), nullable=False),  # see grading.worker.Result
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

# The cells of the latest attempt that ran.
cells = Table(
    "course_cells",
    METADATA,
    *_submission_key(),
    Column("notebook", String(128), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("answer", String(16), nullable=False),
    Column("cause", String(16), nullable=False),
    Column("mistake", Text),
    Column("changed_since_marked", Boolean, nullable=False),
)
