"""The file that a learner downloads, and the command with which an instructor checks it."""

import multiprocessing
import re
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import click

from target_practice import exercises
from target_practice.learner import marking
from target_practice.learner.running import TOO_SLOW
from target_practice.widgets.kit import BadValue

FORMAT = 1
LARGEST_FILE = 5_000_000  # bytes
TITLE = re.compile(r"^\W*Target Practice work, format (\d+)", re.MULTILINE | re.IGNORECASE)
MARKER = re.compile(r"^# ?%% *(exercise|widget) +(\S+)[ \t]*$", re.MULTILINE | re.IGNORECASE)


class Piece(NamedTuple):
    kind: str
    name: str
    code: str


def read(file: Path) -> list[Piece]:
    if file.stat().st_size > LARGEST_FILE:
        raise BadValue(f"It is larger than {LARGEST_FILE // 1_000_000} MB.")
    try:
        head, *parts = MARKER.split(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise BadValue("It is not UTF-8 text. Save it as UTF-8, or download it again.") from None
    if (title := TITLE.search(head)) and int(title[1]) > FORMAT:
        raise BadValue(f"It is in format {title[1]}, which needs a newer Target Practice.")
    if not parts:
        raise BadValue("It has no line such as “# %% exercise gae”, so it holds no answers.")
    return [
        Piece(kind.lower(), name, code.removeprefix("\n"))
        for kind, name, code in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def send_verdict(pipe: Connection[marking.Verdict, None], name: str, code: str) -> None:
    pipe.send(marking.check(name, code))


def check_apart(name: str, code: str, seconds: float) -> marking.Verdict:
    """In a process of its own, which may hang or die."""
    receiving, sending = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=send_verdict, args=(sending, name, code))
    process.start()
    sending.close()
    try:
        return receiving.recv() if receiving.poll(seconds) else marking.Verdict(False, TOO_SLOW)
    except EOFError:
        return marking.Verdict(False, "Your code made Python crash.")
    finally:
        process.kill()
        process.join()
        receiving.close()


def printable(text: str) -> str:
    """A learner's text must not steer the instructor's terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--details", is_flag=True, help="Show the failing input and what was printed.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 3600, min_open=True),
    default=20,
    show_default=True,
    help="The time allowed for one answer.",
)
def check(files: tuple[Path, ...], details: bool, seconds: float) -> None:
    """Check the exercises in files that learners handed in.

    This runs their code with your rights, as `python FILE` would.
    """
    unread = 0
    for file in files:
        try:
            pieces = read(file)
        except (BadValue, OSError) as error:
            click.echo(printable(f"{file} was not checked. {error}"), err=True)
            unread += 1
            continue
        click.echo(printable(str(file)))
        passed = set()
        for kind, typed, code in pieces:
            if kind == "widget":
                click.echo(printable(f"  {typed}: an edit of a widget, which is not marked"))
                continue
            try:
                name = exercises.find(typed)
                marking.answer_key(name)
                verdict = check_apart(name, code, seconds)
            except BadValue as error:
                name, verdict = typed, marking.Verdict(False, str(error))
            why = (verdict.message if details else verdict.headline).replace("\n", "\n    ")
            click.echo(printable(f"  {name}: {'passed' if verdict.passed else f'failed. {why}'}"))
            passed |= {name} if verdict.passed else set()
        click.echo(f"  {len(passed)} of {len(exercises.names())} exercises passed")
    if unread:
        raise SystemExit(1)


COMMANDS = [check]
