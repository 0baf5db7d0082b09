"""What is made sure of before a command runs in a copy of the course: whose code runs, and no open merge."""

import os
import re
import sys
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.files import read_files, with_lf

INSTALLED = Path(__file__).resolve().parents[1]
PACKAGES = ("course_lib", "course_check", "course_update", "course_tools")
NOT_CODE = (".*", "__pycache__", "*~", "packed_course")
TOOLS_CODE = re.compile(r"course_tools/(?!publishing/site_settings/).*\.py")
CONFLICT = re.compile(rb"\n<{7} .*?\n={7}\n.*?>{7} ", re.DOTALL)
MERGED = ("course.toml", "pyproject.toml", "sources", "solutions", "notebooks", "assignments", *PACKAGES)
GENERATED = {  # by the command that renews them
    "sync": re.compile(r"course_check/(turn_checks|drills)/.*\.json"),
    "build": re.compile(r"assignments/.*|.*/checks\.json"),
}


def differing_code(root: Path) -> list[str]:
    """The files in which a copy's own packages differ from those that are running."""
    if root.resolve() == INSTALLED:
        return []
    own = [name for name in PACKAGES if (root / name / "__init__.py").is_file()]
    theirs, ours = read_files(root, NOT_CODE, own), read_files(INSTALLED, NOT_CODE, own)
    same = {name for name in theirs.keys() & ours if with_lf(theirs[name]) == with_lf(ours[name])}
    return sorted({*theirs, *ours} - same)


def warning_about(differing: list[str]) -> str:
    cause = next(filter(TOOLS_CODE.fullmatch, differing), differing[0])
    return (
        f"This folder's code ({cause}) differs from that installed in {INSTALLED}, which is "
        "running instead. To grade and publish with this folder's library and templates, run "
        "`pip install -e .` here."
    )


def switch_to_own_code(root: Path) -> bool:
    """Have the next import of `course_tools` take a copy's own library and templates. Says if it will."""
    if not (differing := differing_code(root)):
        return False
    if not (root / "course_tools").is_dir() or any(map(TOOLS_CODE.fullmatch, differing)):
        # Another version of the tools: only the instructor knows which of the two is meant.
        print(warning_about(differing), file=sys.stderr)
        return False
    for name in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
        del sys.modules[name]
    sys.path.insert(0, str(root))
    inherited = os.environ.get("PYTHONPATH")  # by the kernels that run the lessons
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(root), inherited]))
    return True


def require_merged(root: Path, command: str | None) -> None:
    """Conflict markers would otherwise end as a parser's traceback, or in front of the students."""
    if not (root / "course.toml").is_file():
        return
    for name, content in read_files(root, NOT_CODE, MERGED).items():
        if b"<<<<<<< " not in content or not CONFLICT.search(b"\n" + with_lf(content)):
            continue
        maker = next((maker for maker, files in GENERATED.items() if files.fullmatch(name)), None)
        # `sync` comes first after a merge, and leaves to `build` what that renews.
        if not (maker and command in (maker, "sync")):
            raise CourseError(f"{name} holds git's conflict markers. {_remedy(name, maker)}")


def _remedy(name: str, maker: str | None) -> str:
    if maker:
        return f"It is generated: run `course {maker}`."
    if name.endswith(".ipynb"):
        return "It is generated: delete it, and run `course sync`."
    return "Edit it to keep what you want of each side."
