"""Train a 256-128-100 network on the full Fashion-MNIST and print its test accuracy.

    python benchmarks/fashion_mnist.py FOLDER

FOLDER holds the data set's four *-ubyte.gz files, as Debian's dataset-fashion-mnist installs them. The data
set's own table gives 0.8833 for this shape. The test set is used once, after the last epoch.
"""

import argparse
import gzip
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from course_lib import MLPClassifier
from course_lib.evaluation import accuracy

IMAGE_HEADER, LABEL_HEADER = 16, 8  # bytes


def load(folder, part):
    pixels, labels = (
        np.frombuffer(
            gzip.decompress((folder / f"{part}-{name}-ubyte.gz").read_bytes()), np.uint8, offset=header
        )
        for name, header in [("images-idx3", IMAGE_HEADER), ("labels-idx1", LABEL_HEADER)]
    )
    return pixels.reshape(len(labels), -1) / 255, labels


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1, help="BLAS threads")
    options = parser.parse_args()
    (X, y), (X_test, y_test) = load(options.folder, "train"), load(options.folder, "t10k")
    model = MLPClassifier(
        (256, 128, 100),
        epochs=10,
        batch_size=128,
        decay=True,
        standardize=False,
        seed=options.seed,
        progress=True,
    )
    start = time.perf_counter()
    with threadpool_limits(options.threads):
        model.fit(X, y)
    print(f"{model}\nTrained on {len(X):,} images in {time.perf_counter() - start:.0f} s.")
    print(f"Accuracy on {len(X_test):,} test images: {accuracy(y_test, model.predict(X_test)):.4f}")


if __name__ == "__main__":
    main()
