"""Work that is handed in once for several simulated students."""

import zipfile

import pytest
import yaml
from term.lms_files import WRONG_DOUBLE, as_canvas_attaches, moodle_path, table, work, zipped

from course_tools.errors import CourseError

TEAMS = {1: "Red", 2: "Red", 3: "Blue team", 4: "Blue team", 5: "Default group"}
WORKSHEET = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (submission)\n"
WORKSHEET += "".join(
    f'Participant {n},Sim {"ABCDE"[n - 1]}x,s{n}@example.edu,,{team},,9.00,"Monday, 1 March 2027, 1:00 PM"\n'
    for n, team in TEAMS.items()
)
# Each team's number is that of a participant in the other.
MOODLE = {moodle_path("Red", 3): work("red"), moodle_path("Blue team", 1): work("blue", double=WRONG_DOUBLE)}
ROSTER = "id,name,email\n" + "".join(f"s{n},Sim {'ABCDE'[n - 1]}x,s{n}@example.edu\n" for n in TEAMS)
GROUPS = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n" + "".join(
    f"Sim {'ABCDE'[n - 1]}x,50{n},900{n},s{n},ML,{TEAMS[n] * (n < 5)},,\n" for n in TEAMS
)


def scores(term):
    return [row["score"] or row["status"] for row in term.grades().values()]


def grade(term, files, roster=None):
    more = ["--roster", term.save("teams.csv", roster)] if roster else []
    return term.course("grade", "hw", "--from", term.save("in.zip", zipped(files)), *more)


def test_every_member_of_a_moodle_team_gets_its_grade_and_page(term):
    term.enrol(ROSTER)
    with pytest.raises(CourseError, match=r"may be teams.*worksheet"):
        grade(term, MOODLE)
    term.course("due", "hw", "2027-03-01 12:00")
    term.course("extend", "hw", "s2", "--days", 1)
    default = {"Default group_assignsubmission_file/hw.ipynb": work()}
    assert "3 from 3 teams" in grade(term, MOODLE | default, WORKSHEET)
    term.mark("s1", "essay", 4)
    term.mark("s3", "essay", 3)
    assert scores(term) == ["9", "9", "5.4", "5.4", "needs_marking"]
    assert "# blue" in term.feedback("s4")

    term.course("adjust", "hw", "s4", "--exercise", "essay", "--score", 2, "--reason", "Read again.")
    term.course("adjust", "hw", "s1", "--score", 1, "--reason", "A private matter.")
    result = term.invoke("export", "hw", "--moodle", "downloads/teams.csv", "--feedback", "pages.zip")
    assert [row[5] for row in table(result.stdout)[1:]] == ["1", "9", "4.5", "4.5", ""]
    assert "send it yourself from feedback/:\n  s1\n" in result.stderr
    with zipfile.ZipFile(term.root / "pages.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            moodle_path("Red", 3, "hw_feedback.html"): term.feedback("s2"),
            moodle_path("Blue team", 1, "hw_feedback.html"): term.feedback("s3"),
        }


def test_teams_that_were_taken_for_students_are_refiled_with_their_marks(term):
    assert "If the folders are teams'" in grade(term, MOODLE)
    term.mark("red-3", "essay", 4)
    term.mark("blue-team-1", "essay", 3)
    with pytest.raises(CourseError, match="handed in by teams"):
        term.course("export", "hw", "--moodle", term.save("teams.csv", WORKSHEET))
    term.enrol(WORKSHEET)
    grade(term, MOODLE, WORKSHEET.replace("Group,", "Gruppe,"))
    assert scores(term) == ["9", "9", "6", "6", "missing"]
    assert list(term.grades()) == [f"s{n}@example.edu" for n in TEAMS]


def test_a_team_s_number_is_never_taken_for_a_participant_s(term):
    term.course("grade", "hw", "--roster", term.save("teams.csv", WORKSHEET))
    assert "If it is a team's" in term.collect(MOODLE)
    assert term.submitted() == {}


def test_canvas_teams_are_asked_about_and_then_remembered(term):
    term.enrol(GROUPS)
    files = {"red_502_1_hw.ipynb": work(), "blueteam_503_2_hw.ipynb": work(), "exsim_505_3_hw.ipynb": work()}
    assert "as --roster:\n  s2: red\n  s3: blueteam\nhw" in grade(term, files)
    for student, points in {"s2": 4, "s3": 3, "s5": 2}.items():
        term.mark(student, "essay", points)
    assert "another name" not in grade(term, files, GROUPS)
    assert scores(term) == ["9", "9", "8", "8", "7"]
    grade(term, {"red_501_7_hw-1.ipynb": work(double=WRONG_DOUBLE)})  # now under the other member's id
    assert scores(term) == ["7", "7", "8", "8", "7"]
    term.course("export", "hw", "--feedback", "pages.zip")
    assert as_canvas_attaches(term.root / "pages.zip").keys() == {(501, 7), (503, 2), (505, 3)}
    grade(term, {"red_501_8_hw.ipynb": work(essay="Another answer.")})
    assert scores(term)[:2] == ["needs_review"] * 2
    assert term.course("accept", "hw", "s1").count("graded") == 2  # it is filed under s2


def test_the_groups_of_another_group_set_are_not_used(term):
    assert "does not have its sender in that team" in grade(term, {"red_503_1_hw.ipynb": work()}, GROUPS)
    assert term.submitted() == {}


def gradescope(day, **groups):
    """An export in which each submission has these members and this work."""
    facts = {
        name: {
            ":submitters": [{":name": "", ":sid": "", ":email": f"s{n}@example.edu"} for n in members],
            ":created_at": f"2027-03-0{day} 12:00:00.000000000 Z",
        }
        for name, (members, _) in groups.items()
    }
    files = {f"{name}/hw.ipynb": content for name, (_, content) in groups.items()}
    return files | {"submission_metadata.yml": yaml.safe_dump(facts)}


def test_each_member_of_a_gradescope_group_gets_a_copy_and_its_longest_extension(term):
    term.enrol(ROSTER)
    term.course("due", "hw", "2027-03-01 06:00 UTC")
    term.course("extend", "hw", "s2", "--days", 1)
    export = gradescope(1, submission_7=([1, 2], work("pair")), submission_8=([3], work("alone")))
    assert "2 from 3 students" in grade(term, export)
    for student in ("s1", "s2", "s3"):
        term.mark(student, "essay", 4)
    assert scores(term) == ["9", "9", "8.1", "missing", "missing"]
    assert "# pair" in term.feedback("s2")

    grade(term, gradescope(2, submission_9=([2, 4], work("new pair", double=WRONG_DOUBLE))))
    term.mark("s4", "essay", 4)
    assert scores(term) == ["8.1", "6.3", "8.1", "6.3", "missing"]  # the extension has left with s2
    assert "# pair" in term.feedback("s1")
