"""Ending an answer that runs past its time. A second thread does it, since Windows has no alarm signal."""

import ast
import ctypes
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, Self

from course_check.source import definition

TICK = 0.05  # seconds


class OutOfTime(BaseException):
    """Not an Exception, so that an answer's `except Exception` lets it through."""


class Limit:
    """The time that the calls of one check share."""

    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds
        self.spent = 0.0
        self._started: tuple[float, float] | None = None
        self._stacks: deque[dict[FrameType, int]] = deque(maxlen=20)
        self._thread = threading.get_ident()

    def __enter__(self) -> Self:
        if self.seconds is not None:
            _WATCHDOG.watch(self)
        return self

    def __exit__(self, *details: object) -> None:
        _WATCHDOG.release(self)

    def run(self, work: Callable[[], Any]) -> Any:
        self._stacks.clear()
        started = self._started = now()
        try:
            return work()
        finally:
            self._started = None
            self.spent += since(started)

    def loop(self, variables: object) -> tuple[FrameType, int] | None:
        """The frame and line of the loop that the answer, whose globals are `variables`, did not leave."""
        frames = [frame for frame in next(reversed(self._stacks), {}) if frame.f_globals is variables]
        lasting = [frame for frame in frames if all(frame in stack for stack in self._stacks)]
        for frame in lasting:  # the innermost comes first
            lines = [stack[frame] for stack in self._stacks]
            loops = [
                node
                for node in ast.walk(definition(frame.f_code) or ast.Pass())
                if isinstance(node, ast.While | ast.For)
                and node.lineno <= min(lines) <= max(lines) <= (node.end_lineno or 0)
            ]
            if loops:
                whiles = [node for node in loops if isinstance(node, ast.While)]
                return frame, (whiles or loops)[-1].lineno
        return next(((frame, self._stacks[-1][frame]) for frame in lasting or frames), None)

    def enforce(self) -> None:
        """Called from the watchdog's thread, at each tick."""
        if not (started := self._started):
            return
        target, error = ctypes.c_ulong(self._thread), ctypes.py_object(OutOfTime)
        raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
        stack = traceback.walk_stack(sys._current_frames()[self._thread])
        self._stacks.append({frame: line or frame.f_code.co_firstlineno for frame, line in stack})
        # At every tick from now on, since a bare `except:` may swallow one.
        if self.spent + since(started) > (self.seconds or 0) and self._started is started:
            raise_in_thread(target, error)


class _Watchdog:
    """One thread serves checks that follow one another, since starting it costs more than most of them."""

    def __init__(self) -> None:
        self._limits: set[Limit] = set()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def watch(self, limit: Limit) -> None:
        with self._lock:
            self._limits.add(limit)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._patrol, daemon=True)
                with suppress(RuntimeError):  # Python in a browser has no threads
                    self._thread.start()

    def release(self, limit: Limit) -> None:
        with self._lock:
            self._limits.discard(limit)

    def _patrol(self) -> None:
        while self._thread is threading.current_thread():
            time.sleep(TICK)
            with self._lock:
                for limit in self._limits:
                    limit.enforce()
                if not self._limits:
                    self._thread = None


_WATCHDOG = _Watchdog()


def now() -> tuple[float, float]:
    return time.process_time(), time.perf_counter()


def since(started: tuple[float, float]) -> float:
    """CPU time, as `%time` shows it, but no more than has passed: NumPy may keep many cores busy."""
    return min(time.process_time() - started[0], time.perf_counter() - started[1])
