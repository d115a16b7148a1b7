"""Small ReLU networks, their gradients by backpropagation, and Adam.

A network's weights are one flat vector. Any axes before it stack separate networks, such as twin
critics or seeds, which then run in one call and never affect each other.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from target_practice.rl import Floats


def random_weights(sizes: Sequence[int], rng: np.random.Generator) -> Floats:
    """Uniform in ±1/√inputs for each layer, as PyTorch starts its own."""
    return np.concatenate(
        [rng.uniform(-1, 1, (n_in + 1) * n_out) / n_in**0.5 for n_in, n_out in pairwise(sizes)]
    )


class Network:
    """Layers of these sizes. Inputs and outputs are (..., batch, features).

    `layers` are views of `weights`, so change the weights in place.
    """

    def __init__(self, sizes: Sequence[int], weights: Floats) -> None:
        self.sizes, self.weights = sizes, weights
        self.layers: list[tuple[Floats, Floats]] = []
        start = 0
        for n_in, n_out in pairwise(sizes):
            end = start + (n_in + 1) * n_out
            block = weights[..., start:end].reshape(*weights.shape[:-1], n_in + 1, n_out)
            self.layers.append((block[..., :-1, :], block[..., -1:, :]))
            start = end

    def copy(self) -> Network:
        return Network(self.sizes, self.weights.copy())

    def __call__(self, inputs: Floats) -> Floats:
        return self.forward(inputs)[-1]

    def forward(self, inputs: Floats) -> list[Floats]:
        """What goes into each layer, and last of all the output."""
        activations = [inputs]
        for depth, (matrix, bias) in enumerate(self.layers, start=1):
            z = activations[-1] @ matrix
            z += bias
            if depth < len(self.layers):
                np.maximum(z, 0.0, out=z)
            activations.append(z)
        return activations

    def backward(self, activations: list[Floats], d_output: Floats) -> list[Floats]:
        """The chain rule: from a loss's slope at the output to its slope at each layer's z."""
        slopes = [d_output]
        for depth in range(len(self.layers) - 1, 0, -1):
            slope = slopes[0] @ self.layers[depth][0].mT
            slope *= np.sign(activations[depth])  # 1 where the ReLU was on, and 0 elsewhere
            slopes.insert(0, slope)
        return slopes

    def gradient(self, activations: list[Floats], d_output: Floats) -> Floats:
        """The loss's slope for each weight, in the shape of `weights`."""
        parts = []
        for inputs, slope in zip(activations, self.backward(activations, d_output), strict=False):
            parts.append((inputs.mT @ slope).reshape(*self.weights.shape[:-1], -1))
            parts.append(np.ones(slope.shape[-2]) @ slope)  # the bias: a sum over the batch
        return np.concatenate(parts, axis=-1)

    def input_gradient(self, activations: list[Floats], d_output: Floats) -> Floats:
        """The loss's slope for each input. This is how a critic tells an actor where to go."""
        slopes: Floats = self.backward(activations, d_output)[0] @ self.layers[0][0].mT
        return slopes


def clip_norm(gradient: Floats, most: float) -> Floats:
    """Shortens each network's gradient to a length of at most `most`."""
    length = np.sqrt(np.vecdot(gradient, gradient))[..., None]
    return np.asarray(gradient * (most / np.maximum(length, most)))


class Adam:
    """Kingma and Ba 2015, Algorithm 1, with its β₁ = 0.9, β₂ = 0.999 and ε = 1e-8."""

    def __init__(self, weights: Floats, rate: float) -> None:
        self.weights, self.rate = weights, rate
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.steps = np.zeros((*weights.shape[:-1], 1))

    def descend(self, gradient: Floats) -> None:
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.001 * (gradient * gradient - self.square)
        # Both averages start at 0, and so fall short by these factors.
        short_mean, short_root = 1 - 0.9**self.steps, np.sqrt(1 - 0.999**self.steps)
        step = self.mean / (np.sqrt(self.square) + 1e-8 * short_root)
        self.weights -= self.rate * short_root / short_mean * step
