"""The files that make up the course. The build hook reads this too, so it needs only the standard library."""

import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.files import named_files, with_lf
from course_tools.working_folder import INSTALLED, PACKAGES

# Whatever is not named here or in PACKAGES stays behind, so students' work and grades cannot travel.
MATERIAL = (
    *("notebooks", "assignments", "solutions", "sources", "docs", "tests", "benchmarks", "conftest.py"),
    *("README.md", "CHANGELOG.md", "LICENSE", "Makefile", "pyproject.toml", "hatch_build.py"),
    *("constraints.txt", "environment.yml", "course.toml", "nbgrader_config.py", "jupytext.toml"),
    *(".gitignore", ".gitattributes", ".ci", ".github"),
)
TEXT = ("", ".py", ".ipynb", ".json", ".csv", ".md", ".txt", ".toml", ".svg", ".jinja", ".js", ".css")
LITTER = (".*", "__pycache__", "*.pyc", "*~", "gradebook.db*", "Untitled*", "untitled*", "*-Copy[0-9]*")
BUILT = re.compile(r"solutions/[^/]+/checks\.json")  # for stock nbgrader, by `course build`; git ignores it

# Where a wheel keeps the material. The sandbox hides course_tools, and with it the solutions.
PACKED = "course_tools/packed_course"


def files_of(root: Path, entries: Iterable[str]) -> dict[str, Path]:
    """The files that `entries` name or hold, by their path from `root`."""
    named = named_files(root, (*LITTER, Path(PACKED).name), entries)
    return {name: path for name, path in named.items() if not BUILT.fullmatch(name)}


def portable(name: str, content: bytes) -> bytes:
    """A text file with the same bytes whether git checked it out on Windows or elsewhere."""
    is_text = Path(name).suffix in TEXT
    return with_lf(content) if is_text and b"\0" not in content else content


def whole_course() -> dict[str, Path]:
    """The course as it is installed, be that a checkout or a wheel."""
    material = INSTALLED / PACKED if (INSTALLED / PACKED).is_dir() else INSTALLED
    return files_of(INSTALLED, PACKAGES) | files_of(material, MATERIAL)


def site_package(name: str) -> Path:
    """The folder of a package that only the website and the slides need."""
    if not (spec := find_spec(name)) or not spec.origin:
        raise CourseError(f'{name} is not installed. In the course folder, run `pip install -e ".[site]"`.')
    return Path(spec.origin).parent
