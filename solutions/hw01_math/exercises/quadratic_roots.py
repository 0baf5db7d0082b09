"""Points, cases, known mistakes and other right answers for `quadratic_roots`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_quadratics(rng):
    def cases(sign):
        p, q, r = rng.integers(2, 12, 3).tolist()
        coefficients = [
            (p, q, -r),  # two roots
            (p * p, -2 * p * q, q * q),  # a double root
            (p * p, 2 * p * q, q * q + 1),  # just short of the axis
            (1, 2 * q + 1, q * (q + 1)),  # the smallest positive discriminant
            (p, 0, -r),
            (p, q, 0),
            (p, 0, 0),
            (p, 0, r),
        ]
        return [Case(sign * a, sign * b, sign * c) for a, b, c in coefficients]

    return cases(1) + cases(-1)


roots = Exercise(
    "quadratic_roots",
    points=(4, 6),
    review="01_math_refresher: Functions, lines and polynomials",
    visible=[
        Case(2, -5, 2),
        Case(1, -6, 9).when("there is one root"),
        Case(1, 2, 5).when("there is no real root"),
        Case(-1, 1, 6).when("a is negative"),
        Case(4, 4, 1).when("there is one root"),
        Case(3, 1, -1),
    ],
    hidden=hidden_quadratics,
    forbidden=["scipy", "numpy.roots", "numpy.poly1d", "numpy.polynomial"],
)


def both_roots(a, b, c):
    """The formula's two values, the one with the minus sign first; none if they are not real."""
    discriminant = b**2 - 4 * a * c
    return [] if discriminant < 0 else [(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)]


@roots.mistake(
    "Your roots are a² times the right ones, as if a were above the fraction's line. Python reads `/ 2 * a` "
    "that way."
)
def multiplies_by_a(a, b, c):
    return sorted({root * a * a for root in both_roots(a, b, c)})


@roots.mistake("Your roots are a times the right ones. Look at the formula's denominator again.")
def divides_by_two(a, b, c):
    return sorted({root * a for root in both_roots(a, b, c)})


@roots.mistake("When the discriminant is 0 you list the same root twice. The roots must be distinct.")
def double_root_twice(a, b, c):
    return sorted(both_roots(a, b, c))


@roots.mistake("Your roots are right, but for a negative a the larger one comes first. Put them in order.")
def minus_root_first(a, b, c):
    return list(dict.fromkeys(both_roots(a, b, c)))


@roots.mistake("Your roots are right, but for a positive a the larger one comes first. Put them in order.")
def plus_root_first(a, b, c):
    return list(dict.fromkeys(both_roots(a, b, c)[::-1]))


@roots.mistake("Your roots have the wrong signs, as if the formula started with b. It starts with minus b.")
def plus_b(a, b, c):
    return sorted(set(both_roots(a, -b, c)))


@roots.mistake("With no real roots you return None. The statement asks for an empty list.")
def none_for_no_roots(a, b, c):
    return sorted(set(both_roots(a, b, c))) or None


NEGATIVE_ROOT = "You take the root of a negative discriminant, which gives nan. Test its sign first."


@roots.mistake(NEGATIVE_ROOT)
def nan_roots(a, b, c):
    root = np.sqrt(b**2 - 4 * a * c)
    return [-b / (2 * a)] if root == 0 else sorted([(-b - root) / (2 * a), (-b + root) / (2 * a)])


@roots.mistake(NEGATIVE_ROOT)
def one_nan_root(a, b, c):
    return np.unique((-b + np.array([-1, 1]) * np.sqrt(b**2 - 4 * a * c)) / (2 * a))


@roots.mistake("You return a single root as a bare number. It belongs in a list of one.")
def bare_double_root(a, b, c):
    found = sorted(set(both_roots(a, b, c)))
    return found[0] if len(found) == 1 else found


@roots.mistake(
    "A `math` function refuses its input, probably the root of a negative discriminant. Test its sign first."
)
def root_of_negative(a, b, c):
    root = math.sqrt(b**2 - 4 * a * c)
    return sorted({(-b - root) / (2 * a), (-b + root) / (2 * a)})


@roots.mistake(
    "When there is just one root, yours is a² times too large. Python reads `/ 2 * a` as: divide by 2, then "
    "multiply by a."
)
def double_root_times_a(a, b, c):
    return [-b / 2 * a] if b**2 == 4 * a * c else sorted(both_roots(a, b, c))


@roots.mistake(
    "With two roots you return None. Is a `return` missing, or do you return what `.sort()` gives, which is "
    "None?"
)
def returns_sort(a, b, c):
    found = list(set(both_roots(a, b, c)))
    return found.sort() if len(found) == 2 else found


@roots.mistake("`^` is not a power in Python. A power is `**`.")
def caret_for_square(a, b, c):
    discriminant = b ^ 2 - 4 * a * c
    if discriminant < 0:
        return []
    return sorted({(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)})


@roots.mistake("When the discriminant is 0 you find no root. The curve then touches the axis at one point.")
def no_double_root(a, b, c):
    return sorted(both_roots(a, b, c)) if b**2 > 4 * a * c else []


@roots.alternative
def from_the_vertex(a, b, c):
    middle, gap_squared = -b / (2 * a), (b * b - 4 * a * c) / (4 * a * a)
    if gap_squared <= 0:
        return () if gap_squared else (middle,)
    return middle - gap_squared**0.5, middle + gap_squared**0.5


@roots.alternative
def by_eigenvalues(a, b, c):
    count = 1 + np.sign(b * b - 4 * a * c)
    return np.sort(np.linalg.eigvals([[-b / a, -c / a], [1, 0]]).real)[:count]
