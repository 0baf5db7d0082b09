"""A student's process and all that it starts: who they are, how many, and ending them.

On Linux a thread traces them with ptrace. RLIMIT_NPROC does not bind root, and cgroups and namespaces are
often closed, but a traced process cannot start another unseen, and the kernel kills it when its tracer ends.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from course_tools.sandbox.limits import MOST_PROCESSES, MOST_THREADS

ON_LINUX = sys.platform == "linux"
# From <linux/ptrace.h> and <linux/wait.h>.
CONTINUE, GET_EVENT_MESSAGE, SEIZE, GET_SYSCALL_INFO = 7, 0x4201, 0x4206, 0x420E
EVENT_EXEC, EVENT_SECCOMP = 4, 7
FOLLOW_FORK_VFORK_CLONE_EXEC, FOLLOW_SECCOMP, KILL_ON_EXIT = 0x1E, 0x80, 0x100000
ALL_TRACEES_OF_THIS_THREAD = 0x40000000 | 0x20000000
SENDS_A_SIGNAL = 1  # how the seal's filter marks such a call for the tracer


class Family:
    """Untraced: its members are found by looking, so one that detaches itself is missed."""

    excess: str | None = None  # why it was ended; finishes the sentence "This cell …"

    def __init__(self, pid: int) -> None:
        self.leader = psutil.Process(pid)

    def pids(self) -> list[int]:
        return [self.leader.pid, *(child.pid for child in self.leader.children(recursive=True))]

    def cpu_seconds(self) -> float:
        return sum(map(_cpu_seconds, self.pids()))

    def was_killed(self) -> bool:
        """Whether the first process got a SIGKILL that the grader did not send."""
        return False

    def end(self) -> None:
        with suppress(psutil.Error):
            for member in [self.leader, *self.leader.children(recursive=True)]:
                with suppress(psutil.Error):
                    member.kill()


class TracedFamily(Family):
    def __init__(self, pid: int) -> None:
        """Raises OSError where this process may not trace its own children."""
        super().__init__(pid)
        self._threads, self._processes = {pid}, {pid}  # a process's id is also its first thread's
        self._ended: set[int] = set()  # each holds a place in the process table until it is waited for
        self._ended_seconds = 0.0
        self._is_ending = self._was_killed = False
        self._lock = threading.Lock()
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._libc.ptrace.argtypes = [ctypes.c_long, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p]
        self._errno, self._has_tried = 0, threading.Event()
        self._tracer = threading.Thread(target=self._trace, daemon=True)
        self._tracer.start()
        self._has_tried.wait()
        if self._errno:
            raise OSError(self._errno, "ptrace is not permitted")

    def pids(self) -> list[int]:
        with self._lock:
            return list(self._processes)

    def cpu_seconds(self) -> float:
        with self._lock:
            return self._ended_seconds + sum(map(_cpu_seconds, self._processes))

    def was_killed(self) -> bool:
        self._tracer.join(0.5)  # a dying process closes its link before its end is reported
        return self._was_killed

    def end(self) -> None:
        with self._lock:
            self._kill_all()
        self._tracer.join()

    def _trace(self) -> None:
        options = FOLLOW_FORK_VFORK_CLONE_EXEC | FOLLOW_SECCOMP | KILL_ON_EXIT
        if self._libc.ptrace(SEIZE, self.leader.pid, 0, options):
            self._errno = ctypes.get_errno()
        self._has_tried.set()
        with suppress(ChildProcessError):  # none is left
            # Looking without taking keeps an ended process's CPU time readable, and its id from reuse.
            while event := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT | ALL_TRACEES_OF_THIS_THREAD):
                with self._lock:
                    self._handle(event.si_pid)

    def _handle(self, thread: int) -> None:
        seconds = _cpu_seconds(thread)
        found, status = os.waitpid(thread, os.WNOHANG | ALL_TRACEES_OF_THIS_THREAD)
        if not found:
            return
        if not os.WIFSTOPPED(status):
            self._threads.discard(thread)
            if thread in self._processes:
                self._processes.remove(thread)
                self._ended.add(thread)
                self._ended_seconds += seconds
            if thread == self.leader.pid:
                self._was_killed = os.WTERMSIG(status) == signal.SIGKILL and not self._is_ending
                self._kill_all()
            return
        event = status >> 16
        if thread not in self._threads:
            self._admit(thread)
        elif event == EVENT_EXEC:  # the thread that called it takes over the process's id
            former = ctypes.c_ulong(thread)
            self._libc.ptrace(GET_EVENT_MESSAGE, thread, 0, ctypes.byref(former))
            self._threads -= {former.value} - {thread}
        elif event == EVENT_SECCOMP and self._signals_an_outsider(thread):
            self._kill_all("sent a signal to a process that is not its own")
        if self._is_ending:
            os.kill(thread, signal.SIGKILL)
        else:
            self._libc.ptrace(CONTINUE, thread, 0, 0 if event else os.WSTOPSIG(status))

    def _admit(self, thread: int) -> None:
        """It waits, stopped, before its first instruction."""
        self._threads.add(thread)
        if b"\nTgid:\t%d\n" % thread in Path(f"/proc/{thread}/status").read_bytes():
            self._processes.add(thread)
        if len(self._processes) + len(self._ended) > MOST_PROCESSES:
            self._ended = {pid for pid in self._ended if state(pid) == "Z"}
        if len(self._processes) + len(self._ended) > MOST_PROCESSES:
            self._kill_all(f"started more than {MOST_PROCESSES} processes")
        elif len(self._threads) > MOST_THREADS:
            self._kill_all(f"started more than {MOST_THREADS} threads")

    def _signals_an_outsider(self, thread: int) -> bool:
        call = _SystemCall()
        if self._libc.ptrace(GET_SYSCALL_INFO, thread, ctypes.sizeof(call), ctypes.byref(call)) < 0:
            return state(thread) == "t"  # unless it was killed meanwhile, what it wants is unknown
        if call.mark != SENDS_A_SIGNAL:
            return False
        # 0 is the caller's process group, and a negative id the group that that process began.
        target = abs(ctypes.c_int(call.arguments[0]).value)
        if target == 0 or target in self._threads:
            return False
        if target in self._ended and state(target) in ("Z", ""):
            return False
        try:  # it may have started so lately that its first stop is still to be handled
            os.waitid(os.P_PID, target, os.WEXITED | os.WNOHANG | os.WNOWAIT | ALL_TRACEES_OF_THIS_THREAD)
        except (OSError, OverflowError):
            return True
        return False

    def _kill_all(self, excess: str | None = None) -> None:
        self.excess, self._is_ending = self.excess or excess, True
        for pid in self._processes:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)


class _SystemCall(ctypes.Structure):
    """struct ptrace_syscall_info, at a stop that seccomp asked for."""

    _fields_ = (
        ("header", ctypes.c_uint64 * 4),
        ("arguments", ctypes.c_uint64 * 6),
        ("mark", ctypes.c_uint32),
    )


def family_of(pid: int) -> Family:
    """Where tracing is forbidden, the seal lets a process start no other."""
    if ON_LINUX:
        with suppress(OSError):
            return TracedFamily(pid)
    return Family(pid)


def state(thread: int) -> str:
    """Linux's letter for what it is doing, or "" if it is gone."""
    try:
        return chr(Path(f"/proc/{thread}/stat").read_bytes().rpartition(b") ")[2][0])
    except (OSError, IndexError):
        return ""


def _cpu_seconds(pid: int) -> float:
    with suppress(OSError, psutil.Error):
        if ON_LINUX:  # clock_getcpuclockid: /proc rounds a short process's time down to nothing
            return time.clock_gettime(~pid << 3 | 2)
        return float(sum(psutil.Process(pid).cpu_times()[:2]))
    return 0.0
