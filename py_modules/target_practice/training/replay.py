"""Recording one noiseless episode of a finished run's actor, with its critic's running comment."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import mujoco  # type: ignore[import-untyped]
import numpy as np

from target_practice.rl import Floats, Ints
from target_practice.training.agent import Agent
from target_practice.training.errors import TrainingError
from target_practice.training.evaluation import horizon, play
from target_practice.training.machine import Machine, one_core
from target_practice.training.records import rounded
from target_practice.training.replayfile import Frame, Limb, Replay
from target_practice.training.runfile import Run
from target_practice.training.store import Store
from target_practice.training.tasks import Task

FRAMES_A_SECOND = 30


def record(runs: Sequence[Run], episode_seed: int, state_dir: Path | None) -> Replay:
    """Play the median of `runs`. Past the time limit it goes on unseen, to measure the return."""
    run = median(runs)
    settings, task = run.settings, Task(run.settings.task)
    figure = StickFigure(task, settings.task)
    agent = final_agent(run, task, state_dir)
    poses: list[Ints] = []

    def watch_and_act(states: Floats) -> Floats:
        poses.append(figure.pose())
        return agent.act(states)

    with one_core():
        steps = task.time_limit + horizon(settings.gamma) - 1
        [episode] = play([task], [episode_seed], watch_and_act, steps)
        estimates = agent.estimate(np.array(episode.states))
    measured = episode.discounted_returns(settings.gamma)[: task.time_limit]
    length, collected = len(measured), np.cumsum([0, *episode.rewards])
    if not length:
        raise TrainingError(f"{settings.task} cut the episode too soon to measure any return.")
    stride = max(1, round(1 / (FRAMES_A_SECOND * figure.step_seconds)))
    return Replay(
        settings=settings,
        among=sorted(each.settings.seed for each in runs),
        episode_seed=episode_seed,
        step_seconds=figure.step_seconds,
        length=length,
        terminated=episode.terminated and len(episode.rewards) == length,
        episode_return=rounded(collected[length]),
        limbs=figure.limbs,
        frames=[
            Frame(
                t,
                rounded(collected[t]),
                rounded(estimates[t]),
                rounded(measured[t]),
                poses[t].tolist(),
            )
            for t in [*range(0, length - 1, stride), length - 1]
        ],
    )


def final_agent(run: Run, task: Task, state_dir: Path | None) -> Agent:
    """The actor and critics as `run` left them."""
    agent = Agent(
        run.settings, task.state_size, task.low, task.high, Machine(), np.random.default_rng()
    )
    agent.load_weights(Store(run.settings, state_dir).load_weights(run))
    return agent


def median(runs: Sequence[Run]) -> Run:
    """The run with the middle final return; of two in the middle, the lower."""
    seeds = {run.settings.seed for run in runs}
    if len({replace(run.settings, seed=0) for run in runs}) > 1 or len(seeds) < len(runs):
        names = ", ".join(str(run.settings.name) for run in runs)
        raise TrainingError(f"For a median, runs must differ in their seed alone: {names}.")
    return sorted(runs, key=lambda run: run.final_return)[(len(runs) - 1) // 2]


class StickFigure:
    """The capsules of a MuJoCo body that moves in the upright plane, as lines in that plane."""

    def __init__(self, task: Task, name: str) -> None:
        env: Any = task.env.unwrapped
        model = getattr(env, "model", None)
        if not isinstance(model, mujoco.MjModel) or not _is_upright_and_flat(model):
            raise TrainingError(
                f"A replay is a side view, so it needs a MuJoCo body that moves in one upright "
                f"plane, as Walker2d, Hopper and HalfCheetah do. {name} has none."
            )
        self._model, self._live, self._data = model, env.data, mujoco.MjData(model)
        self._capsules = np.flatnonzero(model.geom_type == mujoco.mjtGeom.mjGEOM_CAPSULE)
        self.step_seconds = rounded(env.dt)
        self.limbs = [
            Limb(model.geom(i).name.removesuffix("_geom"), round(1000 * model.geom_size[i, 0]))
            for i in self._capsules
        ]

    def pose(self) -> Ints:
        """[x1, z1, x2, z2] for each limb, in millimetres."""
        # After a step, the simulator's own positions are those from before its last substep.
        self._data.qpos[:] = self._live.qpos
        mujoco.mj_kinematics(self._model, self._data)
        middles = self._data.geom_xpos[self._capsules]
        axes = self._data.geom_xmat[self._capsules].reshape(-1, 3, 3)[:, :, 2]
        halves = axes * self._model.geom_size[self._capsules, 1:2]
        ends = np.hstack([(middles - halves)[:, ::2], (middles + halves)[:, ::2]])
        return np.asarray(np.rint(1000 * ends), dtype=int)


def _is_upright_and_flat(model: mujoco.MjModel) -> bool:
    """Every joint turns about the sideways axis, y, or slides at right angles to it."""
    sideways = np.abs(model.jnt_axis[:, 1])
    turns = (model.jnt_type == mujoco.mjtJoint.mjJNT_HINGE) & (sideways == 1)
    slides = (model.jnt_type == mujoco.mjtJoint.mjJNT_SLIDE) & (sideways == 0)
    return bool((turns | slides).all())
