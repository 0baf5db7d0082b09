"""A student's process as the grader sees it: requests go in, and limits are enforced from outside."""

import os
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from course_tools.sandbox import wire
from course_tools.sandbox.launcher import Launcher
from course_tools.sandbox.limits import DISK_BYTES, MOST_THREADS

POLL_SECONDS = 0.05
ENTRY_BYTES = 16 * 2**10  # what an empty file or folder counts as, which bounds their number


class Stopped(Exception):
    """The process ended or passed a limit. The message finishes the sentence "This cell …"."""


class StudentProcess:
    def __init__(self, launcher: Launcher, files: Mapping[str, bytes]) -> None:
        self.scratch = tempfile.TemporaryDirectory(dir=launcher.home, ignore_cleanup_errors=True)
        for name, content in files.items():
            path = Path(self.scratch.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        self.given_bytes = _folder_bytes(self.scratch.name, float("inf"))
        try:
            self.connection = launcher.connect(Path(self.scratch.name))
            self.connection.settimeout(None)
            self.process = psutil.Process(wire.receive(self.connection))
        except (EOFError, OSError) as error:
            raise RuntimeError(f"A process for the submission did not start.\n{launcher.log()}") from error
        self.connection.settimeout(POLL_SECONDS)
        self.seconds_used = 0.0
        self._cpu = sum(self.process.cpu_times()[:2])

    def request(self, action: str, seconds: float, **arguments: Any) -> Any:
        """The reply, which is as untrusted as the student's code."""
        try:
            self._cpu_before, self._idle, self._last_look = self._cpu, 0.0, time.monotonic()
            wire.send(self.connection, [action, arguments], lambda: self._watch(seconds))
            reply = wire.receive(self.connection, lambda: self._watch(seconds))
            self._enforce(seconds)
        except OverflowError:
            raise Stopped("produced too much output") from None
        except (EOFError, OSError, ValueError, RecursionError, psutil.Error):
            raise Stopped("ended the Python process") from None
        return reply

    def close(self) -> None:
        with suppress(psutil.Error):
            self.process.kill()
        self.connection.close()
        with suppress(RecursionError):  # folders nested too deeply go when the server ends
            self.scratch.cleanup()

    def _watch(self, seconds: float) -> None:
        waited = time.monotonic() - self._last_look
        if waited < POLL_SECONDS:
            return
        self._last_look += waited
        # Waiting for a free core counts as running, so a busy machine changes no grade.
        if self.process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            self._idle += min(waited, 2 * POLL_SECONDS)
        if self.process.num_threads() > MOST_THREADS:
            raise Stopped(f"started more than {MOST_THREADS} threads")
        self._enforce(seconds)

    def _enforce(self, seconds: float) -> None:
        self._cpu = sum(self.process.cpu_times()[:2])
        # The main thread also sleeps while other threads work, so idle time is only a backstop.
        idle = self._idle / (2 if self.process.num_threads() == 1 else 10) if self._idle else 0
        self.seconds_used = max(self._cpu - self._cpu_before, idle)
        if self.seconds_used > seconds:
            raise Stopped(f"ran past the limit of {seconds:g} s")
        most = self.given_bytes + DISK_BYTES
        if _folder_bytes(self.scratch.name, most) + _deleted_open_bytes(self.process.pid) > most:
            raise Stopped(f"wrote more than {DISK_BYTES // 2**20} MB")


def _folder_bytes(folder: str, most: float) -> float:
    total, pending = 0, [folder]
    while pending and total <= most:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    with suppress(FileNotFoundError):
                        total += max(ENTRY_BYTES, entry.stat(follow_symlinks=False).st_size)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # a folder that cannot be measured could hold anything
            return float("inf")
    return total


def _deleted_open_bytes(pid: int) -> int:
    total = 0
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):
                status = descriptor.stat()
                total += status.st_size if status.st_nlink == 0 else 0
    return total
