"""Grading the instructor's own notebooks, which shows whether a homework can be graded at all."""

import json

from course_tools.grading.worker import Job, Result, grade_submission


def grade_edition(job: Job, edition: str) -> Result:
    """Grade the "solved" or the "released" notebooks as if a student had handed them in."""
    sheets = job.homework.sheets
    return grade_submission(
        job, {f"{s.name}.ipynb": json.dumps(getattr(s, edition)).encode() for s in sheets}
    )


def failed_tests(result: Result) -> list[str]:
    cells = (item for sheet in result.sheets.values() for item in sheet.cells.items())
    return [name for name, cell in cells if cell.cause not in ("", "passed")]


def cell_errors(result: Result) -> list[str]:
    return [
        f"{cell['metadata'].get('nbgrader', {}).get('grade_id', cell['id'])}: "
        + "\n".join(output["traceback"])
        for sheet in result.sheets.values()
        for cell in sheet.notebook["cells"]
        for output in cell.get("outputs", [])
        if output["output_type"] == "error"
    ]
