import matplotlib.pyplot as plt
import numpy as np
import pytest

from course_lib import plots

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_bowl_puts_the_star_on_the_surface():
    ax = plots.panels(subplot_kw={"projection": "3d"})
    plots.loss_bowl(ax, lambda theta: theta[0] + 10 * theta[1], (0, 3), (0, 3), lowest=[1, 2])
    assert np.ravel(ax.lines[0].get_data_3d()).tolist() == [1, 2, 21]


def test_steps_lie_on_the_curve_and_do_not_move_the_view():
    ax = plots.panels()
    plots.steps_on_curve(ax, np.square, (-2, 2), [1, -3, 900])
    assert ax.lines[1].get_xydata().tolist() == [[1, 1], [-3, 9], [900, 810_000]]
    assert ax.get_xlim() == (-2, 2)
    assert ax.get_ylim()[1] < 5


def test_runs_of_different_lengths_share_a_logarithmic_axis():
    ax = plots.panels()
    plots.descent_curves(ax, {"short": [8, 4], "long": [8, 6, 5]}, every=0.5)
    assert [line.get_xdata().tolist() for line in ax.lines] == [[0, 0.5], [0, 0.5, 1]]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["short", "long"]
    assert ax.get_yscale() == "log"
