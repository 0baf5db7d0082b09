"""The inside of a student's process: runs cells as Jupyter would, and calls their answers.

Cells do not go through IPython's `run_cell`, whose hooks and settings a student's cell could change.
"""

import __future__

import ast
import asyncio
import base64
import builtins
import getpass
import inspect
import io
import linecache
import os
import random
import re
import shutil
import socket
import sys
import traceback
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from matplotlib.figure import Figure
from traitlets.config import Config

from course_check.calls import call_all
from course_tools.sandbox import wire
from course_tools.sandbox.limits import MOST_CHARACTERS, MOST_DISPLAYS, MOST_PIXELS

MAYBE_IPYTHON = re.compile(r"\A\s|^\s*(?:[%!?]|>>>|In \[)|=\s*[%!]|\?\s*$", re.MULTILINE)
SHOWN_TYPES = ["text/plain", "image/png", "image/jpeg"]


class Outputs:
    """One cell's outputs, cut while they are produced."""

    def __init__(self) -> None:
        self.reset(draw=True)

    def reset(self, draw: bool) -> None:
        self.items: list[dict[str, Any]] = []
        self.room = MOST_CHARACTERS
        self.draw = draw
        self.complainers: set[str] = set()  # the cells whose own lines wrote to stderr

    def write(self, stream: str, text: str) -> None:
        if self.room < 0 or not text:
            return
        kept = text if len(text) <= self.room else text[: self.room] + "\n[output cut]\n"
        self.room -= len(text)
        if self.items and self.items[-1].get("stream") == stream:
            self.items[-1]["text"] += kept
        else:
            self.items.append({"stream": stream, "text": kept})

    def has_room_to_display(self) -> bool:
        return sum("data" in item for item in self.items) < MOST_DISPLAYS

    def display(self, data: dict[str, Any]) -> None:
        if not data or not self.has_room_to_display():
            return
        shown = {"text/plain": str(data.get("text/plain", ""))[:MOST_CHARACTERS]}
        for kind in SHOWN_TYPES[1:]:
            if image := data.get(kind):
                shown[kind] = base64.b64encode(image).decode() if isinstance(image, bytes) else str(image)
        self.items.append({"data": shown})


OUTPUTS = Outputs()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        if self.name == "stderr":
            OUTPUTS.complainers.add(sys._getframe(1).f_code.co_filename)
        OUTPUTS.write(self.name, text)
        return len(text)


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        OUTPUTS.display(data)

    def clear_output(self, wait: bool = False) -> None:
        OUTPUTS.reset(OUTPUTS.draw)


class Shell(InteractiveShell):
    """IPython with no terminal, no windows and no operating-system shell."""

    reported_error: BaseException | None = None

    def system(self, cmd: str) -> None:
        print("[shell commands are skipped when grading]")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        self.system(cmd)
        return SList() if split else ""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "inline"

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def ask_exit(self) -> None:
        raise SystemExit

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        """%run and %%capture report errors here and do not raise them."""
        self.reported_error = (exc_tuple or sys.exc_info())[1]

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()


def show_figures(*args: Any, **kwargs: Any) -> None:
    try:
        for number in plt.get_fignums():
            OUTPUTS.display({"text/plain": "<Figure>", "image/png": _picture(plt.figure(number))})
    finally:
        plt.close("all")


def _picture(figure: Figure) -> bytes | None:
    if not OUTPUTS.draw or not OUTPUTS.has_room_to_display():
        return None
    picture = io.BytesIO()
    dpi = min(figure.dpi, MOST_PIXELS / max(figure.get_size_inches()))
    figure.savefig(picture, format="png", dpi=dpi, pil_kwargs={"compress_level": 3})
    return picture.getvalue()


