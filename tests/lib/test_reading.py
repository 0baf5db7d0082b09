"""What a reader of the library relies on: its size, its documented names, and a line on each `fit`."""

import importlib
import re
from pathlib import Path

import pytest

import course_lib as lib

MODELS = [value for value in vars(lib).values() if hasattr(value, "fit")]
PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")


def test_the_library_is_at_most_1900_lines_outside_plots_and_data():
    modules = Path(lib.__file__).parent.glob("*.py")
    assert sum(module.read_text(encoding="utf-8").count("\n") for module in modules) <= 1900


def test_each_model_says_what_its_own_fit_does():
    descriptions = {vars(model)["fit"].__doc__ for model in MODELS} - {None}
    assert len(descriptions) == len(MODELS) > 10


@pytest.mark.parametrize(
    ("module", "row"), re.findall(r"(?m)^\| `(\w+)` \| (.*)", PAGE.split("## Functions")[1])
)
def test_every_function_in_the_table_exists(module, row):
    contents = vars(importlib.import_module(f"course_lib.{module}"))
    fields = {"theta", "path", "steps", "status", "w", "rows", "epochs", "split"}  # of what they return
    names = set(re.findall(r"`(\w+)[`(]", row)) - fields
    assert names
    assert names <= contents.keys()
