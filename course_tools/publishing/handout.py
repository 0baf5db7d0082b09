"""`course handout`: the students' repository."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.model.plan import PLAN_FILE
from course_tools.publishing.choice import choose
from course_tools.publishing.colab import clone_address, colab_folder, lone_notebooks
from course_tools.publishing.contents import files_of, portable
from course_tools.publishing.destination import read_record, require_apart, update_folder
from course_tools.publishing.released import STUDENT_PACKAGES, ReleasedMaterial, released_material
from course_tools.publishing.templating import render
from course_update.record import RECORD

GENERATED = ("README.md", "pyproject.toml", "environment.yml", ".gitignore", ".gitattributes")


def write_handout(
    course: Course, folder: Path, through: str | None, lessons_through: str | None
) -> list[str]:
    """Returns the lines to show."""
    require_apart(folder, course.root)
    record = replace(read_record(folder / RECORD), address=clone_address(course.plan))
    choice = choose(course, record, through, lessons_through)
    files = handout_files(course.root, released_material(course, choice), folder)
    changes = update_folder(folder / RECORD, record, files, choice.all_lessons)
    lines = [f"The handout is in {folder}.", *choice.describe(), *changes.describe()]
    touched = [f"  changed {name}" for name in changes.changed]
    touched += [f"  removed {name}" for name in changes.removed if name in record.files]
    if touched:
        lines += ["Students already have these, and get the change with `python -m course_update`:", *touched]
    for name in files_of(folder, ["notebooks", "assignments"]):
        if choice.withholds(name) and name not in changes.lingering:
            lines.append(
                f"Left {name}: it is not out, and someone else put it there. Delete it before you push."
            )
    if not record.address:
        lines.append(f"Set handout_url in {PLAN_FILE} to make the notebooks work in Google Colab.")
    return lines


def handout_files(root: Path, material: ReleasedMaterial, folder: Path) -> dict[str, bytes]:
    pyproject = (root / "pyproject.toml").read_text("utf-8")
    requirements = student_requirements(pyproject)
    address = clone_address(material.plan)
    facts = {
        "material": material,
        "project": tomllib.loads(pyproject)["project"],
        "packages": STUDENT_PACKAGES,
        "requirements": requirements,
        "conda_requirements": list(map(for_conda, requirements)),
        "address": address,
        "colab": colab_folder(address, folder),
    }
    files = material.files | {name: render(name, **facts).encode() for name in GENERATED}
    files |= lone_notebooks(material, address) if address else {}
    return files | {"LICENSE": portable("LICENSE", (root / "LICENSE").read_bytes())}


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
