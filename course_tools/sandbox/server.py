"""The fork server: a warm Python that forks once for each submission.

A child inherits this program's memory, so the program never sees a job: only a folder name and a socket.
"""

import ctypes
import gc
import importlib
import json
import os
import signal
import socket
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from course_tools.sandbox.denials import DENIALS
from course_tools.sandbox.launcher import EXPECT_SCIPY, SITE_FOLDER, Sandbox
from course_tools.sandbox.seal import FileRules, Seal
from course_tools.sandbox.session import Session

SET_PARENT_DEATH_SIGNAL, SET_DUMPABLE, SET_SUBREAPER = 1, 4, 36  # for prctl
ALWAYS_LOADED = ("course_check", "course_lib", "numpy.ma", "numpy.random")
LAZY_SCIPY = ("scipy.spatial", "scipy.special", "scipy.linalg", "scipy.optimize")  # loaded at their first use


def main() -> None:
    settings = json.loads(sys.argv.pop())
    session = Session()
    if "port" in settings:  # a system that cannot fork starts this program for each submission
        connection = socket.create_connection(("127.0.0.1", settings["port"]))
        connection.sendall(bytes.fromhex(sys.stdin.readline()))
        session.serve(connection, Path(settings["scratch"]))
    session.warm_up()
    _preload(ALWAYS_LOADED)
    control = socket.socket(fileno=settings["control"])
    while (message := control.recv(2**17)) == EXPECT_SCIPY:
        _preload(LAZY_SCIPY)
    if message:
        _serve(control, session, Sandbox(**json.loads(message)))
    os.execvp("rm", ["rm", "-rf", os.environ["HOME"]])  # also after the grader was killed


def _serve(control: socket.socket, session: Session, sandbox: Sandbox) -> None:
    modules = sandbox.modules
    needs_scipy = {"course_lib", "scipy"} & {name.partition(".")[0] for name in modules}
    packages = _preload([*ALWAYS_LOADED, *modules, *(LAZY_SCIPY if needs_scipy else ())])
    if "course_lib.plots" in modules:
        session.warm_up()  # again, in the course's style
    seal = _prepare_seal(sandbox, packages) if sandbox.sealed else None
    del os.environ["XDG_CACHE_HOME"]
    for name in [name for name in sys.modules if name.startswith("course_tools")]:
        del sys.modules[name]  # or %autoreload would try to read them
    gc.freeze()  # or each child's first collection would copy every page
    _fork_on_request(control, session, seal)


def _prepare_seal(sandbox: Sandbox, packages: set[Path]) -> Seal:
    site_folder = Path(SITE_FOLDER).resolve()
    for package in packages:
        # A student's own Python cannot search the folder that an editable install lies in.
        if not package.is_relative_to(sys.prefix) and not package.is_relative_to(sys.base_prefix):
            (site_folder / package.name).symlink_to(package)
    readable = [site_folder, *packages, *map(Path, sandbox.readable)]
    return Seal(FileRules(readable, map(Path, sandbox.secrets)) if sandbox.guards_files else None)


def _preload(modules: Iterable[str]) -> set[Path]:
    """Import what the homework imports, and return where those packages lie."""
    places = set()
    for name in modules:
        with suppress(Exception):  # the cell that imports it will report the failure
            importlib.import_module(name)
            top = sys.modules[name.partition(".")[0]]
            if file := top.__file__:
                places.add(Path(file).parent if hasattr(top, "__path__") else Path(file))
    return places


def _fork_on_request(control: socket.socket, session: Session, seal: Seal | None) -> None:
    children: set[int] = set()
    prctl = ctypes.CDLL(None).prctl
    prctl(SET_SUBREAPER, 1)  # a container may have no init to wait for orphans
    prctl(SET_DUMPABLE, 0)  # even without Landlock, a child cannot reach this unsealed process's memory
    with suppress(ConnectionError):
        while True:
            scratch, descriptors, _, _ = socket.recv_fds(control, 4096, 1)
            if not descriptors:
                break
            if (child := os.fork()) == 0:
                prctl(SET_DUMPABLE, 1)
                prctl(SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
                _become_student_process(descriptors[0], Path(os.fsdecode(scratch)), session, seal)
            os.close(descriptors[0])
            children = (children | {child}) - _reap()
    for child in children:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    _reap()


def _reap() -> set[int]:
    ended = set()
    with suppress(ChildProcessError):
        while pid := os.waitpid(-1, os.WNOHANG)[0]:
            ended.add(pid)
    return ended


def _become_student_process(descriptor: int, scratch: Path, session: Session, seal: Seal | None) -> NoReturn:
    try:
        os.setsid()  # so that its process group holds no other submission
        os.closerange(3, descriptor)
        os.closerange(descriptor + 1, os.sysconf("SC_OPEN_MAX"))
        connection = socket.socket(fileno=descriptor)
        connection.set_inheritable(False)
        if seal:
            seal.apply(scratch)
            DENIALS.scratch, DENIALS.guards_files = f"{scratch.resolve()}/", bool(seal.files)
        session.serve(connection, scratch)
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
