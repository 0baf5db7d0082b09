"""The inside of a student's process: it answers the grader's requests to run cells and to call answers."""

import copy
import io
import os
import random
import socket
import sys
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from course_check.calls import call_all
from course_check.plain import encode
from course_tools.sandbox import wire
from course_tools.sandbox.authors import AUTHORS
from course_tools.sandbox.denials import DENIALS, WRITING
from course_tools.sandbox.limits import MOST_CHARACTERS
from course_tools.sandbox.outputs import OUTPUTS, Stream
from course_tools.sandbox.shell import Compiler, Shell, make_shell

INTERNET = (socket.AF_INET, socket.AF_INET6)
SEED = 2_718_043_961  # one that no exercise asks for
# The settings by which a cell could change what a later test does or reports.
SETTINGS = ("ast_node_interactivity", "ast_transformers", "input_transformers_post", "custom_exceptions")


class Session:
    """Built once in the fork server, so that each child starts warm."""

    def __init__(self) -> None:
        self.shell = make_shell()
        self.variables: dict[str, Any] = self.shell.user_ns
        self.remembered: dict[str, dict[str, Any]] = {}
        self.stdout, self.stderr = Stream("stdout"), Stream("stderr")

    def warm_up(self) -> None:
        """Pay for lazy imports, fonts and caches before the first fork."""
        streams = sys.stdout, sys.stderr
        sys.stdout = self.stdout
        self.run("import matplotlib.pyplot as plt\nplt.plot([1], label='$x^2$'); plt.legend()\n[1]")
        for _ in range(10):  # until Python has specialised IPython's code, which writes to its pages
            self.run("assert False")
            self.run("import numpy as np\ndef f(x):\n    return [np.mean(np.array(x) * 2.0)]\n1")
            self.call("f", [[encode(np.ones(2))]], [], None)
        self.shell.reset()  # type: ignore[no-untyped-call]
        self.variables.update(dict.fromkeys(["__doc__", "__loader__", "__package__", "__spec__"]))
        sys.stdout, sys.stderr = streams

    def serve(self, connection: socket.socket, scratch: Path) -> None:
        os.chdir(scratch)
        folder = os.getcwd()
        os.environ.update(HOME=folder, TMPDIR=folder, JOBLIB_TEMP_FOLDER=folder)
        os.environ.update(
            PYTHONDONTWRITEBYTECODE="1", PYTHONWARNINGS="ignore"
        )  # for the Pythons that it starts
        tempfile.tempdir = folder
        self.shell.move_to(Path(folder))
        sys.path[:0] = [folder, ""]
        sys.dont_write_bytecode = True
        random.seed(SEED)
        np.random.seed(SEED)  # noqa: NPY002
        np.random.bit_generator.randbits = random.Random(SEED).getrandbits  # type: ignore[attr-defined]  # default_rng()
        AUTHORS.scratch = folder + os.sep
        OUTPUTS.capture_descriptors()
        sys.stdout = self.stdout
        sys.addaudithook(_observe)
        actions: dict[str, Any] = {
            action.__name__: action
            for action in (self.claim, self.run, self.remember, self.call, self.finish)
        }
        wire.send(connection, os.getpid())
        while True:
            *_, reply = (actions[action](**arguments) for action, arguments in wire.receive(connection))
            if os.getpid() != OUTPUTS.pid:  # a forked child that ran on past its cell
                os._exit(0)
            wire.send(connection, reply)

    def claim(self, files: list[str], cells: list[str]) -> None:
        """These modules, and these cells for %run, are the student's."""
        AUTHORS.student_files.update(os.path.normpath(AUTHORS.scratch + name) for name in files)
        AUTHORS.student_cells.update(cells)

    def finish(self) -> list[str]:
        """Write out the files left open, as a kernel's end does. Returns the student's modules."""
        for value in list(self.variables.values()):
            with suppress(Exception):
                if isinstance(value, io.IOBase) and value.writable():
                    value.close()
        return [path.removeprefix(AUTHORS.scratch).replace(os.sep, "/") for path in AUTHORS.student_files]

    def run(
        self, source: str, draw: bool = True, by_student: bool = True, given: Sequence[str] = ()
    ) -> dict[str, Any]:
        """`given` names functions and classes of the instructor's that stand in a student's cell."""
        file_name = f"<cell {Compiler.count + 1}>"
        self._begin(draw, by_student, given)
        self.shell.first_error = None
        with self._settings_restored(by_student):
            Shell.run_cell(self.shell, source, store_history=True)
        OUTPUTS.collect_descriptors()
        reply: dict[str, Any] = {"outputs": OUTPUTS.items, "complaint": OUTPUTS.has_complaint}
        if OUTPUTS.value is not None:
            reply["value"] = OUTPUTS.value
        if (error := self.shell.first_error) is not None:
            reply["error"] = _describe(error, file_name)
            DENIALS.note_error(error)
        if DENIALS.has_started_program:
            DENIALS.note_messages("".join(item.get("text", "") for item in OUTPUTS.items))
        self.shell.first_error = self.shell.last_execution_result = None  # or they keep the error's frames
        return reply | ({"denials": DENIALS.found} if DENIALS.found else {})

    def remember(self, label: str) -> None:
        """Note what every name means now, for a hidden check that runs later."""
        self.remembered[label] = dict(self.variables)

    def call(self, name: str, cases: list[Any], allowed: list[str], label: str | None, **options: Any) -> Any:
        """`options` go to `call_all`."""
        self._begin(draw=False, by_student=True)
        self.variables.update(self.remembered.get(label or "", {}))
        scope = self.remembered.get(label or "", self.variables)
        outcomes: list[Any] = call_all(scope.get(name), cases, allowed, **options)
        plt.close("all")
        OUTPUTS.collect_descriptors()
        if DENIALS.found and outcomes:
            outcomes[0]["denials"] = DENIALS.found
        return outcomes

    def _begin(self, draw: bool, by_student: bool, given: Sequence[str] = ()) -> None:
        OUTPUTS.begin(draw)
        AUTHORS.begin(by_student, given)
        DENIALS.begin()
        sys.stderr = self.stderr

    @contextmanager
    def _settings_restored(self, is_wanted: bool) -> Iterator[None]:
        """A student's changes to how cells run end with their cell."""
        if not is_wanted:
            yield
            return
        shell, text = self.shell, self.shell.display_formatter.formatters["text/plain"]  # type: ignore[union-attr]
        saved = [(shell, name, copy.copy(getattr(shell, name))) for name in SETTINGS]
        saved.append((text, "float_precision", text.float_precision))
        cleanups, attributes = list(shell.input_transformers_cleanup), set(vars(shell))
        yield
        for owner, name, value in saved:
            if getattr(owner, name) != value:
                setattr(owner, name, value)
        shell.input_transformers_cleanup[:] = cleanups
        for name in vars(shell).keys() - attributes:
            if callable(getattr(Shell, name, None)):  # such as showtraceback
                delattr(shell, name)


