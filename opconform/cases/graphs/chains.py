"""Reads `chains.yaml`, and traces its formulas."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from opconform.cases.graphs.draft import Draft, Leaf
from opconform.cases.graphs.tracing import Tracer
from opconform.reference.value import Value
from opconform.spec.dtypes import Shape, TensorType
from opconform.spec.expression import Expression, compile_expression
from opconform.spec.library import SpecLibrary
from opconform.spec.model import flatten
from opconform.spec.yaml_nodes import YamlNode, read_yaml

Sizes = Mapping[str, int]
# The dims that formulas name, with sizes that differ wherever two of them meet.
DISTINCT_SIZES: Sizes = {"B": 2, "M": 3, "K": 5, "N": 7, "C": 3, "O": 5, "H": 6, "W": 4, "A": 4}


@dataclass(frozen=True)
class Chain:
    name: str
    # Every formula that it may name.
    scope: Mapping[str, YamlNode]

    @cached_property
    def steps(self) -> dict[str, Expression]:
        """The formulas that it rests on, in order, and then its own."""
        steps: dict[str, Expression] = {}

        def add(name: str) -> None:
            node = self.scope[name]
            formula = compile_expression(node.text(), node.where, (*DISTINCT_SIZES, *self.scope))
            for other in self.scope:
                if other in formula.names and other not in steps:
                    add(other)
            steps[name] = formula

        add(self.name)
        return steps

    @property
    def dims(self) -> list[str]:
        return [dim for dim in DISTINCT_SIZES if any(dim in step.names for step in self.steps.values())]

    def results(self, tracer: "TableTracer", sizes: Sizes) -> tuple[Value, ...]:
        names: dict[str, Any] = dict(sizes)
        for name, step in self.steps.items():
            names[name] = step.evaluate(names, tracer.call)
        return flatten([names[self.name]])

    def traced(self, library: SpecLibrary, dtype: str, sizes: Sizes) -> Draft:
        tracer = TableTracer(library, dtype)
        return tracer.draft(self.results(tracer, sizes))


class TableTracer(Tracer):
    """A tracer that has the table's own functions too."""

    def call(self, op: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if op in ("input", "weight"):
            return self.drawn(op == "input", *args, **keywords)
        if op == "requantised":
            return self._requantised(*args, **keywords)
        if op in self.library.replaced:
            raise ValueError(f"the table means the shipped '{op}', which is not run")
        return super().call(op, args, keywords)

    def drawn(
        self, fed: bool, shape: Shape, span: tuple[float, float] | None = None, dtype: str | None = None
    ) -> Value:
        return self.leaf(Leaf(TensorType(dtype or self.dtype, shape), fed, span))

    def _requantised(self, x: Value, scale: float, zero_point: int = 128, dtype: str = "uint8") -> Any:
        zero = self.call("constant", [zero_point], {"dtype": dtype})
        levels = self.call("quantize_linear", [x, scale, zero], {})
        return self.call("dequantize_linear", [levels, scale, zero], {})


@cache
def _table() -> dict[str, YamlNode]:
    return read_yaml(Path(__file__).with_name("chains.yaml")).entries()


@cache
def chains_of(anchor: str) -> tuple[Chain, ...]:
    anchors = _table()["anchors"].entries()
    if anchor not in anchors:
        return ()
    sections = {name: node.entries() for name, node in anchors[anchor].entries().items()}
    scope = {**_table()["let"].entries(), **sections.get("let", {}), **sections["chains"]}
    return tuple(Chain(name, scope) for name in sections["chains"])


def random_steps() -> list[YamlNode]:
    return _table()["random_steps"].items()
