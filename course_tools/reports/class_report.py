"""The class report as one page, with no script and nothing to fetch."""

import statistics

from course_tools.model.course import Course
from course_tools.model.standing import ClassStanding
from course_tools.reports import class_results
from course_tools.reports.templating import template


def report_page(course: Course, standing: ClassStanding) -> str:
    results = class_results.part_results(course, standing)
    by_student, most = class_results.comparable_points(standing)
    points = list(by_student.values()) if most else []
    return template("class_report.html").render(
        standing=standing,
        people={each.student: each for each in standing.students},
        statuses={status.replace("_", " "): count for status, count in standing.counts.items()},
        points=points,
        most=most,
        median=statistics.median(points or [0]),
        bins=class_results.histogram(points, most),
        results=results,
        mistakes=class_results.common_mistakes(results),
        sections=class_results.sections_to_review(results),
        missed=class_results.missed_items(standing),
        markers=class_results.marker_means(standing),
        attention=class_results.who_needs_attention(standing),
    )
