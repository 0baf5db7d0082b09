"""What several of this homework's exercises use."""

import numpy as np


def rms(misses):
    return np.sqrt(np.mean(misses**2))


def with_the_rest(n, validation_sets):
    return [(np.setdiff1d(np.arange(n), rows), rows) for rows in validation_sets]


def fault_in_form(result, k):
    """What keeps `result` from being k pairs of flat sequences of numbers."""
    if len(result) != k:
        return f"Your result has {len(result)} items; it should have {k}, one pair for each round."
    if any(not np.iterable(pair) or len(pair) != 2 for pair in result):
        return "Each round should be a pair: its training rows, then its validation rows."
    for part, rows in (each for pair in result for each in zip(("training", "validation"), pair)):
        if not np.iterable(rows):
            return f"A {part} set of yours is a single value. Even one row number belongs in a sequence."
        if isinstance(rows, tuple) and len(rows) == 1 and np.iterable(rows[0]):
            return (
                "Your row numbers are wrapped in a tuple, as `np.where(mask)` gives them. Take its item [0]."
            )
        if any(map(np.iterable, rows)) and not all(isinstance(row, str) for row in rows):
            return f"A {part} set of yours is a sequence of sequences. Join them into one, of row numbers."
        if len(rows) and np.asarray(rows).dtype.kind not in "iuf":
            return "Return row numbers, not masks of True and False or the names of groups."


def fault_in_rows(result, n, k):
    """What is wrong with k well-formed rounds over n rows, leaving aside how even the folds are."""
    trains, validations = ([sorted(pair[part]) for pair in result] for part in (0, 1))
    trained, validated = (sorted(row for rows in sets for row in rows) for sets in (trains, validations))
    everything = list(range(n))
    if strays := set(trained + validated) - set(everything):
        return f"Row numbers run from 0 to {n - 1}, but yours include {min(strays)}."
    if any(set(train) & set(validation) for train, validation in zip(trains, validations)):
        return "trains_on_validation_rows"
    if validated != everything:
        trained_once = 0 < len(set(trained)) == len(trained) < len(validated) - n
        if k > 2 and (trained == everything or trained_once):  # with two folds, either order is right
            return "validation_first"
        if len(set(validated)) < len(validated):
            return "overlapping_validation_sets"
        if k > 2 and len(validated) == n - n % k:  # two random samples often miss each other by chance
            return "drops_spare_rows"
        return f"The rows {sorted(set(everything) - set(validated))} are in no validation set."
    for fold, (train, validation) in enumerate(zip(trains, validations)):
        if unused := sorted(set(everything) - set(train + validation)):
            return f"Round {fold} leaves out the rows {unused}. It should train on all but its fold."
        if len(train + validation) > n:
            return f"Round {fold} lists some of its training rows more than once."


OVERLAP = "A round trains on some of its own validation rows. The two sets must have no row in common."
SWAPPED = "Your pairs are the wrong way round: the training rows come first, then the validation rows."
