"""What the visible checks say about answers that no author has seen.

python benchmarks/hints.py ANSWERS.json [--show] [--unaided]

The file lists {"homework", "exercise", "right", "source", "faulty_lines", "fault"}. This counts the kinds of
message. Whether each is true takes reading: --show prints them beside the code and its fault. --unaided takes
the known mistakes away, which leaves the general rules.
"""

import json
import linecache
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path

import nbformat

from course_check.calls import call_all
from course_check.verdicts import examine_with_extras, judge

ROOT = Path(__file__).parents[1]


def run_as_cell(source, variables):
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), variables)


@cache
def solved(homework):
    """The homework's checks, and the cells that leave a notebook with every other exercise right."""
    checks = json.loads((ROOT / "assignments" / homework / "checks.json").read_bytes())["checks"]
    cells = nbformat.read(ROOT / "solutions" / homework / f"{homework}.ipynb", 4).cells
    names = [cell.metadata.get("nbgrader", {}).get("grade_id", "") for cell in cells]
    return checks, [
        cell.source for cell, name in zip(cells, names) if name in checks or name.startswith("setup")
    ]


def kind_of(verdict):
    if verdict.passed:
        return "passes"
    if verdict.mistake:
        return "known mistake"
    if verdict.clues:
        return f"clue: {verdict.clues[0].rule}"
    return f"no clue: {verdict.cause}"


def main(path, show, unaided):
    kinds, here, in_grader = Counter(), [], []
    for number, answer in enumerate(json.loads(Path(path).read_bytes())):
        checks, cells = solved(answer["homework"])
        check, variables = checks[answer["exercise"]], {"__name__": "__main__"}
        check = check | {"mistakes": []} if unaided and not check["judge"] else check
        for source in [*cells, answer["source"]]:
            run_as_cell(source, variables)
        started = time.process_time()
        verdict = examine_with_extras(check, variables[check["name"]])
        if not verdict.passed and verdict.cause != "slow":
            here.append(time.process_time() - started)
            outcomes = call_all(variables[check["name"]], check["cases"], check["allowed"], check["seconds"])
            started = time.process_time()
            judge(check, outcomes)
            in_grader.append(time.process_time() - started)
        kinds["right" if answer["right"] else "wrong", kind_of(verdict)] += 1
        if show and not (answer["right"] and verdict.passed):
            print(f"=== {number} {kind_of(verdict)}\n{answer['source'].rstrip()}")
            print(f"FAULT {answer['faulty_lines']} {answer['fault']}")
            told, _, case = verdict.message.partition("\n\n")
            print("TOLD", told, *(line for line in case.splitlines() if line.startswith("  at ")), "\n")
    print("| Answer | Message | Count |\n| --- | --- | ---: |")
    for (answer, kind), count in sorted(kinds.items()):
        print(f"| {answer} | {kind} | {count} |")
    for name, times in (("A failing check in the notebook", here), ("Judging it in the grader", in_grader)):
        times.sort()
        median, longest = 1000 * times[len(times) // 2], 1000 * times[-1]
        print(f"{name}: median {median:.1f} ms of CPU time, longest {longest:.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1], "--show" in sys.argv, "--unaided" in sys.argv)
