"""The digest of a homework. It covers what can change a score, only that, and costs less than compiling."""

import json
from dataclasses import astuple, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from course_tools.files import digest_of, files_under
from course_tools.model.course import Course
from course_tools.model.labels import label_of, part_of
from course_tools.model.sources import CHECKS_FILE, exercise_files
from course_tools.model.submission import CLUTTER, read_submission

GRADING_SETTINGS = (
    "Execute",
    "ExecutePreprocessor",
    "ClearSolutions",
    "ClearHiddenTests",
    "InstantiateTests",
)
LIBRARIES = {"course_lib": ("*.py", "data/*"), "course_check": ("*.py",)}


@dataclass(frozen=True)
class Digests:
    """What lies on disk now. A recorded result is current if it was made from the same."""

    homework: str
    submissions: dict[str, str]  # by student

    @classmethod
    def of(cls, course: Course, homework: str) -> Self:
        students = course.submitters(homework)
        submissions = {student: read_submission(course, student, homework).digest for student in students}
        return cls(homework_digest(course, homework), submissions)


def homework_digest(course: Course, homework: str) -> str:
    folder, config = course.source(homework), course.config
    paths = {path.relative_to(folder).as_posix(): path for path in files_under(folder, CLUTTER)}
    if has_exercises := bool(exercise_files(folder)):
        paths.pop(CHECKS_FILE, None)  # it is made from the rest
    ends = [config.IncludeHeaderFooter.get(end) for end in ("header", "footer")]
    for name in filter(None, [*ends, config.InstantiateTests.get("autotest_filename", "autotests.yml")]):
        if (course.root / name).is_file():
            paths[f"/{Path(name).name}"] = course.root / name
    files = {name: _essence(path) for name, path in paths.items()}
    code = b"".join(content for name, content in files.items() if name.endswith((".py", ".ipynb")))
    for library, patterns in LIBRARIES.items():
        if has_exercises or library.encode() in code:
            files |= _library_files(library, patterns)
    settings: list[object] = [sorted(config.get(section, {}).items()) for section in GRADING_SETTINGS]
    settings += [course.editable_files(homework), course.layout.ignore, course.layout.include]
    if has_exercises and course.seed_for(homework) is not None:
        settings.append(str(course.plan.seed))
    for shared in course.shared_data():  # too large to read
        statuses = {path.relative_to(shared).as_posix(): path.stat() for path in files_under(shared, CLUTTER)}
        settings.append([(name, each.st_size, int(each.st_mtime)) for name, each in sorted(statuses.items())])
    return digest_of(files | {"/settings": ascii(settings).encode()})


def _essence(path: Path) -> bytes:
    """A file without its line endings; of a notebook, only the code and what is graded."""
    content = path.read_bytes().replace(b"\r\n", b"\n")
    try:
        cells = json.loads(content)["cells"] if path.suffix == ".ipynb" else None
        if cells is None:
            return content
        essence = []
        for cell in cells:
            code = "".join(cell["source"]).replace("\r\n", "\n") if cell["cell_type"] == "code" else ""
            label = label_of(cell)
            if code.strip() or label.points is not None:
                is_skipped = "skip-execution" in part_of(cell, "metadata").get("tags", ())
                essence.append([code.strip(), astuple(label)[:3], is_skipped])
        return json.dumps(essence).encode()
    except (ValueError, LookupError, TypeError):  # compiling it will say what is wrong
        return content


def _library_files(library: str, patterns: tuple[str, ...]) -> dict[str, bytes]:
    """The copy that the grader imports."""
    spec = find_spec(library)
    folder = Path(spec.origin).parent if spec and spec.origin else None
    return {
        f"/{path.relative_to(folder.parent).as_posix()}": _essence(path)
        for path in (files_under(folder, [*CLUTTER, "*.md"]) if folder else ())
        if folder and any(map(path.match, patterns))
    }
