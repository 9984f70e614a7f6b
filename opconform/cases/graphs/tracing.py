"""Running a formula on tensors that have only a type, to record its calls as a draft."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graphs.draft import Draft, Leaf
from opconform.graphs.graph import Node
from opconform.reference.formulas import formula_names, run_define, step_arguments, step_result
from opconform.reference.literals import LITERALS
from opconform.reference.value import Value
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES, Array, TensorType, dtype_name
from opconform.spec.inference import infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten
from opconform.spec.steps import calls_in_define

# A helper that gives two formulas for one quantity. A graph has the first.
EITHER = "either"
# The ops that `Tracer._as_exported` brings in.
SPELLING_OPS = ("pow", "divide", "sqrt", "logical_not", "equal")


class Tracer:
    """Carries out the calls of a formula by noting them."""

    def __init__(self, library: SpecLibrary, dtype: str) -> None:
        self.library = library
        self.dtype = dtype
        self._nodes: list[Node] = []
        self._leaves: dict[str, Leaf] = {}
        self._types: dict[str, TensorType] = {}
        self._names: dict[Value, str] = {}

    def call(self, op: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if op == EITHER:
            return args[0] if args else keywords["first"]
        if op in LITERALS and op not in self.library:
            return LITERALS[op](self.dtype, *args, **keywords)
        spec, inputs, attrs = step_arguments(self.library[op], args, keywords, self.dtype)
        if (exported := self._as_exported(op, inputs)) is not None:
            return exported
        declared = infer_named(spec, inputs, attrs)
        operands = tuple(map(self._name_of, inputs))
        results = {
            name: tuple(map(self._result, types)) if isinstance(types, tuple) else self._result(types)
            for name, types in declared.items()
        }
        outputs = tuple(map(self._name_of, flatten(results.values())))
        self._nodes.append(Node(op, operands, outputs, attrs, spec.given))
        return step_result(results)

    def leaf(self, leaf: Leaf) -> Value:
        name = f"{'x' if leaf.fed else 'c'}{len(self._leaves)}"
        self._leaves[name] = leaf
        return self._placeholder(name, leaf.type, leaf.fixed)

    def draft(self, results: Sequence[Value]) -> Draft:
        outputs = tuple(dict.fromkeys(map(self._name_of, results)))
        return Draft(tuple(self._nodes), self._leaves, outputs, self._types).pruned()

    def _as_exported(self, op: str, inputs: Sequence[Value]) -> Any:
        """ONNX lacks these ops, so exporters spell them out, and that is what optimisers look for."""
        if op in self.library.replaced:
            return None
        if op == "square":
            return self.call("pow", [inputs[0], 2], {})
        if op == "rsqrt":
            return self.call("divide", [1, self.call("sqrt", list(inputs), {})], {})
        if op == "not_equal":
            return self.call("logical_not", [self.call("equal", list(inputs), {})], {})
        return None

    def _result(self, result: TensorType) -> Value:
        return self._placeholder(f"t{len(self._types) - len(self._leaves)}", result)

    def _placeholder(self, name: str, tensor: TensorType, values: Array | None = None) -> Value:
        if values is None:
            values = np.ones(tensor.shape, NUMPY_DTYPES[tensor.dtype])
        value = Value(tensor.dtype, values)
        self._names[value], self._types[name] = name, tensor
        return value

    def _name_of(self, value: Value) -> str:
        """A number in a formula becomes a new constant each time that it is used."""
        if value not in self._names:
            fixed = value.data.astype(NUMPY_DTYPES[value.dtype])
            value = self.leaf(Leaf(value.type, fed=False, fixed=fixed))
        return self._names[value]


def has_traceable_define(library: SpecLibrary, spec: Spec) -> bool:
    """Whether it is a chain of ops whose shapes follow from types alone."""
    called = [op for op, _ in calls_in_define(spec) if op not in (EITHER, *LITERALS)]
    return len(called) > 1 and all(op in library and not library[op].has_open_dims for op in called)


def traced_define(library: SpecLibrary, case: Case, dtype: str) -> Draft:
    """The op's formula on the shapes and attributes of a case. One input is fed, and the rest constant."""
    spec, tracer = library[case.op].taking(case.given), Tracer(library, dtype)
    fed = next((position for position, x in enumerate(case.inputs) if dtype_name(x) == dtype), 0)
    inputs = [tracer.leaf(_leaf_like(x, fed=position == fed)) for position, x in enumerate(case.inputs)]
    names = formula_names(spec, inputs, case.attrs, first_variants(library, case.op))
    run_define(spec, names, tracer.call)
    return tracer.draft(flatten([names[name] for name in spec.outputs]))


def first_variants(library: SpecLibrary, op: str) -> dict[str, str]:
    conventions = library.conventions(op, gradient=False)
    return {name: next(iter(variants)) for name, variants in conventions.items()}


def _leaf_like(array: Array, fed: bool) -> Leaf:
    """Integers keep their values, since they may be indices."""
    tensor = TensorType(dtype_name(array), array.shape)
    return Leaf(tensor, fed, fixed=None if tensor.dtype in FLOATS else array)
