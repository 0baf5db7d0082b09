"""How long a large simulated class takes to collect, export and report on.

    python benchmarks/term.py [--students 2000] [--homework hw02_knn]

Collecting is timed without the grading that follows it in `course grade --from`; each step runs as a
program of its own, start-up included. Only one student is graded, and that result is recorded for all.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from nbgrader.api import Grade

from course_tools.authoring.homework import load_homework
from course_tools.gradebook.access import open_gradebook
from course_tools.gradebook.recording import Recorder
from course_tools.grading.grader import make_job
from course_tools.grading.pools import local_graders
from course_tools.model.course import CONFIG_FILE, Course
from course_tools.model.digest import Digests
from course_tools.model.submission import read_submission
from course_tools.simulation import simulate_class

ROOT = Path(__file__).parents[1]
COURSE = str(Path(sys.executable).with_name("course"))
COLLECT = """
from pathlib import Path
from course_tools.cli import app, main

@app.command()
def collect_only(homework: str):
    from course_tools.gradebook.access import open_gradebook
    from course_tools.lms.collecting import collect
    from course_tools.lms.enrolment import enrol
    from course_tools.lms.roster import read_roster
    from course_tools.model.course import Course

    course, roster = Course(Path.cwd()), read_roster(Path("worksheet.csv"))
    with open_gradebook(course) as gradebook:
        enrol(course, gradebook, roster, homework)
        collect(course, gradebook, homework, Path("download.zip"), roster)

main()
"""
SETTINGS = '\nc.Course.timezone = "UTC"\nc.LatePolicy.percent_per_day = 10\n'


def write_moodle_files(folder, homework, size):
    """A download and its worksheet. One student in ten is late."""
    course = Course(folder)
    simulate_class(course, homework, size)
    rows = ["Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (submission)"]
    with zipfile.ZipFile(folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, student in enumerate(course.submitters(homework), 1):
            for path in course.submitted(student, homework).iterdir():
                archive.write(path, f"{student}_{number}_assignsubmission_file/{path.name}")
            day = "Monday, 1" if number % 10 else "Tuesday, 2"
            rows.append(
                f'Participant {number},{student},s{number}@example.edu,,100,"{day} March 2027, 1:00 PM"'
            )
    (folder / "worksheet.csv").write_text("\n".join(rows))
    shutil.rmtree(folder / "submitted")


def record_one_result_for_all(folder, name):
    course = Course(folder)
    homework, _ = load_homework(course, name)
    digests = Digests.of(course, name)
    submissions = {student: read_submission(course, student, name) for student in digests.submissions}
    job = make_job(course, homework, True)
    with local_graders(job, 1) as graders:
        result = graders.submit(job, submissions[max(submissions)].files).result()
    with open_gradebook(course) as gradebook:
        Recorder(course, gradebook, homework, digests.homework).store(
            (each, result) for each in submissions.items()
        )


def mark_written_answers(folder):
    with open_gradebook(Course(folder)) as gradebook:
        gradebook.db.query(Grade).filter_by(auto_score=None).update(
            {"manual_score": 1, "needs_manual_grade": False}
        )
        gradebook.db.commit()


def timed(folder, step, *command):
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    if step:
        print(f"| {step} | {seconds:.1f} | {cpu:.1f} |", flush=True)


def copy_course(folder, homework):
    shutil.copytree(ROOT / "solutions" / homework, folder / "solutions" / homework)
    (folder / CONFIG_FILE).write_text((ROOT / CONFIG_FILE).read_text() + SETTINGS)


def measure(folder, homework, size):
    copy_course(folder, homework)
    write_moodle_files(folder, homework, size)
    timed(folder, "", COURSE, "due", homework, "2027-03-01 23:59:59")
    print(f"| {size:,} students | seconds | CPU seconds |\n| --- | ---: | ---: |")
    timed(folder, "collect, with the roster", sys.executable, "-c", COLLECT, "collect-only", homework)
    timed(folder, "collect the same again", sys.executable, "-c", COLLECT, "collect-only", homework)
    record_one_result_for_all(folder, homework)
    timed(folder, "", COURSE, "export", homework)
    mark_written_answers(folder)
    timed(folder, "export, rewriting every feedback page", COURSE, "export", homework)
    moodle = ["--moodle", "worksheet.csv", "--scale", "--feedback", "feedback.zip"]
    timed(folder, "export", COURSE, "export", homework)
    timed(folder, "export to Moodle, with the feedback zip", COURSE, "export", homework, *moodle)
    timed(folder, "report", COURSE, "report", homework)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--homework", default="hw02_knn")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in this new folder, and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure((arguments.keep or Path(scratch)).absolute(), arguments.homework, arguments.students)


if __name__ == "__main__":
    main()
