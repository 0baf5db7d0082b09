"""Recognising a download, and making sure that it is this homework's."""

import os
import re
from collections import Counter
from collections.abc import Collection
from itertools import islice

from course_tools.errors import CourseError
from course_tools.files import files_under, notebooks_in
from course_tools.lms import blackboard, brightspace, canvas, gradescope, moodle, plain
from course_tools.lms.archives import Unpacked, is_clutter, unwrapped
from course_tools.lms.attempts import Download, Entry, Listing
from course_tools.model.course import Course
from course_tools.model.submission import CLUTTER

SAMPLED = 20  # attempts that are enough to tell which homework a download is for


def read_download(course: Course, homework: str, entries: list[Entry], known: Collection[str]) -> Download:
    """Every entry that is not clutter ends up in an attempt, among the records, or left out with a reason."""
    listing = {entry.path: entry for entry in entries if not is_clutter(entry.path)}
    titles = [homework, *(path.stem for path in notebooks_in(course.source(homework)))]
    others = [name for name in course.homework_names() if name != homework]
    download = _from_an_lms(listing, course.zone, _homework_text(course, homework))
    download = download or plain.read_download(listing, titles, others, known)
    placed = download.claimed() | download.left_out.keys()
    for entry in entries:
        if entry not in placed and not is_clutter(entry.path):
            download.left_out[entry] = "it repeats a name, or is not named as the others are"
    if not download.attempts and download.kind != plain.KIND:
        entry, reason = next(iter(download.left_out.items()))
        raise CourseError(f"Nothing was collected. {entry.path[:200]!r} is left out, as {reason}.")
    if not download.attempts:
        raise CourseError(
            "The download holds no submission. Give one from Canvas, Moodle, Brightspace, Blackboard or "
            "Gradescope, or a folder with a notebook, zip or folder named for each student."
        )
    if others and (meant := _likeliest_homework(course, download, [homework, *others])) != homework:
        raise CourseError(f"This download holds {meant}, so nothing was collected for {homework}.")
    return download


def _homework_text(course: Course, homework: str) -> bytes:
    paths = list(files_under(course.source(homework), CLUTTER))
    names = [*(path.name for path in paths), *course.editable_files(homework)]
    code = [path.read_bytes() for path in paths if path.suffix in (".ipynb", ".py")]
    return b"\n".join([*map(os.fsencode, names), *code])


def _from_an_lms(listing: Listing | None, zone: str | None, homework_text: bytes) -> Download | None:
    while listing:
        if gradescope.METADATA in listing:
            return gradescope.read_download(listing)
        tops = {entry: path.partition("/")[0] for path, entry in listing.items()}
        if (download := moodle.read_download(listing)).attempts:
            return download
        for read in (blackboard.read_download, brightspace.read_download):
            if (download := read(listing, zone)).attempts or download.left_out:
                return download
        # Canvas's names are the least distinctive, so most of the download has to follow them.
        download = canvas.read_download(listing, homework_text)
        if len({tops[entry] for entry in download.claimed()}) >= len(set(tops.values())) / 2:
            return download
        listing = unwrapped(listing)
    return None


def _likeliest_homework(course: Course, download: Download, names: list[str]) -> str:
    """The first of `names`, unless most submissions have more of another's cells."""

    def cells(notebooks: list[bytes]) -> set[bytes]:
        return {name for text in notebooks for name in re.findall(rb'"grade_id":\s*"([^"]*)"', text)}

    sources = {name: cells([p.read_bytes() for p in notebooks_in(course.source(name))]) for name in names}
    votes: Counter[str] = Counter()
    for attempt in islice(download.attempts, SAMPLED):
        found = cells(list(Unpacked(attempt.files).files.values()))
        votes[max(names, key=lambda name: len(sources[name] & found))] += 1
    name, count = votes.most_common(1)[0]
    return name if count > max(1, votes.total() / 2) else names[0]
