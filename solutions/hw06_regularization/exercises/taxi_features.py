"""Points, cases, known mistakes and other right answers for `taxi_features`."""

import numpy as np

from course_tools.authoring import Case, Exercise


def predicts_the_fares(result, expected, rides):
    """`expected` holds the true fares, then those that each known mistake's table could predict."""
    table = np.asarray(result, dtype=float)
    if table.ndim != 2 or len(table) != len(rides) or table.shape[1] > 5:
        return f"Your table has shape {table.shape}; it needs {len(rides)} rows and at most 5 columns."
    if not np.isfinite(table).all():
        return "Your table holds NaN or infinity."
    table = np.column_stack([np.ones(len(table)), table])
    for name, fares in expected:
        if np.allclose(table @ np.linalg.lstsq(table, fares)[0], fares, rtol=0, atol=1e-4):
            return None if name == "true" else name
    return "No weights on your columns give the kilometres driven, or mark just the night rides."


def trip(rides):
    return rides[:, 2:4] - rides[:, :2]


def at_night(rides):
    return ~np.isin(rides[:, 4], range(6, 22))


def crossed(distance, night):
    return np.column_stack([distance, night, distance * night])


def tariff_by_time_of_day(rides):
    night, blocks = at_night(rides), np.linalg.norm(trip(rides), 1, axis=1)
    return np.column_stack([blocks * night, blocks * ~night, night, ~night])


def straight_line(rides):
    return crossed(np.linalg.norm(trip(rides), axis=1), at_night(rides))


def signed_distance(rides):
    return crossed(trip(rides).sum(axis=1), at_night(rides))


def size_of_the_sum(rides):
    return crossed(np.abs(trip(rides).sum(axis=1)), at_night(rides))


def night_starts_late(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), (rides[:, 4] > 22) | (rides[:, 4] < 6))


def night_ends_late(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), (rides[:, 4] >= 22) | (rides[:, 4] <= 6))


def no_interaction(rides):
    return np.column_stack([np.abs(trip(rides)).sum(axis=1), at_night(rides)])


def no_night_column(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), at_night(rides))[:, [0, 2]]


def never_night(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), (rides[:, 4] >= 22) & (rides[:, 4] < 6))


def straight_line_alone(rides):
    return straight_line(rides)[:, :1]


def size_of_the_sum_alone(rides):
    return size_of_the_sum(rides)[:, :1]


def night_alone(rides):
    return at_night(rides)[:, None]


# A table that can predict an earlier entry's fares may also predict a later one's, so the order matters.
TAXI_HINTS = {
    straight_line: "You measure the straight line from start to end. The taxi has to follow the grid.",
    signed_distance: "In your table, driving west or south takes kilometres off the ride.",
    size_of_the_sum: "A kilometre east cancels a kilometre south in your distance. Both are driven.",
    night_starts_late: "A ride that starts at 22:00 is already a night ride.",
    night_ends_late: "A ride that starts at 6:00 is already a day ride.",
    no_interaction: "Your columns can give the night's fixed sum, but not its price per kilometre.",
    no_night_column: "Your columns can give the night's price per kilometre, but not its fixed sum.",
    never_night: (
        "Your columns give the distance driven, but none marks just the night rides: "
        "those whose own hour is 22, 23 or 0 to 5."
    ),
}
TAXI_HINTS[straight_line_alone] = TAXI_HINTS[straight_line]
TAXI_HINTS[size_of_the_sum_alone] = TAXI_HINTS[size_of_the_sum]
TAXI_HINTS[night_alone] = (
    "Your columns mark the night rides, but do not give every ride's kilometres: "
    "those from start to end east–west, plus those north–south."
)


def receipts(rides):
    def fares(features):
        table = features(rides)
        return 3 + table @ [2.9, 1.7, 4.3, 1.1][: table.shape[1]]

    wrong = [(features.__name__, fares(features)) for features in TAXI_HINTS]
    return Case(rides, expected=[("true", fares(tariff_by_time_of_day)), *wrong])


def hidden_rides(rng):
    hours = np.tile(np.arange(24), 2)
    return [
        receipts(np.column_stack([rng.uniform(-9, 9, (48, 4)), rng.permutation(hours)])) for _ in range(2)
    ]


rides = [
    [0, 0, 3, 4, 12], [5, 1, 2, 2, 23], [1, 7, 2, 1, 22], [4, 4, 0, 1, 6], [2, 0, 9, 3, 5], [8, 2, 3, 6, 21],
    [3, 3, 3, 5, 0], [6, 9, 1, 1, 3], [0, 5, 8, 2, 9], [7, 1, 6, 3, 17], [2, 8, 5, 6, 1], [9, 0, 2, 8, 14],
]  # fmt: skip
taxi = Exercise(
    "taxi_features",
    points=(4, 8),
    review="07_feature_engineering: Features from what you know",
    visible=[receipts(np.array(rides)), receipts(np.array(rides) * [0.5, -1, 0.5, -1, 1])],
    hidden=hidden_rides,
    judge=predicts_the_fares,
)
for wrong_features, hint in TAXI_HINTS.items():
    taxi.mistake(hint)(wrong_features)
taxi.alternative(tariff_by_time_of_day)


@taxi.alternative
def each_direction_apart(rides):
    table = []
    for x0, y0, x1, y1, hour in rides:
        day = 6 <= hour < 22
        table.append([abs(x1 - x0), abs(y1 - y0), day, day * abs(x1 - x0), day * abs(y1 - y0)])
    return table
