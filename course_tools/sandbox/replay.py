"""Running cells in a student's process, and carrying on in a fresh one when a cell ends it."""

from collections.abc import Mapping
from typing import Any, Self

from course_tools.sandbox.launcher import Launcher
from course_tools.sandbox.process import Rationed, Stopped, StudentProcess


class ReplayingProcess:
    def __init__(self, launcher: Launcher, files: Mapping[str, bytes]) -> None:
        self.launcher, self.files = launcher, files
        self.process: StudentProcess | None = None
        self.history: list[tuple[str, float | None, dict[str, Any]]] = []  # no limit: it was told
        self.seconds_used = 0.0  # by the latest request
        self.shortages: list[str] = []  # why this machine, and not the course's limits, stopped a request

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.discard_process()

    def tell(self, action: str, /, **arguments: Any) -> None:
        self.history.append((action, None, arguments))
        if self.process:
            self.process.tell(action, **arguments)

    def request(self, action: str, limit: float, /, **arguments: Any) -> Any:
        """Raises Stopped if this request fails; the next one then starts from the state before it."""
        process = self._ready_process()
        try:
            reply = process.request(action, limit, **arguments)
        except Stopped as reason:
            self._recover(reason)
            if not self.launcher.is_alive():  # its children die with it, through no fault of the student's
                raise RuntimeError("The fork server ended.") from None
            raise
        finally:
            self.seconds_used = process.seconds_used
        if action != "call":
            self.history.append((action, limit, arguments | ({"draw": False} if action == "run" else {})))
        return reply

    def final_files(self) -> dict[str, bytes]:
        """The folder as the requests have left it. Raises Stopped if it is too large."""
        try:
            return self._ready_process().final_files()
        finally:
            self.discard_process()

    def undo_last(self) -> None:
        self.history.pop()
        self.discard_process()

    def discard_process(self) -> None:
        if self.process:
            self.process.close()
        self.process = None

    def _recover(self, reason: Stopped) -> None:
        self.discard_process()
        if isinstance(reason, Rationed):
            self.shortages.append(str(reason))

    def _ready_process(self) -> StudentProcess:
        while not self.process:
            self.process = StudentProcess(self.launcher, self.files)
            for number, (action, limit, arguments) in enumerate(self.history):
                if limit is None:
                    self.process.tell(action, **arguments)
                    continue
                try:
                    self.process.request(action, limit, **arguments)
                except Stopped as reason:
                    del self.history[number]
                    self._recover(reason)
                    break
        return self.process
