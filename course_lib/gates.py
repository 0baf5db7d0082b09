"""McCulloch–Pitts units as logic gates. False and true are −1 and +1, or 0 and 1 in the names ending in 01.

Inputs are numbers or arrays of the same shape. Networks are lists of weights for `network.forward`.
"""

from functools import partial
from itertools import product

import numpy as np

from .activations import sign, step
from .inputs import Array, ArrayLike, Function, as_binary, as_shaped, as_targets, check_choice, check_count

# Each gate's weights, bias first, for units with the sign (±1) or the step (0/1) as their activation.
GATE_WEIGHTS = {
    "sign": {"NOT": (0.0, -1.0), "AND": (-1.5, 1.0, 1.0), "OR": (1.5, 1.0, 1.0)},
    "step": {"NOT": (0.5, -1.0), "AND": (-1.5, 1.0, 1.0), "OR": (-0.5, 1.0, 1.0)},
}
FALSE = {"sign": -1, "step": 0}


def unit(w: ArrayLike, *inputs: ArrayLike, f: Function = sign) -> Array:
    """One unit's output, f(w₀ + w₁x₁ + w₂x₂ + …)."""
    bias, *weights = as_shaped(w, "w", (len(inputs) + 1,), "the bias and one weight per input")
    return f(bias + sum(weight * np.asarray(x) for weight, x in zip(weights, inputs)))


# A gate is a unit with its weights filled in: AND(z1, z2) is unit((-1.5, 1, 1), z1, z2).
NOT = partial(unit, GATE_WEIGHTS["sign"]["NOT"])
AND = partial(unit, GATE_WEIGHTS["sign"]["AND"])
OR = partial(unit, GATE_WEIGHTS["sign"]["OR"])
NOT01 = partial(unit, GATE_WEIGHTS["step"]["NOT"], f=step)
AND01 = partial(unit, GATE_WEIGHTS["step"]["AND"], f=step)
OR01 = partial(unit, GATE_WEIGHTS["step"]["OR"], f=step)


def XOR(z1: ArrayLike, z2: ArrayLike) -> Array:
    """No single unit can do this; three can."""
    return OR(AND(z1, NOT(z2)), AND(NOT(z1), z2))


def XOR01(z1: ArrayLike, z2: ArrayLike) -> Array:
    """Two units suffice if the inputs may skip a layer: an OR that the AND can overrule."""
    return unit((-0.5, 1, 1, -2), z1, z2, AND01(z1, z2), f=step)


def boolean_inputs(d: int, activation: str = "sign") -> Array:
    """The 2ᵈ rows of a truth table, (2ᵈ, d), counting up from all false: ±1 for "sign", 0/1 for "step"."""
    check_count(d, "d")
    check_choice(activation, "activation", FALSE)
    return np.array(list(product((FALSE[activation], 1), repeat=d)))


def truth_table_network(outputs: ArrayLike, activation: str = "sign") -> list[Array]:
    """Two layers that give `outputs` on the rows of `boolean_inputs`: an AND per true row, then their OR."""
    outputs = as_targets(outputs, name="outputs")
    d = int(np.log2(len(outputs)))
    if d == 0 or len(outputs) != 2**d:
        raise ValueError(f"A truth table has 2, 4, 8, … outputs, one per row, not {len(outputs)}.")
    rows = boolean_inputs(d, activation)[as_binary(outputs, (FALSE[activation], 1), (2**d,)) == 1]
    if not len(rows):  # never true: one hidden unit that never fires
        return [np.array([[-1.0] + [0.0] * d]), np.array([[-0.5, 1.0]])]
    # With these weights a unit's own row gives the largest sum, and its bias lets only that sum through.
    weights = np.where(rows == 1, 1.0, -1.0)
    ands = np.column_stack([0.5 - (weights * rows).sum(axis=1), weights])
    bias = len(rows) - 0.5 if activation == "sign" else -0.5  # just too low to fire when every AND is false
    return [ands, np.array([[bias] + [1.0] * len(rows)])]


def xor_network(w1: ArrayLike = (0, 1, 0), w2: ArrayLike = (0, 0, 1)) -> list[Array]:
    """Three layers of sign units: +1 where the perceptrons w1 and w2 disagree. By default, x₁ XOR x₂."""
    ands = np.array([[-1.5, 1, -1], [-1.5, -1, 1]])
    return [np.array([w1, w2], dtype=float), ands, np.array([GATE_WEIGHTS["sign"]["OR"]])]
