"""Train the four networks of "Three runs that went wrong", and write their logs to runs.json.

The notebook gets only the logs, since this code names the faults. Files called hidden_* are never released.
"""

import json
from pathlib import Path

import numpy as np

from course_lib import Standardizer
from course_lib.datasets import load_ames
from course_lib.network import backward, forward_signals, initial_weights, network_loss
from course_lib.training import minibatches

ames = load_ames()
raw = ames[["area", "year_built", "basement_area", "garage_area"]]
scaled, Y = (Standardizer().fit(table).transform(table) for table in (raw, ames[["price"]]))
shown = np.argsort(Y[:, 0])[np.linspace(50, len(Y) - 50, 30).astype(int)]
start = initial_weights([4, 5, 1])


def log(X=scaled, weights=start, step=0.02):
    rng = np.random.default_rng(0)
    losses = [network_loss(weights, X, Y, "tanh", "identity")]
    for _ in range(20):
        for rows in minibatches(len(X), 64, rng):
            gradients = backward(weights, X[rows], Y[rows], "tanh", "identity")
            weights = [W - step * G for W, G in zip(weights, gradients)]
        losses.append(network_loss(weights, X, Y, "tanh", "identity"))
    hidden = forward_signals(weights, X[shown], "tanh").z[1].T
    return {"losses": np.round(losses, 3).tolist(), "hidden": hidden.round(2).tolist()}


runs = {
    "sound": log(),
    "A": log(step=1.3),
    "B": log(weights=[np.full_like(W, 0.1) for W in start]),
    "C": log(X=raw),
}
Path(__file__).with_name("runs.json").write_text(json.dumps(runs) + "\n")
