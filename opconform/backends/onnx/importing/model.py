"""An ONNX model that has been read and found whole."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from onnx import ModelProto, NodeProto

from opconform.backends.onnx.importing.nodes import inputs_of
from opconform.backends.onnx.importing.weights import Weights


@dataclass(frozen=True)
class ModelInput:
    name: str
    # For an input that is no tensor, its kind, such as "sequence".
    dtype: str
    # An open dim is its name, or "input:axis" if it has none. None if the rank is open too.
    dims: tuple[int | str, ...] | None

    def __str__(self) -> str:
        return f"{self.dtype}[{'...' if self.dims is None else ','.join(map(str, self.dims))}]"


@dataclass(frozen=True, eq=False)
class Model:
    path: Path | None
    # With its own functions inlined. External data stays in its files.
    proto: ModelProto
    # Each comes after those whose results it takes. `Constant` nodes are not here, but in `constants`.
    nodes: tuple[NodeProto, ...]
    # Without those that have an initializer.
    inputs: tuple[ModelInput, ...]
    outputs: tuple[str, ...]
    constants: Weights
    # The version of each domain. The default one is "".
    opsets: Mapping[str, int]
    # The absolute paths of its own file and of those with its external data.
    files: tuple[Path, ...] = ()

    @cached_property
    def used(self) -> frozenset[str]:
        """The tensors that a node reads or that the model returns."""
        return frozenset(self.outputs).union(*map(inputs_of, self.nodes))
