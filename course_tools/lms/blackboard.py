"""Blackboard's download: every attempt with its local time, and a receipt for each."""

import os
import re

from course_tools.lms.archives import read_start
from course_tools.lms.attempts import Attempt, Download, Listing
from course_tools.model.dates import clock_in, from_local
from course_tools.model.people import Person

FILE = re.compile(r"(?P<head>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
RECEIPT = re.compile(r"[^:\n]*:(?P<name>.*)\((?P<login>[^()\n]+)\)")  # "Name: Given Family (s001)"


def read_download(listing: Listing, zone: str | None) -> Download:
    files = [(match, entry) for path, entry in listing.items() if (match := FILE.fullmatch(path))]
    # Both the title and a user name may hold underscores. A receipt tells where the one ends.
    heads = [match["head"] for match, _ in files]
    title = os.path.commonprefix(heads).rpartition("_")[0] + "_"  # noqa: RUF071
    names = {}
    for match, entry in files:
        receipt = None if match["file"] else RECEIPT.match(read_start(entry, 400).decode(errors="replace"))
        if receipt and match["head"].endswith(f"_{receipt['login']}"):
            title, names[match["head"]] = match["head"].removesuffix(receipt["login"]), receipt["name"]

    download, attempts = Download("Blackboard", []), dict[tuple[str, str], Attempt]()
    for match, entry in sorted(files, key=lambda file: not file[0]["file"]):
        if not (clock := clock_in(match["time"], ["%Y-%m-%d-%H-%M-%S"])):
            continue
        if not match["head"].startswith(title):
            download.left_out[entry] = "it belongs to another assignment"
            continue
        person = Person.of(names.get(match["head"], ""), login=match["head"].removeprefix(title))
        time, serial = from_local(clock, zone) if zone else None, int(match["time"].replace("-", ""))
        attempt = attempts.setdefault((match["head"], match["time"]), Attempt(person, {}, time, serial))
        if match["file"] or not attempt.files:  # an attempt of text alone has only its receipt
            attempt.files[match["file"] or "receipt.txt"] = entry
        else:
            download.records.append(entry)
    download.attempts = list(attempts.values())
    return download
