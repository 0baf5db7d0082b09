"""Points, cases, known mistakes and other right answers for `residual_backward`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import MATRICES, UNEVEN, ones_first, readable, three_rows


def hidden_residual(rng):
    cases = [
        Case(rng.normal(size=(units, units + 1)), *rng.normal(size=(2, rows, units)))
        for rows, units in [(1, 3), (5, 2), (4, 4), (6, 1)]
    ]
    uneven = Case(rng.normal(size=(1, 2)) * [1, 1e-8], rng.normal(size=(3, 1)) * 1e8, rng.normal(size=(3, 1)))
    return [*cases, uneven.when(UNEVEN)]


residual = Exercise(
    "residual_backward",
    points=(3, 7),
    review=MATRICES,
    visible=[
        Case(np.array([[-6.0, 3.0]]), np.array([[2.0]]), np.array([[0.5]])),
        Case(*readable([2, 2], 3), three_rows, np.array([[1.0, 0.0], [-0.5, 2.0], [0.2, 0.4]])),
        Case(np.array([[0.5, 1e-8]]), np.array([[1e8]]), np.array([[2.0]])).when(UNEVEN),
    ],
    hidden=hidden_residual,
    rtol=1e-5,
    allowed=["add_bias", "tanh"],
)


def residual_parts(W, Z, d_out):
    """∂J/∂W, and the part of ∂J/∂Z that comes through the weights."""
    delta = d_out / np.cosh(ones_first(Z) @ W.T) ** 2
    return delta.T @ ones_first(Z), delta @ W[:, 1:]


@residual.mistake("∂J/∂W is right, but ∂J/∂Z counts only the path through the weights. Z has a second one.")
def no_direct_path(W, Z, d_out):
    return residual_parts(W, Z, d_out)


@residual.mistake(
    "You add 1 for the direct path. Its slope is 1, but the chain rule multiplies that by d_out."
)
def adds_one(W, Z, d_out):
    d_weights, through = residual_parts(W, Z, d_out)
    return d_weights, through + 1


@residual.mistake("You take the slope of tanh from the layer's output, which has Z added. Use tanh(A) alone.")
def slope_from_output(W, Z, d_out):
    delta = d_out * (1 - (Z + np.tanh(ones_first(Z) @ W.T)) ** 2)
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:]


@residual.mistake("Your ∂J/∂W is N times too small. Any 1/N is in d_out already.")
def divides_again(W, Z, d_out):
    d_weights, through = residual_parts(W, Z, d_out)
    return d_weights / len(Z), through + d_out


@residual.mistake(
    "In ∂J/∂Z, δ goes back through the weights with their rows and columns swapped. They are square, so no "
    "error warns you."
)
def transposed_weights(W, Z, d_out):
    delta = d_out / np.cosh(ones_first(Z) @ W.T) ** 2
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:].T


@residual.mistake("You take 1 − A² for the slope of tanh. It is tanh(A) that is squared, not A.")
def slope_from_signal(W, Z, d_out):
    delta = d_out * (1 - (ones_first(Z) @ W.T) ** 2)
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:]


@residual.mistake("You use the sigmoid's slope, z(1 − z). That of tanh has another formula.")
def slope_of_sigmoid(W, Z, d_out):
    squashed = np.tanh(ones_first(Z) @ W.T)
    delta = d_out * squashed * (1 - squashed)
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:]


@residual.mistake("You take the slope of tanh at a signal without its bias. A includes column 0 of W.")
def signal_without_bias(W, Z, d_out):
    delta = d_out / np.cosh(Z @ W[:, 1:].T) ** 2
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:]


@residual.mistake(
    "d_out passes through your tanh unchanged. The chain rule multiplies it by the slope there."
)
def no_slope(W, Z, d_out):
    return d_out.T @ ones_first(Z), d_out + d_out @ W[:, 1:]


@residual.alternative
def by_jacobians(W, Z, d_out):
    d_weights, d_inputs = 0, []
    for z, d in zip(Z, d_out):
        slopes = np.diag(1 - np.tanh(W[:, 0] + W[:, 1:] @ z) ** 2)
        d_weights = d_weights + np.outer(slopes @ d, [1, *z])
        d_inputs.append(d @ (np.eye(len(z)) + slopes @ W[:, 1:]))
    return [d_weights, d_inputs]


@residual.alternative
def by_cosh(W, Z, d_out):
    delta = d_out / np.cosh(W[:, 0] + Z @ W[:, 1:].T) ** 2
    return np.einsum("ij,ik->jk", delta, ones_first(Z)), np.dot(delta, W)[:, 1:] + d_out
