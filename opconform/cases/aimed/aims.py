"""What a case may be aimed at: a route's limits, or a call of a workload.

An aim is plain data, and is part of a case's id. So any process can draw the case again.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from opconform.cases.case import Case
from opconform.spec.dtypes import Shape, TensorType, dtype_name
from opconform.spec.errors import Location


@dataclass(frozen=True)
class Needs:
    """The cases that a route is to get."""

    # The sources of its conditions, and of the named values that they read.
    only_if: tuple[str, ...] = ()
    let: tuple[tuple[str, str], ...] = ()
    # Whether inputs are to repeat along some axes, as a broadcast view does.
    repeats: bool = False
    # The op's options that it does not take.
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class NodeLocation(Location):
    """In a model, which has no lines."""

    node: str

    def __str__(self) -> str:
        return f"{self.path}, node {self.node!r}"


@dataclass(frozen=True)
class WorkloadCall:
    op: str
    # In the spec's order; a variadic input is spread out.
    shapes: tuple[Shape, ...]
    # Only those that the file gives.
    attrs: Mapping[str, Any] = field(hash=False)
    # A combination, or a dtype of the first type variable. None for each that the backend has.
    dtype: str | None
    # The hash of a sharded plan is made from reprs, and a path differs between machines.
    where: Location = field(repr=False, compare=False)
    # The names of the optional inputs, which are the last of `shapes`.
    given: tuple[str, ...] = ()

    @property
    def of_model(self) -> bool:
        """Nobody chose such a call, so it is no mistake if a backend cannot take it."""
        return isinstance(self.where, NodeLocation)


@dataclass(frozen=True)
class Form:
    """A case without its values."""

    inputs: tuple[TensorType, ...]
    # Every attribute, those left to their default included.
    attrs: Mapping[str, Any]
    omitted: frozenset[str] = frozenset()
    given: tuple[str, ...] = ()

    @staticmethod
    def of(case: Case) -> "Form":
        inputs = tuple(TensorType(dtype_name(x), x.shape) for x in case.inputs)
        return Form(inputs, case.attrs, case.omitted, case.given)


Aim = Needs | WorkloadCall
