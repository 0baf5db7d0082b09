"""Brightspace: the download, which holds every attempt with its local time, and the gradebook's CSV."""

import re

from course_tools.lms.attempts import Attempt, Download, Listing
from course_tools.lms.spreadsheet import Spreadsheet
from course_tools.model.dates import clock_in, from_local
from course_tools.model.people import Person

FILE = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>[^/]*?\d{4}[^/]*?\d[^/]*?)(?:/| - )(?P<file>.+)"
)
TIME_FORMATS = [
    f"{day} %Y {clock}" for day in ("%b %d", "%B %d", "%d %b", "%d %B") for clock in ("%I:%M %p", "%H:%M")
]
ITEM = re.compile(r"(?is)(?P<title>.*) Points Grade(?: <(?:.*Max ?Points:(?P<maximum>[\d.,]+))?.*>)?")
LINE_END = "End-of-Line Indicator"
INDEX = "index.html"


def read_download(listing: Listing, zone: str | None) -> Download:
    download, attempts = Download("Brightspace", []), dict[tuple[str, str], Attempt]()
    for path, entry in listing.items():
        if path == INDEX:
            download.records.append(entry)
        elif match := FILE.fullmatch(path):
            # The clock has lost its colon: 115 PM is a quarter past one.
            text = re.sub(r"(\d{4}),? (\d\d?)_?(\d\d)\b", r"\1 \2:\3", match["time"]).replace(",", "")
            clock = clock_in(text, TIME_FORMATS)
            attempt = Attempt(Person.of(match["name"], brightspace=match["user"]))
            if clock:
                attempt.time = from_local(clock, zone) if zone else None
                attempt.serial = int(f"{clock:%Y%m%d%H%M%S}")
            attempts.setdefault((match["user"], match["time"]), attempt).files[match["file"]] = entry
    undated = [user for (user, _), attempt in attempts.items() if not attempt.serial]
    for (user, _), attempt in attempts.items():
        if undated.count(user) > 1:
            reason = "its date is not in English, so the latest attempt is not known"
            download.left_out |= dict.fromkeys(attempt.files.values(), reason)
        else:
            download.attempts.append(attempt)
    return download


def is_gradebook(sheet: Spreadsheet) -> bool:
    return sheet.titled(LINE_END) is not None


def maximum(sheet: Spreadsheet, column: int) -> str:
    match = ITEM.fullmatch(sheet.header[column].strip())
    return (match and match["maximum"]) or ""


def upload_columns(sheet: Spreadsheet, column: int) -> list[int]:
    """Its import wants no names or addresses."""
    wanted = sheet.titled("OrgDefinedId"), sheet.titled("Username"), column, sheet.titled(LINE_END)
    return [number for number in wanted if number is not None]
