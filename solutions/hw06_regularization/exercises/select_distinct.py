"""Points, cases, known mistakes and other right answers for `select_distinct`."""

import statistics

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_tables(rng):
    def case(count, limit):
        X = rng.normal(size=(40, 4)) @ rng.normal(size=(4, 10)) + rng.normal(0, 0.4, (40, 10))
        return Case(X * rng.uniform(0.1, 20, 10) + 5, X @ rng.normal(size=10), count, limit)

    settings = [(1, 0.5), (3, 0.6), (4, 0.8), (10, 0.5), (10, 0.7), (5, 1.0)]
    return [
        *(case(count, limit) for count, limit in settings),
        *(chain_of_lookalikes(rng, count) for count in (4, 2)),
    ]


def chain_of_lookalikes(rng, count):
    """By strength: the second mirrors the first, the third is like the second only, the last the first."""
    noise = rng.normal(size=(12, 3))
    axes = np.linalg.qr(noise - noise.mean(axis=0))[0]  # uncorrelated, so correlations are cosines
    directions = np.array([[-1, 0, 0], [0.82, 0.57, 0], [0.34, 0.94, 0], [0.8, 0, -0.6]])
    return Case(axes @ rng.permutation(directions).T, axes @ [1, 0, 1], count, 0.7)


def small_table(seed):
    rng = np.random.default_rng(seed)
    return rng.integers(0, 10, (6, 5)), rng.integers(0, 10, 6)


near_copies = np.array([[1, 1, 0], [2, 2, 1], [3, 3, 0], [4, 5, 1]])
distinct = Exercise(
    "select_distinct",
    points=(4, 6),
    review="07_feature_engineering: Choosing among features",
    visible=[
        Case(near_copies, np.array([1, 3, 3, 6]), 2, 0.9),
        Case(near_copies * [-1, 1, 1], np.array([1, 3, 3, 6]), 3, 0.9).when("a correlation is negative"),
        Case(near_copies, np.array([6, 4, 4, 1]), 1, 0.9),
        Case(*small_table(73), 4, 0.5),
        Case(*small_table(3), 4, 0.5),
    ],
    hidden=hidden_tables,
    allowed=["correlations"],
)


def sift(X, y, count, limit, strength=np.abs, likeness=np.abs, rivals=None):
    """The filter with any one part replaced. `rivals(kept, stronger)` are the columns to compare with."""
    table = np.corrcoef(X.T, y)
    order, kept = np.argsort(-strength(table[-1, :-1])).tolist(), []
    for place, j in enumerate(order):
        if all(likeness(table[j, i]) <= limit for i in (rivals(kept, order[:place]) if rivals else kept)):
            kept.append(j)
    return kept[:count]


@distinct.mistake("You rank by the signed correlation with y. A strong negative one is just as useful.")
def signed_ranking(X, y, count, limit):
    return sift(X, y, count, limit, strength=np.positive)


@distinct.mistake(
    "You start from the weakest column. The strongest comes first, and sorting goes upwards unless you "
    "reverse it."
)
def weakest_first(X, y, count, limit):
    return sift(X, y, count, limit, strength=lambda values: -np.abs(values))


@distinct.mistake(
    "You keep a column that is nearly the negative of a kept one. A correlation near −1 is strong too."
)
def signed_likeness(X, y, count, limit):
    return sift(X, y, count, limit, likeness=np.positive)


@distinct.mistake("You compare a candidate only with the column kept last. It must differ from all of them.")
def last_kept_only(X, y, count, limit):
    return sift(X, y, count, limit, rivals=lambda kept, stronger: kept[-1:])


@distinct.mistake("A column that you skipped still blocks later ones. Compare only with those that you kept.")
def skipped_columns_block(X, y, count, limit):
    return sift(X, y, count, limit, rivals=lambda kept, stronger: stronger)


@distinct.mistake("These are the right columns, but sorted. Return them in the order in which you kept them.")
def in_column_order(X, y, count, limit):
    return sorted(sift(X, y, count, limit))


@distinct.mistake(
    "You look at only the `count` strongest columns. When you skip one, a weaker one takes its place."
)
def shortlist_first(X, y, count, limit):
    strongest = sift(X, y, count, limit=2)
    return [j for j in sift(X, y, count, limit) if j in strongest]


@distinct.mistake(
    "You return the strongest columns, however alike they are. One that resembles a kept column beyond "
    "`limit` is skipped."
)
def never_skips(X, y, count, limit):
    return sift(X, y, count, limit=2)


@distinct.mistake("You keep more than `count` columns. Stop when you have that many.")
def never_stops(X, y, count, limit):
    return sift(X, y, X.shape[1], limit)


@distinct.mistake(
    "Of a column's correlations with the kept ones, you test only the highest. A negative one may be "
    "stronger, so compare their sizes."
)
def size_of_the_largest(X, y, count, limit):
    table, kept = np.corrcoef(X.T), []
    for j in sift(X, y, X.shape[1], limit=2):
        if not kept or abs(table[j, kept].max()) <= limit:
            kept.append(j)
    return kept[:count]


@distinct.alternative
def strike_out_lookalikes(X, y, count, limit):
    columns, kept = dict(enumerate(X.T.tolist())), []
    while columns and len(kept) < count:
        kept.append(max(columns, key=lambda j: abs(statistics.correlation(columns[j], y.tolist()))))
        best = columns.pop(kept[-1])
        columns = {j: x for j, x in columns.items() if abs(statistics.correlation(x, best)) <= limit}
    return tuple(kept)


@distinct.alternative
def from_one_table(X, y, count, limit):
    return np.array(sift(X, y, count, limit))
