"""A lesson's figures, with a picture for each setting of their sliders, so that a page needs no kernel."""

import base64
import itertools
import json
import math
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.authoring.stored_outputs import run_notebook
from course_tools.errors import CourseError
from course_tools.files import write_files
from course_tools.publishing.drawing_cache import drawn_once, library_digest

USE_LARGE_LABELS = "from course_tools.publishing.large_labels import use_large_labels; use_large_labels()"


@dataclass(frozen=True)
class Slider:
    label: str
    stops: list[str]
    start: int  # an index into `stops`


@dataclass(frozen=True)
class Figure:
    cell: int  # where in the notebook's cells it is
    output: int  # and where in that cell's outputs
    alt: str
    still: bytes  # a PNG, as each frame is
    width: int  # on the screen
    height: int
    is_interactive: bool  # in the notebook
    sliders: tuple[Slider, ...] = ()
    frames: tuple[Path, ...] = ()  # one for each setting; the last slider changes fastest

    def starting_at(self, starts: Mapping[str, str]) -> "Figure":
        """With some sliders, named by their labels, at other stops. A still stays as it is."""
        if not starts or (self.is_interactive and not self.frames):
            return self
        stops = {each.label: each.stops for each in self.sliders}
        for label, stop in starts.items():
            if stop not in stops.get(label, ()):
                offer = "".join(f"\n  {name} = {', '.join(each)}" for name, each in stops.items())
                raise CourseError(
                    f"no slider can start at {label} = {stop}. The figure has:{offer or ' none.'}"
                )
        return self.with_sliders(
            replace(each, start=each.stops.index(starts[each.label])) if each.label in starts else each
            for each in self.sliders
        )

    def with_sliders(self, sliders: Iterable[Slider]) -> "Figure":
        """Its still is the frame at which they start."""
        sliders, frame = tuple(sliders), 0
        for each in sliders:
            frame = frame * len(each.stops) + each.start
        return replace(self, sliders=sliders, still=self.frames[frame].read_bytes())


def lesson_figures(
    root: Path, lessons: Mapping[str, NotebookNode], draw: bool = True, large_labels: bool = False
) -> dict[str, list[Figure]]:
    """The figures of stored lessons, which are named by their paths from the course's `root`.

    Without `draw`, a lesson whose pictures are not in the cache gets its stored stills alone.
    """
    library = library_digest(root)

    def figures_of(name: str) -> list[Figure]:
        figures = stills(lessons[name])
        wanted = [figure for figure in figures if figure.is_interactive or large_labels]
        if not wanted:
            return figures
        last = wanted[-1].cell
        code = [cell.source for cell in lessons[name].cells[: last + 1] if cell.cell_type == "code"]
        due = [figure for figure in figures if figure.cell <= last]
        if large_labels:
            code.insert(0, USE_LARGE_LABELS)
        # The stills stand for whatever else the lesson reads, such as a file beside it.
        causes = {"code": json.dumps(code).encode(), "library": library}
        causes |= {str(number): figure.still for number, figure in enumerate(wanted)}
        folder = drawn_once(name, causes, partial(_draw, root, name, code, due) if draw else None)
        if not folder:
            return figures
        places = (folder / str(number) for number in itertools.count())
        for at, figure in enumerate(figures):
            if figure.is_interactive:
                figures[at] = _with_frames(figure, next(places))
            elif large_labels:
                figures[at] = replace(figure, still=(folder / f"still-{at}.png").read_bytes())
        return figures

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(lessons, pool.map(figures_of, lessons)))


def stills(notebook: NotebookNode) -> list[Figure]:
    """The pictures that `plots.show` and `plots.interact` left in a notebook, in order."""
    return [
        Figure(
            cell=position,
            output=number,
            alt=facts["alt"],
            still=base64.b64decode(output.data["image/png"]),
            width=facts["width"],
            height=facts["height"],
            is_interactive=bool(output.metadata.get("sliders")),
        )
        for position, cell in enumerate(notebook.cells)
        for number, output in enumerate(cell.get("outputs", []))
        if {"alt", "width", "height"} <= (facts := output.get("metadata", {}).get("image/png", {})).keys()
    ]


def _with_frames(figure: Figure, place: Path) -> Figure:
    sliders = tuple(Slider(**each) for each in json.loads((place / "sliders.json").read_text()))
    count = math.prod(len(slider.stops) for slider in sliders)
    frames = tuple(place / f"{number}.png" for number in range(count))
    return replace(figure, frames=frames).with_sliders(sliders)


def _draw(root: Path, name: str, code: list[str], due: list[Figure], folder: Path) -> None:
    start = (
        f"import sys; sys.path.insert(0, {str(root.resolve())!r})\n"
        "from course_tools.publishing.frame_drawing import draw_frames_into\n"
        f"draw_frames_into({str(folder)!r})"
    )
    notebook = new_notebook(cells=[new_code_cell(source) for source in [start, *code]])
    run_notebook(root / name, notebook)
    drawn = stills(notebook)
    if [each.is_interactive for each in drawn] != [each.is_interactive for each in due]:
        raise CourseError(f"{name} now draws other figures. Run `course sync {Path(name).stem}`.")
    write_files(folder, {f"still-{at}.png": figure.still for at, figure in enumerate(drawn)})
