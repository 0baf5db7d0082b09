"""Reading and showing times. The gradebook keeps them as UTC without a zone, as nbgrader does."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from course_tools.errors import CourseError

EXAMPLE = "2027-03-01 23:59:59 Europe/Copenhagen"
UTC_NAMES = ("UTC", "GMT", "Z")


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def parse_time(text: str, default_zone: str | None = None, local_zone: str | None = None) -> datetime:
    """Read a clock time followed by an offset such as -0500, a zone, or an abbreviation of `local_zone`."""
    time, zone = _clock_and_zone(text)
    if time.tzinfo:
        return time.astimezone(UTC).replace(tzinfo=None)
    for fold in (0, 1) if zone and local_zone else ():  # nbgrader's exchange writes EDT or CEST
        if time.replace(tzinfo=_zone(local_zone or ""), fold=fold).tzname() == zone:
            return from_local(time.replace(fold=fold), local_zone or "")
    if not (zone := zone or default_zone):
        raise CourseError(f"{text!r} has no time zone. Add one, such as Europe/Copenhagen or -0500.")
    return from_local(time, zone)


def parse_deadline(text: str, default_zone: str | None) -> datetime:
    """As `parse_time`, but refusing whatever could mean another moment than the instructor has in mind."""
    time, zone = _clock_and_zone(text)
    if not re.search(r"\d[ T]+\d\d:\d\d", text):
        raise CourseError(f"{text!r} has no time of day. Write it like {EXAMPLE}.")
    if zone and zone.upper() not in UTC_NAMES and (time.tzinfo or "/" not in zone):
        raise CourseError(f"{zone!r} is not a clear time zone here. Write the time like {EXAMPLE}.")
    moment = parse_time(text, default_zone)
    if not time.tzinfo and moment != from_local(time.replace(fold=1), zone or default_zone or ""):
        raise CourseError(
            f"The clocks change at {text!r}. Choose another hour, or give an offset such as -0500."
        )
    return moment


def clock_in(text: str, layouts: list[str]) -> datetime | None:
    """The time by the first of `strptime`'s layouts that fits."""
    for layout in layouts:
        with suppress(ValueError):
            return datetime.strptime(text, layout)
    return None


def from_local(clock: datetime, zone: str) -> datetime:
    return clock.replace(tzinfo=_zone(zone)).astimezone(UTC).replace(tzinfo=None)


def to_local(time: datetime, zone: str | None) -> datetime:
    return time.replace(tzinfo=UTC).astimezone(_zone(zone or "UTC")).replace(tzinfo=None)


def days_later(time: datetime, days: float, zone: str | None) -> datetime:
    """By the wall clock, which may change in between."""
    return from_local(to_local(time, zone) + timedelta(days=days), zone or "UTC") if days else time


def show_time(time: datetime, zone: str | None) -> str:
    return f"{to_local(time, zone):%Y-%m-%d %H:%M:%S} {zone or 'UTC'}"


def _clock_and_zone(text: str) -> tuple[datetime, str | None]:
    clock, zone = re.fullmatch(r"(.*?)(?: +([A-Za-z][\w/+-]*))?", text.strip(), re.DOTALL).groups()  # type: ignore[union-attr]
    try:
        time = datetime.fromisoformat(re.sub(r" +(?=[+-])", "", clock))
    except ValueError:
        time = datetime.min
    if not 1900 < time.year < 9000:  # near its ends, the calendar overflows
        raise CourseError(f"{text[:80]!r} is not a time such as {EXAMPLE}.")
    return time, zone


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo("UTC" if name.upper() in UTC_NAMES else name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CourseError(f"{name!r} is not a time zone. Use a name such as America/New_York.") from None
