"""Checking a form, and filling it with values. Filling follows the spec's `draw`, to stay in its domain."""

import ast
import inspect
import math
import zlib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

import opconform.cases.drawings  # noqa: F401
from opconform.cases.aimed.aims import Form
from opconform.cases.aimed.contents import AnySeededContents, ClassContents
from opconform.cases.case import Case
from opconform.cases.chooser import Chooser, NoSuchChoiceError
from opconform.cases.degenerate import check_steps
from opconform.cases.drawing import DRAWINGS, Draw
from opconform.cases.drawings.tensors import tensor
from opconform.cases.generator import CaseId
from opconform.reference.formulas import scalars_fit
from opconform.spec.combinations import parts
from opconform.spec.condition import hollow_tensor
from opconform.spec.dtypes import FLOATS, Shape, TensorType
from opconform.spec.errors import InvalidInputError, UndefinedError
from opconform.spec.expression import Expression, compile_tree
from opconform.spec.inference import declared_types, infer
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten
from opconform.spec.open_dims import largest
from opconform.spec.tensor import Tensor

# What `draw` chooses beside the shapes, such as a number of segments, may not suit the form at first.
FILL_ATTEMPTS = 60
# In place of a class of values: ordinary ones, which come from a seed in every tensor that is large.
SEEDED = "seeded"
# The same for whole numbers that are mostly zero.
SEEDED_SPARSE = "seeded sparse"
_SEEDED_CLASSES = {SEEDED: "normal", SEEDED_SPARSE: "sparse"}
HEAVY_TAIL = 4
_GIVEN_SHAPE = "given shape"


def outputs_of(spec: Spec, form: Form) -> tuple[TensorType, ...]:
    """Open dims are at their largest. Raises InvalidInputError for a broken rule that reads no elements."""
    spec = spec.taking(form.given)
    outputs = declared_types(_without_content_rules(spec), list(map(hollow_tensor, form.inputs)), form.attrs)
    return tuple(map(largest, outputs)) if spec.has_open_dims else outputs


def elements_in(*types: TensorType) -> int:
    """An empty tensor is as large as its other dims make it look."""
    return sum(math.prod(size or 1 for size in each.shape) for each in types)


@lru_cache(maxsize=256)
def _without_content_rules(spec: Spec) -> Spec:
    def kept(rules: Mapping[str, Expression]) -> dict[str, Expression]:
        return {name: rule for name, rule in rules.items() if not rule.reads_contents}

    return replace(spec, requires=kept(spec.requires), assumes=kept(spec.assumes))


@np.errstate(all="ignore")
def filled(library: SpecLibrary, which: CaseId, form: Form, values: str, gradient: bool) -> Case | None:
    """With values of this class, or seeded ones. None if none were found that the op's rules allow."""
    spec, key = library[which.op].taking(form.given), f"{which.op} {which.series} {which.dtype} {which.index}"
    rng = np.random.default_rng([which.seed, zlib.crc32(f"{key} {form.inputs}".encode())])
    if form.inputs and not scalars_fit(spec, form.attrs, parts(which.dtype)[0]):
        return None
    tail = 1 if which.index % 2 == 0 else HEAVY_TAIL
    for number in range(FILL_ATTEMPTS):
        seeded_class = _SEEDED_CLASSES.get(values)
        contents = AnySeededContents(seeded_class, tail) if seeded_class else ClassContents(values)
        draw = Draw(Chooser(f"{key} {number} {which.seed}", None), rng, contents.values, which.dtype, False)
        draw.steering = contents
        try:
            inputs = _Filling(spec, form, draw).inputs()
            outputs, arrays = infer(spec, inputs, form.attrs), tuple(x.data for x in inputs)
            check_steps(library, spec, arrays, form.attrs)
        except (NoSuchChoiceError, InvalidInputError, UndefinedError, OverflowError):
            continue
        dy = tuple(_cotangent(draw, y) for y in outputs if gradient and y.dtype in FLOATS)
        case = Case(spec.op, arrays, dict(form.attrs), outputs, dy, form.omitted, contents.values)
        return replace(case, seeds=tuple(contents.seeds), given=form.given)
    return None


