"""From a download to submitted/: every attempt is kept, and the latest counts."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.files import digest_of, files_under, has_ignored_part, write_files
from course_tools.gradebook import deliveries
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.deadlines import due_date
from course_tools.gradebook.deliveries import Delivery
from course_tools.gradebook.identity import StudentMatcher
from course_tools.lms import moodle, plain, staging
from course_tools.lms.archives import Unpacked, is_clutter, open_download
from course_tools.lms.attempts import Attempt, Download
from course_tools.lms.downloads import read_download
from course_tools.lms.enrolment import identity_notes
from course_tools.lms.roster import Roster
from course_tools.lms.teams import ASK_MOODLE, TeamFiler, canvas_team_notes
from course_tools.model.course import Course
from course_tools.model.dates import from_local
from course_tools.model.people import CANVAS, MOODLE
from course_tools.model.submission import TIMESTAMP_FILE, is_released_file, read_submission
from course_tools.model.text import listed

CLOCK_SLACK = 2  # seconds: a zip holds dates no finer
# These downloads hold no id that could be trusted to be a new student's.
UNLISTED = {
    plain.KIND: "no student on the roster has that id. Rename it, or add them with `course roster`",
    "Brightspace": "the roster has no one student of that name. "
    "Give `course roster` their `username` and, as `brightspace id`, the first number here",
}


def collect(
    course: Course, gradebook: Gradebook, homework: str, path: Path, roster: Roster | None = None
) -> list[str]:
    """Returns the lines of the summary. The students of `roster` have been entered already."""
    if course.submitted("STUDENT", homework).resolve().is_relative_to(path.resolve()):
        raise CourseError(f"{path} holds the course's own folders. Give the download, or leave out --from.")
    staging.place_staged(course, gradebook, homework)
    matcher = StudentMatcher(course, gradebook)
    with open_download(path) as entries:
        download = read_download(course, homework, entries, matcher.known)
        if roster and roster.kind == MOODLE:
            _require_same_assignment(download, roster)
        teams = TeamFiler(gradebook, matcher, homework)
        teams.take_from(download, roster)
        people = [attempt.person for attempt in download.attempts]
        had_no_canvas_ids = bool(matcher.known) and not any(
            each.values(CANVAS) for each in matcher.known.values()
        )
        unlisted = UNLISTED.get(download.kind, "") if matcher.has_roster else ""
        identified = matcher.identify(people, homework, add=not unlisted)
        single = defaultdict(list)
        for attempt in download.attempts:
            if student := identified.students.get(attempt.person):
                single[student].append(attempt)
            else:
                reason = unlisted or "it is not clear whose it is"
                download.left_out |= dict.fromkeys(attempt.files.values(), reason)
        attempts = teams.file(single)
        download.attempts += chain.from_iterable(teams.attempts.values())
        if roster and roster.kind == MOODLE:
            _add_times(chain.from_iterable(attempts.values()), roster, course.zone)
        collector = Collector(course, gradebook, homework)
        for student, theirs in attempts.items():
            collector.take(student, theirs)
        collector.finish()

    taken = len(download.claimed() - download.left_out.keys() - set(download.records))
    senders = {"student": len(single), "team": len(teams.attempts)}
    shares = {
        f"from {_counted({noun + 's' * (count > 1): count for noun, count in senders.items()})}": taken,
        f"of {download.kind}'s own": len(download.records),
        "ignored as clutter": sum(is_clutter(entry.path) for entry in entries),
        "left out": len(download.left_out),
    }
    lines = [
        f"{path.name} is from {download.kind}. Of its {len(entries)} files: {_counted(shares)}.",
        f"Submissions: {_counted(collector.tally) or 'none'}.",
        *listed("Left out:", [f"{entry.path}: {why}" for entry, why in download.left_out.items()]),
        *listed("Ignored, as students do not write their own receipts:", collector.ignored),
        *listed("Look at these:", collector.remarks),
        *identity_notes(identified),
        *(canvas_team_notes(gradebook, matcher, homework) if download.kind == "Canvas" else ()),
    ]
    if download.kind == "Moodle" and identified.new and not roster:
        lines.append(f"If the folders are teams', collect again and {ASK_MOODLE}.")
    if had_no_canvas_ids and download.kind == "Canvas":
        lines.append("To match them to the students you have, run `course roster` on Canvas's gradebook CSV.")
    return lines + _time_notes(gradebook, homework, download, collector.untimed)


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count)


def _require_same_assignment(download: Download, worksheet: Roster) -> None:
    people = [attempt.person for attempt in download.attempts]
    shared = {each.key(MOODLE) for each in people} & {each.key(MOODLE) for each in worksheet.people}
    if download.kind == "Moodle" and not shared and not worksheet.teams({each.name for each in people}):
        raise CourseError(
            f"{worksheet.sheet.path.name} is another assignment's. Download this one's worksheet."
        )


def _add_times(attempts: Iterable[Attempt], worksheet: Roster, zone: str | None) -> None:
    rows = {person.key(MOODLE): row for person, row in worksheet.rows}
    for attempt in attempts:
        row = rows.get(attempt.person.key(MOODLE))
        if row and zone and (clock := moodle.handed_in_at(worksheet.sheet, row)):
            attempt.time = from_local(clock, zone)


def _time_notes(gradebook: Gradebook, homework: str, download: Download, untimed: int) -> list[str]:
    late = len({attempt.person for attempt in download.attempts if attempt.marked_late})
    notes = [f"Canvas marks {late} as late. The export's column `late` says which."] if late else []
    if untimed and due_date(gradebook, homework):
        remedy = {
            "Moodle": " Times need c.Course.timezone, and the English worksheet as --roster.",
            "Brightspace": " Times need c.Course.timezone, and a download in English.",
            "Blackboard": " Set c.Course.timezone to the zone of Blackboard's clock.",
        }
        notes.append(f"Without a time, so with no late penalty: {untimed}.{remedy.get(download.kind, '')}")
    return notes


class Collector:
    def __init__(self, course: Course, gradebook: Gradebook, homework: str) -> None:
        self.course, self.gradebook, self.homework = course, gradebook, homework
        self.history = deliveries.history(gradebook, homework)
        self.students: list[str] = []
        self.tally: Counter[str] = Counter()
        self.remarks: list[str] = []
        self.ignored: list[str] = []
        self.untimed = 0

    def take(self, student: str, attempts: list[Attempt]) -> None:
        self.students.append(student)
        attempts.sort(key=lambda each: (each.serial or 0, each.time.isoformat() if each.time else ""))
        for attempt in attempts:
            unpacked = Unpacked(attempt.files)
            files = unpacked.files
            if unpacked.receipts:
                self.ignored.append(f"{student}: {', '.join(unpacked.receipts)}")
            arrival: Delivery = {
                "homework": self.homework,
                "student": student,
                "content": digest_of(files),
                "time": attempt.time,
                "serial": attempt.serial,
                "modified": max(entry.modified for entry in attempt.files.values()),
                "marked_late": attempt.marked_late,
                "participant": attempt.person.key(MOODLE),
                "label": attempt.label,
            }
            if attempt.time:
                files[TIMESTAMP_FILE] = f"{attempt.time:%Y-%m-%d %H:%M:%S.%f} UTC".encode()
            arrival["digest"] = digest_of({name: files[name] for name in files if not self._is_ignored(name)})
            if attempt is attempts[-1]:
                self.tally[self._offer(student, arrival, files)] += 1
            else:
                self._keep_aside(student, arrival, files)
        self.untimed += not any(each["time"] for each in self.history[student] if each["is_current"])

    def finish(self) -> None:
        deliveries.save_history(
            self.gradebook, self.homework, {each: self.history[each] for each in self.students}
        )
        staging.place_staged(self.course, self.gradebook, self.homework)

    def _is_ignored(self, name: str) -> bool:
        course = self.course
        return has_ignored_part(name, course.layout.ignore) or is_released_file(course, self.homework, name)

    def _offer(self, student: str, arrival: Delivery, files: dict[str, bytes]) -> str:
        history, folder = self.history[student], self.course.submitted(student, self.homework)
        current = next((each for each in history if each["is_current"]), None)
        is_same = current and _is_same(current, arrival)
        if current and is_same:
            current |= {name: arrival[name] for name in ("marked_late", "participant", "label")}
            if folder.exists():
                return "unchanged"
        fate = "new"
        if folder.exists():
            present = read_submission(self.course, student, self.homework)
            is_by_hand = not current or (present.digest != current["digest"] and not present.fault)
            rival = current or {"serial": None, "content": None, "modified": _last_change(folder)}
            rival = rival | {"time": present.timestamp or rival.get("time")}
            if present.digest != arrival["digest"] and (reason := _why_older(arrival, rival, history)):
                kept = self._keep_aside(student, arrival, files)
                self.remarks.append(f"{student}: submitted/ stays as it is, since {reason}. See {kept}")
                return "older than what you have"
            if is_by_hand and present.digest != arrival["digest"]:
                kept = os.path.relpath(self.course.attempts(student, self.homework) / present.digest)
                self.remarks.append(f"{student}: what you had put in submitted/ is replaced. See {kept}")
            fate = "newer" if present.digest != arrival["digest"] else "unchanged"
        for each in history:
            each["is_current"] = False
        history.append(arrival | {"is_current": True, "is_staged": True})
        staging.stage(self.course, student, self.homework, files)
        return fate

    def _keep_aside(self, student: str, arrival: Delivery, files: dict[str, bytes]) -> str:
        folder = self.course.attempts(student, self.homework)
        earlier = next((each for each in self.history[student] if _is_same(each, arrival)), None)
        if not earlier:
            write_files(folder / arrival["digest"], files)
            self.history[student].append(arrival | {"is_current": False, "is_staged": False})
        return os.path.relpath(folder / str((earlier or arrival)["digest"]))


def _is_same(earlier: Delivery, arrival: Delivery) -> bool:
    """The same upload, of which the download tells nothing new."""
    return earlier["content"] == arrival["content"] and all(
        arrival[name] in (None, earlier[name]) for name in ("time", "serial")
    )


def _why_older(arrival: Delivery, rival: Delivery, history: list[Delivery]) -> str:
    """Why `arrival` must not replace `rival`, on the best evidence that both have; empty if it may."""
    for ours, theirs in ((arrival[evidence], rival[evidence]) for evidence in ("time", "serial")):
        if ours and theirs and ours < theirs:
            return "the download's attempt was handed in earlier"
        if ours and theirs and ours > theirs and not arrival["participant"]:
            return ""  # Moodle's time does not prove as much: the worksheet may be newer than the zip
    if arrival["content"] == rival["content"]:
        return ""
    if any(each["content"] == arrival["content"] for each in history):
        return "the download repeats an earlier attempt"
    return "the download's files are older" if arrival["modified"] < rival["modified"] - CLOCK_SLACK else ""


def _last_change(folder: Path) -> float:
    return max((path.lstat().st_mtime for path in files_under(folder, ())), default=0.0)
