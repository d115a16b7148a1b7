"""The actor and the critic: two hidden ReLU layers, as pure functions of their weights."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor


class Weights(NamedTuple):
    """Always fp32. Each matrix lies the way round in which its products run fastest."""

    w1: Tensor  # (inputs, hidden)
    b1: Tensor
    w2: Tensor  # (hidden, hidden)
    b2: Tensor
    w3: Tensor  # (outputs, hidden)
    b3: Tensor


class Bounds(NamedTuple):
    """The lowest and highest legal value of each action dimension."""

    low: Tensor
    high: Tensor

    @property
    def half_range(self) -> Tensor:
        return (self.high - self.low) / 2

    def clip(self, actions: Tensor) -> Tensor:
        return actions.clamp(self.low, self.high)

    def unit(self, actions: Tensor) -> Tensor:
        """From -1 to 1, or a critic would hardly notice a narrow dimension beside a wide one."""
        return (actions - (self.high + self.low) / 2) / self.half_range.clamp(min=1e-30)


def initial_weights(
    inputs: int, hidden: int, outputs: int, rng: np.random.Generator, device: str
) -> Weights:
    """Uniform within 1 / sqrt(a layer's inputs), which is `torch.nn.Linear`'s rule."""

    def draw(fan_in: int, *shape: int) -> Tensor:
        values = rng.uniform(-1, 1, shape) / fan_in**0.5
        return torch.tensor(values, dtype=torch.float32, device=device)

    return Weights(
        draw(inputs, inputs, hidden),
        draw(inputs, hidden),
        draw(hidden, hidden, hidden),
        draw(hidden, hidden),
        draw(hidden, outputs, hidden),
        draw(hidden, outputs),
    )


def policy(
    actor: Weights, states: Tensor, bounds: Bounds, dtype: torch.dtype = torch.float32
) -> Tensor:
    """The actor's actions, (batch, action size): tanh's -1 is `low`, and its +1 is `high`."""
    squashed = torch.tanh(_features(actor, states, dtype) @ actor.w3.T + actor.b3)
    return bounds.low + (squashed + 1) * bounds.half_range


def q_value(
    critic: Weights,
    states: Tensor,
    actions: Tensor,
    bounds: Bounds,
    dtype: torch.dtype = torch.float32,
) -> Tensor:
    """The critic's scores, (batch,). Never (batch, 1), which would broadcast against rewards."""
    features = _features(critic, torch.cat([states, bounds.unit(actions)], dim=1), dtype)
    return (features * critic.w3).sum(dim=1) + critic.b3


def _features(weights: Weights, inputs: Tensor, dtype: torch.dtype) -> Tensor:
    """Only the hidden-by-hidden product, nearly all of the arithmetic, is done in `dtype`.

    bf16 keeps 8 significant bits: too few for a state, or for a Q of 300 that a reward must move.
    """
    first = torch.relu((inputs @ weights.w1 + weights.b1).to(dtype))
    return torch.relu(first @ weights.w2.to(dtype) + weights.b2)
