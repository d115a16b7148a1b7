"""TD3 on one core: our trainer, Stable-Baselines3 and SBX, with the same networks and batch.

    python tests/benchmarks/training.py --peers .cache/peers/bin/python

The peers go in an environment of their own: site_src/manual/training.md says how to make it.
Each trainer gets its own process, pinned to one core, and is timed in CPU seconds after a warm-up
that includes its compiling. They take short turns, and each ratio is taken within a round, so that
a busy spell on the machine hits both of its sides. With --device cuda they share one GPU, and are
timed by the clock on the wall.
"""

import argparse
import json
import os
import resource
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from importlib.metadata import version
from statistics import quantiles
from subprocess import PIPE, Popen

RANDOM_STEPS, WARM_UP = 1_000, 300
PEERS = "sb3", "sbx"


def ours(task, device, compiled=None):
    """Returns a label, and a function that trains about n more steps and says how many it took."""
    from target_practice.training.machine import Machine, one_core
    from target_practice.training.settings import Settings
    from target_practice.training.trainer import Trainer

    machine = Machine.choose(device, compiled=compiled)
    # The peers do not evaluate, so neither do we.
    trainer = Trainer(Settings(task, random_steps=RANDOM_STEPS, eval_every=10**6), machine)
    trainer.buffer.rows.fill(0)  # Memory as at the end of a run.

    def train(steps):
        start = trainer.step
        with one_core():
            while trainer.step < start + steps:
                trainer.train_episode()
        return trainer.step - start

    how = "compiled" if machine.compiled else "not compiled"
    return f"Target Practice, {machine.precision}, {how}", train


def peer(module, package, task, device):
    import numpy as np
    from gymnasium import make
    from stable_baselines3.common.noise import NormalActionNoise

    env = make(task)
    zeros = np.zeros(env.action_space.shape)
    model = import_module(module).TD3(
        "MlpPolicy",
        env,
        policy_kwargs={"net_arch": [256, 256]},
        batch_size=256,
        learning_rate=3e-4,
        learning_starts=RANDOM_STEPS,
        train_freq=1,
        gradient_steps=1,
        policy_delay=2,
        action_noise=NormalActionNoise(zeros, zeros + 0.1),
        device=device,
        seed=0,
    )
    for array in vars(model.replay_buffer).values():
        if isinstance(array, np.ndarray):
            array.fill(0)

    def train(steps):
        model.learn(steps, reset_num_timesteps=False)
        return steps

    return f"{package} {version(package)}", train


def floor(task, device):
    """Only the 256x256x256 products that a TD3 step cannot do without.

    3 for the target, 3 for each critic's gradient, and every second step 5 for the actor's: 11.5.
    """
    import torch

    from target_practice.training.machine import Machine

    machine = Machine.choose(device)
    a, b, out = torch.randn(3, 256, 256, dtype=machine.dtype)

    def multiply(steps):
        for _ in range(round(11.5 * steps)):
            torch.mm(a, b, out=out)
        return steps

    return f"The {machine.precision} products alone, on {machine.processor}", multiply


ENTRANTS = {
    "ours": ours,
    "plain": partial(ours, compiled=False),
    "sb3": partial(peer, "stable_baselines3", "stable-baselines3"),
    "sbx": partial(peer, "sbx", "sbx-rl"),
    "floor": floor,
}


def serve(name, task, device):
    """Warm up. Then, for each line of input, take that many steps and report on them."""
    label, train = ENTRANTS[name](task, device)
    clock = time.process_time if device == "cpu" else time.perf_counter
    train(RANDOM_STEPS + WARM_UP)
    for steps in sys.stdin:
        start = clock()
        speed = train(int(steps)) / (clock() - start)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
        print(json.dumps({"label": label, "speed": speed, "peak": peak}), flush=True)


@contextmanager
def entrant(python, name, task, device):
    """Yields a function that gives the entrant a turn of so many steps."""
    command = [python, __file__, f"--serve={name}", f"--task={task}", f"--device={device}"]
    env = os.environ | {"OMP_NUM_THREADS": "1", "JAX_PLATFORMS": device}
    env["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or JAX takes most of a GPU's memory
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=env) as child:

        def turn(steps):
            print(steps, file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        turn(1)  # Waits for its warm-up.
        yield turn


def compare(peers, task, device, steps, rounds):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # Children inherit it.
    with ExitStack() as stack:
        turns = {
            name: stack.enter_context(
                entrant(peers if name in PEERS else sys.executable, name, task, device)
            )
            for name in ENTRANTS
            if name != "floor" or device == "cpu"  # On a GPU the products are not the limit.
        }
        results = [{name: turn(steps) for name, turn in turns.items()} for _ in range(rounds)]
    print(f"{task}, the median (and quartiles) of {rounds} rounds of {steps:,} steps\n")
    second = "CPU second" if device == "cpu" else "second"
    print(f"| | Steps a {second} | To SB3 | To SBX | Peak GB |\n|---|--:|--:|--:|--:|")
    for name, last in results[-1].items():
        speed = spread([row[name]["speed"] for row in results], 0)
        sb3, sbx = (
            spread([row[name]["speed"] / row[other]["speed"] for row in results], 2)
            for other in PEERS
        )
        print(f"| {last['label']} | {speed} | {sb3} | {sbx} | {last['peak']:.2f} |")


def spread(values, digits):
    low, middle, high = (f"{value:.{digits}f}" for value in quantiles(values))
    return middle if low == high else f"{middle} ({low}–{high})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--peers", metavar="PYTHON", help="the Python that has the peers")
    which.add_argument("--serve", choices=ENTRANTS, help=argparse.SUPPRESS)
    parser.add_argument("--task", default="Hopper-v5")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=20)
    args = parser.parse_args()
    if args.serve:
        serve(args.serve, args.task, args.device)
    else:
        compare(args.peers, args.task, args.device, args.steps, args.rounds)
