"""Time fit plus predict for every model beside scikit-learn, and print Markdown tables.

    python benchmarks/library.py [--threads N]

Both sides get the same data and objective; networks and perceptrons get the same epochs. The sides take
turns, and the best time of each counts.

scikit-learn's default tolerances give the same test scores as ours, but fewer digits of θ. So each table has
a second speed-up, over its quickest setting that gets θ to 1e-6. Where none applies, the first is repeated.
"""

import argparse
import compileall
import subprocess
import sys
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import scipy
import sklearn
from sklearn import clone, exceptions, linear_model, neighbors, neural_network
from threadpoolctl import threadpool_limits

import course_lib as ours
from course_lib.evaluation import accuracy, rms_error

MIN_REPEATS, SECONDS_PER_CASE = 3, 1.0
LAM = 0.01


def simulate(N, d, queries, classes=0):
    """Correlated features and a noisy linear target; with `classes`, the strongest of several as a label."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N + queries, d)) + 0.5 * rng.normal(size=(N + queries, 1))
    signals = X @ rng.normal(size=(d, classes or 1)) / np.sqrt(d)
    signals += 0.3 * rng.normal(size=signals.shape)
    y = signals.argmax(axis=1) if classes else signals[:, 0]
    return X[:N], y[:N], X[N:], y[N:]


def cases(N, d, queries, knn_rows, epochs, batch_size):
    """(name, our model, their model, data) for every model."""
    numbers, two, three = (simulate(N, d, queries, classes) for classes in (0, 2, 3))
    logistic = partial(linear_model.LogisticRegression, max_iter=1000)
    yield "LinearRegression", ours.LinearRegression(), linear_model.LinearRegression(), numbers
    yield "Ridge", ours.Ridge(LAM), linear_model.Ridge(2 * N * LAM), numbers
    yield "Lasso", ours.Lasso(LAM), linear_model.Lasso(LAM), numbers
    yield "Logistic, no penalty", ours.LogisticRegression(), logistic(C=np.inf), two
    yield "Logistic, L2", ours.LogisticRegression(LAM), logistic(C=1 / (2 * N * LAM)), two
    yield "Logistic, L2, 3 classes", ours.LogisticRegression(LAM), logistic(C=1 / (2 * N * LAM)), three
    liblinear = logistic(C=1 / (N * LAM), l1_ratio=1, solver="liblinear", random_state=0)
    yield "Logistic, L1", ours.LogisticRegression(LAM, "l1"), liblinear, two
    perceptron = linear_model.Perceptron(max_iter=epochs, shuffle=False, tol=None)
    yield "Perceptron", ours.Perceptron(epochs), perceptron, two
    for name, data in [("MLPClassifier", three), ("MLPRegressor", numbers)]:
        network = getattr(ours, name)((32,), epochs=epochs, step=0.003, batch_size=batch_size)
        peer = getattr(neural_network, name)(hidden_layer_sizes=(32,), alpha=0, learning_rate_init=0.003)
        peer.set_params(max_iter=epochs, n_iter_no_change=epochs, batch_size=batch_size, random_state=0)
        yield name, network, peer, data
    for features in (2, 64):
        for kind, classes in [("Classifier", 3), ("Regressor", 0)]:
            models = getattr(ours, f"KNN{kind}")(5), getattr(neighbors, f"KNeighbors{kind}")(5)
            yield f"KNN{kind}, d = {features}", *models, simulate(N, features, knn_rows, classes)


def best_times(*jobs):
    """The shortest time of each job, in seconds, running them in turn."""
    times, deadline = [], time.perf_counter() + SECONDS_PER_CASE
    while len(times) < MIN_REPEATS or time.perf_counter() < deadline:
        marks = [time.perf_counter()]
        for job in jobs:
            job()
            marks.append(time.perf_counter())
        times.append(np.diff(marks))
    return np.min(times, axis=0)


def fit_and_predict(model, X, y, queries):
    return model.fit(X, y).predict(queries)


def precise_peers(model, peer, X, y):
    """Copies of an iterative linear peer, one per solver, at the loosest tolerance that gives θ to 1e-6."""
    if isinstance(peer, linear_model.Lasso):
        choices = [{"precompute": False}, {"precompute": True}]
    elif getattr(peer, "solver", None) == "lbfgs":  # liblinear penalises the bias, so it never gets there
        choices = [{"solver": solver} for solver in ("lbfgs", "newton-cg", "newton-cholesky")]
    else:
        return
    coef = model.fit(X, y).coef_
    for choice in choices:
        for tol in np.logspace(-4, -10, 7):
            candidate = clone(peer).set_params(tol=tol, **choice).fit(X, y)
            if np.abs(candidate.coef_ - coef).max() <= 1e-6:
                yield candidate
                break


def compare(title, cases):
    print(f"\n### {title}\n")
    print("| Model | Ours, ms | scikit-learn, ms | Speed-up | With θ to 1e-6 | Test score, ours / theirs |")
    print("| --- | ---: | ---: | ---: | ---: | --- |")
    speedups = []
    for name, model, peer, (X, y, queries, truth) in cases:
        models = [model, peer, *precise_peers(model, peer, X, y)]
        mine, theirs, *precise = best_times(*(partial(fit_and_predict, m, X, y, queries) for m in models))
        metric = rms_error if y.dtype == float else accuracy
        scores = " / ".join(f"{metric(truth, m.predict(queries)):.3f}" for m in (model, peer))
        speedups.append((theirs / mine, min(precise, default=theirs) / mine))
        times = f"{1000 * mine:.2f} | {1000 * theirs:.2f}"
        print(f"| {name} | {times} | {ratios(speedups[-1])} | {metric.__name__} {scores} |", flush=True)
    print(f"| **Geometric mean** | | | {ratios(map(geometric_mean, zip(*speedups)))} | |")
    print(f"| **Lowest** | | | {ratios(map(min, zip(*speedups)))} | |")


def ratios(values):
    return " | ".join(f"{value:.2f}×" for value in values)


def knn_memory():
    print("\n### k-NN's peak memory in predict, 20,000 rows × 64\n\n| Queries | MB |\n| ---: | ---: |")
    for count in (500, 2000, 8000):
        X, y, queries, _ = simulate(20_000, 64, count, classes=3)
        model = ours.KNNClassifier(5).fit(X, y)
        tracemalloc.start()
        model.predict(queries)
        print(f"| {count:,} | {tracemalloc.get_traced_memory()[1] / 1e6:.0f} |")
        tracemalloc.stop()


def import_times():
    for package in (ours, np, scipy, sklearn):  # an uncompiled package looks slower than it is
        compileall.compile_dir(Path(package.__file__).parent, quiet=2)
    commands = [[sys.executable, "-c", f"import {name}"] for name in ("course_lib", "sklearn.linear_model")]
    mine, theirs = best_times(*(partial(subprocess.run, command, check=True) for command in commands))
    print(
        f"\nStarting Python and importing: course_lib {mine:.2f} s, sklearn.linear_model {theirs:.2f} s",
        end="",
    )
    print(f" (ratio {mine / theirs:.2f}).")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--threads", type=int, default=1, help="BLAS and OpenMP threads for both sides")
    threads = parser.parse_args().threads
    for category in (ours.ConvergenceWarning, exceptions.ConvergenceWarning):  # epochs are fixed on purpose
        warnings.simplefilter("ignore", category)
    print(*(f"{package.__name__} {package.__version__}," for package in (np, scipy, sklearn)), end=" ")
    print(f"threads: {threads}.")
    with threadpool_limits(threads):
        compare("200 rows × 5 columns, 200 queries", cases(200, 5, 200, 200, epochs=50, batch_size=32))
        large = cases(100_000, 50, 10_000, 2000, epochs=3, batch_size=200)
        compare("100,000 rows × 50 columns, 10,000 queries (k-NN: 2,000)", large)
        knn_memory()
    import_times()


if __name__ == "__main__":
    main()
