import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

from course_lib import plots
from course_lib.gates import xor_network

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def shade_at(ax, point):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    across, up = ax.transData.transform(point).round().astype(int)
    red, _, blue, _ = pixels[len(pixels) - up, across].astype(int)
    return "orange" if red > blue else "blue" if blue > red else "none"


@pytest.mark.parametrize("w", [(-1.5, 1, 1), (1, -2, 0), (0.5, 0, 1), (0, 0, 0), (2, 0, 0)])
def test_the_orange_side_is_where_the_unit_fires(w):
    ax = plots.panels()
    plots.gate(ax, [[-1, -1], [1, 1]], [-1, 1], w)
    for point in [(1.6, 1.4), (-1.6, 1.4), (1.6, -1.4), (-1.6, -1.4)]:
        assert shade_at(ax, point) == ("orange" if np.dot(w, [1, *point]) > 0 else "blue")
    assert (ax.get_xlim(), ax.get_ylim()) == ((-2, 2), (-2, 2))


def test_sign_regions_of_xor_alternate():
    ax = plots.panels()
    plots.sign_regions(ax, xor_network(), star=(0, 0))
    corners = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    assert [shade_at(ax, corner) for corner in corners] == ["blue", "orange", "blue", "orange"]


def test_the_cliffs_arrow_starts_on_the_edge_and_points_uphill():
    plots.cliff([-5, 3, 4])
    (arrow,) = plt.gcf().axes[1].texts
    assert arrow.xyann == pytest.approx((0.6, 0.8))
    assert arrow.xy == pytest.approx((1.2, 1.6))


def test_wiring_draws_an_arrow_that_skips_a_layer():
    ax = plots.panels()
    places = {"x": (0, 0), "hidden": (1, 1), "out": (2, 0)}
    plots.wiring(ax, places, {("x", "hidden"): 1, ("x", "out"): -2})
    arrows = {(text.xyann, text.xy): text.arrow_patch for text in ax.texts if not text.get_text()}
    assert to_hex(arrows[(0, 0), (2, 0)].get_edgecolor()) == to_hex(plots.RED)
    assert [text.get_position() for text in ax.texts if text.get_text() == "−2"] == [(1, 0)]


def test_wiring_names_a_unit_without_a_place():
    with pytest.raises(ValueError, match="'out'"):
        plots.wiring(plots.panels(), {"x": (0, 0)}, {("x", "out"): 1})
