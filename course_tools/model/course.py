"""An nbgrader course folder, as its nbgrader_config.py lays it out."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import Config, JSONFileConfigLoader, PyFileConfigLoader

from course_tools.errors import CourseError
from course_tools.files import notebooks_in
from course_tools.model.plan import PLAN_FILE, Seed, read_plan
from course_tools.model.seed import released_tag, seed_tag
from course_tools.model.sources import exercise_files

CONFIG_FILE = "nbgrader_config.py"
CONFIG_LOADERS = {CONFIG_FILE: PyFileConfigLoader, "nbgrader_config.json": JSONFileConfigLoader}
NOT_UNICODE = re.compile(r"[\ud800-\udfff]")


class Course:
    def __init__(self, folder: Path) -> None:
        folder = folder.absolute()
        self.config = Config()
        with inside(folder):
            for place in [*map(Path, reversed(jupyter_config_path())), folder]:
                self._load_config(place)
            self.root = Path(self.config.CourseDirectory.get("root") or folder).absolute()
            if self.root.resolve() != folder.resolve():  # as nbgrader does, but the first root stays
                self._load_config(self.root)
        self.config.CourseDirectory.root = str(self.root)
        self.layout = CourseDirectory(config=self.config)
        self.plan = read_plan(self.root)
        self.excluded_students = set(self.layout.student_id_exclude.split(","))
        if not self.homework_names() and not self.plan.lessons:
            raise CourseError(
                f"There is no homework in {self.root / self.layout.source_directory}. "
                "Change to a course folder, or make one with `course init DIR`."
            )

    @property
    def reports(self) -> Path:
        """Where what only staff may read goes."""
        return self.root / "reports"

    @property
    def zone(self) -> str | None:
        """Of the course's clocks, if its configuration names one."""
        return self.config.Course.get("timezone") or self.config.Exchange.get("timezone") or None

    def source(self, homework: str) -> Path:
        return self._folder(self.layout.source_directory, ".", homework)

    def release(self, homework: str) -> Path:
        return self._folder(self.layout.release_directory, ".", homework)

    def submitted(self, student: str, homework: str) -> Path:
        return self._folder(self.layout.submitted_directory, student, homework)

    def attempts(self, student: str, homework: str) -> Path:
        return self._folder("attempts", student, homework)

    def autograded(self, student: str, homework: str) -> Path:
        return self._folder(self.layout.autograded_directory, student, homework)

    def feedback(self, student: str, homework: str) -> Path:
        return self._folder(self.layout.feedback_directory, student, homework)

    def homework_names(self) -> list[str]:
        """Every homework that has a source: in the order of course.toml, then those that it does not list."""
        names = _names_at_marker(self.source("\0"))
        names = [name for name in names if notebooks_in(self.source(name))]
        return [name for name in dict.fromkeys([*self.plan.homework, *names]) if name in names]

    def chosen_homework(self, name: str | None) -> list[str]:
        """The named homework, or all of them for None."""
        names = self.homework_names()
        if name is None:
            return names
        if Path(name).name not in names:
            raise CourseError(f"There is no homework {name!r}. Choose from: {', '.join(names)}.")
        return [Path(name).name]

    def submitters(self, homework: str) -> list[str]:
        names = _names_at_marker(self.submitted("\0", homework))
        return [name for name in names if name not in self.excluded_students and not NOT_UNICODE.search(name)]

    def misnamed_submitters(self, homework: str) -> list[str]:
        """Folders whose names start with a dot or are not UTF-8, and so cannot be students' ids."""
        names = _names_at_marker(self.submitted("\0", homework), hidden=True)
        names = [name for name in names if name not in (".ipynb_checkpoints", *self.excluded_students)]
        return [name for name in names if name.startswith(".") or NOT_UNICODE.search(name)]

    def feedback_holders(self, homework: str) -> list[str]:
        return _names_at_marker(self.feedback("\0", homework))

    def seed_for(self, homework: str) -> Seed:
        """The seed to build or grade with. It may not change under work on any homework."""
        tag = seed_tag(self.plan.seed)
        if released_tag(self.release(homework)) != tag and exercise_files(self.source(homework)):
            for name in self.homework_names():
                if released_tag(self.release(name)) not in (None, tag) and self.submitters(name):
                    raise CourseError(
                        f"Work on {name} was handed in under another seed, and would be graded on the wrong "
                        f"numbers. Put the seed in {PLAN_FILE} back. For a new term, first move the "
                        'old work out: see "Start the next term" in docs/term.md.'
                    )
        return self.plan.seed

    def editable_files(self, homework: str) -> tuple[str, ...]:
        """The released files of which the student's version counts."""
        return tuple(self.config.Autograde.get("exclude_overwriting", {}).get(homework, ()))

    def shared_data(self) -> list[Path]:
        """The folders outside a homework that students' code may read."""
        named = self.config.Sandbox.get("readable", [])
        names = [named] if isinstance(named, str | Path) else named
        folders = [(self.root / Path(name).expanduser()).resolve() for name in names]
        layout = self.layout
        steps = layout.submitted_directory, layout.autograded_directory, layout.feedback_directory, "attempts"
        for folder in folders:
            if not folder.is_dir():
                raise CourseError(f"Sandbox.readable in {CONFIG_FILE} names {folder}, which is not a folder.")
            private = [*map(self.source, self.homework_names()), *(self.root / step for step in steps)]
            if Path.home().resolve().is_relative_to(folder) or any(
                folder.is_relative_to(path) or path.is_relative_to(folder)
                for path in map(Path.resolve, private)
            ):
                raise CourseError(
                    f"Sandbox.readable in {CONFIG_FILE} names {folder}, which would show students solutions, "
                    "each other's work or your home folder. Give the data a folder of its own."
                )
        return folders

    def _folder(self, step: str, student: str, homework: str) -> Path:
        return Path(self.layout.format_path(step, student, homework))

    def _load_config(self, place: Path) -> None:
        for name, loader in CONFIG_LOADERS.items():
            if (place / name).is_file():
                try:
                    self.config.merge(loader(name, str(place)).load_config())
                except Exception as error:
                    raise CourseError(f"{place / name} does not load: {error!r}") from error


@contextmanager
def inside(folder: Path) -> Iterator[None]:
    """Run an instructor's code as if it had been started in `folder`, with the modules there importable."""
    entry = str(folder.absolute())
    sys.path.insert(0, entry)
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(entry)


def _names_at_marker(template: Path, hidden: bool = False) -> list[str]:
    """The names that, put for the NUL in `template`, give an existing folder."""
    before, after = str(template).split("\0")
    pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.DOTALL)
    folders = filter(
        os.path.isdir, glob.glob(f"{glob.escape(before)}*{glob.escape(after)}", include_hidden=hidden)
    )
    return sorted(match[1] for match in map(pattern.fullmatch, folders) if match)
