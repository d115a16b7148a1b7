"""TD3, in the order of Algorithm 1 in Fujimoto, van Hoof and Meger (2018).

DDPG and every ablation are this same code, with `twin`, `smooth` or `delay` switched off.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from target_practice.rl import Floats
from target_practice.training.buffer import Batch
from target_practice.training.learner import Learner
from target_practice.training.machine import Machine
from target_practice.training.networks import Bounds, Weights, initial_weights, policy, q_value
from target_practice.training.settings import Settings


class Agent:
    def __init__(
        self,
        settings: Settings,
        state_size: int,
        low: Floats,
        high: Floats,
        machine: Machine,
        rng: np.random.Generator,
    ) -> None:
        def learner(inputs: int, outputs: int) -> Learner:
            weights = initial_weights(inputs, settings.hidden, outputs, rng, machine.device)
            return Learner(weights, settings.learning_rate)

        self.settings = settings
        self.machine = machine
        self.bounds = Bounds(machine.tensor(low), machine.tensor(high))
        self.actor = learner(state_size, len(low))
        self.critics = [learner(state_size + len(low), 1) for _ in range(2 if settings.twin else 1)]
        self._update_critics = machine.accelerate(self.update_critics)
        self._update_all = machine.accelerate(self.update_all)
        self._act_on_one = machine.accelerate(self._act)

    def pi(self, actor: Weights, states: Tensor) -> Tensor:
        return policy(actor, states, self.bounds, self.machine.dtype)

    def q(self, critic: Weights, states: Tensor, actions: Tensor) -> Tensor:
        return q_value(critic, states, actions, self.bounds, self.machine.dtype)

    def target(self, batch: Batch, normal: Tensor) -> Tensor:
        """y, the number that every critic is pulled toward. `rl.td3` is the same in numpy."""
        settings, bounds = self.settings, self.bounds
        actions = self.pi(self.actor.target, batch.next_states)
        if settings.smooth:
            noise = (settings.target_noise * normal).clamp(
                -settings.noise_clip, settings.noise_clip
            )
            actions = bounds.clip(actions + noise * bounds.half_range)
        scores = [self.q(critic.target, batch.next_states, actions) for critic in self.critics]
        score = torch.minimum(*scores) if settings.twin else scores[0]
        return batch.rewards + settings.gamma * (1 - batch.terminated) * score

    def update_critics(self, batch: Batch, normal: Tensor) -> None:
        """Each critic moves toward the same y."""
        y = self.target(batch, normal)
        for critic in self.critics:
            critic.descend(lambda w: (self.q(w, batch.states, batch.actions) - y).square().mean())

    def update_all(self, batch: Batch, normal: Tensor) -> None:
        """After the critics, the actor climbs the first of them, and all targets move softly."""
        self.update_critics(batch, normal)
        states, q1 = batch.states, self.critics[0].live
        self.actor.descend(lambda w: -self.q(q1, states, self.pi(w, states)).mean())
        for learner in (self.actor, *self.critics):
            learner.move_target(self.settings.tau)

    def learn(self, batch: Batch, rng: np.random.Generator) -> None:
        """One update: of the critics, and every `delay`th time of everything."""
        normal = self.machine.tensor(rng.standard_normal(batch.actions.shape, dtype=np.float32))
        for critic in self.critics:
            critic.begin_step()
        if self.critics[0].steps % self.settings.delay == 0:
            self.actor.begin_step()
            self._update_all(batch, normal)
        else:
            self._update_critics(batch, normal)

    def act(self, states: Floats) -> Floats:
        """The noiseless action for each state, in fp32."""
        act = self._act_on_one if len(states) == 1 else self._act  # Every training step has one.
        return act(self.machine.tensor(states)).numpy(force=True)

    def _act(self, states: Tensor) -> Tensor:
        return policy(self.actor.live, states, self.bounds)

    def estimate(self, states: Floats) -> Floats:
        """Q1(s, actor(s)): the discounted return that the first critic expects from each state."""
        states_, actions = self.machine.tensor(states), self.machine.tensor(self.act(states))
        return q_value(self.critics[0].live, states_, actions, self.bounds).numpy(force=True)

    def weights(self) -> dict[str, dict[str, Tensor]]:
        """The live networks by name: `actor`, `q1` and, with twins, `q2`."""
        return {
            name: {key: tensor.cpu() for key, tensor in learner.live._asdict().items()}
            for name, learner in zip(
                ("actor", "q1", "q2"), (self.actor, *self.critics), strict=False
            )
        }

    def load_weights(self, weights: dict[str, dict[str, Tensor]]) -> None:
        for learner, saved in zip((self.actor, *self.critics), weights.values(), strict=True):
            for key, tensor in learner.live._asdict().items():
                tensor.copy_(saved[key])

    def state(self) -> list[dict[str, Any]]:
        return [learner.state() for learner in (self.actor, *self.critics)]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for learner, saved in zip((self.actor, *self.critics), state, strict=True):
            learner.restore(saved)
