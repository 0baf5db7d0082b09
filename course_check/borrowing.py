"""Noticing that an answer hands its work to a library.

Tracing slows Python several times over, so the answer's code is read first. Only an answer that mentions a
barred function, or that cannot be read, is traced, to see whether it really gets there.
"""

import ast
import importlib
import inspect
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from course_check.source import Definition, definition, dotted

ALWAYS_ALLOWED = ("course_lib.datasets", "course_lib.plots")
EVERYTHING = "*"  # among an exercise's allowed helpers: all of course_lib
NOT = "not "  # among them too, before a module or function that is barred: "not scipy", "not numpy.polyfit"
REFLECTION = {"eval", "exec", "getattr", "globals", "vars", "__import__", "import_module", "modules"}
WRAPPED = ("func", "pyfunc", "fget", "__func__", "__wrapped__")
Import = ast.Import | ast.ImportFrom


class Borrowing:
    def __init__(self, answer: Any, allowed: Sequence[str]) -> None:
        self._allowed = set(allowed)
        self._barred = [rule.removeprefix(NOT) for rule in allowed if rule.startswith(NOT)]
        self._packages = {"course_lib", "sklearn", *(path.split(".")[0] for path in self._barred)}
        self._variables = getattr(answer, "__globals__", None)
        self._mentions: dict[tuple[str, int], str] = {}
        self._read: set[FunctionType] = set()
        self._opened: dict[int, Any] = {}
        self._unsure = not isinstance(answer, FunctionType)
        self.helper = self._barred_name(*_origin(answer))  # the barred function that the answer has reached
        if isinstance(answer, FunctionType) and not self.helper:
            try:
                self._read_function(answer)
            except Exception:  # the notebook's objects may do anything when they are looked at
                self._unsure = True

    @contextmanager
    def watching(self) -> Iterator[None]:
        if self.helper or not (self._mentions or self._unsure):
            yield
            return
        earlier = sys.gettrace(), threading.gettrace()
        threading.settrace(self._trace)
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(earlier[0])
            threading.settrace(earlier[1])

    def _barred_name(self, module: str, name: str) -> str | None:
        if module.startswith("sklearn"):
            return "scikit-learn"
        if module.startswith("course_lib"):
            free = module.startswith(ALWAYS_ALLOWED) or {name, EVERYTHING} & self._allowed
            return None if free else f"course_lib's {name}"
        if any(f"{module}.{name}.".startswith(f"{path}.") for path in self._barred):
            return f"{module.split('.')[0]}'s {name}"
        return None

    def _read_function(self, function: FunctionType) -> None:
        if function in self._read:
            return
        self._read.add(function)
        if not (tree := definition(function.__code__)):
            self._unsure = True
            return
        local, imports, paths = _names_in(tree)
        enclosed = {}
        with suppress(ValueError):  # a variable of the enclosing function that has no value yet
            enclosed = dict(
                zip(function.__code__.co_freevars, [c.cell_contents for c in function.__closure__ or ()])
            )
        imported = dict(self._imports(imports))
        for path, number in paths:
            self._unsure |= bool(REFLECTION & set(path))
            scopes = [imported] if path[0] in local else [imported, enclosed, function.__globals__]
            if scope := next((scope for scope in scopes if path[0] in scope), None):
                self._note(scope[path[0]], path[1:], (function.__code__.co_filename, number))
        for default in [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]:
            self._note(default, [], (function.__code__.co_filename, function.__code__.co_firstlineno))

    def _imports(self, nodes: Sequence[Import]) -> Iterator[tuple[str, Any]]:
        """What the `import` lines inside a function take from the libraries in question."""
        for node in nodes:
            for alias in node.names:
                module = getattr(node, "module", None) or alias.name
                if (package := module.split(".")[0]) not in self._packages:
                    continue
                with suppress(ImportError, AttributeError):  # the answer will meet this error itself
                    if isinstance(node, ast.ImportFrom):
                        value = getattr(__import__(module, fromlist=[alias.name]), alias.name)
                        yield alias.asname or alias.name, value
                    else:
                        value = importlib.import_module(module)
                        yield (alias.asname, value) if alias.asname else (package, sys.modules[package])

    def _note(self, value: Any, attributes: list[str], line: tuple[str, int]) -> None:
        while attributes and isinstance(value, ModuleType):
            value, attributes = getattr(value, attributes[0], None), attributes[1:]
        module, name = _origin(value)
        if isinstance(value, ModuleType):  # given another name, or passed on
            self._unsure |= value.__name__.split(".")[0] in self._packages
        elif helper := self._barred_name(module, name):
            # Or it is an object, such as a fitted model, and this is one of its methods.
            if callable(value) or any(
                callable(inspect.getattr_static(value, a, None)) for a in attributes[:1]
            ):
                self._mentions[line] = helper
            self._unsure |= not callable(value)
        elif isinstance(value, FunctionType) and value.__globals__ is self._variables:
            self._read_function(value)
        elif id(value) not in self._opened:
            self._opened[id(value)] = value
            for part in self._parts(value, module):
                self._note(part, [], line)

    def _parts(self, value: Any, module: str) -> list[Any]:
        """What a container, a wrapped function or a class of the student's own may call."""
        if isinstance(value, list | tuple | set | dict):
            return [*filter(callable, islice(value.values() if isinstance(value, dict) else value, 100))]
        if module == (self._variables or {}).get("__name__"):
            kind = value if isinstance(value, type) else type(value)
            return [*kind.__bases__, *vars(kind).values(), *getattr(value, "__dict__", {}).values()]
        return [getattr(value, name) for name in WRAPPED if hasattr(value, name)]

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.helper = self.helper or self._mentions.get((frame.f_code.co_filename, frame.f_lineno))
        if event == "call" and self._unsure and not self.helper:
            self.helper = self._entered(frame)
        if self.helper:
            sys.settrace(None)
        return self._trace if self._mentions and frame.f_globals is self._variables else None

    def _entered(self, frame: FrameType) -> str | None:
        """The barred function that `frame` runs, unless an allowed one or an import called it."""
        module = frame.f_globals.get("__name__", "")
        if module.split(".")[0] not in self._packages or frame.f_code.co_name == "__getattr__":
            return None
        caller = frame.f_back
        while caller:
            if caller.f_globals.get("__name__", "").startswith(
                ("course_lib", "sklearn", "scipy", "importlib")
            ):
                return None
            caller = caller.f_back
        owner = frame.f_locals.get("self")
        return self._barred_name(
            module, frame.f_code.co_qualname.split(".")[0] if owner is None else type(owner).__name__
        )


@lru_cache(maxsize=64)
def _names_in(tree: Definition) -> tuple[set[str], list[Import], list[tuple[list[str], int]]]:
    """A function's local names, its imports, and each dotted name in it with its line."""
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, (ast.Name, ast.Attribute))]
    local = {node.id for node in names if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    owners = {node.value for node in names if isinstance(node, ast.Attribute)}
    paths = [(path, node.lineno) for node in names if node not in owners and (path := dotted(node))]
    return local, [node for node in nodes if isinstance(node, Import)], paths


def _origin(value: Any) -> tuple[str, str]:
    """The module and name of a function, or of the class of an object or its method."""
    if isinstance(value, np.ufunc):
        return "numpy" if hasattr(np, value.__name__) else "scipy.special", value.__name__
    if inspect.ismethod(value):
        value = value.__self__
    named = value if callable(value) and hasattr(value, "__qualname__") else type(value)
    return str(getattr(named, "__module__", "")), named.__qualname__.split(".")[0]
