"""The `course` commands of docs/lms.md, in the page's order."""

import re
import shlex

from courses import ROOT, Folder
from term.lms_files import Term, moodle_path, table, worksheet, zipped

from course_tools.autograder.results import graded_cells
from course_tools.course import Course
from course_tools.homework import load_homework
from course_tools.simulation import filled_in

HW = "hw02_knn"


def test_the_commands_run_as_written(tmp_path):
    term = Term(Folder.ours(tmp_path, HW).root, HW)
    homework, _ = load_homework(Course(term.root), HW)
    cells = graded_cells(homework)
    points = sum(cell.points for cell in cells)
    blank_essays = {cell.name: "YOUR ANSWER HERE" for cell in cells if not cell.is_automatic}
    [notebook] = filled_in(homework, blank_essays).values()
    term.write("submissions.zip", zipped({moodle_path("Sim One", 11): notebook}))
    term.write("students.csv", "id,name,email\ns001,Sim One,s1@example.edu\n")
    term.write("worksheet.csv", worksheet((11, "Sim One", "s1@example.edu"), maximum=points))
    term.write(
        "gradebook.csv", f"Student,ID,SIS Login ID,HW2 (77)\nPoints Possible,,,{points}\nSim One,5,s001,\n"
    )
    commands = re.findall(r"(?m)^\$ course (.*)", (ROOT / "docs/lms.md").read_text())
    assert len(commands) > 10
    for command in commands:
        term.course(*shlex.split(command))
    automatic = sum(cell.points for cell in cells if cell.is_automatic)
    assert float(table((term.root / "upload.csv").read_text())[1][4]) == automatic
