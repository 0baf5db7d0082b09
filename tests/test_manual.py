"""The commands that the README and the manual show, run in order in a fresh copy of the course."""

import os
import re
import shlex
import subprocess

import pytest
from courses import BIN, ROOT, Folder, shown_commands
from term.lms_files import moodle_path, worksheet, zipped

from course_tools.authoring.homework import load_homework
from course_tools.cli import app
from course_tools.model.course import Course
from course_tools.simulation import filled_in

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
# The website's command builds the site that publishing/test_site.py reads.
PAGES_TO_RUN = [page for page in PAGES if shown_commands(page) and page.name != "website.md"]
NAME = "hw02_knn"
CANVAS_GRADEBOOK = (
    "Student,ID,SIS Login ID,Section,HW2 (77)\n    Points Possible,,,,100\nSimulated One,501,s001,ML,\n"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    parent = Folder(tmp_path_factory.mktemp("manual"))
    parent.course("init", "course")
    folder = Folder(parent.root / "course", NAME)
    homework, _ = load_homework(Course(folder.root), NAME)
    [right], [wrong] = (
        filled_in(homework, answers).values() for answers in ({}, {"rescale": "rescale = min"})
    )
    folder.write("submissions.zip", zipped({moodle_path("Simulated One", 4711, f"{NAME}.ipynb"): right}))
    folder.write("students.csv", "id,name,email\ns001,Simulated One,s001@example.edu\ns002,Sim Two,\n")
    folder.write("worksheet.csv", worksheet((4711, "Simulated One", "s001@example.edu"), maximum="100.00"))
    folder.write("gradebook.csv", CANVAS_GRADEBOOK)
    folder.submit("s0042", right)
    folder.submit("s0042", wrong, "another version.ipynb")
    folder.course("roster", "students.csv")
    return folder


@pytest.mark.parametrize("page", PAGES_TO_RUN, ids=lambda page: page.name)
def test_the_commands_run(folder, page):
    for command in shown_commands(page):
        program, *arguments = shlex.split(command)
        if program == "course":
            folder.course(*arguments)
        else:
            done = folder.run(program, *arguments, env=os.environ | {"PATH": f"{BIN}:{os.defpath}"})
            assert done.returncode == 0, f"{command}\n{done.stderr}"


def test_the_demo_leaves_the_real_gradebook_alone(folder):
    (folder.root / ".venv").symlink_to(BIN.parent)
    before = (folder.root / "gradebook.db").read_bytes()
    command = ["make", "--assume-old=.venv/installed", "demo"]
    printed = subprocess.run(command, cwd=folder.root, check=True, capture_output=True, text=True).stdout
    assert re.search(r"simulated-1 +needs_marking +82 / 82", printed)
    assert (folder.root / re.search(r"scratch/\S+\.html", printed)[0]).is_file()
    assert (folder.root / "gradebook.db").read_bytes() == before


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    prose = re.sub(r"`[^`\n]+`", "", page.read_text())
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!\w+:)([\w./-]*)(?:#([\w-]+))?', prose):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", linked.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_command_has_help_with_an_example_and_its_options_in_the_manual():
    manual = set(re.findall(r"--[\w-]+", " ".join(page.read_text() for page in ROOT.glob("docs/*.md"))))
    commands = [each for group in app.registered_groups for each in group.typer_instance.registered_commands]
    assert len(commands) > 10
    listing = Folder(ROOT).course("--help")
    for name in (each.callback.__name__ for each in commands):
        assert f"\n  {name} " in listing
        usage = Folder(ROOT).course(name, "--help")
        assert f"Example: course {name}" in usage
        assert set(re.findall(r"(?m)^  (?:-\w, )?(?:\S+ / )?(--[\w-]+)", usage)) <= manual
        assert f"`{name}`" in (ROOT / "docs/instructors.md").read_text()
