"""The record of one finished run, and its JSON file. Needs only the standard library."""

from dataclasses import asdict, dataclass
from itertools import chain, zip_longest
from pathlib import Path

from target_practice.training import records
from target_practice.training.errors import TrainingError
from target_practice.training.files import whole_file
from target_practice.training.settings import Settings

FORMAT = 1
LAST_EVALUATIONS = 10  # that a final figure averages, as in Table 2 of the TD3 paper


@dataclass(frozen=True)
class Evaluation:
    """What noiseless episodes showed after `step` steps of training."""

    step: int
    returns: list[float]  # undiscounted, one an episode, up to the task's time limit
    length: float  # mean steps an episode, up to the time limit
    estimate: float | None  # mean Q1(s, actor(s)) over the measured states
    measured: float | None  # mean discounted return that followed those same states
    states: int  # how many states were measured; with none, both means are None

    @property
    def mean_return(self) -> float:
        return sum(self.returns) / len(self.returns)


@dataclass(frozen=True)
class Provenance:
    """The code and hardware that trained a run from `from_step` on."""

    from_step: int
    commit: str | None  # ends in "-dirty" after local edits; None outside a clone
    versions: dict[str, str]
    device: str
    processor: str
    precision: str
    compiled: bool


@dataclass(frozen=True)
class Run:
    settings: Settings
    provenance: list[Provenance]  # one entry, unless the run was resumed on another set-up
    cpu_seconds: float
    evaluations: list[Evaluation]

    @property
    def final_return(self) -> float:
        last = self.evaluations[-LAST_EVALUATIONS:]
        return sum(evaluation.mean_return for evaluation in last) / len(last)

    def to_json(self) -> str:
        return records.to_json(self, format=FORMAT, variant=self.settings.variant)

    @staticmethod
    def from_json(text: str | bytes) -> Run:
        return records.from_json(Run, text, version=FORMAT)


def run_path(folder: Path, settings: Settings) -> Path:
    return folder / f"{settings.name}.json"


def read_run(path: Path) -> Run:
    """Read a finished run. Anything else is refused."""
    run = records.read(Run, path, version=FORMAT)
    steps, every, episodes = run.settings.steps, run.settings.eval_every, run.settings.eval_episodes
    for due, found in zip_longest(chain(range(0, steps, every), [steps]), run.evaluations):
        if due is None:
            raise TrainingError(f"{path} has an evaluation after its last step, {steps}.")
        if not found or found.step != due or len(found.returns) != episodes:
            raise TrainingError(f"{path} is incomplete: it lacks {episodes} returns at step {due}.")
    return run


def read_runs(folder: Path) -> list[Run]:
    """Every run in `folder`/TASK/, sorted by task, variant and seed."""
    paths: dict[tuple[str, str, int], Path] = {}
    runs = {}
    for path in sorted(folder.glob("*/[!.]*.json")):
        run = read_run(path)
        key = run.settings.task, run.settings.variant, run.settings.seed
        if key in runs:  # A copy would count as one more seed.
            raise TrainingError(f"{paths[key]} and {path} both hold {run.settings.name}.")
        paths[key], runs[key] = path, run
    return [runs[key] for key in sorted(runs)]


def is_done(folder: Path, settings: Settings) -> bool:
    """Whether `folder` holds this run. Raises if a different one has its file name."""
    path = run_path(folder, settings)
    if not path.exists():
        return False
    theirs = asdict(read_run(path).settings)
    differences = [
        f"{key} is {theirs[key]}, not {value}"
        for key, value in asdict(settings).items()
        if theirs[key] != value
    ]
    if differences:
        raise TrainingError(
            f"{path} holds a run with other settings ({'; '.join(differences)}). "
            "Choose another --out, or move that file."
        )
    return True


def write_run(folder: Path, run: Run) -> None:
    """Write a finished run. A file that is already there is never replaced."""
    if not is_done(folder, run.settings):
        with whole_file(run_path(folder, run.settings)) as file:
            file.write(run.to_json().encode())
