"""What errors mean, in a beginner's words. These are fixed, so they reveal no input and guess no cause."""

import re

from course_check.calls import Outcome

CARET = "In Python `^` is not a power: it works on the bits of integers."
TRANSLATIONS = {
    r"truth value of an (empty )?array": "One True or False is needed here, but it got a whole array.",
    r"could not be broadcast|non-broadcastable|shape mismatch": (
        "Two arrays do not fit together entry by entry. NumPy lines their shapes up from the right, and each "
        "pair of sizes must be equal or 1."
    ),
    r"could not broadcast input|setting an array element with a sequence(?!.*inhomog)"
    r"|cannot assign \d+ input": ("What you store does not have the shape of the place where you store it."),
    r"inhomogeneous": "The rows that you make into an array do not all have the same shape.",
    r"not aligned|mismatch in its core dimension": (
        "In a matrix product, the left side needs as many columns as the right side has rows."
    ),
    r"bitwise_xor|for \^": CARET,
    r"bitwise_(and|or)|for [&|]:": "`&` or `|` got something other than True, False or whole numbers.",
    r"only integer scalar arrays": "An array stands where one whole number is needed.",
    r"only integers, slices|indices must be integers.*float|slice indices must"
    r"|float\d*' object cannot be interpreted|used as indices must be of integer": (
        "An index or a size must be a whole number, and not a float."
    ),
    r"list indices must be integers or slices, not tuple": (
        "A plain list takes one index at a time, unlike an array."
    ),
    r"out of bounds for array of dimension|too many indices|invalid index to scalar"
    r"|tuple index out of range": ("The array has fewer axes than this line expects."),
    r"list assignment index": "A list cannot be given an item at a position that it does not have yet.",
    r"out of bounds|index out of range": (
        "An index goes past the end. With n items, the last is number n - 1."
    ),
    r"boolean index did not match": "A mask must be as long as the axis from which it picks.",
    r"must have same number of dimensions|except for the concatenation axis": (
        "Arrays can be joined only if they have the same number of axes, and equal sizes on all but one."
    ),
    r"need at least one array": "The list of arrays to join is empty.",
    r"cannot reshape": "Reshaping keeps every entry, so the new sizes must multiply to the same total.",
    r"Cannot cast ufunc": "The array holds whole numbers, so `+=` and the like cannot put fractions into it.",
    r"NoneType": "Something here is None, where a value is needed.",
    r"'(list|tuple)' object has no attribute|can't multiply sequence|can only concatenate list"
    r"|operand type.*'list'": ("This is a plain list, which cannot do what an array does."),
    r"'numpy.ndarray' object has no attribute": (
        "This is a NumPy array, which lacks many methods of lists and of pandas."
    ),
    r"'(builtin_function_or_method|function|method)'": (
        "A function is named here, but not called: that takes `()`."
    ),
    r"\w\.\w+\(\) missing 1 required positional": (
        "This method lacks an argument. Or it is called on a class, whose name needs `()` to make an object."
    ),
    r"object is not callable": "Round brackets call a function, but what stands before them is not one.",
    r"can be converted to Python scalars": "One number is needed here, but it got a whole array.",
    r"Cannot interpret .* as a data type": "An argument stands in the place where NumPy expects a `dtype`.",
    r"values to unpack|cannot unpack": "The number of names left of `=` or `in` is not the number of values.",
    r"object is not (iterable|subscriptable)|has no len|unsized object": (
        "This is a single value, not a sequence."
    ),
    r"is not defined": "Nothing that has been run so far defines this name.",
    r"cannot access local variable": "This variable is read before any line has given it a value.",
    r"division by zero": "This line divides by zero.",
    r"math (domain|range) error|expected a (positive|nonnegative) input": (
        "The number is too large, or negative or zero where a root or a log needs it positive."
    ),
    r"Singular matrix": "The matrix has no inverse.",
    r"must be square": "Only a square matrix can be inverted, or given to `solve`.",
    r"must have no negative elements": "`np.bincount` can count only the numbers 0, 1, 2, …",
    r"empty sequence|zero-size array": "There is no largest or smallest item, since there are no items.",
    r"maximum recursion": "The function calls itself without end.",
    r"did not finish in its check": (
        "It calls an answer that did not finish in its own check. Mend that first."
    ),
}


def translation(outcome: Outcome) -> str:
    if outcome.get("error") == "KeyError":
        return "The dictionary or table has no such key."
    message = outcome.get("message", "")[:400]
    return next((words for pattern, words in TRANSLATIONS.items() if re.search(pattern, message)), "")
