"""Small changes to a valid case, in tiers from the slightest to the coarsest.

Each change is a sequence of ever larger steps in one direction, so the first that breaks a rule does so by
the smallest margin.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from string import ascii_letters
from typing import Any

import numpy as np

from opconform.spec.dtypes import Array, Shape
from opconform.spec.expression import Expression
from opconform.spec.functions import with_item
from opconform.spec.model import Spec, flatten
from opconform.spec.tensor import Tensor

# The inputs and attributes of a case, as a rule sees them.
CaseValues = dict[str, Any]
# A tier, what makes a case's names from a step, and the steps. Most are never taken, so none is made ahead.
Change = tuple[int, Callable[[Any], CaseValues], Iterable[Any]]
# A tier and the steps.
Variation = tuple[int, Iterable[Any]]

MAX_STEPS = 24
DISTANCES = (*range(1, MAX_STEPS), 64, 1000, 100_000)
# Of every input at once, for a rule on one of several that must agree.
JOINT_RESHAPINGS: tuple[tuple[int, Callable[[Shape], Shape]], ...] = (
    (2, lambda shape: shape[1:]),
    (2, lambda shape: (2, *shape)),
    (3, lambda shape: ()),
)


class Resized(Tensor):
    """A tensor in another shape, as by `np.resize`. Few rules read elements, so they are made on demand."""

    __slots__ = ("_source",)

    def __init__(self, source: Tensor, shape: Shape) -> None:
        self.dtype, self.shape, self._source = source.dtype, shape, source.data

    def __getattr__(self, name: str) -> Array:
        if name != "data":
            raise AttributeError(name)
        count, flat = math.prod(self.shape), self._source.reshape(1, -1)
        if flat.size:
            self.data = flat.repeat(-(-count // flat.size), axis=0).ravel()[:count].reshape(self.shape)
        else:
            self.data = np.zeros(self.shape, flat.dtype)
        return self.data


def taking_those_in(spec: Spec, names: CaseValues) -> Spec:
    return spec.taking([name for name in spec.optional_inputs if names[name] is not None])


def changes(spec: Spec, names: CaseValues, rule: Expression) -> list[Change]:
    """Changes to whatever the rule looks at. One that the rule could not notice has no steps."""
    found: list[Change] = []
    spec = taking_those_in(spec, names)
    for name in spec.attrs:
        if name in rule.names and names[name] is not None:
            found += _attribute_changes(spec, names, name, rule)
    for name in spec.inputs:
        if name in rule.names:
            positions = range(len(names[name])) if name == spec.variadic_input else (None,)
            for position in positions:
                found += _input_changes(names, name, position, rule)

    def with_all_inputs(alter: Callable[[Shape], Shape]) -> CaseValues:
        inputs = flatten([names[name] for name in spec.inputs])
        return names | spec.group_inputs([Resized(x, alter(x.shape)) for x in inputs])

    return found + [(tier, with_all_inputs, (alter,)) for tier, alter in JOINT_RESHAPINGS]


def twin_changes(spec: Spec, names: CaseValues, among: Collection[str]) -> list[Change]:
    """Changes to some inputs of one shape at once, such as a scale and a bias."""
    inputs = taking_those_in(spec, names).inputs
    twins = [name for name in inputs if name in among and name != spec.variadic_input]
    if len(twins) < 2 or len({names[name].shape for name in twins}) > 1:
        return []

    def with_shape(shape: Shape) -> CaseValues:
        return names | {name: Resized(names[name], shape) for name in twins}

    return [
        (tier, with_shape, shapes) for tier, shapes in _reshapings(names[twins[0]].shape, sizes_matter=True)
    ]


def slightest_tier(spec: Spec, rule: Expression) -> int:
    """No change of a lower tier can break the rule, whatever the case."""
    return 0 if rule.sizes_read or not rule.names.isdisjoint(spec.attrs) else 1


def _attribute_changes(spec: Spec, names: CaseValues, name: str, rule: Expression) -> list[Change]:
    def with_value(new: Any) -> CaseValues:
        return {**names, name: new}

    if spec.attrs[name].type == "text":
        return [(0, with_value, [edited]) for edited in _edits(names[name])]
    variations = _variations(names[name], items_matter=name not in rule.only_counted)
    return [(tier, with_value, steps) for tier, steps in variations]


def _input_changes(names: CaseValues, name: str, position: int | None, rule: Expression) -> list[Change]:
    x = names[name] if position is None else names[name][position]

    def with_tensor(new: Tensor) -> CaseValues:
        return {**names, name: new if position is None else with_item(names[name], position, new)}

    def with_shape(shape: Shape) -> CaseValues:
        return with_tensor(Resized(x, shape))

    reshapings = _reshapings(x.shape, sizes_matter=name in rule.sizes_read)
    found: list[Change] = [(tier, with_shape, shapes) for tier, shapes in reshapings]
    if rule.reads_contents and x.data.size and x.dtype != "bool":
        found += [(0, with_tensor, map(Tensor.of, steps)) for steps in _rewritings(x.data)]
    return found


def _walk(start: Any, direction: int) -> Iterator[Any]:
    return (start + direction * distance for distance in DISTANCES)


def _variations(value: Any, items_matter: bool = True) -> Iterator[Variation]:
    if isinstance(value, bool):
        yield 0, [not value]
    elif isinstance(value, int):
        yield 0, _walk(value, 1)
        # Libraries often read any negative number as they read -1, so going below it comes last.
        yield int(value == -1), _walk(value, -1)
    elif isinstance(value, float):
        yield 0, _walk(value, 1)
        yield 0, chain((0.0, -value), _walk(value, -1))
    elif isinstance(value, dict):
        for key, field in value.items():
            for tier, steps in _variations(field):
                yield tier, map(partial(_with_field, value, key), steps)
    elif isinstance(value, tuple):
        for position, item in enumerate(value):
            put = partial(with_item, value, position)
            for tier, steps in (*_variations(item), (0, [value[position - 1]])):
                yield tier, map(put, steps) if items_matter else ()
        yield 0, [(*value, item) for item in (*value[-1:], 1, 0)]
        yield 0, [value[:-1], value[1:]]


def _edits(text: str) -> Iterator[str]:
    """Each character dropped, doubled, or replaced by a letter that the text lacks."""
    unused = next((letter for letter in reversed(ascii_letters) if letter not in text), "")
    for position, character in enumerate(text):
        for new in ("", 2 * character, unused):
            yield text[:position] + new + text[position + 1 :]


def _with_field(record: dict[str, Any], key: str, new: Any) -> dict[str, Any]:
    return {**record, key: new}


@lru_cache(maxsize=512)
def _reshapings(shape: Shape, sizes_matter: bool) -> list[Variation]:
    found: list[Variation] = []
    for axis, size in enumerate(shape):
        larger, smaller = (size + 1, size + 2, size + 3), range(size - 1, 1, -1)[:MAX_STEPS]
        # Size 1 and other ranks come later: a library that broadcasts has a meaning for them.
        for tier, sizes in ((0, larger), (0, [2 * size]), (0, smaller), (1, [1]), (3, [0])):
            found.append((tier, [with_item(shape, axis, new) for new in sizes] if sizes_matter else ()))
    dropped = [shape[count:] for count in range(1, len(shape))]
    return [*found, (1, dropped), (1, [(*shape, 2), (2, *shape)]), (2, [()])]


def _rewritings(array: Array) -> Iterator[Iterator[Array]]:
    def with_last(value: Any) -> Array:
        changed = array.copy()
        with np.errstate(all="ignore"):
            changed.reshape(-1)[-1] = np.asarray(value).astype(array.dtype)
        return changed

    for direction in (1, -1):
        yield map(with_last, _walk(array.reshape(-1)[-1].item(), direction))
    if array.ndim and len(array) > 1:
        yield iter([np.concatenate([array[:-1], array[:1]])])
