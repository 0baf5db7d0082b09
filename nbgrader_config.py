from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL

c = get_config()
root = Path(__file__).resolve().parent

c.CourseDirectory.course_id = "intro-ml"
c.CourseDirectory.root = str(root)
# nbgrader's default would misread a `?` in the folder's path.
c.CourseDirectory.db_url = URL.create("sqlite", database=str(root / "gradebook.db")).render_as_string()
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "assignments"
c.Exchange.root = str(root / "exchange")
c.Exchange.cache = str(root / "exchange" / ".cache")
with suppress(OSError):  # Formgrader has no Release or Collect button until the folder exists
    Path(c.Exchange.root).mkdir(exist_ok=True)

# Nothing is late until `course due HOMEWORK TIME` sets a due date, and lateness costs what these lines say.
# c.Course.timezone = "Europe/Copenhagen"  # for times that name no zone, such as Moodle's and Blackboard's
c.AssignLatePenalties.plugin_class = "course_tools.late.LatePolicy"
c.LatePolicy.percent_per_day = 0  # of the points earned, for each day begun
c.LatePolicy.grace_minutes = 0
c.LatePolicy.zero_after_days = None

# CPU seconds for one cell. The course's checks have their own, shorter limits.
c.Execute.timeout = 60

# nbgrader hands out every file beside a source notebook, except these.
c.CourseDirectory.ignore = [
    ".ipynb_checkpoints",
    "*.pyc",
    "__pycache__",
    "feedback",
    "exercises",
    "exercises.py",
    "hidden_*",
]

c.GenerateAssignment.preprocessors = [
    "nbgrader.preprocessors.IncludeHeaderFooter",
    "nbgrader.preprocessors.InstantiateTests",
    "course_tools.nbgrader_hooks.AddHiddenChecks",
    "course_tools.nbgrader_hooks.LetRunAllFinish",
    "nbgrader.preprocessors.LockCells",
    "nbgrader.preprocessors.ClearSolutions",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.CheckCellMetadata",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.SaveCells",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.CheckCellMetadata",
]

# `nbgrader autograde` and Formgrader's Autograde button use the sandbox of `course grade`.
c.Autograde.autograde_preprocessors = [
    "course_tools.nbgrader_hooks.SealedExecute",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.exporter_class = "course_tools.nbgrader_hooks.NoteMarksFirst"

c.ExchangeFactory.release_feedback = "course_tools.nbgrader_hooks.ReleaseFreshFeedback"

c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "course_tools.nbgrader_hooks.ClearHiddenResults",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
