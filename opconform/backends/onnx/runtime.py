"""What a runtime that reads ONNX says about itself. Its routes and reproducers all follow from this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from opconform.backends.onnx import schemas
from opconform.backends.onnx.binding import OnnxBinding, all_bindings, binding_by_op
from opconform.backends.onnx.opsets import FLOAT_REMAINDER_SINCE
from opconform.backends.protocol import Limit, Prepared
from opconform.backends.threads import Threads
from opconform.spec.combinations import combined
from opconform.spec.dtypes import INTEGERS, Shape

# Prepares a model from its file or its bytes. It and its result raise RefusedError for the library's errors.
# Reproducers hold a copy of it, and of the functions and values that it refers to.
Load = Callable[[Path | bytes], Prepared]
# The dtype and the shape that the runtime predicts for each output of a model. None is no prediction.
Infer = Callable[[bytes], Sequence[tuple[str | None, Shape | None]]]
# The dtypes, or combinations of them, in which a runtime takes a row in an op set.
Kernels = Callable[[OnnxBinding, int], tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class OnnxRuntime:
    # Its package and version, as a reproducer says what it needs.
    needs: str
    # As users deploy it.
    load: Load
    # The op sets that it reads. A model gets the first in which all its nodes can be said.
    opsets: range
    kernels: Kernels
    # The name of the graph route that goes through `load`.
    graph_route: str = "optimised"
    # With its optimisations off, if it has such a switch.
    unoptimised: Load | None = None
    infer: Infer | None = None
    # Whether `load` converts a single op into a form of its own. A failure there is the converter's.
    converts: bool = True
    # The ops of ONNX that it compiles only for known shapes. The others get open sizes, and share a model.
    needs_shapes: Collection[str] = ()
    # Beside the rows that are `static`: the ops of ONNX for which constant inputs select other kernels.
    also_static: Collection[str] = ()
    # By our op, the input that its documentation or source puts out of scope. Under "*", for every op.
    limits: Mapping[str, tuple[Limit, ...]] = field(default_factory=dict)
    # What must be in the environment before the library is imported.
    environment: Mapping[str, str] = field(default_factory=dict)
    # For what reproducers cannot import by name: code that runs first, and the names that it gives objects.
    prelude: str = ""
    library_name: Callable[[Any], str | None] = lambda value: None
    # With this, `load` and `unoptimised` take `threads`, and large calls are run on several too.
    threads: Threads | None = None
    # Puts single ops in this op set or the row's own, and feeds what a row makes of attributes, such as
    # axes. Without it they are written as in a graph, where those are constants.
    call_opset: int | None = None

    @cached_property
    def bindings(self) -> tuple[OnnxBinding, ...]:
        """The rows, with its own limits added."""
        rows = all_bindings() if self.call_opset else binding_by_op().values()
        general = self.limits.get("*", ())
        return tuple(
            replace(row, limits=(*row.limits, *self.limits.get(row.op, ()), *general)) for row in rows
        )

    def dtypes(self, binding: OnnxBinding) -> tuple[str, ...]:
        """Those in which it takes a single op."""
        return self.kernels(binding, self.call_opset or self.opsets[-1])


def by_schema(op_types: Collection[str], dtypes: Sequence[str]) -> Kernels:
    """For a runtime that has these ops of ONNX, each in those of `dtypes` that its schema allows."""

    def kernels(binding: OnnxBinding, opset: int) -> tuple[str, ...]:
        if binding.op_type not in op_types or binding.sequence or not schemas.exists(binding.op_type, opset):
            return ()
        if binding.dtypes:
            return tuple(dtype for dtype in binding.dtypes if dtype in dtypes)
        variables = binding.variables or (binding.variable,)
        allowed = [schemas.allowed_dtypes(binding.op_type, opset, variable) for variable in variables]
        if binding.op == "remainder" and opset < FLOAT_REMAINDER_SINCE:
            allowed = [frozenset(INTEGERS)]
        return combined(*([dtype for dtype in dtypes if dtype in each] for each in allowed))

    return kernels
