"""How a run's arithmetic is done: the device, the precision, and whether it is compiled."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch

from target_practice.rl import Floats, Singles
from target_practice.training.errors import TrainingError
from target_practice.training.gpu import Replayed


@dataclass(frozen=True)
class Machine:
    device: str = "cpu"
    precision: str = "fp32"
    compiled: bool = False

    @staticmethod
    def choose(
        device: str = "cpu", precision: str = "auto", compiled: bool | None = None
    ) -> Machine:
        """Fill in `auto` and `None` with what is fastest on this machine."""
        if device == "cuda" and not torch.cuda.is_available():
            raise TrainingError("torch finds no CUDA device here. Use --device cpu.")
        if precision == "auto":
            # Without these instructions bf16 is emulated, and far slower than fp32.
            has_bf16 = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
            precision = "bf16" if has_bf16 else "fp32"
        compiler = os.environ.get("CXX", "g++")
        headers = Path(sysconfig.get_path("include"), "Python.h")
        has_compiler = shutil.which(compiler) is not None and headers.exists()
        if compiled and not has_compiler:
            raise TrainingError(
                f"Compiling needs {compiler} and {headers}. Install them, or use --no-compile."
            )
        if compiled is None:
            compiled = sys.platform == "linux" and has_compiler
        return Machine(device, precision, compiled)

    @property
    def dtype(self) -> torch.dtype:
        return {"fp32": torch.float32, "bf16": torch.bfloat16}[self.precision]

    @property
    def processor(self) -> str:
        if self.device == "cuda":
            return torch.cuda.get_device_name()
        return str(torch.cpu.get_capabilities()["cpu_name"])

    def tensor(self, array: Floats | Singles) -> torch.Tensor:
        return torch.as_tensor(array, dtype=torch.float32).to(self.device, non_blocking=True)

    def accelerate[**P, T](self, method: Callable[P, T]) -> Callable[P, T]:
        """Compile a method of one agent. Every call must bring tensors of the same shapes.

        Checking that at each call would take a tenth of the time, so the checks are off, and
        `isolate_recompiles` keeps one agent's code from being handed to another.
        """
        if not self.compiled:
            return method
        if self.device == "cuda":
            return Replayed(method)  # type: ignore[arg-type, return-value]
        return torch.compile(  # type: ignore[call-overload, no-any-return]
            method,
            fullgraph=True,
            dynamic=False,
            isolate_recompiles=True,
            options={
                "guard_filter_fn": torch.compiler.skip_all_guards_unsafe,
                "size_asserts": False,
                "pattern_matcher": False,  # leaves each bias to be fused with its ReLU
                "compile_threads": 1,  # a pool of compilers would double a run's memory
            },
        )


@contextmanager
def one_core() -> Iterator[None]:
    """One thread a run, so that a sweep can use each core for a run of its own.

    Denormal numbers count as 0 meanwhile: a dead unit's Adam state decays into them, and many
    processors are slow on them.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
