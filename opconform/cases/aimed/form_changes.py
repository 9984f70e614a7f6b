"""Random changes to a form's sizes and attributes. They know nothing of the op: its rules sort them."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from opconform.cases.aimed.aims import Form
from opconform.spec.dtypes import TensorType
from opconform.spec.functions import with_item
from opconform.spec.model import Spec

# An input's position, and one of its axes.
FormDim = tuple[int, int]


class FormChanges:
    def __init__(
        self, spec: Spec, literals: Sequence[Any], chance: random.Random, other: Callable[[], Form]
    ) -> None:
        """`literals` are the values to try first. `other` gives any form of the op."""
        self._spec, self._literals, self._chance, self._other = spec, literals, chance, other
        self._numbers = [each for each in literals if type(each) is int and each > 0] or [1]

    def any(self, form: Form, gently: bool) -> Form:
        """If `gently`, a dim only grows to a round size, so that the case keeps its character."""
        chance, dims = self._chance, _dims(form)
        kind = chance.random()
        if kind < 0.25 and form.attrs:
            return self._with_attribute(form)
        if kind > 0.9 and len(form.inputs) > 1:
            return self._with_shape_shared(form)
        if not dims:
            return form
        dim = chance.choice(dims)
        return self._resized(form, dim, self._length(form, _size(form, dim), gently))

    def with_length(self, form: Form, length: int) -> Form:
        dims = [dim for dim in _dims(form) if _size(form, dim) < length]
        return self._resized(form, self._chance.choice(dims), length) if dims else form

    def _length(self, form: Form, size: int, gently: bool) -> int:
        chance, size = self._chance, max(size, 1)
        number = chance.choice(self._numbers)
        options = [-(-size // number) * number, 1 << (size - 1).bit_length()]
        if size < number:
            options += [number * chance.randint(1, 5), number + size, number + chance.randint(0, 70)]
        if size < 16:
            options.append(size * number)
        if not gently:
            other = _size(form, chance.choice(_dims(form)))
            options += [number, number - 1, size + 1, other, chance.randint(1, number)]
        return max(chance.choice(options), 1)

    def _resized(self, form: Form, dim: FormDim, length: int) -> Form:
        """Some dims of other inputs, and perhaps an attribute, change with it."""
        chance, size = self._chance, _size(form, dim)
        lengths, kind = {dim: length}, chance.random()
        for position in range(len(form.inputs)) if kind > 0.25 else ():
            dims = [each for each in _dims(form) if each[0] == position != dim[0]]
            alike = [each for each in dims if _size(form, each) == size]
            if alike and kind < 0.8:
                aligned = [each for each in alike if _from_end(form, each) == _from_end(form, dim)]
                lengths[chance.choice(aligned if aligned and kind < 0.55 else alike)] = length
            elif dims and size and length % size == 0:
                # As the channels of a grouped convolution do.
                scaled = chance.choice(dims)
                lengths[scaled] = _size(form, scaled) * length // size
        lengths |= self._biases_with(form, lengths, dim)
        inputs = list(form.inputs)
        for (position, axis), new in lengths.items():
            x = inputs[position]
            inputs[position] = TensorType(x.dtype, with_item(x.shape, axis, new))
        form = replace(form, inputs=tuple(inputs))
        return self._following(form, size, length) if form.attrs and chance.random() < 0.3 else form

    def _biases_with(self, form: Form, lengths: dict[FormDim, int], first: FormDim) -> dict[FormDim, int]:
        """An optional vector mostly stays as long as the dim of a required input that it was as long as."""
        required, followers = len(form.inputs) - len(form.given), {}
        for position in range(required, len(form.inputs)):
            if len(form.inputs[position].shape) == 1 and position != first[0] and self._chance.random() < 0.8:
                (size,) = form.inputs[position].shape
                leaders = [dim for dim in lengths if dim[0] < required and _size(form, dim) == size]
                followers[position, 0] = lengths[max(leaders)] if leaders else size
        return followers

    def _following(self, form: Form, size: int, length: int) -> Form:
        equal = [name for name, value in form.attrs.items() if type(value) is int and value == size > 1]
        name = self._chance.choice(equal or list(form.attrs))
        value = form.attrs[name]
        if type(value) is int:
            return _with(form, name, value * length // max(size, 1))
        if not (isinstance(value, tuple) and value and type(value[0]) is int):
            return form
        place = value.index(size) if size in value else self._chance.randrange(len(value))
        item = self._chance.choice([value[place] + length - size, value[place] * length // max(size, 1)])
        return _with(form, name, with_item(value, place, item))

    def _with_shape_shared(self, form: Form) -> Form:
        chance = self._chance
        shape, only = chance.choice(form.inputs).shape, chance.choice([None, *range(len(form.inputs))])
        inputs = (TensorType(x.dtype, shape) if only in (None, i) else x for i, x in enumerate(form.inputs))
        return replace(form, inputs=tuple(inputs))

    def _with_attribute(self, form: Form) -> Form:
        chance, name = self._chance, self._chance.choice(list(form.attrs))
        value, attribute = form.attrs[name], self._spec.attrs[name]
        kinds = (int, float) if attribute.type in ("float", "scalar") else (type(value),)
        options = [
            self._other().attrs.get(name, value),
            *(each for each in self._literals if type(each) in kinds),
        ]
        if attribute.default is not None:
            options.append(attribute.default)
        if type(value) is int:
            options += [-1, len(form.inputs[0].shape) - 1, chance.randint(-3, 4)]
        elif isinstance(value, tuple) and all(type(item) is int for item in value):
            item = chance.choice([0, 1, -1, len(form.inputs[0].shape) - 1, chance.choice(self._numbers)])
            options += [(item,), (item,) * len(value)]
            options += [with_item(value, chance.randrange(len(value)), item)] if value else []
        new = chance.choice(options)
        return _with(form, name, float(new) if attribute.type == "float" else new)


def _with(form: Form, name: str, value: Any) -> Form:
    if value == form.attrs[name]:
        return form
    return replace(form, attrs={**form.attrs, name: value}, omitted=form.omitted - {name})


def _dims(form: Form) -> list[FormDim]:
    return [(position, axis) for position, x in enumerate(form.inputs) for axis in range(len(x.shape))]


def _size(form: Form, dim: FormDim) -> int:
    return form.inputs[dim[0]].shape[dim[1]]


def _from_end(form: Form, dim: FormDim) -> int:
    return dim[1] - len(form.inputs[dim[0]].shape)
