"""The one exception that the `course` command shows as a plain message."""


class CourseError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""
