import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.special import expit

from course_lib import plots

plt.switch_backend("agg")
CORNERS, LABELS = [[-4, -4], [4, 4]], [0, 1]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_the_dashed_line_stands_where_the_curve_crosses_one_half():
    ax = plots.panels()
    plots.labels_and_curve(ax, lambda X: expit(2 * X - 3), [0, 4], LABELS, (-1, 5))
    (dashed,) = [line for line in ax.lines if line.get_linestyle() == "--"]
    assert dashed.get_xdata()[0] == pytest.approx(1.5, abs=0.01)


def test_probability_lines_lie_at_the_log_odds():
    ax = plots.panels()
    plots.probability_map(ax, lambda X: expit(X[:, 0]), CORNERS, LABELS)
    places = [lines.get_paths()[0].vertices[:, 0].mean() for lines in ax.collections[-3:]]
    assert places == pytest.approx([-np.log(9), 0, np.log(9)], abs=0.01)


def test_a_constant_probability_draws_no_lines():
    ax = plots.panels()
    plots.probability_map(ax, lambda X: np.full(len(X), 0.5), CORNERS, LABELS)
    assert all(getattr(drawn, "filled", True) for drawn in ax.collections)


def test_threshold_strips_put_each_example_in_its_class_strip():
    ax = plots.panels()
    plots.threshold_strips(ax, [0.9, 0.2, 0.6], ["b", "a", "b"], 0.7)
    first, second = (points.get_offsets() for points in ax.collections)
    assert (first[:, 0].tolist(), second[:, 0].tolist()) == ([0.2], [0.9, 0.6])
    assert first[:, 1].max() < 0.5 < second[:, 1].min()


def test_decision_surfaces_part_the_classes_in_one_two_and_three_dimensions():
    plots.decision_surfaces()
    panels = plt.gcf().axes
    assert len(panels) == 3
    for ax in panels:
        first, second = (getattr(line, "get_data_3d", line.get_data)() for line in ax.lines[:2])
        assert np.sum(first, axis=0).max() < 0 < np.sum(second, axis=0).min()
