"""Points, cases, known mistakes and other right answers for `mean_between`."""

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_groups(rng):
    return [
        Case(rng.normal(200, 50, 40), rng.uniform(0, 10, 40), 2.5, 7.5),
        Case(rng.integers(50, 500, 30), rng.permutation(30) % 6, 2, 4).when(
            "some keys equal `low` or `high`"
        ),
        Case(rng.normal(size=9), rng.permutation(9) - 4, -3, -2).when("the keys are negative"),
        Case(rng.permutation(50)[[0, 0, 1, 2]], np.array([1, 2, 3, 8]), 0, 5).when("values repeat"),
    ]


group = Exercise(
    "mean_between",
    points=(3, 5),
    review="00b_python: Picking by a condition: masks",
    visible=[
        Case(np.array([100, 150, 175, 400]), np.array([900, 1400, 1650, 1700]), 1400, 1700),
        Case(np.array([5.0, -1.0, 2.5, 8.0, 4.0]), np.array([3, 1, 2, 0, 2]), 1, 3),
        Case(np.array([2.0, 7.5, -4.0, 1.25]), np.array([0, 9, 1, -2]), 0, 2),
        Case(np.array([6, 6, 1, 15, 6]), np.array([2, 3, 9, 4, 0]), 1, 5).when("values repeat"),
    ],
    hidden=hidden_groups,
)


@group.mistake("A key that equals `high` gets into your group. The statement leaves it out.")
def includes_high(values, keys, low, high):
    return values[(keys >= low) & (keys <= high)].mean()


@group.mistake("A key that equals `low` is missing from your group. The statement lets it in.")
def excludes_low(values, keys, low, high):
    return values[(keys > low) & (keys < high)].mean()


@group.mistake("You average the keys. They only choose the group; the mean is of the values.")
def averages_keys(values, keys, low, high):
    return keys[(keys >= low) & (keys < high)].mean()


@group.mistake(
    "Python wants a single True or False here, and has a whole mask. That happens with `if`, with `and`, "
    "with `a <= b < c`, and with `&` between comparisons that have no parentheses."
)
def chained_comparison(values, keys, low, high):
    return values[low <= keys < high].mean()


@group.mistake("Your function returns None. Only `return` hands a value on; printing just shows it.")
def prints_the_mean(values, keys, low, high):
    print(values[(keys >= low) & (keys < high)].mean())


@group.mistake(
    "Your result is the group's total over the number of all the houses. Those outside the group must not "
    "count at all, not even as zeros."
)
def divides_by_everyone(values, keys, low, high):
    return values[(keys >= low) & (keys < high)].sum() / len(values)


@group.mistake("Keys below `low` get into your group. A key must meet both limits.")
def ignores_low(values, keys, low, high):
    return values[keys < high].mean()


@group.mistake("Keys of `high` and above get into your group. A key must meet both limits.")
def ignores_high(values, keys, low, high):
    return values[keys >= low].mean()


@group.mistake(
    "This is the mean of all the values. Only those whose key meets both limits belong to the group."
)
def either_limit(values, keys, low, high):
    return values[(keys >= low) | (keys < high)].mean()


@group.mistake("This is the group's total. The statement asks for its mean.")
def group_total(values, keys, low, high):
    return values[(keys >= low) & (keys < high)].sum()


@group.mistake(
    "Houses with equal keys all get the first one's value. A key does not identify a house; its position "
    "does."
)
def first_of_equal_keys(values, keys, low, high):
    return np.mean([values[list(keys).index(key)] for key in keys if low <= key < high])


@group.alternative
def group_by_loop(values, keys, low, high):
    chosen = [value for value, key in zip(values, keys) if low <= key < high]
    return sum(chosen) / len(chosen)


@group.alternative
def group_by_dot_product(values, keys, low, high):
    inside = ~((keys < low) | (keys >= high))
    return values @ inside / inside.sum()
