"""Convolution and pooling on grey images, their gradients, and a small network built from them."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .activations import relu
from .evaluation import SignalClassifier, encode_classes
from .features import blocks
from .inputs import Array, ArrayLike, as_numbers, as_shaped, check_count, check_positive
from .mlp import Network
from .network import Backpropagation, forward, initial_weights


def _patches(images: Array, shape: tuple[int, ...]) -> Array:
    """Every h×w window of images (…, H, W), flattened into a column: (…, h·w, windows)."""
    if images.ndim < 2 or len(shape) != 2 or shape[0] > images.shape[-2] or shape[1] > images.shape[-1]:
        raise ValueError(f"Filters of shape {shape} do not fit inside images of shape {images.shape}.")
    windows = sliding_window_view(images, shape, axis=(-2, -1))  # [r, c, i, j] is the pixel X[r+i, c+j]
    windows = np.moveaxis(windows, (-2, -1), (-4, -3))  # now [i, j, r, c]
    return windows.reshape(*images.shape[:-2], shape[0] * shape[1], -1)


def convolve(images: ArrayLike, filters: ArrayLike) -> Array:
    """Slide each filter over each image, taking a dot product wherever it fits. Filters are not flipped.

    Images (N, H, W) and filters (F, h, w) give maps (N, F, H−h+1, W−w+1). Give a single image (H, W) or a
    single filter (h, w), and the result has no N or no F.
    """
    images, filters = as_numbers(images, "images"), as_numbers(filters, "filters")
    patches = _patches(images, filters.shape[-2:])
    maps = filters.reshape(*filters.shape[:-2], -1) @ patches  # ΣΣ F[i, j]·X[r+i, c+j], for every (r, c)
    return np.reshape(maps, (*maps.shape[:-1], images.shape[-2] - filters.shape[-2] + 1, -1))


def filter_gradient(images: ArrayLike, filters: ArrayLike, delta: ArrayLike) -> Array:
    """∂J/∂filters, from delta = ∂J/∂convolve(images, filters): a shared weight sums over all its uses."""
    patches = _patches(as_numbers(images, "images"), np.shape(filters)[-2:])
    (*N, H, W), (*F, h, w) = np.shape(images), np.shape(filters)  # N or F is absent if there is just one
    delta = as_shaped(delta, "delta", (*N, *F, H - h + 1, W - w + 1), "as convolve gives")
    per_image = delta.reshape(*N, -1, patches.shape[-1]) @ patches.swapaxes(-2, -1)  # ΣΣ δ[r, c]·X[r+i, c+j]
    return per_image.reshape(-1, *F, h, w).sum(axis=0)


def image_gradient(images: ArrayLike, filters: ArrayLike, delta: ArrayLike) -> Array:
    """∂J/∂images, from the same delta: each pixel collects from every window that covers it."""
    delta = as_shaped(delta, "delta", convolve(images, filters).shape, "as convolve gives")
    gradient, (height, width) = np.zeros(np.shape(images)), delta.shape[-2:]
    filters = np.reshape(filters, (-1, *np.shape(filters)[-2:]))  # (F, h, w), even for one filter
    delta = delta.reshape(*gradient.shape[:-2], len(filters), height, width)
    for i, j in np.ndindex(filters.shape[1:]):
        gradient[..., i : i + height, j : j + width] += (delta * filters[:, i, j, None, None]).sum(axis=-3)
    return gradient


def _block_positions(maps: Array, size: int) -> list[Array]:
    """size² views of maps (…, H, W). View (i, j) holds the pixel at position (i, j) of every block."""
    check_count(size, "The pooling size")
    if maps.ndim < 2 or size > min(maps.shape[-2:]):
        raise ValueError(f"Blocks of {size}×{size} do not fit inside maps of shape {maps.shape}.")
    height, width = (side - side % size for side in maps.shape[-2:])
    return [maps[..., i:height:size, j:width:size] for i in range(size) for j in range(size)]


def max_pool(maps: ArrayLike, size: int = 2) -> Array:
    """The largest value of each size×size block: (…, H, W) → (…, H // size, W // size)."""
    return np.max(_block_positions(as_numbers(maps, "maps"), size), axis=0)


def max_pool_gradient(maps: ArrayLike, delta: ArrayLike, size: int = 2) -> Array:
    """∂J/∂maps, from delta = ∂J/∂max_pool(maps): all of it goes to each block's (first) largest pixel."""
    maps = as_numbers(maps, "maps")
    largest, gradient = max_pool(maps, size), np.zeros_like(maps)
    unclaimed = as_shaped(delta, "delta", largest.shape, "as max_pool gives").copy()
    for pixels, share in zip(_block_positions(maps, size), _block_positions(gradient, size)):
        share[...] = unclaimed * (pixels == largest)  # share is a view, so this fills in gradient
        unclaimed -= share
    return gradient


def _as_images(X: ArrayLike, shape: tuple[int, ...] = ()) -> Array:
    X = as_numbers(X, "X")
    if X.ndim == 2 and (X.shape[1] ** 0.5).is_integer():
        X = X.reshape(len(X), int(X.shape[1] ** 0.5), -1)
    if X.ndim != 3:
        raise ValueError(f"X must be images (N, H, W) or flat square images (N, H·H), not shape {X.shape}.")
    if shape and X.shape[1:] != shape:
        raise ValueError(f"The model was fitted on images of shape {shape}, not {X.shape[1:]}.")
    return X


@dataclass(repr=False, eq=False)
class ConvClassifier(Network, SignalClassifier):
    """Convolution → ReLU → max pooling → the `hidden` layers → classes. Other settings are as for an MLP.

    X is (N, H, W), or square images as flat rows. `weights_[0]` has a row per filter, bias first.
    `start_scale` multiplies the filters' random start; a small one leaves only what was learned in them.
    """

    hidden: ArrayLike = ()
    _: KW_ONLY
    filters: int = 8
    size: int = 5
    pool: int = 2
    start_scale: float = 1.0
    epochs: int = 5

    def fit(self, X: ArrayLike, y: ArrayLike) -> "ConvClassifier":
        """Train the filters and the layers above them together, by backpropagation on mini-batches."""
        check_count(self.filters, "filters")
        check_count(self.size, "size")
        check_positive(self.start_scale, "start_scale")
        images = _as_images(self._note_columns(X))
        self.classes_, Y = encode_classes(y, len(images))
        self.image_shape_ = images.shape[1:]
        W = self.start_scale * initial_weights([self.size**2, self.filters], self.seed)[0]
        self._train(images, Y, inputs=self._features(W, images[:1])[1].size, below=(W,))
        return self

    @property
    def filters_(self) -> Array:
        """The learned filters, (filters, size, size)."""
        return self.weights_[0][:, 1:].reshape(-1, self.size, self.size)

    def _features(self, W: Array, images: Array) -> tuple[Array, Array]:
        """The convolution's maps, and what the dense layers receive."""
        maps = convolve(images, W[:, 1:].reshape(-1, self.size, self.size))
        # Pooling first gives the same result, and leaves the bias and ReLU fewer numbers to work on.
        return maps, relu(max_pool(maps, self.pool) + W[:, 0, None, None])

    def backpropagate(self, weights: list[Array], X: Array, Y: Array) -> Backpropagation:
        """Back through the dense layers as in an MLP, and on through the ReLU, pooling and convolution."""
        W, *dense = weights
        maps, pooled = self._features(W, X)
        J, gradients, delta = super().backpropagate(dense, pooled.reshape(len(X), -1), Y)
        delta_pooled = (delta[1] @ dense[0][:, 1:]).reshape(pooled.shape) * (pooled > 0)  # dense, then ReLU
        delta_maps = max_pool_gradient(maps, delta_pooled, self.pool)
        d_filters = filter_gradient(X, W[:, 1:].reshape(-1, self.size, self.size), delta_maps)
        d_W = np.column_stack([delta_pooled.sum(axis=(0, 2, 3)), d_filters.reshape(len(W), -1)])  # bias first
        return Backpropagation(J, [d_W, *gradients], delta)

    def feature_maps(self, X: ArrayLike) -> Array:
        """Each filter's output after the ReLU and before pooling: (N, filters, H−size+1, W−size+1)."""
        images = _as_images(self._match_columns(X), self.image_shape_)
        return relu(convolve(images, self.filters_) + self.weights_[0][:, 0, None, None])

    def signals(self, X: ArrayLike) -> Array:
        images, (W, *dense) = _as_images(self._match_columns(X), self.image_shape_), self.weights_
        pooled = [self._features(W, block)[1] for block in blocks(images, 64)]  # patches take much memory
        return forward(dense, np.vstack(pooled).reshape(len(images), -1), self.activation, "identity")
