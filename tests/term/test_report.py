"""The class report, as a browser shows it."""

from accessibility import accessibility_faults
from courses import Folder
from term.lms_files import Term, work

from course_tools.authoring.homework import load_homework
from course_tools.authoring.standalone import standalone_source
from course_tools.files import write_files
from course_tools.model.course import Course
from course_tools.simulation import filled_in

HW = "hw02_knn"


def rows(page, section):
    return [row.locator("td").all_text_contents() for row in page.locator(f"#{section} tr:has(td)").all()]


def test_the_report_counts_what_the_class_did(tmp_path, page):
    term = Term(Folder.ours(tmp_path, HW).root, HW)
    course = Course(term.root)
    homework, compiled = load_homework(course, HW)
    exercise = next(each.exercise for each in compiled if each.exercise.name == "rescale")
    common, rare = exercise.mistakes[:2]
    answers = {"right": {}, "blank": {each.exercise.name: "" for each in compiled}}
    for student, mistake in {"a": common, "b": rare, "c": common}.items():
        answers[student] = {"rescale": standalone_source(mistake.function, "rescale")}
    for student, given in answers.items():
        write_files(course.submitted(student, HW), filled_in(homework, given))
    term.submit("cut", b'{"cells": [', "<script>.ipynb")
    term.enrol("id,name\nabsent,Sim Absent\n")
    term.course("grade", HW)

    assert term.course("report", HW) == f"reports/{HW}.html\n"
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((term.root / f"reports/{HW}.html").as_uri())
    assert (len(requests), page.locator("script").count()) == (1, 0)
    counts = [int(text.strip() or 0) for text in page.locator(".column").all_text_contents()]
    assert (sum(counts), counts[0]) == (5, 1)
    rates = {row[0]: row[2] for row in rows(page, "exercises")}
    assert (rates["rescale"], rates["rent_by_hand"]) == ("20% (1 of 5)", "80% (4 of 5)")
    assert rows(page, "mistakes") == [
        [count, "rescale", mistake.hint.replace("`", ""), exercise.review]
        for count, mistake in (("2", common), ("1", rare))
    ]
    assert rows(page, "sections")[0][:2] == ["4", exercise.review]
    assert [row[0] for row in rows(page, "attention")] == ["cut", "blank", "absent"]
    assert "<script>.ipynb is cut short" in rows(page, "attention")[0][3]
    assert accessibility_faults(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.locator("section").evaluate_all("all => all.every(each => each.scrollWidth <= 360)")
    assert accessibility_faults(page) == []


def test_a_plain_course_gets_a_report_before_and_after_anything_is_handed_in(term):
    term.course("grade", "hw")
    assert "no scores yet" in (term.root / term.course("report", "hw").strip()).read_text()
    term.submit("s1", work())
    term.course("grade", "hw")
    term.course("report", "hw", "-o", "class.html")
    assert "<strong>5 of 5</strong>" in (term.root / "class.html").read_text()
