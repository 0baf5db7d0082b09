"""Opening the gradebook, with one `course` command writing at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from nbgrader.api import Gradebook
from sqlalchemy import URL, NullPool, create_engine, inspect, make_url, select, text
from sqlalchemy.exc import DatabaseError

from course_tools.errors import CourseError
from course_tools.gradebook import tables
from course_tools.gradebook.nbgrader_internals import schema_version
from course_tools.model.course import Course

__all__ = ["Gradebook", "open_gradebook", "undo_unfinished"]

LOCK_FILE = ".course.lock"
PATIENCE_SECONDS = 30

# nbgrader's own indexes lead with the other column, so reading one submission would scan the whole class.
INDEXED = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    """Waits for another `course` command to finish, and for a while for any other writer."""
    url = _address(course)
    file = course.root / url.database if url.get_backend_name() == "sqlite" and url.database else None
    with _turn(course.root / LOCK_FILE):
        try:
            if file:
                url = url.set(database=str(file)).update_query_dict({"timeout": str(PATIENCE_SECONDS)})
            _create_if_empty(url)
            with Gradebook(url, course.layout.course_id) as gradebook:
                _add_our_tables(course, gradebook, with_indexes=file is not None)
                yield gradebook
        except DatabaseError as error:
            if file and "locked" in str(error.orig):
                raise CourseError(
                    f"{file.name} is still locked by {_processes_using(file)} after {PATIENCE_SECONDS} s. "
                    "Close that and run this again; finished submissions are saved."
                ) from error
            raise CourseError(f"The gradebook cannot be used: {error.orig}") from error


def undo_unfinished(gradebook: Gradebook) -> None:
    gradebook.db.rollback()


def _address(course: Course) -> URL:
    """nbgrader's default holds the folder's path unquoted, so a `?` in it would end the file's name."""
    url, file = make_url(course.layout.db_url), course.root / "gradebook.db"
    if course.layout.db_url != f"sqlite:///{os.path.abspath(file)}":
        return url
    stray = Path(url.database or "")
    if not file.exists() and stray.is_file() and stray.read_bytes().startswith(b"SQLite"):
        raise CourseError(
            f"This course's gradebook seems to be {stray}, outside its folder. Move it to {file}."
        )
    return URL.create("sqlite", database=str(file))


@contextmanager
def _turn(path: Path) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print(f"Waiting for {_processes_using(path)} to finish…", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _create_if_empty(url: URL) -> None:
    """Mark a new database with nbgrader's schema version.

    nbgrader would run the `alembic` program for that, which takes seconds and must be on PATH.
    Its tables, which it adds whenever they are missing, can follow in as many steps as they like.
    """
    with create_engine(url, poolclass=NullPool).begin() as connection:
        if "alembic_version" not in (names := inspect(connection).get_table_names()) and names:
            return  # from an nbgrader older than its migrations
        connection.execute(
            text("CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) NOT NULL)")
        )
        if not connection.scalar(text("SELECT count(*) FROM alembic_version")):
            connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": schema_version()})


def _add_our_tables(course: Course, gradebook: Gradebook, with_indexes: bool) -> None:
    tables.METADATA.create_all(gradebook.engine)
    found = gradebook.db.scalar(select(tables.version))
    if found is None:
        for table, column in INDEXED.items() if with_indexes else ():
            gradebook.db.execute(text(f"CREATE INDEX IF NOT EXISTS course_{table} ON {table} ({column})"))
        gradebook.db.execute(tables.version.insert().values(version=tables.VERSION))
    elif found > tables.VERSION:
        raise CourseError("A newer version of `course` wrote this gradebook. Upgrade before you use it.")
    elif found < tables.VERSION:
        from course_tools.gradebook.migration import from_version_1

        from_version_1(course, gradebook)
        gradebook.db.execute(tables.version.update().values(version=tables.VERSION))
    gradebook.db.commit()


def _processes_using(file: Path) -> str:
    names = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.pid != os.getpid() and str(file.resolve()) in (f.path for f in process.open_files()):
                command = " ".join(Path(word).name for word in process.cmdline()[:4])
                names.append(f"process {process.pid} ({command[:60]})")
    return " or ".join(names) or "another program"
