"""CSV files of students as people save them, read so that they can be filled in and written back."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.model.text import match_key

# What a heading means, once it is in lower case with only its letters and digits.
MEANINGS = {
    heading: meaning
    for meaning, headings in {
        "id": "id userid",
        "login": "sisloginid login loginid username netid",
        "number": "sisuserid studentid studentnumber studentno idnumber sid orgdefinedid",
        "email": "email emailaddress mail studentemail",
        "canvas": "canvasid canvasuserid lmsuserid",
        "brightspace": "brightspaceid",
        "moodle": "identifier",
        "name": "name fullname student studentname",
        "first": "firstname givenname first forename",
        "last": "lastname surname familyname last",
    }.items()
    for heading in headings.split()
}
PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 4711", in any language
NUMBERED = re.compile(r"(?:hw|homework)[ _#-]*0*(\d+)(?![\d.]*\d)", re.IGNORECASE)
SUMMARY = re.compile(r"(?i)(?:(?:grand|class) )?(?:totals?|average)\b[\W\d]*")  # a word and numbers
HEADER_WITHIN = 20  # rows


@dataclass
class Spreadsheet:
    path: Path
    rows: list[list[str]]
    header_row: int
    delimiter: str
    encoding: str
    line_end: str

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_row]

    def columns(self) -> dict[str, int]:
        """The first column of each meaning."""
        found = [(MEANINGS.get(match_key(heading), ""), number) for number, heading in enumerate(self.header)]
        return {meaning: number for meaning, number in reversed(found) if meaning}

    def titled(self, title: str) -> int | None:
        return next(
            (n for n, heading in enumerate(self.header) if match_key(heading) == match_key(title)), None
        )

    def titles(self, pattern: re.Pattern[str]) -> dict[int, str]:
        """By column, the pattern's first group in each heading that it matches."""
        matches = (pattern.fullmatch(heading.strip()) for heading in self.header)
        return {number: match[1] for number, match in enumerate(matches) if match}

    def assignment(self, titles: dict[int, str], homework: str, title: str | None = None) -> int:
        """The column of that title; by default the one titled as the homework is, or with its number."""
        wanted = match_key(title or homework)
        found = [n for n, text in titles.items() if wanted in (match_key(text), match_key(self.header[n]))]
        if not found and not title and (ours := NUMBERED.match(homework)):
            found = [n for n, text in titles.items() if (its := NUMBERED.match(text)) and its[1] == ours[1]]
        if len(found) != 1:
            choices = ", ".join(repr(self.header[number]) for number in titles) or "(it has no assignment)"
            raise CourseError(
                f"{self.path.name} has no one column for {title or homework}. "
                f"Choose with --column: {choices}."
            )
        return found[0]

    def body(self) -> Iterator[tuple[str, list[str]]]:
        """The rows that are about someone, each with its place for a message."""
        for number, row in enumerate(self.rows[self.header_row + 1 :], self.header_row + 2):
            text = " ".join(row).strip()
            if not text or row == self.header or row[0].startswith("# ") or SUMMARY.fullmatch(text):
                continue
            place = f"{self.path.name}, row {number}"
            if "".join(row[len(self.header) :]).strip():
                raise CourseError(
                    f"{place} has more cells than the header. Put quotes round text that holds a "
                    f"{self.delimiter!r}."
                )
            yield place, row

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end).writerows(self.rows)
        return text.getvalue().encode(self.encoding)


def cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def read_spreadsheet(path: Path) -> Spreadsheet:
    if not path.is_file():
        raise CourseError(f"There is no file {path}. Give the path of a CSV file.")
    content = path.read_bytes()
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not UTF-8 text. Save it as “CSV UTF-8”.") from None
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    candidates = []
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise CourseError(f"{path} is not CSV ({error}). Save it as “CSV UTF-8”.") from None
        candidates += [
            (_header_likeness(rows, number), -number, delimiter, rows)
            for number in range(min(HEADER_WITHIN, len(rows)))
        ]
    likeness, minus_row, delimiter, rows = max(candidates, default=(0, 0, "", []))
    if not likeness:
        raise CourseError(
            f"{path} has no header that says who the students are. "
            "It needs a column named id, username, student id or email."
        )
    return Spreadsheet(path, rows, -minus_row, delimiter, encoding, "\r\n" if "\r\n" in text else "\n")


def _header_likeness(rows: list[list[str]], number: int) -> float:
    named = sum(match_key(heading) in MEANINGS for heading in rows[number] if len(heading) < 40)
    return named or 0.5 * is_worksheet_header(rows, number)


def is_worksheet_header(rows: list[list[str]], number: int) -> bool:
    """Moodle's headings are in the site's language, so its worksheet is known by its first column."""
    firsts = [row[0].strip() for row in rows[number + 1 :] if "".join(row).strip()]
    return (
        len(rows[number]) >= 6
        and not re.search(r"\d", rows[number][0])
        and all(re.fullmatch(r"\D{3,}\d+", first) for first in firsts)
        and len({first.rstrip("0123456789") for first in firsts}) == 1
    )
