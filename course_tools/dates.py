"""Reading times. The gradebook keeps them as UTC without a zone, as nbgrader does."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from course_tools.errors import CourseError


def parse_time(text: str, default_zone: str | None = None) -> datetime:
    """Read "2027-03-01 23:59:00" followed by an offset such as -0500, or a zone such as Europe/Copenhagen."""
    clock, zone = re.fullmatch(r"(.*?)(?: +([A-Za-z][\w/+-]*))?", text.strip(), re.DOTALL).groups()  # type: ignore[union-attr]
    try:
        time = datetime.fromisoformat(re.sub(r" +(?=[+-])", "", clock))
    except ValueError:
        raise CourseError(
            f"{text[:80]!r} is not a time such as 2027-03-01 23:59:00 Europe/Copenhagen."
        ) from None
    if not time.tzinfo:
        if not (zone := zone or default_zone):
            raise CourseError(f"{text!r} has no time zone. Add one, such as Europe/Copenhagen or -0500.")
        try:
            time = time.replace(tzinfo=ZoneInfo(zone))
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise CourseError(f"{zone!r} is not a time zone. Use a name such as America/New_York.") from None
    return time.astimezone(UTC).replace(tzinfo=None)
