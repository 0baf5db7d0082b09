"""`course handout`: the students' repository."""

import re
import tomllib
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.publishing.edition import STUDENT_PACKAGES, Edition
from course_tools.publishing.templating import render

RECORD = ".handout.json"
GENERATED = ("README.md", "pyproject.toml", "environment.yml", ".gitignore", ".gitattributes")


def handout_files(root: Path, edition: Edition) -> dict[str, bytes]:
    pyproject = (root / "pyproject.toml").read_text("utf-8")
    requirements = student_requirements(pyproject)
    facts = {
        "edition": edition,
        "project": tomllib.loads(pyproject)["project"],
        "packages": STUDENT_PACKAGES,
        "requirements": requirements,
        "conda_requirements": list(map(for_conda, requirements)),
    }
    generated = {name: render(name, **facts).encode() for name in GENERATED}
    return edition.files | generated | {"LICENSE": (root / "LICENSE").read_bytes()}


def student_requirements(pyproject: str) -> list[str]:
    """The dependencies between the comments `# Students` and `# Instructors`: their only list."""
    block = re.search(r"(?ms)^\s*# Students\b.*?$(.+?)^\s*# Instructors\b", pyproject)
    if not block:
        raise CourseError(
            "In pyproject.toml, put the students' dependencies between `# Students` and `# Instructors`."
        )
    requirements: list[str] = tomllib.loads(f"list = [{block[1]}]")["list"]
    return requirements


def for_conda(requirement: str) -> str:
    """conda-forge's `matplotlib` brings Qt along, which notebooks do not need."""
    return re.sub(r"^matplotlib(?![\w-])", "matplotlib-base", requirement)
