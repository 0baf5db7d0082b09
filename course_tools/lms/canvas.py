"""Canvas: the download of submissions, and the gradebook's CSV."""

import re
from collections import Counter, defaultdict

from course_tools.errors import CourseError
from course_tools.lms.archives import read_start
from course_tools.lms.attempts import Attempt, Download, Entry, Listing
from course_tools.lms.spreadsheet import Spreadsheet, cell
from course_tools.model.people import Person
from course_tools.model.text import match_key

FILE = re.compile(
    r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<user>\d+)_"
    r"(?:(?P<serial>\d{1,18})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
ANONYMOUS = re.compile(r"(LATE_)?anon_[A-Za-z0-9]{5}_")
RENAMED = re.compile(r"-(?:\d|[0-9a-f-]{36})(?=(\.[^.]*)?$)")  # a second upload of a.txt is a-1.txt
ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.DOTALL)
LABEL = re.compile(r"feedback-([^_/]*)_\d+_\d+_page[^_/]*")
SEARCHED_BYTES = 2**24


def read_download(listing: Listing, homework_text: bytes) -> Download:
    """`homework_text` holds the names of the files that the homework expects."""
    if sum(bool(ANONYMOUS.match(path)) for path in listing) > len(listing) / 2:
        raise CourseError(
            "This Canvas download is anonymous. Turn off anonymous grading and download it again."
        )
    uploads: dict[str, list[tuple[re.Match[str], Entry]]] = defaultdict(list)
    for path, entry in listing.items():
        if match := FILE.fullmatch(path):
            uploads[match["user"]].append((match, entry))
    download = Download("Canvas", [])
    for user, files in uploads.items():
        if len({match["name"] for match, _ in files}) > 1:
            download.left_out |= {entry: f"the Canvas id {user} comes with two names" for _, entry in files}
            continue
        attempt = None
        for match, entry in sorted(files, key=lambda upload: int(upload[0]["serial"] or 0)):
            name, late = match["file"] or match["entry"], bool(match["late"])
            if not attempt or name in attempt.files or late != attempt.marked_late:
                attempt = Attempt(Person.of(match["name"], canvas=user), marked_late=late)
                download.attempts.append(attempt)
            attempt.files[name] = entry
            attempt.serial = int(match["serial"]) if match["serial"] else None
            if match["serial"] and not attempt.label.endswith(".ipynb"):
                suffix = next(filter(name.lower().endswith, (".ipynb", ".zip")), "")
                attempt.label = f"feedback-{match_key(match['name'])}_{user}_{match['serial']}_page{suffix}"
    for each in download.attempts:
        _undo_renaming(each.files, homework_text)
    return download


def name_in(label: str) -> str | None:
    """The name under which the work came. None if the label is not for Canvas."""
    return match[1] if (match := LABEL.fullmatch(label)) else None


def _undo_renaming(files: dict[str, Entry], homework_text: bytes) -> None:
    """A name stays if the homework or the student's code uses it. Notebooks are found by their content."""
    renamed = [name for name in files if RENAMED.search(name) and not name.endswith(".ipynb")]
    if not renamed:
        return
    code = [read_start(files[name], SEARCHED_BYTES) for name in files if name.endswith((".ipynb", ".py"))]
    text = b"\n".join([homework_text, *code])
    originals = {}
    for name in renamed:
        original = name
        while RENAMED.search(original) and original.encode() not in text:
            original = RENAMED.sub("", original)
        originals[name] = original
    wishes = Counter(originals.get(name, name) for name in files)
    for name, original in originals.items():  # in the order of uploading, so the latest keeps the name
        is_wanted = original.endswith(".py") or original.encode() in text
        if original != name and (wishes[original] == 1 or is_wanted):
            if original in files:
                files[f"replaced by {name}"] = files[original]
            files[original] = files.pop(name)


def is_gradebook(sheet: Spreadsheet) -> bool:
    signs = [sheet.titled("SIS Login ID"), sheet.titled("SIS User ID"), points_row(sheet)]
    has_assignment = sheet.titled("Section") is not None and bool(sheet.titles(ASSIGNMENT))
    return sheet.titled("ID") is not None and (has_assignment or any(sign is not None for sign in signs))


def points_row(sheet: Spreadsheet) -> list[str] | None:
    return next((row for _, row in sheet.body() if "pointspossible" in map(match_key, row)), None)


def columns(sheet: Spreadsheet) -> dict[str, int]:
    found = sheet.columns()
    found["canvas"] = found.pop("id")
    return found


def is_student(sheet: Spreadsheet, row: list[str], name: str) -> bool:
    """Not a row of settings, nor the student that Canvas makes for previews."""
    return bool(cell(row, sheet.titled("ID"))) and name != "Student, Test"


def upload_columns(sheet: Spreadsheet, column: int) -> list[int]:
    """Those that say who a student is, and ours. Canvas would take any other's old cells for changes."""
    named = {*sheet.columns().values(), sheet.titled("Section") or 0}  # in case the columns were moved
    return [*sorted(named.union(range(min(sheet.titles(ASSIGNMENT)))) - {column}), column]
