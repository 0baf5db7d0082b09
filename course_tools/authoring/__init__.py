"""Writing homework: exercises, their checks, the proof that they are sound, and the release."""

from course_tools.authoring.exercise import Case, Exercise, Loaded, Question

__all__ = ["Case", "Exercise", "Loaded", "Question"]
