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
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from course_tools.sandbox.seal import Seal
from course_tools.sandbox.shell import Session

ALWAYS_LOADED = ("course_check", "course_lib", "numpy.ma")
LAZY_SCIPY = ("scipy.spatial", "scipy.special", "scipy.linalg", "scipy.optimize")  # loaded at their first use


def main() -> None:
    settings = json.loads(sys.argv.pop())
    session = Session()
    if "port" in settings:  # a system that cannot fork starts this program for each submission
        connection = socket.create_connection(("127.0.0.1", settings["port"]))
        connection.sendall(bytes.fromhex(sys.stdin.readline()))
        session.serve(connection, Path(settings["scratch"]))
    session.warm_up()
    control = socket.socket(fileno=settings["control"])
    if message := control.recv(2**17):
        _serve(control, session, **json.loads(message))
    os.execvp("rm", ["rm", "-rf", os.environ["HOME"]])  # also after the grader was killed


def _serve(
    control: socket.socket, session: Session, sealed: bool, modules: list[str], secrets: list[str]
) -> None:
    needs_scipy = {"course_lib", "scipy"} & {name.partition(".")[0] for name in modules}
    packages = _preload([*ALWAYS_LOADED, *modules, *(LAZY_SCIPY if needs_scipy else ())])
    if "course_lib.plots" in modules:
        session.warm_up()  # again, in the course's style
    seal = Seal(packages, map(Path, secrets)) if sealed else None
    del os.environ["XDG_CACHE_HOME"], os.environ["PYTHONUSERBASE"]
    gc.freeze()  # or each child's first collection would copy every page
    _fork_on_request(control, session, seal)


def _preload(modules: list[str]) -> list[Path]:
    """Import what the homework imports, and return where those packages lie."""
    places = []
    for name in modules:
        with suppress(Exception):  # the cell that imports it will report the failure
            importlib.import_module(name)
            top = sys.modules[name.partition(".")[0]]
            if file := top.__file__:
                places.append(Path(file).parent if hasattr(top, "__path__") else Path(file))
    return places


def _fork_on_request(control: socket.socket, session: Session, seal: Seal | None) -> None:
    children: set[int] = set()
    with suppress(ConnectionError):
        while True:
            scratch, descriptors, _, _ = socket.recv_fds(control, 4096, 1)
            if not descriptors:
                break
            if (child := os.fork()) == 0:
                _become_student_process(descriptors[0], Path(os.fsdecode(scratch)), session, seal)
            os.close(descriptors[0])
            children = {other for other in children if os.waitpid(other, os.WNOHANG)[0] == 0} | {child}
    for child in children:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _become_student_process(descriptor: int, scratch: Path, session: Session, seal: Seal | None) -> NoReturn:
    try:
        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
        os.closerange(3, descriptor)
        os.closerange(descriptor + 1, os.sysconf("SC_OPEN_MAX"))
        connection = socket.socket(fileno=descriptor)
        tempfile.tempdir = str(scratch)
        if seal:
            seal.apply(scratch)
        os.dup2(1, 2)  # the server's log is closed to students
        session.serve(connection, scratch)
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
