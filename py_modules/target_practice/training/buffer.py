"""The replay buffer: the most recent transitions, sampled uniformly."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from target_practice.rl import Floats
from target_practice.training.errors import TrainingError


class Batch(NamedTuple):
    states: Tensor  # (batch, state size)
    actions: Tensor  # (batch, action size)
    rewards: Tensor  # (batch,)
    next_states: Tensor  # (batch, state size)
    terminated: Tensor  # (batch,): 1 at a real end, and 0 otherwise, a time limit included


class ReplayBuffer:
    """A transition is one row of one table, so that sampling it reads one place in memory."""

    def __init__(self, capacity: int, state_size: int, action_size: int) -> None:
        self.widths = [state_size, action_size, 1, state_size, 1]
        try:
            self.rows = np.empty((capacity, sum(self.widths)), dtype=np.float32)
        except (MemoryError, ValueError) as error:
            raise TrainingError(
                f"A replay buffer of {4e-9 * capacity * sum(self.widths):,.0f} GB does not fit "
                "in memory. Use --set buffer_size=N with a smaller N."
            ) from error
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.rows))

    def add(
        self, state: Floats, action: Floats, reward: float, next_state: Floats, terminated: bool
    ) -> None:
        row = self.rows[self.added % len(self.rows)]
        np.concatenate([state, action, [reward], next_state, [terminated]], out=row)
        self.added += 1

    def sample(self, size: int, rng: np.random.Generator, device: str) -> Batch:
        rows = torch.from_numpy(self.rows.take(rng.integers(len(self), size=size), axis=0))
        rows = rows.to(device, non_blocking=True)
        states, actions, rewards, next_states, ends = rows.split_with_sizes(self.widths, 1)
        return Batch(states, actions, rewards.squeeze(1), next_states, ends.squeeze(1))

    def state(self) -> dict[str, Any]:
        return {"added": self.added, "rows": torch.from_numpy(self.rows[: len(self)])}

    def restore(self, state: dict[str, Any]) -> None:
        self.added = state["added"]
        self.rows[: len(self)] = state["rows"].numpy()
