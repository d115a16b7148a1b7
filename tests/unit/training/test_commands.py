"""`train` as a user meets it: what it refuses, and that it loses and overwrites nothing."""

import errno
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch

from target_practice.training import commands, job, parsing
from target_practice.training.files import whole_file
from target_practice.training.runfile import read_run
from target_practice.training.store import Store

RUN = Path("runs/Endless-v0/td3-0.json")


def test_a_run_leaves_its_file_its_weights_and_no_checkpoint(command, tiny):
    assert "230/230" in command("train", " endless ", "--variant=No Twin", "--seed=3", *tiny)
    run = read_run(Path("runs/Endless-v0/no-twin-3.json"))
    [made_by] = run.provenance
    assert (run.settings.twin, run.settings.seed, run.settings.hidden) == (False, 3, 8)
    assert made_by.versions["torch"] in (torch.__version__, torch.__version__.partition("+")[0])
    assert not made_by.compiled
    assert list(Store(run.settings, Path("state")).load_weights(run)) == ["actor", "q1"]
    assert not list(Path("state").rglob("*.checkpoint"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("CartPole-v1", "needs continuous actions, but CartPole-v1 has Discrete(2)"),
        ("Whole-v0", "needs continuous actions"),
        ("Mixed-v0", "needs continuous actions"),
        ("Unbounded-v0", "needs bounded actions"),
        ("Hoper-v5", "Did you mean: `Hopper`"),
        ("no_such_module:Task-v0", "No module named"),
        ("Endless --variant=sac", "Choose from td3, ddpg"),
        ("Endless --steps=0", "steps must be above 0"),
        ("Endless --steps=1.5", "whole number"),
        ("Endless --seed=-1", "seed must be 0 or more"),
        ("Endless --set=gamma=1", "gamma must be at most 0.9999"),
        ("Endless --set=gamma=0,990", "must be a number"),
        ("Endless --set=gamma=nan", "must be a number"),
        ("Endless --set=gama=0.9", "no key 'gama'"),
        ("Endless --set=twin=maybe", "true or false"),
        ("Endless --set=eval_episodes=1e9", "at most 1,000"),
        ("Endless --steps=1e18 --set=buffer_size=1e18", "does not fit in memory"),
        ("Endless --checkpoint-every=0", "must be above 0"),
        ("Endless --device=cuda", "no CUDA device"),
    ],
)
def test_refusals_name_their_cause(command, monkeypatch, arguments, message):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert message in command("train", *arguments.split(), code=1)
    assert not list(Path().rglob("*.json"))


def test_values_are_read_as_people_type_them():
    for text in ("1000000", " 1e6", "1,000,000", "1 000 000", "1_000_000", "1M", "1000k"):
        assert parsing.whole_number(text, "steps") == 10**6
    for text in ("0-2,7", "0 – 2, 7", "0..2 7", "0,1,2,7,", "0;1;2;7"):
        assert parsing.seeds(text) == [0, 1, 2, 7]
    typed = [" Learning-Rate = 3E-4", "twin=Off"]
    assert parsing.overrides(typed) == {"learning_rate": 3e-4, "twin": False}


def test_a_run_too_short_to_learn_says_so(command):
    assert "Nothing will be learned" in command("train", "Falls", "--steps=5")


