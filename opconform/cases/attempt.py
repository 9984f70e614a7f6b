"""One pass over a spec's `draw`, with defaults for whatever it leaves out."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

import opconform.cases.drawings  # noqa: F401
from opconform.cases.chooser import NoSuchChoiceError
from opconform.cases.defaults import default_attribute, default_shapes
from opconform.cases.drawing import Draw
from opconform.cases.drawings.tensors import MAX_ELEMENTS, tensor
from opconform.spec.combinations import parts
from opconform.spec.dtypes import TensorType
from opconform.spec.errors import SpecError
from opconform.spec.inference import complete_attrs, output_types
from opconform.spec.model import Attribute, Spec, flatten
from opconform.spec.options import live_steps
from opconform.spec.tensor import Tensor

# An attribute with a default is left to it once in so many cases.
OMISSIONS = range(5)
# A case has no option once in so many cases. In the others, it has each with an even chance.
PLAIN_CALLS = range(4)
VARIADIC_COUNTS = (1, 2, 2, 3, 5)


class Attempt:
    __slots__ = ("attrs", "case_dtype", "draw", "dtypes", "names", "number", "omitted", "spec")

    def __init__(self, spec: Spec, draw: Draw, number: int) -> None:
        chosen = _chosen_options(spec, draw)
        # It is taking the optional inputs that were chosen.
        self.spec = spec.taking(chosen)
        self.attrs = tuple(name for name, each in spec.attrs.items() if not each.optional or name in chosen)
        self.draw = draw
        self.number = number
        self.names: dict[str, Any] = {
            name: each for name, each in spec.left_out.items() if name not in chosen
        }
        self.names.update((name, True) for name in chosen if name in spec.extensions)
        self.omitted: list[str] = []
        self.dtypes = spec.bound(spec.completed(draw.dtype))
        # That of the first type variable.
        self.case_dtype = draw.dtype = parts(draw.dtype)[0]

    def run(self) -> tuple[tuple[Tensor, ...], dict[str, Any], tuple[TensorType, ...]]:
        """The inputs, the attributes and the types of the outputs."""
        spec, names = self.spec, self.names
        for step, subject in _steps(spec, self.attrs):
            step(self, subject)
        inputs, attrs = flatten(map(names.__getitem__, spec.inputs)), {}
        if spec.attrs:
            attrs = complete_attrs(spec, {name: names[name] for name in self.attrs})
        outputs = output_types(spec, inputs, attrs)
        for output in outputs:
            if math.prod(output.shape) > MAX_ELEMENTS:
                raise NoSuchChoiceError
        return inputs, attrs, outputs

    def evaluate_entry(self, name: str) -> None:
        if name not in self.spec.attrs or not self._left_to_default(name):
            self._enter(name)
            self.names[name] = self.spec.draw[name].evaluate(self.names, self.draw.call)

    def propose_attribute(self, name: str) -> None:
        if not self._left_to_default(name):
            self._enter(name)
            # An attribute that the inputs are drawn from has none to look at.
            first = self._first_input()
            like = Tensor(self.case_dtype, np.zeros(1)) if first is None else first
            self.names[name] = default_attribute(self.draw, name, _offered(self.spec, name), like)

    def propose_inputs(self, names: list[str]) -> None:
        draw, variadic, count = self.draw, self.spec.variadic_input, 1
        draw.enter("shapes")
        if variadic in names:
            count = draw.pick(VARIADIC_COUNTS)
        first = self._first_input() if self.names else None
        drawn = None if first is None else first.shape
        shapes = iter(default_shapes(draw, len(names) - 1 + count, self.number, drawn))
        for name in names:
            self._enter(name)
            if name == variadic:
                self.names[name] = tuple([tensor(draw, next(shapes)) for _ in range(count)])
            else:
                self.names[name] = tensor(draw, next(shapes))

    def check_inputs(self, names: list[str]) -> None:
        for name in names:
            drawn, declared = self.names[name], self.spec.inputs[name]
            dtype = self.dtypes.get(declared.dtype, declared.dtype)
            typed = all(isinstance(item, Tensor) and item.dtype == dtype for item in flatten([drawn]))
            if not typed or isinstance(drawn, tuple) != declared.variadic:
                problem = f"'{name}' is drawn as {drawn!r}: use tensor(shape)"
                raise SpecError(self.spec.draw[name].where, problem)

    def _enter(self, name: str) -> None:
        declared = self.spec.inputs.get(name)
        self.draw.enter(name)
        self.draw.dtype = self.dtypes.get(declared.dtype, declared.dtype) if declared else self.case_dtype

    def _left_to_default(self, name: str) -> bool:
        default = self.spec.attrs[name].default
        if default is None or self.spec.attrs[name].optional:
            return False
        self.draw.enter(f"omit {name}")
        if self.draw.pick(OMISSIONS):
            return False
        self.names[name] = default
        self.omitted.append(name)
        return True

    def _first_input(self) -> Tensor | None:
        drawn = flatten(map(self.names.get, self.spec.inputs))
        return next((item for item in drawn if isinstance(item, Tensor)), None)


def _offered(spec: Spec, name: str) -> Attribute:
    """The attribute without the optional choices that a kernel lacks, so that it keeps its cases."""
    attribute = spec.attrs[name]
    lacking = [word for word in attribute.optional_choices if f"{name}={word}" not in spec.extensions]
    if not lacking:
        return attribute
    choices = tuple(word for word in attribute.choices if word not in lacking)
    optional = tuple(word for word in attribute.optional_choices if word not in lacking)
    return replace(attribute, choices=choices, optional_choices=optional)


def _chosen_options(spec: Spec, draw: Draw) -> list[str]:
    """An optional choice is not among them: it comes with its attribute's value."""
    offered = [name for name in spec.options if name in spec.left_out]
    draw.enter("options")
    if not offered or draw.pick(PLAIN_CALLS) == 0:
        return []
    chosen = []
    for name in offered:
        draw.enter(f"give {name}")
        if draw.pick((False, True)):
            chosen.append(name)
    return chosen or [draw.pick(offered)]


DrawStep = tuple[Callable[[Attempt, Any], None], str | list[str]]


@lru_cache(maxsize=1024)
def _steps(spec: Spec, attrs: tuple[str, ...]) -> list[DrawStep]:
    """What every attempt does, in order. A name that `draw` leaves out is proposed when first needed."""
    steps: list[DrawStep] = []
    done = set(spec.left_out) - {*spec.inputs, *attrs}

    def propose(needed: Collection[str]) -> None:
        missing = set(needed) - done
        undrawn = [name for name in spec.inputs if name not in done and name not in spec.draw]
        if missing and undrawn and (missing.intersection(undrawn) or done.isdisjoint(spec.inputs)):
            steps.append((Attempt.propose_inputs, undrawn))
            done.update(undrawn)
        steps.extend((Attempt.propose_attribute, name) for name in attrs if name in missing)
        done.update(missing)

    for name, expression in live_steps(spec, spec.draw, [*spec.inputs, *attrs]).items():
        propose(expression.names)
        steps.append((Attempt.evaluate_entry, name))
        done.add(name)
    propose([*spec.inputs, *attrs])
    if drawn := [name for name in spec.inputs if name in spec.draw]:
        steps.append((Attempt.check_inputs, drawn))
    return steps
