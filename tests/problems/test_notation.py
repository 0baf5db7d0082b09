from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from matplotlib.figure import Figure

from course_tools.authoring import notation as n
from course_tools.authoring.problem import number
from course_tools.authoring.problem_figures import curves_of


@pytest.mark.parametrize(
    ("written", "by_hand"),
    [
        (n.exact(0.1 + 0.2), "0.3"),
        (n.factor(-1e-12), "0"),
        (n.total(np.array([-2, -3, 0])), "-2 - 3 + 0"),
        (n.combination([1, -1, 0, 11], ["", "x", "y", "z"]), "1 - x + 11z"),
        (n.combination([0, 1], ["", "x"]), "x"),
        (n.combination([0], ["x"]), "0"),
        (n.products([2, -1], [3, 4]), r"2 \cdot 3 + (-1) \cdot 4"),
        (n.squares([2, -3]), "2^2 + (-3)^2"),
        (n.vector(np.array([2.0, -0.5])), "(2, -0.5)"),
        (n.matrix([[1, 2], [3, 4]]), r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"),
        (n.table(["Flat", "$x$"], [["A", np.int64(-3)]]), "| Flat | $x$ |\n| --- | ---: |\n| A | −3 |"),
        (n.listed(["A"]), "A"),
        (n.listed([1, 2, 3]), "1, 2 and 3"),
        (n.counted(1, "example"), "1 example"),
        (n.counted(0, "example"), "0 examples"),
    ],
)
def test_numbers_are_written_as_by_hand(written, by_hand):
    assert written == by_hand


def test_halves_round_away_from_zero():
    halves = [Decimal(k) / 1000 for k in range(-20005, 20010, 10)]
    expected = [half.quantize(Decimal("0.01"), ROUND_HALF_UP) for half in halves]
    assert [Decimal(number(float(half))) for half in halves] == expected


def test_the_curves_read_from_a_figure_are_those_on_real_axes():
    def draw(ax):
        ax.plot([1, 2], [3, 4], "o-", label="held-out", color="red")
        ax.plot([1, 2], [0, 0])
        ax.xaxis.set_ticks([1, 2])
        ax.legend().set_title("Errors")

    draw(ax := Figure().subplots())
    lines, labels = ax.get_legend_handles_labels()
    assert curves_of(draw) == {label: dict(line.get_xydata()) for line, label in zip(lines, labels)}
