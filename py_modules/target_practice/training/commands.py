"""The `train`, `sweep` and `replay` commands. torch is imported only once one of them runs."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from target_practice.training import parsing
from target_practice.training.errors import TrainingError
from target_practice.training.runfile import Run, is_done, read_run, run_path
from target_practice.training.settings import VARIANTS, Settings

if TYPE_CHECKING:
    from target_practice.training.job import Options

EXTRAS = {"train": ["torch", "gymnasium", "mujoco", "tqdm", "filelock", "platformdirs"]}
EXTRAS["ray"] = [*EXTRAS["train"], "ray"]
FOLDER = click.Path(file_okay=False, path_type=Path)

state_dir_option = click.option(
    "--state-dir",
    type=FOLDER,
    help="Folder for checkpoints and final weights.  [default: your user's state folder]",
)


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `train` and `sweep` share."""
    options = [
        click.option("--steps", metavar="N", help="Environment steps a run.  [default: 1e6]"),
        click.option(
            "--set",
            "pairs",
            metavar="KEY=VALUE",
            multiple=True,
            help="Change a setting, such as gamma=0.98. Repeatable.",
        ),
        click.option("--out", type=FOLDER, default="runs", help="Folder for the run files."),
        state_dir_option,
        click.option(
            "--checkpoint-every", metavar="N", default="50,000", help="Steps between checkpoints."
        ),
        click.option("--device", type=click.Choice(["cpu", "cuda"], False), default="cpu"),
        click.option(
            "--precision",
            type=click.Choice(["auto", "bf16", "fp32"], False),
            default="auto",
            help="auto is bf16 on a processor with AVX-512 BF16, and fp32 elsewhere.",
        ),
        click.option(
            "--compile/--no-compile",
            "compiled",
            default=None,
            help="Compile the update.  [default: on Linux with g++]",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command(context_settings={"show_default": True})
@click.argument("task")
@click.option("--variant", metavar="NAME", default="td3", help=f"One of {', '.join(VARIANTS)}.")
@click.option("--seed", metavar="N", default="0")
@run_options
def train(
    task: str,
    variant: str,
    seed: str,
    steps: str | None,
    pairs: tuple[str, ...],
    out: Path,
    **how: Any,
) -> None:
    """Train one agent on a Gymnasium TASK, such as Hopper-v5.

    A run that was stopped resumes when you give the same command again.
    """
    with _messages("train"):
        from target_practice.training import job

        [settings] = _grid([task], [variant], [parsing.whole_number(seed, "seed")], steps, pairs)
        options = _options(**how, progress=True)
        if _is_done(out, settings, options):
            click.echo(f"{run_path(out, settings)} is already done.")
            return
        _require_writable(out)
        click.echo(_finished(job.finish(settings, out, options), out))


@click.command(context_settings={"show_default": True})
@click.argument("tasks", nargs=-1, required=True)
@click.option("--variants", metavar="LIST", default="td3,ddpg", help="Names, as for train.")
@click.option("--seeds", metavar="LIST", default="0-4", help="Such as 0-4 or 0,2,7.")
@click.option("--workers", type=click.IntRange(1), help="Runs at once.  [default: one a core]")
@click.option(
    "--ray",
    "ray_address",
    metavar="ADDRESS",
    help="Run on this Ray cluster; auto finds the one that this machine is in.",
)
@run_options
def sweep(
    tasks: tuple[str, ...],
    variants: str,
    seeds: str,
    workers: int | None,
    ray_address: str | None,
    steps: str | None,
    pairs: tuple[str, ...],
    out: Path,
    **how: Any,
) -> None:
    """Train every variant and seed on each of TASKS, skipping what is done."""
    with _messages("ray" if ray_address else "train"):
        from target_practice.training.sweep import sweep as run_sweep

        task_names = parsing.items(" ".join(tasks), "The list of tasks")
        variant_names = parsing.items(variants, "The list of variants")
        grid = _grid(task_names, variant_names, parsing.seeds(seeds), steps, pairs)
        options = _options(**how)
        left = [settings for settings in grid if not _is_done(out, settings, options)]
        click.echo(f"Runs: {len(grid) - len(left)} done, {len(left)} to go.")
        if not left:
            return
        _require_writable(out)
        failures = 0
        for settings, end in run_sweep(
            left, out, options, workers=workers, ray_address=ray_address
        ):
            if isinstance(end, Run):
                click.echo(_finished(end, out))
            else:
                failures += 1
                cause = end if isinstance(end, TrainingError) else f"{type(end).__name__}: {end}"
                click.echo(f"{settings.name} failed. {cause}", err=True)
        if failures:
            raise TrainingError(f"{failures} of {len(left)} runs failed. A rerun resumes them.")


@click.command(context_settings={"show_default": True})
@click.argument(
    "runs", nargs=-1, required=True, type=click.Path(True, dir_okay=False, path_type=Path)
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The JSON file to write.",
)
@click.option("--episode-seed", metavar="N", default="0", help="Seed of the first state.")
@state_dir_option
def replay(runs: tuple[Path, ...], out: Path, episode_seed: str, state_dir: Path | None) -> None:
    """Record one noiseless episode of a finished run, to be drawn as a stick figure.

    Given the run files of several seeds, it plays the one with the median final return.
    """
    with _messages("train"):
        from target_practice.training.replay import record
        from target_practice.training.replayfile import write_replay

        seed = parsing.whole_number(episode_seed, "--episode-seed")
        if seed < 0:
            raise TrainingError(f"--episode-seed must be 0 or more, not {seed}.")
        played = record([read_run(path) for path in runs], seed, state_dir)
        write_replay(out, played)
        click.echo(
            f"{out}: {played.settings.name} returned {played.episode_return:.0f} "
            f"in {played.length:,} steps."
        )


def _grid(
    tasks: list[str],
    variants: list[str],
    seeds: list[int],
    steps: str | None,
    pairs: tuple[str, ...],
) -> list[Settings]:
    """Task by task, then seed by seed, so that a sweep cut short still compares its variants."""
    from target_practice.training.tasks import Task, task_id

    changes = parsing.overrides(pairs if steps is None else [*pairs, f"steps={steps}"])
    switches = [parsing.variant(name) | changes for name in variants]
    ids = [task_id(task) for task in tasks]
    for name in ids:
        Task(name)  # An unsuitable task is refused now, not hours into a sweep.
    grid = [Settings(name, seed, **values) for name in ids for seed in seeds for values in switches]
    if grid[0].steps <= grid[0].random_steps:
        click.echo(
            f"Nothing will be learned: the first {grid[0].random_steps:,} steps are random. "
            "Give more --steps, or --set random_steps=N.",
            err=True,
        )
    return list(dict.fromkeys(grid))


def _is_done(out: Path, settings: Settings, options: Options) -> bool:
    """A run in another precision does not answer a request that names one."""
    done, path = is_done(out, settings), run_path(out, settings)
    if done and options.precision != "auto":
        for entry in read_run(path).provenance:
            if entry.precision != options.precision:
                raise TrainingError(
                    f"{path} was trained in {entry.precision}. Choose another --out."
                )
    return done


def _options(checkpoint_every: str, **others: Any) -> Options:
    from target_practice.training.job import Options

    every = parsing.whole_number(checkpoint_every, "--checkpoint-every")
    if every < 1:
        raise TrainingError(f"--checkpoint-every must be above 0, not {every}.")
    return Options(checkpoint_every=every, **others)


def _require_writable(folder: Path) -> None:
    """Find out before the training, not after it."""
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()


def _finished(run: Run, out: Path) -> str:
    last = run.evaluations[-1]
    return f"{run_path(out, run.settings)}: return {last.mean_return:.0f} at step {last.step:,}."


@contextmanager
def _messages(extra: str) -> Iterator[None]:
    """Say how to install a missing extra, and show what the user can fix without a traceback."""
    if missing := [module for module in EXTRAS[extra] if not find_spec(module)]:
        raise click.ClickException(
            f"This needs {', '.join(missing)}. In a clone of Target Practice, run: "
            f'pip install ".[{extra}]"'
        )
    try:
        yield
    except (TrainingError, OSError, MemoryError) as error:
        raise click.ClickException(str(error)) from error


COMMANDS = [train, sweep, replay]