def _on_exec(code: Any) -> None:
    if isinstance(code, CodeType):
        AUTHORS.note_code(code)


def _on_open(path: Any, mode: Any, flags: int) -> None:
    DENIALS.note_path(path, flags)
    if flags & WRITING and isinstance(path, str | os.PathLike):
        AUTHORS.note_writing(os.fsdecode(path))


def _on_program(command: Any = "") -> None:
    AUTHORS.note_program(sys._getframe())
    DENIALS.note_program(command)


OBSERVERS: dict[str, Any] = {
    "exec": _on_exec,
    "open": _on_open,
    "os.listdir": DENIALS.note_path,
    "os.scandir": DENIALS.note_path,
    "os.mkdir": lambda path, *_: None if os.path.exists(path) else DENIALS.note_path(path, os.O_WRONLY),
    "os.fork": _on_program,
    "os.system": _on_program,
    "subprocess.Popen": lambda program, command, *_: _on_program(command),
    "socket.getaddrinfo": lambda *_: DENIALS.note_network(),
    "socket.gethostbyname": lambda *_: DENIALS.note_network(),
    "socket.__new__": lambda _, family, *rest: DENIALS.note_network() if family in INTERNET else None,
}


def _observe(event: str, arguments: tuple[Any, ...]) -> None:
    if event in OBSERVERS:
        OBSERVERS[event](*arguments)


def _describe(error: BaseException, file_name: str) -> dict[str, Any]:
    places = [
        place
        for place in traceback.walk_tb(error.__traceback__)
        if place[0].f_code.co_filename.startswith("<cell")
    ]
    frames = traceback.StackSummary.extract(iter(places[-6:]))
    lines = [f"line {frame.lineno}, in {frame.name}:  {frame.line}\n" for frame in frames]
    return {
        "kind": next(base.__name__ for base in type(error).__mro__ if base.__module__ == "builtins"),
        "text": "".join(lines + traceback.format_exception_only(error))[:MOST_CHARACTERS],
        "line": next((line for frame, line in places if frame.f_code.co_filename == file_name), 0),
    }
