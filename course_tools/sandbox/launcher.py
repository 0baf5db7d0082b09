"""Starting students' processes: forked from a warm server on Linux, or one by one elsewhere."""

import atexit
import json
import os
import secrets
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_tools.errors import CourseError
from course_tools.sandbox.limits import MEMORY_BYTES
from course_tools.sandbox.seal import missing_support

CAN_FORK = sys.platform == "linux"  # on macOS, forking is unsafe once NumPy is loaded
STARTUP_SECONDS = 300
SITE_FOLDER = "site"  # on the path of every Python that the server or a student starts
EXPECT_SCIPY = b"scipy"


@dataclass(frozen=True)
class Sandbox:
    sealed: bool
    modules: tuple[str, ...] = ()  # imported before the first fork
    secrets: tuple[str, ...] = ()  # unreadable even if they lie within the Python environment
    readable: tuple[str, ...] = ()  # the instructor's shared data
    guards_files: bool = True  # False where there is no Landlock, and file permissions must do
    memory_bytes: int = MEMORY_BYTES
    deadline: float | None = None  # on time.monotonic(), for a host that ends the whole run


def require_support() -> None:
    if reason := missing_support():
        raise CourseError(
            f"Students' code cannot be sandboxed here: {reason}. Grade on a recent Linux (a server, a "
            "container or WSL2), or on a Linux cluster with --scheduler. Or pass --no-sandbox, which lets "
            "that code read and change everything that you can."
        )


class Launcher:
    def __init__(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="course-"))
        self.sandbox = Sandbox(sealed=False)
        self.server: subprocess.Popen[bytes] | None = None
        if CAN_FORK:
            (self.home / SITE_FOLDER).mkdir()
            shutil.copy(Path(__file__).with_name("sitecustomize.py"), self.home / SITE_FOLDER)
            self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                settings = {"control": theirs.fileno()}
                self.server = self._start(settings, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
        atexit.register(self.close)

    def configure(self, sandbox: Sandbox) -> None:
        if sandbox.sealed and sandbox.guards_files:
            require_support()
        self.sandbox = sandbox
        self.tell_server(json.dumps(vars(sandbox)).encode())

    def tell_server(self, message: bytes) -> None:
        if self.server:
            with suppress(ConnectionError):  # it has ended, which the first process to start will report
                self.control.send(message)

    def connect(self, scratch: Path) -> socket.socket:
        """A connection to a fresh process that works in `scratch`."""
        if self.server:
            ours, theirs = socket.socketpair()
            with theirs:
                socket.send_fds(self.control, [os.fsencode(scratch)], [theirs.fileno()])
            return ours
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(STARTUP_SECONDS)
            password = secrets.token_bytes(16)
            process = self._start(
                {"port": listener.getsockname()[1], "scratch": str(scratch)}, subprocess.PIPE
            )
            threading.Thread(target=process.communicate, args=[password.hex().encode()], daemon=True).start()
            ours, _ = listener.accept()
        if ours.recv(len(password), socket.MSG_WAITALL) != password:
            raise ConnectionError("Another program answered in place of the student's process.")
        return ours

    def is_alive(self) -> bool:
        return not self.server or self.server.poll() is None

    def log(self) -> str:
        return (self.home / "log").read_text(errors="replace")[-2000:]

    def close(self) -> None:
        if self.server:
            self.control.close()
            self.server.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    def _start(self, settings: dict[str, Any], stdin: int, **options: Any) -> subprocess.Popen[bytes]:
        system_path = "/usr/local/bin:/usr/bin:/bin" if CAN_FORK else os.environ.get("PATH", os.defpath)
        environment = {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "TMPDIR": str(self.home),
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), system_path]),
            # The second entry gives a working copy's own library, if its code is the one running.
            "PYTHONPATH": os.pathsep.join(map(str, [self.home / SITE_FOLDER, Path(__file__).parents[2]])),
            "PIP_NO_INDEX": "1",
            "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),
            "PYTHONUSERBASE": site.getuserbase(),
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache")),  # fonts
            "USER": "student",
            "LANG": "C.UTF-8",
            "PYTHONUTF8": "1",
            "PYTHONHASHSEED": "0",
            "PYTHONBREAKPOINT": "0",
            "NBGRADER_EXECUTION": "autograde",
            "MALLOC_ARENA_MAX": "1",  # each further arena reserves address space that counts as memory
        } | {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
        with open(self.home / "log", "ab") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "course_tools.sandbox.server", json.dumps(settings)],
                env=environment,
                cwd=self.home,
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=CAN_FORK,
                **options,
            )


_launchers: dict[Sandbox | None, Launcher] = {}  # None: started early, and not yet configured
_launchers_lock = threading.Lock()


def start_early() -> None:
    """Let a fork server load its libraries while this process loads nbgrader."""
    with _launchers_lock:
        _launchers[None] = _launchers.get(None) or Launcher()


def expect_scipy() -> None:
    """Let a server that was started early load SciPy while this process compiles the homework."""
    with _launchers_lock:
        if early := _launchers.get(None):
            early.tell_server(EXPECT_SCIPY)


def launcher_for(sandbox: Sandbox) -> Launcher:
    """This process's launcher for `sandbox`."""
    with _launchers_lock:
        known = _launchers.get(sandbox)
        if not known or not known.is_alive():
            launcher = _launchers.pop(None, None) or Launcher()
            launcher.configure(sandbox)
            _launchers[sandbox] = launcher
        return _launchers[sandbox]


def close_launchers() -> None:
    """End every fork server, and with it every student's process."""
    with _launchers_lock:
        while _launchers:
            _launchers.popitem()[1].close()
