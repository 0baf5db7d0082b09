"""Small nbgrader courses for the tests, and the `course` command run on them."""

import contextlib
import copy
import csv
import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from typer.testing import CliRunner

from course_tools.cli import app

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
MANUAL_EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "docs/exercises.md").read_text(), re.DOTALL)[1]
RIGHT_MISS = "def mean_miss(y, y_hat):\n    return abs(y - y_hat).mean()"
WRONG_MISS = "def mean_miss(y, y_hat):\n    return (y - y_hat).mean()"
SUMS = """
import math

from course_tools.authoring.by_hand import Calculation, by_hand


def draw(rng):
    return dict(zip("ab", rng.integers(1, 30, 2)))


@by_hand(draw, points=4, review="01_sizes: Sizes")
def sums(a=3, b=5):
    return Calculation(
        statement=f"Add {a} and {b}, then multiply them.",
        answer=(a + b, a * b),
        slips={"subtracted": ((a - b, a * b), f"You took {b} away.")},
        solution=f"The sum is {a + b}.",
        check=lambda: (sum([a, b]), math.prod([a, b])),
    )
"""


def shown_commands(page):
    return re.findall(r"(?m)^\$ (.+)$", page.read_text())


def cell(kind, source, grade_id=None, **marks):
    made = (nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell)(source)
    if grade_id:
        off = {"grade": False, "solution": False, "locked": False}
        made.metadata.nbgrader = {"schema_version": 3, "grade_id": grade_id} | off | marks
    return made


def code(source):
    return cell("code", source)


def text(source):
    return cell("markdown", source)


def answer(name, parameters, body):
    source = f"def {name}({parameters}):\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return cell("code", source, name, solution=True)


def graded_test(grade_id, points, source, hidden=""):
    source += f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" if hidden else ""
    return cell("code", source, grade_id, grade=True, locked=True, points=points)


def notebook(cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def source_cells():
    """A plain homework: 2 + 3 automatic points, and 4 for a written answer."""
    return [
        text("# Shapes and sizes"),
        cell("code", "import numpy as np", "imports", locked=True),
        text("Write `double`, which gives twice its argument."),
        answer("double", "x", "return 2 * x"),
        graded_test("double_test", 2, "double(0)\nassert double(4) == 8"),
        text("Write `spread`, the largest value minus the smallest."),
        answer("spread", "values", "return np.ptp(values)"),
        graded_test(
            "spread_test", 3, "assert np.isclose(spread([1, 4]), 3)", "assert spread([71, 9, 5]) == 66"
        ),
        text("Why can one wild value change the spread so much?"),
        cell("markdown", "The model answer.", "essay", grade=True, solution=True, points=4),
    ]


def worked(**sources):
    """A student's cells for that homework: all right, except for the sources given by grade_id."""
    right = {
        "double": "def double(x):\n    return x + x",
        "spread": "def spread(values):\n    return max(values) - min(values)",
        "spread_test": "assert np.isclose(spread([1, 4]), 3)",
        "essay": "It becomes one of the two ends.",
    }
    cells = source_cells()
    for each in cells:
        each.source = (right | sources).get(each.metadata.get("nbgrader", {}).get("grade_id"), each.source)
    return cells


def stub(name, parameters):
    return f"def {name}({parameters}):\n    # YOUR CODE HERE\n    raise NotImplementedError()"


BLANK = {"double": stub("double", "x"), "spread": stub("spread", "values"), "essay": "YOUR ANSWER HERE"}


def small_cells():
    return [
        cell("code", "import numpy as np\nimport course_check", "setup", locked=True),
        text("## 1. The mean miss\n\nWrite `mean_miss`."),
        answer("mean_miss", "y, y_hat", "return np.abs(np.subtract(y, y_hat)).mean()"),
        cell(
            "code",
            "trial = mean_miss(np.ones(2), np.zeros(2))\nprint('trial:', trial)",
            "experiment",
            locked=True,
        ),
        text("## 2. Why sizes?"),
        cell("markdown", "The model answer.", "essay", grade=True, solution=True, points=8),
    ]


class Folder:
    """A course folder."""

    def __init__(self, root, homework="hw"):
        self.root, self.homework = Path(root), homework

    @classmethod
    def plain(cls, root, cells=None, config=""):
        made = cls(root)
        made.write(
            "nbgrader_config.py", f"c = get_config()\nc.CourseDirectory.course_id = 'test'\n{config}\n"
        )
        made.write("source/hw/hw.ipynb", cells or source_cells())
        return made

    @classmethod
    def ours(cls, root, *homeworks):
        """This course's configuration, with some of its homework."""
        for name in homeworks:
            shutil.copytree(ROOT / "solutions" / name, root / "solutions" / name)
        shutil.copy(ROOT / "nbgrader_config.py", root)
        return cls(root, homeworks[0])

    @classmethod
    def small(cls, root):
        """This course's configuration, and a built `hw`: 1 + 2 points for `mean_miss`, 8 for `essay`."""
        made = cls(root)
        made.write("nbgrader_config.py", (ROOT / "nbgrader_config.py").read_text())
        made.write("solutions/hw/exercises/mean_miss.py", MANUAL_EXAMPLE)
        made.write("solutions/hw/hw.ipynb", small_cells())
        made.course("build")
        return made

    def edit(self, path, old, new):
        content = (self.root / path).read_text()
        assert old in content
        self.write(path, content.replace(old, new))

    def released(self, **answers):
        """The released cells, with these sources by grade_id."""
        cells = nbformat.read(self.root / f"assignments/{self.homework}/{self.homework}.ipynb", 4).cells
        for each in cells:
            each.source = answers.get(each.metadata.get("nbgrader", {}).get("grade_id"), each.source)
        return cells

    def write(self, path, content):
        """`content` is text, bytes or a list of cells."""
        content = json.dumps(notebook(copy.deepcopy(content))) if isinstance(content, list) else content
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def submit(self, student, content, name=None):
        self.write(f"submitted/{student}/{self.homework}/{name or self.homework + '.ipynb'}", content)

    def course(self, *arguments, exit_code=0):
        """Run `course` in this process, which saves its start-up. Returns what it printed."""
        with contextlib.chdir(self.root):
            result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert exit_code in (result.exit_code, None), result.output
        return result.stdout

    def run(self, program, *arguments, **options):
        """Run `course`, `nbgrader` or another installed program as a user would."""
        command = [BIN / program, *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, **options)

    def grades(self):
        return {
            row["student"]: row for row in csv.DictReader(io.StringIO(self.course("export", self.homework)))
        }

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def mark(self, student, grade_id, score, comment=None):
        """Mark a cell as Formgrader does."""
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(grade_id, self.homework, self.homework, student)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                gradebook.find_comment(
                    grade_id, self.homework, self.homework, student
                ).manual_comment = comment
            gradebook.db.commit()

    def feedback(self, student):
        return (self.root / "feedback" / student / self.homework / f"{self.homework}.html").read_text()
