"""Points, cases, known mistakes and other right answers for `group_folds`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import OVERLAP, SWAPPED, fault_in_form, fault_in_rows, with_the_rest


def keeps_groups_whole(result, expected, groups, k):
    if fault := fault_in_form(result, k):
        return fault
    names = set(groups.tolist())
    validated = sorted(row for _, validation in result for row in validation)
    if fault := fault_in_rows(result, len(groups), k):
        renamed = {"trains_on_validation_rows": "groups_in_training", "validation_first": "groups_swapped"}
        if fault in renamed:
            return renamed[fault]
        one_each = validated in (sorted(names), list(range(len(names))))
        if one_each and all(set(train) <= set(validated) for train, _ in result):
            return "numbers_of_groups"
        if fault == "overlapping_validation_sets":
            return "Some rows are validated in more than one round. Each group belongs to just one fold."
        held = {name for row, name in enumerate(groups.tolist()) if row in validated}
        if held and held < names and validated == [row for row, name in enumerate(groups) if name in held]:
            return "groups_left_out"
        return "Some rows are in no validation set." if fault == "drops_spare_rows" else fault
    counts = [len({groups[int(row)] for row in validation}) for _, validation in result]
    if sum(counts) > len(names):
        return "splits_groups"
    if max(counts) - min(counts) > 1:
        return "folds_by_label"


def hidden_groups(rng):
    def case(names, rows, k):
        return Case(rng.permutation(np.concatenate([names, rng.choice(names, rows)])), k)

    return [
        case([3, 6, 9, 12, 30, -3, 7], 25, 3),
        case(["north", "east", "south", "west"], 14, 4).when("the groups are strings"),
        case(list("abcdefghijk"), 40, 4).when("the groups are strings"),
        case([0, 1, 2, 3, 4], 9, 2),
    ]


grouping = Exercise(
    "group_folds",
    points=(4, 6),
    review="05_model_selection: Cross-validation",
    visible=[
        Case(np.array(["b", "a", "b", "c", "a", "b"]), 2).when("the groups are strings"),
        Case(np.array([30, 30, 6, 9, 6, 30, 4, 12, 9]), 3),
        Case(np.array([1, 1, 1, 1, 2, 0, 0]), 3),
    ],
    hidden=hidden_groups,
    judge=keeps_groups_whole,
)


def hands_of_groups(groups, k):
    return [np.flatnonzero(np.isin(groups, np.unique(groups)[fold::k])) for fold in range(k)]


@grouping.mistake("Some group has rows on both sides of a split. Deal out the groups, not the rows.")
def splits_groups(groups, k):
    return with_the_rest(len(groups), np.array_split(np.argsort(groups), k))


@grouping.mistake(
    "You return one number for each group. Turn each fold's groups into all of their row numbers."
)
def numbers_of_groups(groups, k):
    count = len(np.unique(groups))
    return with_the_rest(count, np.array_split(np.arange(count), k))


@grouping.mistake(
    "Some folds get too many groups. Their numbers of groups may differ by at most 1, whatever the groups' "
    "labels and sizes."
)
def folds_by_label(groups, k):
    numbers = groups if groups.dtype.kind == "i" else np.array([ord(name[0]) for name in groups])
    return with_the_rest(len(groups), [np.flatnonzero(numbers % k == fold) for fold in range(k)])


@grouping.mistake(OVERLAP)
def groups_in_training(groups, k):
    return [(np.arange(len(groups)), rows) for rows in hands_of_groups(groups, k)]


@grouping.mistake(SWAPPED)
def groups_swapped(groups, k):
    return [pair[::-1] for pair in with_the_rest(len(groups), hands_of_groups(groups, k))]


@grouping.mistake("Some groups are never validated. Every group's rows must be held out in one of the folds.")
def groups_left_out(groups, k):
    return with_the_rest(len(groups), [np.flatnonzero(groups == name) for name in np.unique(groups)[:k]])


@grouping.alternative
def groups_in_turn(groups, k):
    return with_the_rest(len(groups), hands_of_groups(groups, k))


@grouping.alternative
def groups_as_they_come(groups, k):
    fold_of, pairs = {}, [([], []) for _ in range(k)]
    for row, group in enumerate(groups.tolist()):
        home = fold_of.setdefault(group, len(fold_of) % k)
        for fold, (train, validation) in enumerate(pairs):
            (validation if fold == home else train).append(row)
    return pairs
