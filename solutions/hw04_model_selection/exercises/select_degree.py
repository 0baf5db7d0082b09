"""Points, cases, known mistakes and other right answers for `select_degree`."""

import numpy as np

from course_lib import LinearRegression, Pipeline, PolynomialFeatures, Standardizer
from course_lib.evaluation import rms_error
from course_tools.authoring import Case, Exercise

from .shared import rms


def hidden_selections(rng):
    def case(rows, degrees, curve):
        x = rng.permutation(np.linspace(-2, 2, rows))
        y = curve(x) + rng.normal(0, 0.6, rows)
        return Case(x, y, *np.split(rng.permutation(rows), [rows // 2, 3 * rows // 4]), degrees)

    candidates = [[1, 2, 3, 4, 5], [5, 3, 1], [2, 4], [3]]
    return [
        *(
            case(int(rng.integers(20, 30)), degrees, curve)
            for degrees in candidates
            for curve in (np.sin, np.exp, np.square)
        ),
        case(60, [2, 1, 3], lambda x: 4 * x**2 + 2 * x**3).when(
            "the error rises before it falls to its lowest"
        ),
    ]


ten_points = (
    np.array([-2.0, -1.0, 0.0, 1.0, 2.0, -1.5, 0.5, 1.5, -0.5, 2.5]),
    np.array([1.0, 1.5, 0.0, 1.0, 5.0, 0.5, 1.0, 3.5, 1.5, 3.5]),
    *np.split(np.arange(10), [5, 8]),
)
selection = Exercise(
    "select_degree",
    points=(5, 9),
    review="05_model_selection: The whole procedure, on real houses",
    visible=[
        Case(
            np.array([-2.0, 0.0, 2.0, -1.0, 1.0, 3.0]),
            np.array([4.0, 0.0, 4.0, 1.0, 1.0, 7.0]),
            *np.split(np.arange(6), [3, 5]),
            [1, 2],
        ),
        # The training rows favour degree 4, the validation rows degree 2 and the test rows degree 1.
        Case(*ten_points, [4, 3, 2, 1]),
        # The same rows, so that taking the last degree is not mistaken for choosing by the test rows.
        Case(*ten_points, [1, 2, 4, 3]),
        Case(*ten_points, [3, 4, 2, 1]).when("the error rises before it falls to its lowest"),
    ],
    hidden=hidden_selections,
    rtol=1e-5,  # the normal equations lose some digits at degree 5
    allowed=[
        "polynomial_features",
        "LinearRegression",
        "rms_error",
        "Pipeline",
        "Standardizer",
        "PolynomialFeatures",
    ],
)


def polynomial_error(x, y, p, fitted_on, scored_on):
    return rms(np.polyval(np.polyfit(x[fitted_on], y[fitted_on], p), x[scored_on]) - y[scored_on])


def procedure(x, y, degrees, choose, report):
    """`choose` and `report` each name the rows to fit on and the rows to score on."""
    best = min(degrees, key=lambda p: polynomial_error(x, y, p, *choose))
    return best, polynomial_error(x, y, best, *report)


@selection.mistake(
    "Your degree is the one with the lowest test error. The choice must come from the validation rows alone."
)
def tunes_on_test(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, test), (np.r_[train, validation], test))


@selection.mistake(
    "You report the lowest test error among the degrees. The test rows must not make the choice."
)
def lowest_test_error(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, test), (train, test))


@selection.mistake(
    "You always choose the highest degree, as the training error would. Choose the one with the lowest "
    "validation error."
)
def tunes_on_training(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, train), (np.r_[train, validation], test))


@selection.mistake(
    "The degree is right, but your final model learns from the training rows only. See step 2."
)
def no_refit(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (train, test))


@selection.mistake(
    "The degree is right, but you refit on all the rows, so the model has seen the test answers."
)
def refits_on_everything(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (np.arange(len(x)), test))


@selection.mistake("You report the winner's validation error, which flatters it. Report on the test rows.")
def reports_validation_error(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (train, validation))


@selection.mistake("The error is right, but you return the winner's position in `degrees`, not the degree.")
def position_of_degree(x, y, train, validation, test, degrees):
    best, error = procedure(x, y, degrees, (train, validation), (np.r_[train, validation], test))
    return degrees.index(best), error


@selection.mistake(
    "The degree is right, but the error is that of the last degree in `degrees`. Refit the winner."
)
def refits_last_degree(x, y, train, validation, test, degrees):
    best, _ = procedure(x, y, degrees, (train, validation), (train, validation))
    return best, polynomial_error(x, y, degrees[-1], np.r_[train, validation], test)


@selection.mistake("You take the winner's position plus 1 for its degree. `degrees` need not be 1, 2, 3, ….")
def position_plus_one(x, y, train, validation, test, degrees):
    best = 1 + int(np.argmin([polynomial_error(x, y, p, train, validation) for p in degrees]))
    return best, polynomial_error(x, y, best, np.r_[train, validation], test)


@selection.mistake(
    "Two arrays of different lengths meet entry by entry. Do you join row numbers with `+`? Between arrays, "
    "that adds them."
)
def adds_row_numbers(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (train + validation, test))


@selection.mistake(
    "You settle on a degree as soon as the next one does worse. A later one may do better still, so compare "
    "them all."
)
def stops_at_first_rise(x, y, train, validation, test, degrees):
    errors = [polynomial_error(x, y, p, train, validation) for p in degrees]
    best = degrees[np.argmax(np.diff([*errors, np.inf]) > 0)]
    return best, polynomial_error(x, y, best, np.r_[train, validation], test)


@selection.mistake("You always choose the lowest degree. Choose the one with the lowest validation error.")
def lowest_degree(x, y, train, validation, test, degrees):
    return min(degrees), polynomial_error(x, y, min(degrees), np.r_[train, validation], test)


@selection.alternative
def selection_by_polyfit(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (np.r_[train, validation], test))


@selection.alternative
def selection_by_pipelines(x, y, train, validation, test, degrees):
    X, known = x[:, None], [*train, *validation]
    models = [Pipeline(Standardizer(), PolynomialFeatures(p), LinearRegression()) for p in degrees]
    best = np.argmin(
        [rms_error(y[validation], m.fit(X[train], y[train]).predict(X[validation])) for m in models]
    )
    return np.array(
        [degrees[best], rms_error(y[test], models[best].fit(X[known], y[known]).predict(X[test]))]
    )
