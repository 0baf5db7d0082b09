"""The text of a slide's figure grows as far as it fits."""

import io

import numpy as np
import pytest
from courses import ROOT, code, notebook
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course_lib.plots.output import DOTS_PER_INCH
from course_tools.authoring.stored_outputs import run_notebook
from course_tools.publishing.frames import lesson_figures, stills
from course_tools.publishing.large_labels import LARGEST, enlarge, fitting_sizes


def long_title(ax):
    ax.set_title("A title that only just fits over its figure")


def crowded_ticks(ax):
    ax.set_xticks([0.3, 0.5], ["sandal", "sneaker"])


def tall_label(ax):
    ax.set_ylabel("error in thousands of dollars")


def legend_beside_data(ax):
    ax.scatter(0.4, 0.9, label="penguins")
    ax.legend(loc="upper left")


def close_notes(ax):
    ax.text(0.2, 0.5, "left note")
    ax.text(0.43, 0.5, "right note")


def full_unit(ax):
    ax.plot(0.5, 0.5, "o", ms=28)
    ax.text(0.5, 0.5, "0.88", ha="center")


def hidden_ticks(ax):
    crowded_ticks(ax)
    ax.set_axis_off()


@pytest.mark.parametrize(
    ("draw", "held_back"),
    [
        (long_title, ["title"]),
        (crowded_ticks, ["tick"]),
        (tall_label, ["axis"]),
        (legend_beside_data, ["legend"]),
        (close_notes, ["note"]),
        (full_unit, ["unit"]),
        (hidden_ticks, []),
    ],
)
def test_only_the_kind_of_text_that_lacks_room_is_held_back(draw, held_back):
    figure = Figure((4, 3), layout="constrained")
    FigureCanvasAgg(figure)
    ax = figure.add_subplot(xlim=(0, 1), ylim=(0, 1), yticks=[0.5], xlabel="x")
    draw(ax)
    sizes = fitting_sizes(figure)
    assert [kind for kind in LARGEST if sizes[kind] < LARGEST[kind]] == held_back
    enlarge(figure, sizes)
    assert ax.xaxis.label.get_fontsize() == sizes["axis"] > 10
    figure.set_dpi(DOTS_PER_INCH)
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())
    assert (pixels[:, [0, -1]] == 255).all() and (pixels[[0, -1]] == 255).all()


LETTERS = """from course_lib import plots
def write(count):
    ax = plots.panels(size=(2, 1))
    ax.set_axis_off()
    ax.text(0, 0.5, "H" * count, size=10, in_layout=False)
write(1)
plots.show("One letter")
plots.interact(write, "Letters", count=plots.slider([1, 2, 15]))
write(1)
plots.show("One letter again")"""


def letter_height(png):
    return (np.asarray(Image.open(io.BytesIO(png)).convert("L")) < 128).any(axis=1).sum()


def test_stills_grow_and_all_frames_share_the_size_that_fits_the_fullest(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    name, lesson = "notebooks/letters.ipynb", notebook([code(LETTERS)])
    run_notebook(ROOT / name, lesson)
    usual = letter_height(stills(lesson)[0].still)
    before, moving, after = lesson_figures(ROOT, {name: lesson}, large_labels=True)[name]
    [shared] = {letter_height(png) for png in [moving.still, *(path.read_bytes() for path in moving.frames)]}
    assert usual < shared < letter_height(before.still) == letter_height(after.still)
    assert letter_height(before.still) == pytest.approx(usual * LARGEST["note"] / 10, abs=1)
    assert lesson_figures(ROOT, {name: lesson}, draw=False)[name] == stills(lesson)  # the site has its own
