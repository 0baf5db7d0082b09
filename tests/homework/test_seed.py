"""Each term's homework numbers."""

import json
import re
import shutil
from ast import literal_eval

import pytest
from courses import RIGHT_MISS, ROOT, SUMS, answer, small_cells, text

from course_tools.authoring.by_hand import Calculation, by_hand, worked_solutions
from course_tools.authoring.checks import hidden_check
from course_tools.authoring.homework import load_homework
from course_tools.authoring.problem import number
from course_tools.authoring.proof import verdict_on
from course_tools.authoring.running import load_exercises
from course_tools.errors import CourseError
from course_tools.model.course import Course

NOTEBOOK = "assignments/hw/hw.ipynb"


@pytest.fixture
def course(small):
    small.write("solutions/hw/exercises/sums.py", SUMS)
    cells = [*small_cells()[:4], text("## 2. Sums\n\n{{ sums }}"), answer("sums", "", "return ...")]
    small.write("solutions/hw/hw.ipynb", cells)
    return small


def set_seed(course, seed):
    course.write("course.toml", f'title = "Sums"\nhomework = ["hw"]\nseed = {json.dumps(seed)}')


def built(course, seed):
    """The numbers that students read."""
    set_seed(course, seed)
    course.course("build")
    return tuple(map(int, re.search(r"Add (\d+) and (\d+)", (course.root / NOTEBOOK).read_text()).groups()))


def answered(course, *numbers):
    return course.released(mean_miss=RIGHT_MISS, sums=f"def sums():\n    return {numbers}")


def checks(course):
    [notebook] = load_homework(Course(course.root), "hw")[0].notebooks
    return {cell.name: cell.check for cell in notebook.cells if cell.check}


def test_a_seed_draws_new_numbers_hints_and_hidden_cases_and_they_are_graded(course):
    assert built(course, "") == (3, 5)
    before, last_term = checks(course), answered(course, 8, 15)
    a, b = built(course, "red autumn leaves")
    assert (a, b) != (3, 5)
    after = checks(course)
    assert after["mean_miss_visible"] == before["mean_miss_visible"]
    assert after["mean_miss_hidden"]["cases"] != before["mean_miss_hidden"]["cases"]
    assert not any(b"autumn" in path.read_bytes() for path in course.root.glob("assignments/hw/*"))
    assert f"The sum is {a + b}." in (course.root / "reports/hw_by_hand.md").read_text()

    course.submit("right", answered(course, a + b, a * b))
    course.submit("slipped", answered(course, a - b, a * b))
    course.submit("old", last_term)
    course.course("grade")
    assert {student: (row["status"], row["sums"]) for student, row in course.grades().items()} == {
        "right": ("graded", "4"),
        "slipped": ("graded", "0"),
        "old": ("needs_review", "0"),
    }
    course.course("report", "hw")
    for page in (course.feedback("slipped"), (course.root / "reports/hw.html").read_text()):
        assert f"You took {b} away." in page


@pytest.mark.parametrize(("first", "second"), [("", 7), (7, "")])
def test_the_seed_cannot_change_once_work_is_in(course, first, second):
    a, b = built(course, first)
    course.submit("early", answered(course, a + b, a * b))
    set_seed(course, second)
    for command in ("build", "grade", "export"):
        with pytest.raises(CourseError, match="Work on hw was handed in under another seed"):
            course.course(command, "hw")

    # With the release gone, nothing says what the seed was. The work itself still does.
    shutil.rmtree(course.root / "assignments")
    course.course("grade")
    assert course.grades()["early"]["status"] == "needs_review"


def test_losing_course_toml_does_not_redraw_the_numbers(course):
    a, b = built(course, 7)
    course.submit("early", answered(course, a + b, a * b))
    (course.root / "course.toml").unlink()
    with pytest.raises(CourseError, match="Work on hw was handed in under another seed"):
        course.course("build")
    assert f"Add {a} and {b}" in (course.root / NOTEBOOK).read_text()


def test_another_seed_stops_only_what_uses_it_until_the_work_is_moved_out(course, tmp_path_factory):
    numbers = built(course, "")
    course.submit("early", answered(course, 8, 15))
    shutil.copytree(course.root / "solutions/hw", course.root / "solutions/later")
    set_seed(course, 7)
    assert "hw has no due date" in course.course("due", "hw")
    with pytest.raises(CourseError, match="Work on hw was handed in") as refusal:
        course.course("build", "later")
    heading, page = re.search(r'see "(.+)" in (.+)\.', str(refusal.value)).groups()
    assert f"## {heading}\n" in (ROOT / page).read_text()
    (course.root / "submitted").rename(tmp_path_factory.mktemp("last-term") / "submitted")
    assert built(course, 7) != numbers


