"""Gives a draft its values, such that every step is in its domain and the results are judged sharply."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from opconform.cases.graphs.draft import Draft, Leaf
from opconform.cases.graphs.tracing import first_variants
from opconform.graphs.graph import Graph, Node
from opconform.reference.evaluation import applied
from opconform.reference.formulas import scalars_fit
from opconform.reference.value import SPECIAL, UNJUDGED, Mode, Value, from_array
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, Array
from opconform.spec.errors import InvalidInputError, UndefinedError
from opconform.spec.inference import complete_attrs, infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import flatten

# In any one tensor.
MOST_ELEMENTS = 10_000
FLOAT_SPAN, INTEGER_SPAN = (-2, 2), (-9, 9)
# Whether values are all positive, in each attempt. That suits roots, logarithms and powers.
ATTEMPTS = (False, False, True)
# The share of an output's elements that may be loosely bounded, as at a tie of a rounding.
LOOSE_SHARE = 0.25


class Filled(NamedTuple):
    graph: Graph
    feeds: tuple[Array, ...]


class _InvalidError(Exception):
    """No values would make the draft a case."""


def filled(library: SpecLibrary, draft: Draft, dtype: str, rng: Generator) -> Filled | None:
    """None if the specs refuse the graph, or no attempt gave it well conditioned values."""
    fed = {name: leaf.type.dtype for name, leaf in draft.leaves.items() if leaf.fed}
    # A case is counted under the dtype of its first input.
    inputs = tuple(sorted(fed, key=lambda name: fed[name] != dtype))
    if dtype not in fed.values() or not draft.leaves.keys().isdisjoint(draft.outputs):
        return None
    if any(math.prod(leaf.type.shape) > MOST_ELEMENTS for leaf in draft.leaves.values()):
        return None
    for positive in ATTEMPTS:
        arrays = {name: _values(leaf, rng, positive) for name, leaf in draft.leaves.items()}
        try:
            nodes = tuple(_completed(library, node) for node in draft.nodes)
            values = _evaluated(library, nodes, arrays)
        except _InvalidError:
            return None
        if values is not None and all(_is_sharp(values[name]) for name in draft.outputs):
            types = {name: value.type for name, value in values.items()}
            constants = {name: array for name, array in arrays.items() if name not in inputs}
            graph = Graph(nodes, inputs, draft.outputs, types, constants)
            return Filled(graph, tuple(arrays[name] for name in inputs))
    return None


def _values(leaf: Leaf, rng: Generator, positive: bool) -> Array:
    """A range around zero leaves out its middle, so that anything may be a divisor."""
    dtype, shape = leaf.type.dtype, leaf.type.shape
    if leaf.fixed is not None:
        return leaf.fixed.copy()
    if dtype == "bool":
        return np.asarray(rng.random(shape) < 0.5)
    whole = dtype in INTEGER_RANGES
    low, high = leaf.span or (INTEGER_SPAN if whole else FLOAT_SPAN)
    if low >= 0:
        values = rng.integers(int(low), int(high) + 1, shape) if whole else rng.uniform(low, high, shape)
    else:
        values = rng.uniform(high / 8, high, shape)
        if not positive:
            values = np.where(rng.random(shape) < 0.5, -values, values)
    return np.asarray(values).astype(NUMPY_DTYPES[dtype])


def _completed(library: SpecLibrary, node: Node) -> Node:
    try:
        return replace(node, attrs=complete_attrs(library[node.op], node.attrs))
    except InvalidInputError:
        raise _InvalidError from None


def _evaluated(
    library: SpecLibrary, nodes: tuple[Node, ...], arrays: Mapping[str, Array]
) -> dict[str, Value] | None:
    """Every tensor with its interval, or None if these values take a step out of its domain."""
    values = {name: from_array(array) for name, array in arrays.items()}
    for node in nodes:
        spec, inputs = library[node.op].taking(node.given), [values[name] for name in node.inputs]
        try:
            declared = infer_named(spec, inputs, node.attrs)
            types = flatten(declared.values())
            sizes_fit = all(0 < math.prod(each.shape) <= MOST_ELEMENTS for each in types)
            if (
                len(types) != len(node.outputs)
                or not sizes_fit
                or not scalars_fit(spec, node.attrs, inputs[0].dtype)
            ):
                raise _InvalidError
            mode = Mode(first_variants(library, node.op))
            results = flatten(applied(library, spec, inputs, node.attrs, mode, declared).values())
        except InvalidInputError as error:
            rule = spec.requires.get(error.rule) or spec.assumes.get(error.rule)
            if rule is not None and rule.reads_contents:
                return None
            raise _InvalidError from None
        except UndefinedError:
            raise _InvalidError from None
        if not all(map(_is_ordinary, results)):
            return None
        values.update(zip(node.outputs, results, strict=True))
    return values


def _is_ordinary(value: Value) -> bool:
    return value.flags is None or not value.flagged(SPECIAL | UNJUDGED).any()


def _is_sharp(value: Value) -> bool:
    """Whether most elements are known to half of the dtype's digits, beside the size of a typical one."""
    if value.exact:
        return True
    if not value.floating:
        return bool(np.mean(value.low != value.high) <= LOOSE_SHARE)
    limits = FLOAT_FORMATS[value.dtype]
    allowed = math.sqrt(limits.roundoff) * np.abs(value.data).mean() + limits.smallest_normal
    return bool(np.mean(value.high - value.low <= 2 * allowed) >= 1 - LOOSE_SHARE)
