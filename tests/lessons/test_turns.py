"""The "Your turn" cells: what students are told, what `course sync` refuses, and the stored checks."""

import inspect
import json
import runpy
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import course_check
from course_check.turns import feedback
from course_tools.authoring.turns import RELEASE_FOLDER, proven_checks, release_turns, turn_cells
from course_tools.errors import CourseError

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PARTS = {
    "setup": 'import numpy as np\nimport course_check\ncheck_turn = course_check.turn_checker("lesson")',
    "helper": "%precision 3\nscale = 2\ndef half(x): return x / 2\ndef scaled(x, by=scale): return by * x",
    "stub": "def middle(v):\n    raise NotImplementedError()\n\ncheck_turn(middle)",
    "fold": "<summary>Solution</summary>\n\n```python\ndef middle(v): return half(np.min(v) + max(v))\n```",
    "later": "print(scale)",
    "cases": """
from course_tools.authoring import Case
from course_tools.authoring.turns import Turn
middle = Turn("middle", Case([1, 2, 9]), Case([0, 0, 3, 4]))
@middle.mistake("That is the mean.")
def mean(v):
    return sum(v) / len(v)
""",
}


def lesson(root, part="later", old="", new=""):
    assert old in PARTS[part]
    parts = PARTS | {part: PARTS[part].replace(old, new)}
    (root / "sources/turns").mkdir(parents=True, exist_ok=True)
    (root / "sources/turns/lesson.py").write_text(parts.pop("cases"))
    cells = [(new_markdown_cell if name == "fold" else new_code_cell)(text) for name, text in parts.items()]
    return new_notebook(cells=cells)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("raise NotImplementedError()", "○ middle: your turn."),
        ("return (min(v) + max(v)) / 2", "✓ middle"),
        ("return np.mean(v)", "✗ middle: That is the mean."),
        ("return v[7]", "IndexError"),
        ("print(5)", "`return`"),
    ],
)
def test_each_attempt_is_told_where_it_stands(tmp_path, body, told):
    checks = json.loads(proven_checks(tmp_path, "lesson", lesson(tmp_path)))
    variables = {"np": np}
    exec(f"def middle(v):\n    {body}", variables)
    assert told in feedback(variables["middle"], checks)


@pytest.mark.parametrize(
    ("lesson_name", "source", "is_blamed"),
    [
        ("11b_autodiff", "def sqrt_rule(g, out, a):\n    return [g / out]", False),
        ("11_backpropagation", "def settled_step(g, step, beta):\n    return g / (1 - beta)", True),
    ],
)
def test_an_unused_parameter_is_blamed_only_if_the_solution_needs_them_all(
    tmp_path, lesson_name, source, is_blamed
):
    (tmp_path / "cell.py").write_text(source)
    [answer] = filter(inspect.isfunction, runpy.run_path(str(tmp_path / "cell.py")).values())
    checks = json.loads((ROOT / RELEASE_FOLDER / f"{lesson_name}.json").read_text())
    assert ("never uses" in feedback(answer, checks)) == is_blamed


def test_a_renamed_function_or_a_result_is_told_the_names():
    assert "one of: middle" in feedback(len, {"middle": {}})
    assert "one of: middle" in feedback(5.0, {"middle": {}})


def test_missing_checks_stop_nothing(capsys):
    course_check.turn_checker("no_such_lesson")(len)
    assert "no_such_lesson are missing" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("part", "old", "new", "reason"),
    [
        ("setup", '"lesson"', '"other"', "The first code cell needs"),
        ("stub", "raise NotImplementedError()", "return 5", "left unfilled"),
        ("stub", "middle(v)", "middle(values)", "different parameters"),
        ("stub", "check_turn(middle)", "", "no cell calls"),
        ("fold", "Solution", "Answer", "a fold named Solution"),
        ("fold", "def middle", "def centre", "a function of that name"),
        ("fold", "half(", "scale * (", "NameError"),
        ("fold", "return half(", "return half(0 * v.pop() + ", "the right answer middle fails"),
        ("later", "scale", "middle([1])", "another cell uses that name"),
        ("helper", "def scaled", "def middle", "another cell uses that name"),
        ("cases", 'Turn("middle"', 'Turn("centre"', "needs a Turn"),
        ("cases", "[0, 0, 3, 4]", "[0, 0, 10]", "a constant answer passes"),
        ("cases", "sum(v) / len(v)", "(min(v) + max(v)) / 2", "does not get its own hint"),
        ("cases", '@middle.mistake("That is the mean.")', "", "no known mistake"),
        ("cases", 'mistake("That is the mean.")', "alternative", "the right answer mean fails"),
    ],
)
def test_an_unsound_turn_is_refused(tmp_path, part, old, new, reason):
    with pytest.raises(CourseError, match=reason):
        release_turns(tmp_path, "lesson", lesson(tmp_path, part, old, new))
    assert not (tmp_path / RELEASE_FOLDER).exists()


@pytest.mark.parametrize("result", ["{}", "np.array([[{}]])", "({}, [0 * v[0]])"])
def test_last_digits_do_not_change_the_file(tmp_path, result):
    def checks(noise):
        noisy = result.format(f"np.log(max(v)) * (1 + {noise})").replace("0 * v[0]", noise)
        release_turns(tmp_path, "lesson", lesson(tmp_path, "fold", "half(np.min(v) + max(v))", noisy))
        return (tmp_path / RELEASE_FOLDER / "lesson.json").read_bytes()

    assert checks("1e-15") == checks("-1e-15") != checks("1e-7")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_stored_checks_are_current_and_each_prompt_has_one(path):
    notebook, stored = nbformat.read(path, 4), ROOT / RELEASE_FOLDER / f"{path.stem}.json"
    content = stored.read_bytes() if stored.exists() else b""
    assert proven_checks(ROOT, path.stem, notebook) == content, f"Run `course sync {path.stem}`."
    prompts = [place + 1 for place, cell in enumerate(notebook.cells) if "**Your turn.**" in cell.source]
    assert prompts == [turn.position for turn in turn_cells(notebook)]
