"""A problem's figure as a small picture."""

import base64
import io
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

import matplotlib.figure
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from course_lib.plots.output import SCREEN_PIXELS_PER_INCH, image_tag  # the import sets the course's style
from course_tools.authoring.problem import Figure
from course_tools.errors import CourseError

INCHES = (5.2, 3.2)
FOR_SCREEN, FOR_PRINT = 120, 200  # dots per inch
COLOURS = 64


class Picture(NamedTuple):
    png: bytes
    alt: str

    @property
    def base64(self) -> str:
        return base64.b64encode(self.png).decode()

    def tag(self, address: str = "") -> str:
        """It holds the picture itself, unless it is given the address of a copy."""
        tag = image_tag(self.base64, self.alt, *(round(side * SCREEN_PIXELS_PER_INCH) for side in INCHES))
        return tag.replace(f"data:image/png;base64,{self.base64}", address) if address else tag


class _CurveRecorder:
    """Stands in for Axes, which would take seconds for a proof's seeds. It ignores all but `plot`."""

    def __init__(self) -> None:
        self.curves: dict[str, dict[Any, float]] = {}

    def plot(self, xs: Iterable[Any], ys: Iterable[float], *_: Any, label: str = "", **__: Any) -> None:
        if label:
            self.curves[label] = dict(zip(xs, ys))

    def __getattr__(self, name: str) -> Self:
        return self

    def __call__(self, *_: Any, **__: Any) -> Self:
        return self


def curves_of(draw: Callable[[Any], object]) -> dict[str, dict[Any, float]]:
    """What `draw` plots, as {label: {x: y}}, so that a `check` can read the figure as a student does."""
    draw(ax := _CurveRecorder())
    return ax.curves


def picture_of(figure: Figure, dots_per_inch: int = FOR_SCREEN) -> Picture:
    canvas = FigureCanvasAgg(matplotlib.figure.Figure(INCHES, dots_per_inch))
    try:
        figure.draw(canvas.figure.subplots())
        pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    except Exception as error:
        raise CourseError(f"The figure {figure.draw.__qualname__} raises {error!r}.") from error
    drawn, file = Image.frombytes("RGBA", size, pixels).convert("RGB"), io.BytesIO()
    drawn.quantize(COLOURS, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return Picture(file.getvalue(), figure.alt)