def _cotangent(draw: Draw, output: TensorType) -> Any:
    draw.values, draw.dtype = "normal", output.dtype
    return tensor(draw, output.shape).data


class _Filling:
    """One attempt. Of the entries of `draw`, it evaluates only those that the inputs' values depend on."""

    def __init__(self, spec: Spec, form: Form, draw: Draw) -> None:
        self._spec, self._draw, self._case_dtype = spec, draw, parts(draw.dtype)[0]
        self._types = spec.group_inputs(form.inputs)
        self._names = {name: each for name, each in spec.left_out.items() if name not in spec.inputs}
        self._names.update(form.attrs)

    def inputs(self) -> tuple[Tensor, ...]:
        return flatten(map(self._value, self._spec.inputs))

    def _value(self, name: str) -> Any:
        if name not in self._names:
            if name == self._spec.variadic_input:
                self._names[name] = tuple(self._tensor(name, each) for each in self._types[name])
            elif name in self._types:
                self._names[name] = self._tensor(name, self._types[name])
            else:
                self._names[name] = self._evaluate(self._spec.draw[name], self._case_dtype)
        return self._names[name]

    def _tensor(self, name: str, wanted: TensorType) -> Tensor:
        entry = _with_given_shape(self._spec, name)
        if entry is None:
            self._draw.dtype = wanted.dtype
            return tensor(self._draw, wanted.shape)
        drawn: Tensor = self._evaluate(entry, wanted.dtype, wanted.shape)
        if drawn.type != wanted:
            raise NoSuchChoiceError
        return drawn

    def _evaluate(self, entry: Expression, dtype: str, shape: Shape = ()) -> Any:
        names = {name: self._value(name) for name in sorted(entry.names - {_GIVEN_SHAPE})}
        self._draw.dtype = dtype
        return entry.evaluate({**names, _GIVEN_SHAPE: shape}, self._draw.call)


# The drawing functions whose first arguments are pieces of the shape, and not the whole.
_SHAPE_PIECES: dict[str, tuple[ast.expr, ...]] = {
    **dict.fromkeys(("any_coordinates", "any_detections"), (ast.Slice(upper=ast.Constant(-1)),)),
    "square_matrices": (ast.Slice(upper=ast.Constant(-2)), ast.Constant(-1)),
    **dict.fromkeys(("any_crops", "any_rois", "sequence_lengths"), (ast.Constant(0),)),
}


@lru_cache(maxsize=1024)
def _with_given_shape(spec: Spec, name: str) -> Expression | None:
    """An input's entry in `draw`, with the shape of each tensor that it makes left open."""
    if name not in spec.draw:
        return None
    entry = spec.draw[name]
    tree, bound = deepcopy(entry.tree), set[str]()
    if name == spec.variadic_input:
        if not isinstance(tree, ast.ListComp):
            return None
        bound = _names_in(*(loop.target for loop in tree.generators))
        tree = tree.elt
    makers = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _makes_a_tensor(node)]
    for call in makers:
        shape = ast.Name(_GIVEN_SHAPE, ast.Load())
        pieces = _SHAPE_PIECES.get(ast.unparse(call.func), ())
        arguments: list[ast.expr] = [ast.Subscript(shape, piece, ast.Load()) for piece in pieces] or [shape]
        call.args[: len(arguments)] = arguments
        call.keywords = [each for each in call.keywords if each.arg != "shape"]
    if not makers or bound & _names_in(tree):
        return None
    return compile_tree(entry.source, entry.where, tree, {*entry.names, _GIVEN_SHAPE})


def _names_in(*trees: ast.AST) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _makes_a_tensor(call: ast.Call) -> bool:
    function = DRAWINGS.get(ast.unparse(call.func))
    return function is not None and inspect.signature(function).return_annotation is Tensor
