"""`ARRAYS` and `DEVICE` in a Python file: whose arrays its kernels take, and where they lie."""

import inspect
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np

from opconform.backends.exchange import CupyExchange, Exchange, JaxExchange, TorchExchange
from opconform.backends.layouts import ROW_MAJOR
from opconform.backends.protocol import COMPILE_SECONDS, Call, CorruptedError, Limit, UnavailableError
from opconform.spec.combinations import mentioned
from opconform.spec.dtypes import NUMPY_DTYPES, Shape
from opconform.spec.errors import suggestion
from opconform.spec.model import Spec

NUMPY = "numpy"
EXCHANGES = {"torch": TorchExchange, "cupy": CupyExchange, "jax": JaxExchange}
EXCHANGE_IMPORTS = (
    "import math",
    "import os",
    "from collections.abc import Callable, Sequence",
    "from typing import Any",
    "import ml_dtypes",
)
# The first line of a reproducer's call.
ALLOW_COMPILING = f"faulthandler.dump_traceback_later({COMPILE_SECONDS:g}, exit=True)  # It may compile."
TOO_WIDE_FOR_JAX = "JAX would cut an int64 input down to int32"
REFUSED_BY_ASSERTION = "a device can refuse a tensor's contents only by an assertion, which ends the process"


@dataclass(frozen=True)
class Placement:
    """A library's arrays on one device."""

    library: str
    device: str

    def start(self) -> Exchange:
        """Raises UnavailableError unless an array gets there and back."""
        try:
            exchange = EXCHANGES[self.library](self.device, _corrupted)
            _send_and_receive(exchange, "float32")
        except Exception as error:
            raise UnavailableError(
                f"{self.library} cannot use the device '{self.device}': {type(error).__name__}: {error}"
            ) from None
        return exchange

    def limits(self, spec: Spec) -> list[Limit]:
        """The cases that a right kernel of this library or device would be blamed for."""
        limits = [Limit(TOO_WIDE_FOR_JAX, _is_too_wide_for_jax)] if self.library == "jax" else []
        by_contents = [name for name, rule in spec.requires.items() if rule.reads_contents]
        if by_contents and not self.device.startswith("cpu"):
            limits.append(Limit(REFUSED_BY_ASSERTION, lambda call: call.broken in by_contents))
        return limits

    def source(self) -> str:
        """For a reproducer. It defines `exchange`, and needs `EXCHANGE_IMPORTS`."""
        kind = EXCHANGES[self.library]
        classes = "\n\n".join(map(inspect.getsource, (Exchange, kind)))
        source = f"{classes}\n\nexchange = {kind.__name__}({self.device!r})"
        if self.library == "jax" and sys.modules["jax"].config.jax_enable_x64:
            source += '\nexchange.jax.config.update("jax_enable_x64", True)'
        return source


def results_due(call: Call) -> list[tuple[str, Shape]]:
    """As `Exchange.prepare` takes them."""
    if call.dy:
        return [(x.dtype.name, x.shape) for x in call.inputs]
    return [(y.dtype, tuple(max(size, 0) for size in y.shape)) for y in call.outputs]


def read_placement(module: ModuleType, path: Path) -> Placement | None:
    """None for NumPy."""
    library, device = getattr(module, "ARRAYS", NUMPY), getattr(module, "DEVICE", None)
    if not isinstance(library, str) or library.lower() not in (NUMPY, *EXCHANGES):
        hint = suggestion(str(library), EXCHANGES) or f"; choose from {', '.join((NUMPY, *EXCHANGES))}"
        raise UnavailableError(f"{path}: ARRAYS: unknown library {library!r}{hint}")
    # A file that copies its NumPy inputs by itself may well have a DEVICE of its own.
    if (library := library.lower()) == NUMPY:
        return None
    # `str` also reads a torch.device.
    return Placement(library, str(device or ("cuda" if library == "cupy" else "cpu")).lower())


def start_exchange(
    placement: Placement, path: Path, dtypes: Sequence[str], arrangements: Sequence[str]
) -> Exchange:
    try:
        exchange = placement.start()
    except UnavailableError as error:
        raise UnavailableError(f"{path}: DEVICE: {error}") from None
    if isinstance(exchange, JaxExchange):
        if list(arrangements) != [ROW_MAJOR]:
            raise UnavailableError(f"{path}: LAYOUTS: JAX's arrays have no strides")
        if {"float64", "int64", "uint64"} & set(mentioned(dtypes)):
            sys.modules["jax"].config.update("jax_enable_x64", True)
    for dtype in mentioned(dtypes):
        try:
            _send_and_receive(exchange, dtype)
        except Exception:
            raise UnavailableError(f"{path}: DTYPES: {placement.library} has no {dtype} there") from None
    return exchange


def _send_and_receive(exchange: Exchange, dtype: str) -> None:
    exchange.prepare(lambda x: x, (), np.zeros(1, NUMPY_DTYPES[dtype]))()


def _is_too_wide_for_jax(call: Call) -> bool:
    held = sys.modules["jax"].dtypes.canonicalize_dtype(np.int64)
    return any(x.dtype == np.int64 and not np.array_equal(x, x.astype(held)) for x in call.inputs)


def _corrupted(message: str) -> None:
    raise CorruptedError(message)
