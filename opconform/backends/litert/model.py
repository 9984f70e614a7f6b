"""A LiteRT model as plain data: tensors, and the operators between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from opconform.spec.dtypes import Array, Shape, dtype_name

# A variable holds a recurrent layer's state. It is set before the run, and read after it.
Role = Literal["input", "constant", "variable", "result"]
# Turns the arrays that LiteRT gives into those of the spec. It changes only how they are represented.
Reading = Callable[..., Sequence[Array]]


class Quantisation(NamedTuple):
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int = 0


class Options(NamedTuple):
    """One of the schema's tables of options, such as "Conv2DOptions"."""

    table: str
    fields: tuple[tuple[str, Any], ...]


@dataclass(slots=True, eq=False)
class Tensor:
    dtype: str
    # What the model states. LiteRT corrects that of a result.
    shape: Shape = ()
    role: Role = "result"
    data: Array | None = None
    # How a reproducer gets `data` from its own variables. Without this, it writes the values out.
    source: str = ""
    quantisation: Quantisation | None = None

    def converted(self, method: str, *arguments: Any) -> "Tensor":
        """The same numbers in another layout or dtype, by a method of NumPy's arrays."""
        data = getattr(self.data, method)(*arguments)
        source = self.source and f"{self.source}.{method}({', '.join(map(repr, arguments))})"
        return Tensor(dtype_name(data), data.shape, self.role, data, source, self.quantisation)

    def quantised(self, quantisation: Quantisation) -> "Tensor":
        return Tensor(self.dtype, self.shape, self.role, self.data, self.source, quantisation)

    def values(self) -> list[Any]:
        assert self.data is not None
        return self.data.ravel().tolist()


@dataclass(slots=True)
class Operator:
    # None is an optional input that is left out.
    inputs: Sequence[Tensor | None]
    results: Sequence[Tensor]
    options: Options | None = None
    reading: Reading | None = None
    # For an operator that calls a function. It becomes the model's second subgraph.
    body: "Model | None" = None
    # As in the schema's BuiltinOperator.
    name: str = ""


@dataclass(slots=True)
class Model:
    operators: Sequence[Operator]
    outputs: Sequence[Tensor]
    # Those that no operator takes, or whose order matters.
    parameters: Sequence[Tensor] = ()
    # The index of every tensor.
    tensors: dict[Tensor, int] = field(init=False)

    def __post_init__(self) -> None:
        used = [x for each in self.operators for x in (*each.inputs, *each.results) if x]
        self.tensors = {x: i for i, x in enumerate(dict.fromkeys([*self.parameters, *used, *self.outputs]))}

    def with_role(self, *roles: Role) -> list[Tensor]:
        return [x for x in self.tensors if x.role in roles]

    def indices(self, tensors: Sequence[Tensor | None]) -> tuple[int, ...]:
        return tuple([self.tensors[x] if x else -1 for x in tensors])

    @property
    def subgraphs(self) -> list["Model"]:
        return [self, *(each.body for each in self.operators if each.body)]


def operator(
    *inputs: Tensor | None,
    options: Options | None = None,
    results: Sequence[Tensor] = (),
    reading: Reading | None = None,
) -> Operator:
    """Unless told otherwise, it has one result, in the dtype of its first input."""
    return Operator(inputs, results or [like(inputs[0])], options, reading)


def function_of_two(name: str, dtype: str) -> Model:
    """A body that applies one operator to two scalars."""
    inputs, result = [Tensor(dtype, role="input"), Tensor(dtype, role="input")], Tensor(dtype)
    return Model([Operator(inputs, [result], name=name)], [result])


def like(x: Tensor | None) -> Tensor:
    """A result of the same dtype and rank."""
    assert x
    return Tensor(x.dtype, (1,) * len(x.shape), quantisation=x.quantisation)


def options(table: str, **fields: Any) -> Options:
    return Options(f"{table}Options", tuple(fields.items()))


def constant(values: Any, dtype: Any = np.int32) -> Tensor:
    data = np.array(values, dtype)
    return Tensor(dtype_name(data), data.shape, "constant", data)


def zeros(shape: Shape, dtype: str, role: Role = "constant") -> Tensor:
    return Tensor(dtype, shape, role, np.zeros(shape, dtype))


def channels_last(x: Tensor) -> Tensor:
    """From NCHW to NHWC, or the same with another number of spatial axes."""
    rank = len(x.shape)
    return x.converted("transpose", 0, *range(2, rank), 1) if rank > 2 else x


def channels_first(y: Array) -> list[Array]:
    return [np.moveaxis(y, -1, 1) if y.ndim > 2 else y]
