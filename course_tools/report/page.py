"""The class report as one page, with no script and nothing to fetch."""

import re
import statistics
from collections import Counter
from collections.abc import Mapping

from jinja2 import Environment, PackageLoader
from markupsafe import Markup, escape

from course_tools.course import Course
from course_tools.export import Particulars
from course_tools.gradebook.standing import STATUSES, ClassStanding
from course_tools.report import figures


def report_page(course: Course, standing: ClassStanding, people: Mapping[str, Particulars]) -> str:
    environment = Environment(
        loader=PackageLoader("course_tools.report", "."), autoescape=True, trim_blocks=True
    )
    environment.filters["number"] = lambda value: f"{round(value, 1):g}"
    environment.filters["with_code"] = lambda text: Markup(
        re.sub("`(.+?)`", r"<code>\1</code>", escape(text))
    )
    results, counts = figures.outcomes(course, standing), Counter(each.status for each in standing.students)
    by_student, most = figures.comparable_points(standing)
    points = list(by_student.values()) if most else []
    return environment.get_template("page.html").render(
        standing=standing,
        people=people,
        statuses={status.replace("_", " "): counts[status] for status in STATUSES if counts[status]},
        points=points,
        most=most,
        median=statistics.median(points or [0]),
        bins=figures.histogram(points, most),
        results=results,
        mistakes=figures.common_mistakes(results),
        sections=figures.sections_to_review(results),
        attention=figures.who_needs_attention(standing, people),
    )
