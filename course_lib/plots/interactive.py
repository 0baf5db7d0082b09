"""Figures that redraw when a slider moves, and leave a still where no kernel runs."""

import gc
import html
import os
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from PIL import Image

from .output import encode, image_tag, publish, screen_size, take_picture

__all__ = ["interact", "slider"]

# The tests set this variable, so that running a lesson also tries both ends of each slider.
DRAW_EXTREMES = "COURSE_DRAW_EXTREMES"


def slider(values: Iterable[Any], start: Any = None, label: str = "") -> ipywidgets.SelectionSlider:
    """A slider over `values` (numbers or words), set to the first one or to the one nearest `start`."""
    values = list(values)
    if start is None:
        start = values[0]
    elif not isinstance(start, str):
        start = min(values, key=lambda value: abs(value - start))
    return ipywidgets.SelectionSlider(
        options=[
            (f"{round(value, 12) + 0:.4g}" if isinstance(value, float) else str(value), value)
            for value in values
        ],
        value=start,
        description=label,
        continuous_update=False,  # or a drag would queue a redraw for every value it passes
        style={"description_width": "8em"},
        layout={"width": "32em", "max_width": "95%"},
    )


def interact(draw: Callable[..., object], alt: str, /, **sliders: ipywidgets.SelectionSlider) -> None:
    """Show the figure that `draw` makes, and redraw it whenever a slider moves.

    `draw` takes one argument for each slider. It starts a figure and draws on it, but does not show it.
    It always sees the notebook's variables as they are now, even if a later cell reuses a name such as X.
    """
    namespace = getattr(draw, "__globals__", {})
    remembered = dict(namespace)

    def picture(**changed: Any) -> Image.Image:
        already_open = set(plt.get_fignums())
        latest = dict(namespace)
        namespace.update(remembered)
        try:
            draw(**({name: control.value for name, control in sliders.items()} | changed))
            return take_picture()
        finally:
            namespace.update(latest)
            for number in set(plt.get_fignums()) - already_open:
                plt.close(number)

    def tag(frame: Image.Image) -> str:
        return image_tag(encode(frame, compress_level=1), alt, **screen_size(frame))

    def redraw(_change: object) -> None:
        try:
            view.value = tag(picture())
        except Exception as error:  # JupyterLab would hide it in its log and keep the old picture
            view.value = f"<pre>{html.escape(f'{type(error).__name__}: {error}')}</pre>"

    still = picture()
    gc.freeze()  # or every few redraws would pause while the collector walks through all loaded modules
    view = ipywidgets.HTML(tag(still))  # unlike ipywidgets.Image, it can carry alt text
    for name, control in sliders.items():
        control.description = control.description or name
        control.observe(redraw, "value")
    if os.environ.get(DRAW_EXTREMES):
        for setting in _extremes(sliders):
            picture(**setting)
    box = ipywidgets.VBox([*sliders.values(), view])
    widget = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    publish(still, alt, {"application/vnd.jupyter.widget-view+json": widget})


def _extremes(sliders: dict[str, ipywidgets.SelectionSlider]) -> list[dict[str, Any]]:
    """Each slider at each end with the others left alone, then all low and all high."""
    low, high = ({name: control.options[end][1] for name, control in sliders.items()} for end in (0, -1))
    alone = [{name: end[name]} for name in sliders for end in (low, high)]
    return [*alone, low, high] if len(sliders) > 1 else alone
