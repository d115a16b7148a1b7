"""The training loop: act, remember, learn, and now and then measure."""

import time
from dataclasses import replace
from typing import Any

import numpy as np

from target_practice.rl import Floats
from target_practice.training.agent import Agent
from target_practice.training.buffer import ReplayBuffer
from target_practice.training.evaluation import evaluate
from target_practice.training.machine import Machine
from target_practice.training.provenance import describe
from target_practice.training.runfile import Evaluation, Run
from target_practice.training.settings import Settings
from target_practice.training.tasks import Task

Checkpoint = dict[str, Any]


class Trainer:
    """Between two episodes, `state()` is all there is to a run: restored, it goes on exactly."""

    def __init__(self, settings: Settings, machine: Machine) -> None:
        # Separate streams: the variants of one seed share their first weights and test episodes.
        weights_rng, eval_rng, self.rng = np.random.default_rng(settings.seed).spawn(3)
        self.settings = settings
        self.task = task = Task(settings.task)
        self.eval_tasks = [Task(settings.task) for _ in range(settings.eval_episodes)]
        self.eval_seeds = [_seed(eval_rng) for _ in self.eval_tasks]
        self.agent = Agent(settings, task.state_size, task.low, task.high, machine, weights_rng)
        capacity = min(settings.buffer_size, settings.steps)
        self.buffer = ReplayBuffer(capacity, task.state_size, len(task.low))
        self.evaluations: list[Evaluation] = []
        self.provenance = [describe(machine, from_step=0)]
        self._clock_zero = time.process_time()

    @property
    def step(self) -> int:
        return self.buffer.added

    def train_episode(self) -> None:
        """Train until the episode or the run ends."""
        settings, task = self.settings, self.task
        if not self.evaluations:
            self._evaluate()
        state = task.reset(_seed(self.rng))
        for _ in range(min(task.time_limit, settings.steps - self.step)):
            action = self.explore(state)
            next_state, reward, terminated, truncated = task.step(action)
            self.buffer.add(state, action, reward, next_state, terminated)
            if self.step > settings.random_steps:
                batch = self.buffer.sample(settings.batch_size, self.rng, self.agent.machine.device)
                self.agent.learn(batch, self.rng)
            if self.step % settings.eval_every == 0 or self.step == settings.steps:
                self._evaluate()
            if terminated or truncated:
                break
            state = next_state

    def explore(self, state: Floats) -> Floats:
        """Uniform actions at first; then the actor's, with noise scaled to the action range."""
        low, high = self.task.low, self.task.high
        if self.step < self.settings.random_steps:
            return self.rng.uniform(low, high)
        noise = self.rng.standard_normal(len(low)) * self.settings.exploration_noise
        return np.asarray(self.agent.act(state[None])[0] + noise * (high - low) / 2).clip(low, high)

    def run(self) -> Run:
        """The record so far."""
        cpu_seconds = round(time.process_time() - self._clock_zero, 1)
        return Run(self.settings, self.provenance, cpu_seconds, self.evaluations)

    def state(self) -> Checkpoint:
        return {
            "run": self.run().to_json(),
            "agent": self.agent.state(),
            "weights": self.agent.weights(),
            "buffer": self.buffer.state(),
            "rng": self.rng.bit_generator.state,
        }

    def restore(self, state: Checkpoint) -> None:
        self.agent.restore(state["agent"])
        self.buffer.restore(state["buffer"])
        self.rng.bit_generator.state = state["rng"]
        run, now = Run.from_json(state["run"]), self.provenance[-1]
        self.evaluations, self.provenance = run.evaluations, run.provenance
        moved = replace(run.provenance[-1], from_step=now.from_step) != now
        if moved and self.step < self.settings.steps:
            self.provenance.append(replace(now, from_step=self.step))
        self._clock_zero -= run.cpu_seconds

    def _evaluate(self) -> None:
        tasks, seeds, agent = self.eval_tasks, self.eval_seeds, self.agent
        self.evaluations.append(
            evaluate(
                tasks, seeds, agent.act, agent.estimate, gamma=self.settings.gamma, step=self.step
            )
        )


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))
