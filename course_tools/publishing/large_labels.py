"""Enlarging a figure's text for the back of a room, as far as it fits."""

import copy
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from course_lib.plots import interactive, output

# In points, for each kind of text. A "unit" is written inside a marker, as in a network.
LARGEST = {"title": 16, "axis": 16, "tick": 15, "legend": 14, "note": 14, "unit": 14}
SMALLEST = 10
SPACE = 0.5  # between two texts of one kind, in their size
SLACK = 4  # pixels above and below a text, in which there is little ink


def use_large_labels() -> None:
    """From now on this kernel's figures have large labels. Call it after `draw_frames_into`."""
    take_picture, draw_frames = output.take_picture, interactive.watchers.pop()
    fitted: list[dict[str, int]] = []
    settled: dict[str, int] = {}

    def take_large_picture() -> Image.Image:
        figure = plt.gcf()
        plt.close(figure)  # for a moment, or pyplot would adopt its copies
        fitted.append(settled or fitting_sizes(figure))
        enlarge(plt.figure(figure), fitted[-1])
        return take_picture()

    def draw_steady_frames(picture: Callable[..., Image.Image], sliders: dict[str, Any]) -> None:
        """All frames get the sizes that fit the start and both ends, so that no label jumps."""
        for end in (0, -1):
            picture(**{name: control.options[end][1] for name, control in sliders.items()})
        settled.update({kind: min(sizes[kind] for sizes in fitted[-3:]) for kind in LARGEST})
        draw_frames(picture, sliders)
        settled.clear()

    vars(output)["take_picture"] = vars(interactive)["take_picture"] = take_large_picture
    interactive.watchers.append(draw_steady_frames)


def fitting_sizes(figure: Figure) -> dict[str, int]:
    """The largest sizes at which no kind of text is more in the way than it is now."""
    # Each trial gets a copy, as a figure's layout shifts every time that it is drawn.
    sizes, usual = dict(LARGEST), clashes(copy.deepcopy(figure))
    while True:
        enlarge(trial := copy.deepcopy(figure), sizes)
        too_large = {kind for kind, _ in clashes(trial) - usual if sizes[kind] > SMALLEST}
        if not too_large:
            return sizes
        sizes |= {kind: sizes[kind] - 1 for kind in too_large}


def enlarge(figure: Figure, sizes: dict[str, int]) -> None:
    for ax in figure.findobj(Axes):
        ax.tick_params(labelsize=sizes["tick"])  # so that Matplotlib makes fewer ticks
    for text, kind in _kinds(figure).items():
        text.set_fontsize(max(float(text.get_fontsize()), sizes[kind]))


def clashes(figure: Figure) -> Counter[tuple[str, str]]:
    """How often each kind of text meets each obstacle: an edge, its marker's rim, data or a kind of text."""
    figure.set_dpi(output.DOTS_PER_INCH)  # a copy forgets it
    figure.draw_without_rendering()
    unseen = set(_unseen(figure))
    kinds = {text: kind for text, kind in _kinds(figure).items() if text.get_visible() and text not in unseen}
    # An annotation's own extent would include its arrow.
    boxes = {text: Text.get_window_extent(text) for text in kinds if text.get_text()}
    found: Counter[tuple[str, str]] = Counter()
    for text, box in boxes.items():
        found[kinds[text], "side"] += box.xmin < 0 or box.xmax > figure.bbox.xmax
        found[kinds[text], "top or bottom"] += box.ymin < 0 or box.ymax > figure.bbox.ymax
    for text, other in itertools.permutations(boxes, 2):
        gap = SPACE * float(text.get_fontsize()) * figure.dpi / 72 if kinds[text] == kinds[other] else 0
        found[kinds[text], kinds[other]] += boxes[text].padded(gap, -SLACK).overlaps(boxes[other])
    for ax in figure.axes:
        for text, points in _units(ax).items():
            found["unit", "rim"] += text.get_window_extent().width > 0.9 * points * figure.dpi / 72
        if legend := ax.get_legend():
            found["legend", "data"] += _data_under(ax, legend.get_window_extent())
    return found


def _kinds(figure: Figure) -> dict[Text, str]:
    kinds = dict.fromkeys(figure.findobj(Text), "title")
    for ax in figure.findobj(Axes):
        kinds |= dict.fromkeys(ax.texts, "note") | dict.fromkeys(_units(ax), "unit")
    for axis in figure.findobj(Axis):
        kinds |= dict.fromkeys(axis.findobj(Text), "tick") | {axis.label: "axis"}
    for legend in figure.findobj(Legend):
        kinds |= dict.fromkeys(legend.findobj(Text), "legend")
    return kinds


def _units(ax: Axes) -> dict[Text, float]:
    """The texts that stand on a lone marker, each with the marker's width in points."""
    widths = {tuple(np.ravel(line.get_xydata())): line.get_markersize() for line in ax.lines}
    return {text: widths[text.get_position()] for text in ax.texts if text.get_position() in widths}


def _unseen(figure: Figure) -> Iterator[Text]:
    """Matplotlib keeps the labels of axes that are off, and of ticks beyond an axis's ends."""
    for axis in figure.findobj(Axis):
        low, high = sorted(axis.get_view_interval())
        if not (axis.axes.axison and axis.get_visible()):
            yield from axis.findobj(Text)
        for tick in axis.get_major_ticks() + axis.get_minor_ticks():
            if not low <= tick.get_loc() <= high:
                yield from tick.findobj(Text)


def _data_under(ax: Axes, box: Bbox) -> int:
    lines = [line.get_transform().transform_path(line.get_path()) for line in ax.lines]
    dots = [each.get_offset_transform().transform(each.get_offsets()) for each in ax.collections]
    return sum(line.intersects_bbox(box, filled=False) for line in lines) + sum(map(box.count_contains, dots))
