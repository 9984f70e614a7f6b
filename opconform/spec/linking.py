"""The checks of a spec that need the other specs: its calls resolve, and its definition ends."""

import ast
import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from opconform.spec.dtypes import TensorType
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.expression import Expression
from opconform.spec.functions import FUNCTIONS
from opconform.spec.model import Spec
from opconform.spec.open_dims import UP_TO, up_to
from opconform.spec.steps import calls_in_define

Functions = Mapping[str, Callable[..., Any]]
# The built-in functions whose names a spec may take. Its op then wins in formulas.
FREE_NAMES = ("abs", "affine", "arange", "constant", "gate", "log_sum", "scan", "sliding_sum")
# What `arange` means in a formula. It is not the shipped op of that name, which takes tensors.
BUILT_IN_ARANGE = "built-in arange"
MAX_DEFINE_DEPTH = 16
# Ten calls on each of sixteen levels would otherwise never finish.
MAX_EXPANDED_STEPS = 2000

_signature = lru_cache(maxsize=512)(inspect.signature)


@dataclass(frozen=True)
class Vocabulary:
    """What the layers above let specs call. Each function takes its context as a first argument."""

    primitives: Functions
    helpers: Functions
    drawings: Functions
    # Makes the primitive of a spec that has a `reference`.
    python_primitive: Callable[[Spec], Callable[..., Any]]
    # Gives the output types of a spec with open dims, from its library, the spec, inputs and attributes.
    measure: Callable[..., tuple[TensorType, ...]]


@dataclass(frozen=True)
class Linker:
    vocabulary: Vocabulary
    ops: Collection[str]
    # Gives a spec without linking it.
    load: Callable[[str], Spec]

    def check(self, spec: Spec) -> None:
        if (spec.op in self.vocabulary.helpers or spec.op in FUNCTIONS) and spec.op not in FREE_NAMES:
            raise SpecError(spec.where, f"'{spec.op}' is a built-in function: choose another name")
        if not spec.define and not spec.reference:
            self._check_primitive(spec)
        for expression in (*spec.requires.values(), *spec.assumes.values(), *spec.extensions.values()):
            self._check_calls(expression, {}, ops=False)
        for output in spec.outputs.values():
            self._check_calls(output.shape, {UP_TO: up_to}, ops=False)
        for expression in (
            each for entries in (spec.draw, *spec.corners.values()) for each in entries.values()
        ):
            self._check_calls(expression, self.vocabulary.drawings, ops=False)
        for expression in (*spec.define.values(), *spec.gradient.values()):
            self._check_calls(expression, self.vocabulary.helpers, ops=True)
        self._extent(spec, (spec.op,), {})

    def _check_primitive(self, spec: Spec) -> None:
        problem = f"'{spec.op}' needs a 'define' or a 'reference'"
        if spec.primitive not in self.vocabulary.primitives:
            raise SpecError(spec.where, f"{problem}: it is not a built-in primitive")
        try:
            signature = _signature(self.vocabulary.primitives[spec.primitive])
            signature.bind(None, *spec.inputs, **spec.attrs, **spec.optional_inputs)
        except TypeError as error:
            raise SpecError(spec.where, f"{problem}: the built-in primitive differs ({error})") from None

    def _check_calls(self, expression: Expression, extra: Functions, ops: bool) -> None:
        for name, node in expression.calls:
            if not (name in FUNCTIONS or name in extra or (ops and name in self.ops)):
                hint = suggestion(name, [*FUNCTIONS, *extra, *(self.ops if ops else ())])
                if name in self.ops:
                    hint = "; ops can be called in 'define' and 'gradient' only"
                raise SpecError(
                    expression.where, f"unknown function '{name}'{hint} (in: {expression.source})"
                )
            if any(isinstance(argument, ast.Starred) for argument in node.args):
                continue
            keywords = {str(keyword.arg): keyword for keyword in node.keywords}
            callee = expression.renaming.calls.get(name, name)
            try:
                if name in FUNCTIONS:
                    _signature(FUNCTIONS[name]).bind(*node.args, **keywords)
                elif name in extra and not (ops and callee in self.ops):
                    _signature(extra[name]).bind(None, *node.args, **keywords)
                else:
                    self.load(callee).bind_arguments(node.args, keywords)
            except TypeError as error:
                raise SpecError(expression.where, f"{name}(): {error}, in: {expression.source}") from None

    def _extent(
        self, spec: Spec, path: tuple[str, ...], known: dict[str, tuple[int, int]]
    ) -> tuple[int, int]:
        """How deep a definition goes, and how many steps it has with those of its steps written out."""
        depth = steps = 0
        for op, step in calls_in_define(spec):
            if op in path:
                raise SpecError(step.where, f"ops define each other in a cycle: {' -> '.join((*path, op))}")
            if op in self.ops and op not in known and len(path) <= MAX_DEFINE_DEPTH:
                known[op] = self._extent(self.load(op), (*path, op), known)
            below, inside = known.get(op, (0, 0))
            depth, steps = max(depth, 1 + below), steps + 1 + inside
            if len(path) + below > MAX_DEFINE_DEPTH:
                raise SpecError(step.where, f"definitions nest past the limit of {MAX_DEFINE_DEPTH} ops")
            if steps > MAX_EXPANDED_STEPS:
                raise SpecError(
                    step.where, f"the definition expands past the limit of {MAX_EXPANDED_STEPS} steps"
                )
        return depth, steps
