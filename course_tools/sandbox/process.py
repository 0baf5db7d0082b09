"""A student's process as the grader sees it: requests go in, and limits are enforced from outside."""

import os
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from course_tools.sandbox import usage, wire
from course_tools.sandbox.family import ON_LINUX, family_of
from course_tools.sandbox.launcher import Launcher
from course_tools.sandbox.limits import DISK_BYTES, MEMORY_BYTES, MOST_THREADS

POLL_SECONDS = 0.05
SHARE_OF_TIME_LEFT = 1 / 3  # what one request may take before a deadline, so that later ones get a turn
PROGRAM_STARTS = (b"#!", b"\x7fELF")


class Stopped(Exception):
    """The process ended or passed a limit. The message finishes the sentence "This cell …"."""


class Rationed(Stopped):
    """It was stopped within the course's limits, because this machine has less to give."""


class StudentProcess:
    def __init__(self, launcher: Launcher, files: Mapping[str, bytes]) -> None:
        """A name in `files` that ends with a slash is a folder."""
        self.sandbox = launcher.sandbox
        self.scratch = tempfile.TemporaryDirectory(dir=launcher.home, ignore_cleanup_errors=True)
        for name, content in files.items():
            _write(self.scratch.name, name, content)
        self.given_bytes = usage.folder_bytes(self.scratch.name, float("inf"))
        try:
            self.connection = launcher.connect(Path(self.scratch.name))
            self.connection.settimeout(None)
            self.family = family_of(wire.receive(self.connection))
        except (EOFError, OSError) as error:
            raise RuntimeError(f"A process for the submission did not start.\n{launcher.log()}") from error
        self.connection.settimeout(POLL_SECONDS)
        self.seconds_used, self._last_weighed = 0.0, time.monotonic()
        self._cpu = self.family.cpu_seconds()
        self._notes: list[Any] = []

    def tell(self, action: str, /, **arguments: Any) -> None:
        """A request that runs no code and has no reply, so it travels with the next one."""
        self._notes.append([action, arguments])

    def request(self, action: str, limit: float, /, **arguments: Any) -> Any:
        """The reply, within `limit` seconds of CPU. It is as untrusted as the student's code."""
        self._limit, self._cpu_before, self._idle = limit, self._cpu, 0.0
        self._started = self._last_look = time.monotonic()
        try:
            self._keep_deadline()
            messages, self._notes = [*self._notes, [action, arguments]], []
            wire.send(self.connection, messages, self._watch)
            reply = wire.receive(self.connection, self._watch)
            self._enforce(self.family.pids())
        except OverflowError:
            raise Stopped("produced too much output") from None
        except (EOFError, OSError, ValueError, RecursionError, psutil.Error):
            if self.family.was_killed():
                raise Rationed("was killed, probably because the machine ran out of memory") from None
            raise Stopped(self.family.excess or "ended the Python process") from None
        return reply

    def final_files(self) -> dict[str, bytes]:
        """End the process, so that nothing changes meanwhile, and read its folder. Links are left out."""
        self.family.end()
        self._enforce_disk([])
        files = {}
        for entry in usage.entries_under(self.scratch.name):
            name = Path(entry.path).relative_to(self.scratch.name).as_posix()
            if entry.is_dir(follow_symlinks=False):
                files[f"{name}/"] = b""
            elif entry.is_file(follow_symlinks=False):
                with suppress(PermissionError):
                    files[name] = Path(entry.path).read_bytes()
        return files

    def close(self) -> None:
        self.family.end()
        self.connection.close()
        with suppress(RecursionError):  # folders nested too deeply go when the server ends
            self.scratch.cleanup()

    def _watch(self) -> None:
        waited = time.monotonic() - self._last_look
        if waited < POLL_SECONDS:
            return
        self._last_look += waited
        pids = self.family.pids()
        if not ON_LINUX:  # other systems call a sleeping process "running", so the wall clock decides
            self._idle += waited
        elif len(threads := usage.threads_of(pids)) > MOST_THREADS:
            raise Stopped(f"started more than {MOST_THREADS} threads")
        elif not usage.any_is_working(threads):  # so a busy machine changes no grade
            self._idle += min(waited, 2 * POLL_SECONDS)
        self._enforce(usage.measurable(pids))
        self._keep_deadline()

    def _enforce(self, pids: list[int]) -> None:
        self._cpu = self.family.cpu_seconds()
        self.seconds_used = max(self._cpu - self._cpu_before, self._idle / 2)
        if self.seconds_used > self._limit:
            raise Stopped(f"ran past the limit of {self._limit:g} s")
        self._enforce_memory(pids)
        self._enforce_disk(pids)

    def _enforce_memory(self, pids: list[int]) -> None:
        if time.monotonic() - self._last_weighed < POLL_SECONDS:
            return
        self._last_weighed = time.monotonic()
        if usage.memory_exceeds(pids, self.sandbox.memory_bytes):
            if self.sandbox.memory_bytes < MEMORY_BYTES:
                raise Rationed(
                    f"needed more than the {self.sandbox.memory_bytes // 2**20} MB that are free here"
                )
            raise Stopped("used too much memory")

    def _enforce_disk(self, pids: list[int]) -> None:
        most = self.given_bytes + DISK_BYTES
        if usage.folder_bytes(self.scratch.name, most) + usage.deleted_open_bytes(pids) > most:
            raise Stopped(f"wrote more than {DISK_BYTES // 2**20} MB")

    def _keep_deadline(self) -> None:
        deadline = self.sandbox.deadline
        if deadline and time.monotonic() - self._started > (deadline - self._started) * SHARE_OF_TIME_LEFT:
            raise Rationed("was stopped early, as the time for the whole submission was running out")


def _write(folder: str, name: str, content: bytes) -> None:
    path = os.path.join(folder, name)
    if "/" in name:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    if not name.endswith("/"):
        Path(path).write_bytes(content)
        if content.startswith(PROGRAM_STARTS):
            os.chmod(path, 0o755)
