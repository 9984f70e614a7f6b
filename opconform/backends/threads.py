"""Routes that run a library on several threads, which may select another algorithm than one thread does."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from opconform.backends.protocol import Call, Route

# Libraries share these out by rows, channels or tiles, and so do it for far smaller tensors than other ops.
SPLIT_EARLY = frozenset(
    [
        *("matmul", "conv2d", "conv2d_transpose", "max_pool2d", "avg_pool2d"),
        *("conv1d", "conv3d", "conv1d_transpose", "conv3d_transpose", "max_pool3d", "avg_pool3d"),
        *("softmax", "log_softmax", "layer_norm", "batch_norm", "resize_nearest", "resize_bilinear"),
    ]
)
EARLY_ELEMENTS = 1024

# The process in which the library started its threads.
_owner: int | None = None


class ThreadsLostError(Exception):
    """This is a fork of the process that has the threads. It is given up, and the worker runs the case."""


@dataclass(frozen=True)
class Threads:
    """How one library is run on several."""

    count: int
    # About where it starts to split an op that is not in SPLIT_EARLY, in elements of inputs and outputs.
    least_elements: int
    # Within this, the library uses so many threads; after it, one.
    using: Callable[[int], AbstractContextManager[object]] = nullcontext

    def twin_of(self, route: Route) -> Route:
        def run(call: Call) -> Sequence[Any]:
            _claim_threads()
            with self.using(self.count):
                return route.run(call)

        return replace(
            route,
            name=f"{route.name}/{self.count} threads",
            run=run,
            checks_rules=False,
            checks_dtypes=False,
            least_elements=EARLY_ELEMENTS if route.op in SPLIT_EARLY else self.least_elements,
            threads=self.count,
            twin=route,
        )


def _claim_threads() -> None:
    """A pool that a fork inherits has no threads, and some libraries would spin for ever waiting for them."""
    global _owner
    _owner = _owner or os.getpid()
    if _owner != os.getpid():
        raise ThreadsLostError
