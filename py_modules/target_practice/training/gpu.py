"""Running an update on a GPU, where starting its many small kernels takes longer than they do."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map

OPTIONS = {
    "deterministic": True,  # or a resumed run might add up its sums in another order
}


class Replayed:
    """A method whose kernels are recorded at its first call, as a CUDA graph, and then replayed.

    Every call must bring tensors, or tuples of them, of the same shapes, and overwrites the tensor
    that the call before it returned.
    """

    def __init__(self, method: Callable[..., Tensor | None]) -> None:
        self.method = torch.compile(method, fullgraph=True, dynamic=False, options=dict(OPTIONS))
        self.graph = torch.cuda.CUDAGraph()
        self.inputs: list[Tensor] = []
        self.output: Tensor | None = None
        # A run that waits for this leaves its core to the others.
        self.done = torch.cuda.Event(blocking=True)  # type: ignore[no-untyped-call]

    def __call__(self, *arguments: Any) -> Tensor | None:
        if not self.inputs:
            return self._call_and_record(tree_map(torch.clone, arguments))
        torch._foreach_copy_(self.inputs, _tensors(arguments))
        self.graph.replay()
        if self.output is not None:
            self.done.record()
            self.done.synchronize()
        return self.output

    def _call_and_record(self, arguments: tuple[Any, ...]) -> Tensor | None:
        # A sweep's worker compiles once for each task and variant, and torch would stop it at 8.
        with torch.compiler.config.patch(recompile_limit=256):  # type: ignore[attr-defined]
            result = self.method(*arguments)
        with torch.cuda.graph(self.graph):  # Recording runs nothing, so this is no second update.
            self.output = self.method(*arguments)
        self.inputs = _tensors(arguments)
        return result


def _tensors(arguments: tuple[Any, ...]) -> list[Tensor]:
    return [each for part in arguments for each in (part if isinstance(part, tuple) else [part])]
