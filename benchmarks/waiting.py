"""How long users wait: for a lesson, a slider, a visible check and a command.

python benchmarks/waiting.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from course_tools.authoring.homework import load_homework
from course_tools.cli import app
from course_tools.model.course import Course
from course_tools.simulation import filled_in, simulate_class

ROOT = Path(__file__).parents[1]
COURSE = Path(sys.executable).with_name("course")

# Each runs in the notebook's own kernel, after its last cell, and prints {name: seconds}.
MOVE_SLIDERS = """
import json, time, ipywidgets
from ipywidgets.widgets.widget import _instances
times = {}
sliders = [w for w in _instances.values() if isinstance(w, ipywidgets.SelectionSlider)]
for number, slider in enumerate(sliders):
    last = len(slider.options) - 1
    for index in sorted({round(last * step / 7) for step in range(8)} - {slider.index}):
        started = time.perf_counter()
        slider.index = index
        times[f"{number} {index}"] = time.perf_counter() - started
print(json.dumps(times))
"""
RUN_CHECKS = """
import contextlib, io, json, time
times = {}
for name in json.load(open("checks.json"))["checks"]:
    started = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        course_check.visible(name)
    times[name] = time.perf_counter() - started
print(json.dumps(times))
"""


def run_with_probe(content, folder, probe):
    """The notebook's seconds, its kernel's start included, and the probe's times in ascending order."""
    notebook = nbformat.reads(content.decode(), 4)
    notebook.cells.append(nbformat.v4.new_code_cell(probe))
    starts = [time.perf_counter()]
    client = NotebookClient(notebook, resources={"metadata": {"path": folder}}, coalesce_streams=True)
    client.on_cell_start = lambda **_: starts.append(time.perf_counter())
    client.execute(stderr=subprocess.DEVNULL)
    times = json.loads(notebook.cells[-1].outputs[-1].text)
    return starts[-1] - starts[0], sorted((seconds, name) for name, seconds in times.items())


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n{'| --- ' * len(headings)}|")


def seconds_of(folder, *arguments):
    started = time.perf_counter()
    subprocess.run([COURSE, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def commands(scratch):
    names = [
        each.callback.__name__
        for group in app.registered_groups
        for each in group.typer_instance.registered_commands
    ]
    table("Command", "Seconds")
    print(
        f"| `--help`, the slowest command's | {max(seconds_of(ROOT, name, '--help') for name in names):.2f} |"
    )
    print(f"| `init` | {seconds_of(scratch, 'init', 'course'):.1f} |")
    simulate_class(Course(scratch / "course"), "hw02_knn", 1)
    for command in [
        "sync 02_knn",
        "build hw02_knn",
        "build",
        "handout ../handout",
        "slides ../slides --quick",
        "quiz 02_knn",
        "exam --through 12_convolution --versions 3 -o ../final",
        "grade hw02_knn",
        "mark hw02_knn",
        "adjust hw02_knn simulated-1 --score 90 --reason Asked",
        "similar hw02_knn",
        "export --term",
        "export hw02_knn",
        "report hw02_knn",
        "gradescope hw02_knn",
        "due hw02_knn 2027-03-01T12:00Z",
    ]:
        print(f"| `{command}` | {seconds_of(scratch / 'course', *command.split()):.1f} |", flush=True)


def main():
    os.environ["PATH"] = f"{COURSE.parent}{os.pathsep}{os.environ['PATH']}"
    table("Lesson", "Runs in, s", "Median redraw, s", "Slowest redraw, s")
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        total, times = run_with_probe(path.read_bytes(), path.parent, MOVE_SLIDERS)
        redraws = f"{times[len(times) // 2][0]:.2f} | {times[-1][0]:.2f}" if times else " | "
        print(f"| {path.stem} | {total:.1f} | {redraws} |", flush=True)
    table("Homework", "Runs in, s", "Slowest visible checks, s")
    course = Course(ROOT)
    for homework in course.homework_names():
        [solved] = filled_in(load_homework(course, homework)[0], {}).values()
        total, times = run_with_probe(solved, course.release(homework), RUN_CHECKS)
        slowest = ", ".join(f"`{name}` {seconds:.3f}" for seconds, name in times[:-3:-1])
        print(f"| {homework} | {total:.1f} | {slowest} |", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        commands(Path(scratch))


if __name__ == "__main__":
    main()
