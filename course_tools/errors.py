"""The one exception that the `course` command shows as a plain message."""

from collections.abc import Sequence


class CourseError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""


def require_no_faults(heading: str, faults: Sequence[str]) -> None:
    if faults:
        raise CourseError("\n- ".join([heading, *faults]))
