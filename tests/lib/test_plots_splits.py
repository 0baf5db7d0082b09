import matplotlib.pyplot as plt

from course_lib import plots
from course_lib.evaluation import kfold

plt.switch_backend("agg")


def test_fold_roles_hatches_each_rounds_validation_rows_and_the_test_rows():
    folds, ax = kfold(7, k=3), plots.panels()
    plots.fold_roles(ax, folds, test=[7, 8])
    plt.close()
    hatches = {tuple(round(at) for at in tile.get_center()): tile.get_hatch() or "" for tile in ax.patches}
    for line, (_, validation) in enumerate(folds):
        expected = ["//" if row in validation else "" for row in range(7)] + ["xx", "xx"]
        assert [hatches[row, line] for row in range(9)] == expected