def test_without_the_extras_runs_are_read_and_the_commands_say_what_to_install(command, tiny):
    command("train", "Endless", *tiny)
    script = f"""
import pathlib, sys
sys.modules.update(dict.fromkeys({[*commands.EXTRAS["ray"], "click"]}))
from target_practice.training import replayfile, runfile
print(runfile.read_runs(pathlib.Path("runs"))[0].final_return)
del sys.modules["click"]
from click.testing import CliRunner
from target_practice.training import commands
print(CliRunner().invoke(commands.train, "Hopper-v5").output)
print(CliRunner().invoke(commands.sweep, "Hopper-v5 --ray auto").output)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.startswith("10.0\n")
    assert 'pip install ".[train]"' in printed
    assert 'pip install ".[ray]"' in printed


def test_nothing_that_is_there_is_overwritten(command, tiny):
    command("train", "Endless", "--precision=fp32", *tiny)
    before = RUN.read_bytes()
    assert "already done" in command("train", "Endless", *tiny)
    assert "tau is 0.005, not 0.1" in command("train", "Endless", *tiny, "--set=tau=0.1", code=1)
    assert "trained in fp32" in command("train", "Endless", *tiny, "--precision=bf16", code=1)
    assert RUN.read_bytes() == before
    RUN.write_bytes(before[:-40])
    assert "not a run file" in command("train", "Endless", *tiny, code=1)
    assert RUN.read_bytes() == before[:-40]


def test_equal_settings_in_two_precisions_keep_their_own_weights(command, tiny):
    for precision in ("fp32", "bf16"):
        command("train", "Aim", f"--precision={precision}", f"--out={precision}", *tiny)
    assert len(list(Path("state").rglob("*.weights"))) == 2


def test_a_killed_run_resumes_and_ends_as_an_unbroken_one_does(command, tiny):
    arguments = ["Hopper-v5", *tiny, "--steps=500", "--set=random_steps=20", "--set=eval_every=100"]
    script = "from target_practice.training.commands import train; train()"
    often = ["--state-dir=state", "--checkpoint-every=100"]
    with subprocess.Popen([sys.executable, "-c", script, *arguments, *often]) as process:
        while process.poll() is None and not list(Path("state").rglob("*.checkpoint")):
            time.sleep(0.005)
        process.kill()
    assert not list(Path("runs").rglob("*.json"))
    assert " 0/500" not in command("train", *arguments), "it must not start again"
    assert " 0/500" in command("train", *arguments, "--out=unbroken")
    resumed, unbroken = (
        read_run(Path(out, "Hopper-v5/td3-0.json")) for out in ("runs", "unbroken")
    )
    assert resumed.evaluations == unbroken.evaluations
    assert sorted(path.name for path in Path().iterdir()) == ["runs", "state", "unbroken"]


@pytest.fixture
def unfiled(command, tiny, monkeypatch):
    """The checkpoint of a run that trained to its end, and then found the disk full."""

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(job, "write_run", full)
        assert "No space left" in command("train", "Endless", *tiny, code=1)
    [checkpoint] = Path("state").rglob("*.checkpoint")
    return checkpoint


def test_a_failure_at_the_very_end_loses_nothing(command, tiny, unfiled, monkeypatch):
    monkeypatch.delattr(job.Trainer, "train_episode")
    command("train", "Endless", *tiny)
    assert read_run(RUN).evaluations[-1].step == 230


def test_a_damaged_checkpoint_is_named(command, tiny, unfiled):
    unfiled.write_bytes(unfiled.read_bytes()[:999])
    assert f"{unfiled} is damaged" in command("train", "Endless", *tiny, code=1)


def test_other_settings_leave_a_checkpoint_alone(command, tiny, unfiled):
    assert " 0/230" in command("train", "Endless", *tiny, "--set=tau=0.1")
    assert unfiled.exists()


def test_a_run_that_resumes_in_another_precision_records_both(command, tiny):
    command("train", "Endless", "--out=model", *tiny)
    settings = read_run(Path("model/Endless-v0/td3-0.json")).settings
    stream = job.train(settings, job.Options("cpu", "bf16", False, checkpoint_every=210), None)
    Store(settings, Path("state")).save_checkpoint(next(stream))
    stream.close()
    with Store(settings, Path("state")).locked():
        assert "Another process" in command("train", "Endless", *tiny, code=1)
    command("train", "Endless", "--precision=fp32", *tiny)
    parts = [(part.from_step, part.precision) for part in read_run(RUN).provenance]
    assert parts == [(0, "bf16"), (210, "fp32")]


def test_a_file_is_not_there_until_it_is_whole(tmp_path):
    with whole_file(tmp_path / "run.json") as file:
        file.write(b"half")
        assert not list(tmp_path.glob("*.json"))
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]