class Session:
    """Built once in the fork server, so that each child starts warm."""

    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        self.shell = Shell.instance(config=config, display_pub_class=Publisher, displayhook_class=DisplayHook)
        formatter: Any = self.shell.display_formatter
        self.format = formatter.format
        formatter.active_types = SHOWN_TYPES
        formatter.formatters["image/png"].for_type(Figure, _picture)
        self.variables: dict[str, Any] = self.shell.user_ns
        self.transformer = TransformerManager()
        self.remembered: dict[str, dict[str, Any]] = {}
        self.inputs: list[str] = self.variables["In"]
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        plt.switch_backend("agg")
        plt.show = show_figures
        # Figures stay inline, and copying a file works although the seal forbids setting its mode.
        for module, name in (
            (plt, "switch_backend"),
            (matplotlib, "use"),
            (shutil, "copymode"),
            (shutil, "copystat"),
        ):
            setattr(module, name, lambda *args, **kwargs: None)
        for module, name in ((builtins, "input"), (getpass, "getpass")):
            setattr(module, name, lambda *args, **kwargs: "")
        builtins.get_ipython = self.shell.get_ipython  # type: ignore[attr-defined]

    def warm_up(self) -> None:
        """Pay for lazy imports, fonts and caches before the first fork."""
        self.run("import matplotlib.pyplot as plt\nplt.plot([1], label='$x^2$'); plt.legend()\n[1]")
        self.run("del plt\nassert False")
        self.variables.pop("_", None)
        del self.inputs[1:]

    def serve(self, connection: socket.socket, scratch: Path) -> None:
        os.chdir(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        sys.path.insert(0, str(scratch))
        sys.dont_write_bytecode = True
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]  # default_rng()
        actions: dict[str, Any] = {"run": self.run, "remember": self.remember, "call": self.call}
        wire.send(connection, os.getpid())
        while True:
            action, arguments = wire.receive(connection)
            wire.send(connection, actions[action](**arguments))

    def run(self, source: str, draw: bool = True) -> dict[str, Any]:
        file_name = f"<cell {len(self.inputs)}>"
        reply: dict[str, Any] = {}
        OUTPUTS.reset(draw)
        sys.stdout, sys.stderr = Stream("stdout"), Stream("stderr")
        try:
            self.shell.reported_error = None
            value = self._evaluate(source, file_name)
            if self.shell.reported_error:
                raise self.shell.reported_error
            if value is not None:
                reply["value"] = (
                    repr(value)[:100] if isinstance(value, str | int | float | np.generic) else ""
                )
                self.variables["_"] = value
                OUTPUTS.display(self.format(value)[0])
        except BaseException as error:
            reply["error"] = _describe(error, file_name)
        try:
            show_figures()
        except Exception as error:
            OUTPUTS.write("stderr", f"A figure could not be drawn: {error!r}\n")
        # A warning costs nothing, but some nbgrader tests report a failure by printing to stderr.
        return reply | {"outputs": OUTPUTS.items, "complaint": file_name in OUTPUTS.complainers}

    def _evaluate(self, source: str, file_name: str) -> Any:
        if MAYBE_IPYTHON.search(source):
            source = self.transformer.transform_cell(source)
        linecache.cache[file_name] = (len(source), None, source.splitlines(keepends=True), file_name)
        self.inputs.append(source.strip())
        tree = ast.parse(source, file_name)
        pieces: list[tuple[Any, str]] = [(tree, "exec")]
        if tree.body and isinstance(last := tree.body[-1], ast.Expr):
            tree.body.pop()
            pieces.append((ast.Expression(last.value), "eval"))
        for piece, mode in pieces:
            code = compile(piece, file_name, mode, self.flags, dont_inherit=True)
            self.flags |= code.co_flags & __future__.annotations.compiler_flag
            value = eval(code, self.variables)
            if code.co_flags & inspect.CO_COROUTINE:
                value = asyncio.run(value)
        return None if value is None or DisplayHook.semicolon_at_end_of_expression(source) else value

    def remember(self, label: str) -> None:
        """Note what every name means now, for a hidden check that runs later."""
        self.remembered[label] = dict(self.variables)

    def call(self, name: str, cases: list[Any], allowed: list[str], label: str | None) -> Any:
        self.variables.update(self.remembered.get(label or "", {}))
        scope = self.remembered.get(label or "", self.variables)
        outcomes = call_all(scope.get(name), cases, allowed)
        plt.close("all")
        return outcomes


def _describe(error: BaseException, file_name: str) -> dict[str, Any]:
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith("<cell")
    ]
    lines = [f"line {frame.lineno}, in {frame.name}:  {frame.line}\n" for frame in frames[-6:]]
    return {
        "kind": next(base.__name__ for base in type(error).__mro__ if base.__module__ == "builtins"),
        "text": "".join(lines + traceback.format_exception_only(error))[:MOST_CHARACTERS],
        "line": next((frame.lineno for frame in frames if frame.filename == file_name), 0),
    }
