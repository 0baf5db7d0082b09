import matplotlib.pyplot as plt
import numpy as np
import pytest

from course_lib import plots
from course_lib.calculus import numerical_gradient

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_an_arrow_runs_from_its_start_by_the_vector():
    ax = plots.panels()
    plots.vector_arrow(ax, (3, -1), "v", start=(1, 2))
    arrow, label = ax.texts
    assert (arrow.xyann, arrow.xy) == ((1, 2), (4, 1))
    assert (label.get_text(), label.xy) == ("v", (4, 1))


def test_a_graph_follows_its_function_over_the_span():
    ax = plots.panels()
    plots.function_graph(ax, np.exp, (-1, 2))
    x, y = ax.lines[-1].get_data()
    assert (x[0], x[-1]) == (-1, 2)
    assert np.allclose(np.log(y), x)


def test_stretched_subtraction_pales_only_the_repeats():
    plots.stretched_subtraction([[10], [20]], [1, 2, 3])
    column, row, result = (
        [text.get_text() for text in ax.texts[:-1] if text.get_color() == plots.INK] for ax in plt.gcf().axes
    )
    assert (column, row, result) == (["10", "20"], ["1", "2", "3"], ["9", "8", "7", "19", "18", "17"])


def test_the_hemispheres_tangents_have_the_partial_derivatives_as_slopes():
    plots.hemisphere_slices(5, x=1, y=-2)
    tangents = [ax.lines[1].get_data() for ax in plt.gcf().axes[1:]]
    slopes = [np.polyfit(x, y, 1)[0] for x, y in tangents]
    assert np.allclose(slopes, numerical_gradient(lambda point: np.sqrt(25 - point @ point), [1, -2]))
