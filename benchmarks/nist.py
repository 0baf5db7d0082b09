"""Correct digits on NIST's linear least-squares reference problems, beside scikit-learn's defaults.

    python benchmarks/nist.py FOLDER

FOLDER holds NAME.csv (a header, then y and the variables) for each problem, and solutions.json, which maps
each NAME to its polynomial `degree` and certified `theta`, bias first.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from sklearn import linear_model

from course_lib import LinearRegression
from course_lib.features import polynomial_features


def correct_digits(model, certified):
    """The digits that are right in the worst coefficient, from 0 to 15."""
    theta = np.concatenate([[model.intercept_], model.coef_])
    return -np.log10(np.clip(np.max(np.abs(theta / certified - 1)), 1e-15, 1)) + 0.0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    print("| Problem | course_lib | scikit-learn |\n| --- | ---: | ---: |")
    for name, solution in json.loads((folder / "solutions.json").read_text()).items():
        table = np.loadtxt(folder / f"{name}.csv", delimiter=",", skiprows=1)
        X, y = polynomial_features(table[:, 1:], solution["degree"]), table[:, 0]
        ours, theirs = (
            correct_digits(model.fit(X, y), solution["theta"])
            for model in (LinearRegression(), linear_model.LinearRegression())
        )
        print(f"| {name} | {ours:.1f} | {theirs:.1f} |")


if __name__ == "__main__":
    main()