def test_stock_nbgrader_releases_the_same_numbers(course):
    a, b = built(course, 7)
    ran = course.run("nbgrader", "generate_assignment", "hw", "--force")
    assert ran.returncode == 0, ran.stderr
    released = (course.root / NOTEBOOK).read_text()
    assert f"Add {a} and {b}," in released
    assert f"return {a + b}" not in released


@pytest.mark.parametrize(
    ("path", "old", "new", "complaint"),
    [
        ("solutions/hw/hw.ipynb", "{{ sums }}", "Add 3 and 5.", "Write {{ sums }} for its statement"),
        ("solutions/hw/hw.ipynb", "return ...", "return 8, 15", "`return ...` for its solution"),
        ("solutions/hw/exercises/sums.py", "sum([a, b])", "a + b + (a == 9)", "but its check gives"),
        ("solutions/hw/exercises/sums.py", "1, 30", "1, 3", "seeds have the same answer"),
        ("solutions/hw/exercises/sums.py", "(a - b,", "(a + b + 0.01,", "found no numbers"),
        ("course.toml", '""', "1.5", "seed must be a whole number, or a few words"),
    ],
)
def test_what_is_unsound_is_named(course, path, old, new, complaint):
    set_seed(course, "")
    course.edit(path, old, new)
    with pytest.raises(CourseError, match=re.escape(complaint)):
        course.course("build")


@pytest.mark.parametrize(
    ("homework", "name", "first_release"),
    [
        ("hw01_math", "arrays_by_hand", (8, 11, 12)),
        ("hw01_math", "slopes_by_hand", (52, -8, 24.68)),
        ("hw02_knn", "rent_by_hand", (4.24, 190.0)),
        ("hw03_regression", "line_by_hand", (1.5, 0.5, 0.4375)),
        ("hw03_regression", "steps_by_hand", (0.7568, 0.1, 17 / 12)),
        ("hw04_model_selection", "rounds_by_hand", (7.0, 5.5 / 3)),
        ("hw05_logistic", "two_birds", (0.0474, 1.6809)),
        ("hw06_regularization", "penalties_by_hand", (-2.0, -2.75, 12.0)),
        ("hw07_perceptron", "epoch_by_hand", (-2, 3, -1)),
        ("hw07_perceptron", "sigmoid_step_by_hand", (0.9075, 0.6301, 1.2774)),
        ("hw08_mlp", "pass_by_hand", (8, -2)),
        ("hw09_backprop", "slopes_by_hand", (-12.0, -4.5, 0.0)),
        ("hw10_images", "count_by_hand", (1176, 156, 11770)),
    ],
)
def test_the_first_answers_pass_without_a_seed_and_only_the_new_ones_with(homework, name, first_release):
    [exercise] = [each for each in load_exercises(ROOT / "solutions" / homework) if each.name == name]

    def rounded(numbers):
        return tuple(float(number(part)) for part in numbers)

    def passes(numbers):
        check = hidden_check(exercise, lambda: literal_eval(exercise.answer_in(10)))
        return verdict_on(lambda: numbers, check).passed

    assert passes(first_release) and passes(rounded(first_release))
    for seed in range(5):
        exercise.reseed(seed)
        assert passes(rounded(exercise.posed.answer))
        assert not passes(first_release)


def test_the_key_rounds_as_the_worked_solution_does():
    @by_hand(lambda rng: {}, review="")
    def parts():
        return Calculation(statement="", answer=[1 / 32, -1e-17, 11770], slips={}, solution="", check=list)

    parts.reseed(None)
    assert worked_solutions([parts]).startswith("## parts: 0.0313, 0, 11770\n")
    assert parts.answer_in(10) == "0.03125, 0, 11770"


def test_a_build_runs_the_exercise_files_once(course):
    log = course.root / "runs.txt"
    course.write("solutions/hw/exercises/sums.py", f"{SUMS}\nwith open({str(log)!r}, 'a') as f: f.write('x')")
    course.course("build")
    assert log.read_text() == "x"


def test_no_seed_gives_the_default_answer_or_the_examples_or_a_slip_that_rounding_would_hide():
    @by_hand(lambda rng: {"n": int(rng.integers(1, 7))}, review="")
    def eighths(n=2):
        return Calculation(
            statement="For example, `return 4`.",
            answer=[n],
            slips={"divided": ([n / 8], "")},
            solution="",
            check=lambda: [n],
        )

    # 1/8 and 5/8 are halves that a student rounds up and the check rounds down.
    assert {eighths.calculation(seed).answer[0] for seed in range(40)} == {3, 6}
