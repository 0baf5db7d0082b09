"""Watching a wrong answer run again. Only a student's own kernel does this.

Work is counted in steps, so that a busy machine gives the same hints. Time only stops a slow answer.
"""

import ast
import gc
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any

import numpy as np

from course_check.calls import Outcome, arguments, builtin_class, quietly
from course_check.clues.code import Code, names_in, root
from course_check.clues.edit import NUMPY, Edit, define
from course_check.limit import Limit, OutOfTime, now, since
from course_check.model import Check, Clue
from course_check.plain import encode, snapshot
from course_check.source import place

MOST_STEPS = 3000  # in one run. A step is a line of the student's or of course_lib
SLOW_SECONDS = 0.2  # of CPU, for all the experiments together
FAILURES = (Exception, SystemExit, OutOfTime)


class Experiments:
    def __init__(self, answer: Any, check: Check, codes: Sequence[Code]) -> None:
        self.answer, self.check, self.codes = answer, check, codes
        self.limit, self.steps = Limit(SLOW_SECONDS), 0
        self._started = now()

    def has_time(self) -> bool:
        return since(self._started) < SLOW_SECONDS

    def run(
        self,
        function: Callable[..., Any],
        inputs: Sequence[Any],
        most: int = MOST_STEPS,
        watch: Callable[[FrameType], None] | None = None,
    ) -> Any:
        """The result, unless it takes over `most` steps. `watch` sees each of the student's lines."""
        last, own, earlier = self.steps + most, function.__globals__, sys.gettrace()

        def step(frame: FrameType, event: str, argument: Any) -> Any:
            self.steps += 1
            if frame.f_globals is own:
                if watch:
                    watch(frame)
                if self.steps > last:
                    raise OutOfTime
            return step

        def enter(frame: FrameType, event: str, argument: Any) -> Any:
            counts = frame.f_globals is own or frame.f_globals.get("__name__", "").startswith("course_lib")
            return step if counts else None

        def traced() -> Any:
            sys.settrace(enter)
            return function(*inputs)

        if not self.has_time():
            raise OutOfTime
        try:
            return self.limit.run(traced)
        finally:
            sys.settrace(earlier)

    def outcome(self, function: Callable[..., Any], case: Sequence[Any], most: int = MOST_STEPS) -> Outcome:
        inputs = arguments(case)
        before = snapshot(inputs)
        try:
            value = encode(self.run(function, inputs, most))
        except OutOfTime:
            return Outcome(stopped=True)
        except Exception as error:
            return Outcome(error=builtin_class(error))
        return Outcome(value=value, modified=snapshot(inputs) != before)

    def cost(self, case: Sequence[Any]) -> int:
        before = self.steps
        with suppress(*FAILURES):
            self.run(self.answer, arguments(case), MOST_STEPS // 4)
        return self.steps - before

    def rebuilt(self) -> dict[str, Any]:
        """The notebook's variables, with copies of the answer's functions that can be edited in safety."""
        variables: dict[str, Any] = self.answer.__globals__ | {NUMPY: np}
        for code in self.codes:
            define(code, variables)
        return variables

    def changed_argument(self, index: int) -> list[Clue]:
        inputs = arguments(self.check["cases"][index])
        before, last = [snapshot(each) for each in inputs], [""]
        found: list[Clue] = []

        def watch(frame: FrameType) -> None:
            for name, value, was in zip(self.check["parameters"], inputs, before):
                if snapshot(value) != was:
                    found.append(Clue("modified", f"This line changes the caller's `{name}`.", last[0]))
                    raise OutOfTime
            last[0] = place(frame.f_code, frame.f_lineno)

        with suppress(*FAILURES):
            self.run(self.answer, inputs, watch=watch)
        return [clue.seen_in([index]) for clue in found]

    def arrays(self) -> list[Clue]:
        code, variables = self.codes[0], self.rebuilt()
        watch = variables["_watch_"] = _ArrayWatch(code)
        define(code, variables, watch.edit)
        errors, seen = False, defaultdict(list)
        for index, case in enumerate(self.check["cases"]):
            watch.found.clear()
            errors |= "error" in self.outcome(variables[code.tree.name], case, MOST_STEPS // 10)
            for node, clue in watch.found.items():
                seen[node, clue].append(index)
        found = [clue.seen_in(cases) for (node, clue), cases in seen.items() if node not in watch.cleared]
        # Where other cases raise an error, the square table comes of an earlier fault.
        return [clue for clue in found if clue.rule != "broadcast" or not errors]


@contextmanager
def running(answer: Any, check: Check, codes: Sequence[Code]) -> Iterator[Experiments]:
    experiments = Experiments(answer, check, codes)
    with quietly(), experiments.limit, ExitStack() as afterwards:
        if gc.isenabled():  # one sweep of a notebook's memory can take longer than all the runs
            afterwards.callback(gc.enable)
        gc.disable()
        yield experiments


class _ArrayWatch:
    """Sees both sides of each sum, product and store, for what NumPy does there without a word."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.found: dict[ast.AST, Clue] = {}
        self.cleared: set[ast.AST] = set()  # where other shapes meet too, so that a table may be meant
        self.sides: dict[tuple[int, int], Any] = {}
        changes = []
        for number, node in enumerate(code.nodes):
            match node:
                case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()):
                    slots = [(node, "left"), (node, "right")]
                case ast.Assign([ast.Subscript() as target]) | ast.AugAssign(ast.Subscript() as target):
                    slots = [(target, "value"), (node, "value")]  # type: ignore[list-item]
                case _:
                    continue
            for side, (owner, field) in enumerate(slots):
                seen: list[ast.expr] = [ast.Constant(number), ast.Constant(side), getattr(owner, field)]
                call = ast.Call(ast.Name("_watch_", ast.Load()), seen, [])
                changes.append((owner, field, ast.fix_missing_locations(ast.copy_location(call, node))))
        self.edit = Edit(code.tree, "", changes)

    def __call__(self, number: int, side: int, value: Any) -> Any:
        if (number, 1 - side) not in self.sides:
            self.sides[number, side] = value
            return value
        other, node = self.sides.pop((number, 1 - side)), self.code.nodes[number]
        left, right = (other, value) if side else (value, other)
        if isinstance(node, ast.BinOp):
            self._combined(node, left, right)
        elif (
            isinstance(left, np.ndarray) and left.dtype.kind in "iub" and np.any(np.asarray(right, float) % 1)
        ):
            self._truncated(node)
        return value

    def _truncated(self, store: Any) -> None:
        """The store is seldom at fault, so show the line that makes the array."""
        name = root(store.targets[0] if isinstance(store, ast.Assign) else store.target) or ""
        text = f"`{name}` holds whole numbers, so it cuts off the fractions stored in line {store.lineno}."
        made = self.code.writes[name]
        clue = self.code.clue("truncated", made[0], text) if len(made) == 1 else Clue("truncated", text)
        self.found.setdefault(store, clue)

    def _combined(self, node: ast.BinOp, left: Any, right: Any) -> None:
        is_joining = isinstance(node.op, ast.Add) and ast.List in (type(node.left), type(node.right))
        if is_joining and {type(left), type(right)} == {list, np.ndarray}:
            text = "Between a list and an array, `+` adds entry by entry. It does not join them."
            self.found.setdefault(node, self.code.clue("not joined", node, text))
            return
        match sorted([getattr(left, "shape", ()), getattr(right, "shape", ())], key=len):
            case [(n,), (m, 1)] if n == m > 1 and not names_in(node.left) & names_in(node.right):
                text = "Shapes (n,) and (n, 1) meet in this line, and give an (n, n) table."
                self.found.setdefault(node, self.code.clue("broadcast", node, text))
            case [*_, shape] if np.prod(shape) > 1:
                self.cleared.add(node)
