"""Points, cases, known mistakes and other right answers for `count_terms`."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_texts(rng):
    words = ["no", "not", "Not", "note", "good", "GOOD", "so", "also"]
    terms = ["so", "not good", "no", "good", "so so", "good not", "absent", "not", "no note"]
    return [
        *[
            Case([" ".join(rng.choice(words, length)) for length in lengths], rng.permutation(terms).tolist())
            for lengths in [(1, 2, 30), (60,), (12, 25, 40, 7)]
        ]
        + [Case(["so so so so", "good"], ["so so", "so good"])],
        Case(["so good", "no", "so good"], rng.permutation(["so", "no", "so good"]).tolist()).when(
            "a text repeats"
        ),
    ]


terms = Exercise(
    "count_terms",
    points=(3, 5),
    review="07_feature_engineering: Text: count the words",
    visible=[
        Case(["Good not bad", "bad not good not good"], ["good", "not bad", "not good"]),
        Case(["So so good so far"], ["so", "far", "so far", "good so", "bad"]),
        Case(["no no no", "nothing to note", "no"], ["no no", "no", "to note", "yes"]).when(
            "a bigram overlaps itself, or a word is part of a longer one"
        ),
        Case(["not bad", "bad", "not bad"], ["bad", "not bad"]).when("a text repeats"),
    ],
    hidden=hidden_texts,
)


def terms_of(text):
    return [*text.split(), *map(" ".join, pairwise(text.split()))]


@terms.mistake('You count runs of letters, so "no" is found inside "nothing". Split the text into words.')
def counts_substrings(texts, vocabulary):
    return [[text.lower().count(term) for term in vocabulary] for text in texts]


@terms.mistake("You record whether a term occurs. The table should say how many times.")
def presence_only(texts, vocabulary):
    return [[int(term in terms_of(text.lower())) for term in vocabulary] for text in texts]


@terms.mistake('You miss words written with a capital: "Good" should count as "good".')
def keeps_capitals(texts, vocabulary):
    return [[terms_of(text).count(term) for term in vocabulary] for text in texts]


@terms.mistake(
    "Single words are right, but no bigram is ever found. Each is two neighbouring words, with one space "
    "between."
)
def no_bigrams(texts, vocabulary):
    return [[text.lower().split().count(term) for term in vocabulary] for text in texts]


@terms.mistake(
    "You miss a term that overlaps itself or comes twice in a row, as a string's `count` does. Every "
    "occurrence counts."
)
def counts_between_spaces(texts, vocabulary):
    return [[f" {text.lower()} ".count(f" {term} ") for term in vocabulary] for text in texts]


@terms.mistake("You pair the words off two by two, and miss every other bigram. Pairs overlap.")
def pairs_off(texts, vocabulary):
    words = [text.lower().split() for text in texts]
    found = [w + [f"{first} {second}" for first, second in zip(w[::2], w[1::2])] for w in words]
    return [[row.count(term) for term in vocabulary] for row in found]


@terms.mistake("You never count a text's last word. There is one more word than there are bigrams.")
def last_word_lost(texts, vocabulary):
    splits = [text.lower().split() for text in texts]
    found = [[*words[:-1], *map(" ".join, pairwise(words))] for words in splits]
    return [[each.count(term) for term in vocabulary] for each in found]


@terms.mistake("Each of your rows includes the counts of the texts before it. Every text starts from 0.")
def counts_pile_up(texts, vocabulary):
    return np.cumsum([[terms_of(text.lower()).count(term) for term in vocabulary] for text in texts], axis=0)


@terms.mistake(
    "You count a bigram made of a text's last word and its first, as index −1 would. The first word has "
    "none before it."
)
def wraps_round(texts, vocabulary):
    splits = [text.lower().split() for text in texts]
    found = [[*words, *map(" ".join, pairwise([words[-1], *words]))] for words in splits]
    return [[each.count(term) for term in vocabulary] for each in found]


@terms.alternative
def by_counter(texts, vocabulary):
    counters = [Counter(terms_of(text.casefold())) for text in texts]
    return np.array([[counter[term] for term in vocabulary] for counter in counters], dtype=float)


@terms.alternative
def by_pattern(texts, vocabulary):
    return [[len(re.findall(f"(?= {term} )", f" {text} ", re.I)) for term in vocabulary] for text in texts]
