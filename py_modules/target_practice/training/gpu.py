"""Running a method on a GPU, for a caller whose tensors are in ordinary memory."""

import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map

Method = Callable[..., Tensor | None]


def on_gpu(method: Method) -> Method:
    return lambda *arguments: method(*tree_map(lambda t: t.cuda(non_blocking=True), arguments))


class Replayed:
    """A method that is compiled and recorded at its first call, as a CUDA graph, then replayed.

    Starting a small kernel or copy takes longer than running it, so the graph holds them all: from
    fixed input tensors to a fixed output. Every call must bring tensors of the same shapes.
    """

    def __init__(self, method: Method) -> None:
        options: dict[str, Any] = {"deterministic": True}  # or a resumed run adds in another order
        self.method = on_gpu(torch.compile(method, fullgraph=True, dynamic=False, options=options))
        self.graph = torch.cuda.CUDAGraph()
        self.inputs: list[Tensor] = []
        self.output: Tensor | None = None
        self.done = torch.cuda.Event()  # type: ignore[no-untyped-call]

    def __call__(self, *arguments: Any) -> Tensor | None:
        if not self.inputs:
            return self._call_and_record(tree_map(_pinned, arguments))
        self.done.synchronize()  # The last replay may still be reading its inputs.
        torch._foreach_copy_(self.inputs, _tensors(arguments))
        self.graph.replay()
        self.done.record()
        if self.output is None:
            return None
        self.done.synchronize()
        return self.output.clone()

    def _call_and_record(self, arguments: tuple[Any, ...]) -> Tensor | None:
        # A sweep's worker compiles once for each task and variant, and torch would stop it at 8.
        limit = torch.compiler.config.patch(recompile_limit=256)  # type: ignore[attr-defined]
        with limit, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "TensorFloat32")  # fp32 is meant.
            result = self.method(*arguments)
        self.inputs = _tensors(arguments)
        self.output = None if result is None else _pinned(result)
        with torch.cuda.graph(self.graph):  # Recording runs nothing, so this is no second update.
            recorded = self.method(*arguments)
            if self.output is not None and recorded is not None:
                self.output.copy_(recorded, non_blocking=True)
        return result


def _pinned(tensor: Tensor) -> Tensor:
    """A copy in memory that the GPU can reach by itself."""
    return torch.empty(tensor.shape, dtype=tensor.dtype, pin_memory=True).copy_(tensor)


def _tensors(arguments: tuple[Any, ...]) -> list[Tensor]:
    return [each for part in arguments for each in (part if isinstance(part, tuple) else [part])]
