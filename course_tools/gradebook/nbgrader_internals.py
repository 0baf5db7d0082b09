"""Everything that we use of nbgrader beyond its documented interface. Contract tests hold it to this."""

import re
from pathlib import Path
from typing import Any

from nbgrader import api, dbutil
from traitlets.config import Config

# Statements on these tables take a sixth of the time of `Gradebook`'s methods, which commit one by one.
STUDENTS = api.Student.__table__
ASSIGNMENTS = api.Assignment.__table__
NOTEBOOKS = api.Notebook.__table__
HANDED_IN = api.SubmittedAssignment.__table__
HANDED_IN_NOTEBOOKS = api.SubmittedNotebook.__table__
GRADES = api.Grade.__table__
COMMENTS = api.Comment.__table__


def schema_version() -> str:
    """The migration that no other follows. Asking alembic would cost a quarter of a second in imports."""
    scripts = "\n".join(path.read_text("utf-8") for path in Path(dbutil.ALEMBIC_DIR).glob("versions/*.py"))
    revisions, followed = (
        re.findall(rf"(?m)^{name} = .(\w+)", scripts) for name in ("revision", "down_revision")
    )
    [head] = set(revisions) - set(followed)
    return str(head)


class LatePlugin:
    """The configured late policy, set up as nbgrader's AssignLatePenalties does it."""

    def __init__(self, config: Config, gradebook: api.Gradebook, homework: str) -> None:
        from nbgrader.preprocessors import AssignLatePenalties

        self._step: Any = AssignLatePenalties(config=config)
        self._step.init_plugin()
        self._step.gradebook, self._step.assignment_id = gradebook, homework
        self.is_default = self._step.plugin_class is AssignLatePenalties.plugin_class.default_value

    def penalty(self, student: str, notebook: str, score: float, seconds_late: float) -> float | None:
        self._step.student_id, self._step.notebook_id = student, notebook
        penalty = self._step.plugin_inst.late_submission_penalty(student, score, seconds_late)
        return None if penalty is None else max(0.0, min(float(penalty), score))
