"""How much of a TD3 critic's low estimate is the price of the smoothing noise?

With smoothing, the critic learns the value of an actor whose later actions all carry that noise.
This evaluates each run's final actor without it and with it. It needs the run's saved weights.
"""

import argparse
from pathlib import Path

import numpy as np

from target_practice.rl.td3 import smoothed_action
from target_practice.training.evaluation import evaluate
from target_practice.training.machine import one_core
from target_practice.training.replay import final_agent
from target_practice.training.runfile import read_run
from target_practice.training.tasks import Task

EPISODES = 30


def compare(run, state_dir):
    settings, rng = run.settings, np.random.default_rng(0)
    tasks = [Task(settings.task) for _ in range(EPISODES)]
    agent = final_agent(run, tasks[0], state_dir)

    def noisy(states):
        actions = agent.act(states)
        return smoothed_action(
            actions,
            rng.standard_normal(actions.shape),
            sigma=settings.target_noise,
            clip=settings.noise_clip,
            low=tasks[0].low,
            high=tasks[0].high,
        )

    for name, act in ("clean", agent.act), ("noisy", noisy):
        found = evaluate(
            tasks, range(EPISODES), act, agent.estimate, gamma=settings.gamma, step=settings.steps
        )
        print(
            f"{settings.name}, {name}: estimate {found.estimate:,.0f}, "
            f"truth {found.measured:,.0f}, error {found.estimate - found.measured:+,.0f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="run files")
    parser.add_argument("--state-dir", type=Path, help="as it was given to the trainer")
    arguments = parser.parse_args()
    with one_core():
        for path in arguments.runs:
            compare(read_run(path), arguments.state_dir)
