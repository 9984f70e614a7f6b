"""The smallest case that is still valid and still fails."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from opconform.cases.aimed.search import SearchTarget
from opconform.cases.case import Case, case_dtype, originals
from opconform.cases.seeded import seed_of
from opconform.spec.combinations import SEPARATOR
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name
from opconform.spec.functions import with_item
from opconform.spec.model import Spec
from opconform.spec.options import options_given
from opconform.triage.shrink import reshaping
from opconform.triage.shrink.bisecting import bisect
from opconform.triage.shrink.rebuilding import rebuilt, room, with_dtype, without_option
from opconform.triage.shrink.reshaping import Proposal

MOST_ATTEMPTS = 400
# Beyond this many elements, values are simplified only in runs.
SINGLY = 24


Step = Callable[[Spec, Case], Iterator[Case | None]]


class GiveUpError(Exception):
    """Raised by a predicate that can afford no more attempts."""


def shrink(spec: Spec, case: Case, fails: Callable[[Case], bool], limits: SearchTarget | None = None) -> Case:
    """Fewest elements and dims first, then the main dtype, default attributes and simple values.

    It stays within the `limits` of the route, and tries the lengths that they suggest.
    """
    tried, before = {fingerprint(case)}, None

    def improves(candidate: Case | None) -> bool:
        if candidate is None or not is_simpler(spec, candidate, case) or fingerprint(candidate) in tried:
            return False
        if limits and not limits.takes(candidate):
            return False
        if len(tried) > MOST_ATTEMPTS:
            raise GiveUpError
        tried.add(fingerprint(candidate))
        return fails(candidate)

    def keeps(candidate: Case) -> bool:
        """So that giving up loses nothing of a bisection."""
        nonlocal case
        if better := improves(candidate):
            case = candidate
        return better

    sizes: list[Step] = [_stateless, _retyped, _fewer_dims, _shorter]
    if limits:
        sizes.append(partial(_rounder, limits))
    with np.errstate(all="ignore"), suppress(GiveUpError):
        while case is not before:
            before = case
            for step in (*sizes, _plainer_attributes, _plainer_values):
                if step is _shorter and case.seeds:
                    for dims in list(reshaping.linked_dims(case, of_one_size=True)):
                        bisect(case, dims, partial(_at_length, spec, case, dims, limits), keeps)
                while smaller := next(filter(improves, step(spec, case)), None):
                    case = smaller
    return case


def is_simpler(spec: Spec, first: Case, second: Case) -> bool:
    if (ours := bulk(spec, first)) != (theirs := bulk(spec, second)):
        return ours < theirs
    pairs = zip((*first.inputs, *first.dy), (*second.inputs, *second.dy), strict=False)
    return sum(awkward_elements(x).sum() - awkward_elements(y).sum() for x, y in pairs if x is not y) < -1e-9


def fingerprint(case: Case) -> tuple[Any, ...]:
    arrays = tuple((x.dtype, x.shape, hash(x.tobytes())) for x in (*case.inputs, *case.dy))
    return arrays, case.given, repr(case.attrs), case.omitted, bool(case.earlier), case.same_tensor


def bulk(spec: Spec, case: Case) -> tuple[float, ...]:
    """All that makes a case hard to read, but for its values."""
    shapes = [x.shape for x in case.inputs]
    away = [name for name, value in case.attrs.items() if value != spec.attrs[name].default]
    return (
        bool(case.earlier) or case.same_tensor,
        len(options_given(spec.taking(case.given), case.attrs)),
        room(shapes),
        room(y.shape for y in case.outputs),
        sum(map(len, shapes)),
        sum(0 in shape for shape in shapes),
        len(spec.bound(case_dtype(spec, case)).items() - spec.bound(spec.main_dtype).items()),
        sum(1 + awkwardness(case.attrs[name]) for name in away),
    )


def awkwardness(value: Any) -> float:
    if isinstance(value, dict | tuple):
        return sum(1 + awkwardness(item) for item in (value.values() if isinstance(value, dict) else value))
    return 0 if isinstance(value, str) else _awkward_number(value)


@lru_cache(maxsize=1024)
def _awkward_number(value: float) -> float:
    return float(awkward_elements(np.array([value], np.float64))[0])


def awkward_elements(x: Array) -> Array:
    """0 and 1 are the simplest, then small whole numbers, then those with one digit."""
    numbers = x.astype(np.float64)
    sizes = np.where(np.isfinite(numbers) & (numbers != 0), np.abs(numbers), 1)
    powers = np.log10(sizes)
    lead = sizes / 10 ** np.floor(powers + 1e-6)
    ragged = ~(np.abs(lead - np.round(lead)) < 1e-6) & ~((sizes == np.round(sizes)) & (sizes < 1000))
    return (
        np.abs(powers)
        + (powers < 0)
        + (numbers < 0) / 2
        + 400 * ragged
        + 1000 * ~np.isfinite(numbers)
        + (numbers != 0) / 8
    )


def realised(spec: Spec, case: Case, proposals: Iterable[Proposal]) -> Iterator[Case | None]:
    for inputs, followers in proposals:
        options = (rebuilt(spec, case, inputs, attrs) for attrs in followers)
        wrapped = (
            rebuilt(spec, case, each, case.attrs)
            for each in reshaping.with_indices_wrapped(spec.taking(case.given), inputs)
        )
        yield next(filter(None, options), None) or next(filter(None, wrapped), None)


def _at_length(
    spec: Spec, case: Case, dims: Sequence[reshaping.Dim], limits: SearchTarget | None, length: int
) -> Case | None:
    found = next(realised(spec, case, [reshaping.with_length(case, dims, length)]))
    return found if found and (not limits or limits.takes(found)) else None


def _stateless(spec: Spec, case: Case) -> Iterator[Case | None]:
    yield replace(case, earlier=(), same_tensor=False)


def _retyped(spec: Spec, case: Case) -> Iterator[Case | None]:
    """In the main dtype; and of a combination, each type variable in turn."""
    yield with_dtype(spec, case, spec.main_dtype)
    if len(spec.types) > 1:
        own = spec.bound(case_dtype(spec, case))
        for variable, dtype in spec.bound(spec.main_dtype).items():
            yield with_dtype(spec, case, SEPARATOR.join({**own, variable: dtype}.values()))


def _fewer_dims(spec: Spec, case: Case) -> Iterator[Case | None]:
    for option in options_given(spec.taking(case.given), case.attrs):
        yield without_option(spec, case, option)
    for proposals in (
        reshaping.without_an_input(spec, case),
        reshaping.without_an_axis(case),
        reshaping.flattened(case),
    ):
        yield from realised(spec, case, proposals)


def _shorter(spec: Spec, case: Case) -> Iterator[Case | None]:
    def lengths(size: int) -> list[int]:
        steps = (1, 2, size // 2, size - size // 4, size - size // 16, size - 1)
        return [length for length in dict.fromkeys(steps) if 0 < length < size] if size else [1]

    yield from realised(spec, case, reshaping.with_other_length(case, lengths))
    if len(case.inputs) > 2:
        yield from realised(spec, case, reshaping.with_shorter_blocks(case, lengths))


def _rounder(limits: SearchTarget, spec: Spec, case: Case) -> Iterator[Case | None]:
    """Shorter, at a power of two, or at a multiple of a number that the limits name."""
    blocks = [each for each in limits.literals if type(each) is int and each > 1]

    def lengths(size: int) -> list[int]:
        options = {1 << power for power in range(size.bit_length())}
        for block in blocks:
            steps = (1, size // 2, size - size // 4, size - size // 16)
            options |= {block + 1, size - block, *(-(-step // block) * block for step in steps)}
        return sorted(length for length in options if 0 < length < size)

    yield from realised(spec, case, reshaping.with_other_length(case, lengths))


def _plainer_attributes(spec: Spec, case: Case) -> Iterator[Case | None]:
    for name, value in case.attrs.items():
        default = spec.attrs[name].default
        for new in (*([] if default is None else [default]), *reshaping.simpler_attribute(value)):
            yield rebuilt(spec, case, case.inputs, {**case.attrs, name: new})


def _plainer_values(spec: Spec, case: Case) -> Iterator[Case | None]:
    # Nothing is plainer to write than a seed.
    inputs, cotangents = (
        [(position, x) for position, x in enumerate(arrays) if not seed_of(x, case.seeds)]
        for arrays in (case.inputs, case.dy)
    )
    for simplified in (wholly_plain, _partly_plain):
        for position, x in inputs:
            for new in simplified(x):
                changed = [new if case.same_tensor and _equal(x, y) else y for y in case.inputs]
                yield rebuilt(spec, case, with_item(changed, position, new), case.attrs)
        for position, dy in cotangents:
            yield from (replace(case, dy=with_item(case.dy, position, new)) for new in simplified(dy))


def _equal(x: Array, y: Array) -> bool:
    return originals([x, y]) == [0, 0]


def wholly_plain(x: Array) -> Iterator[Array]:
    counting, numbers = np.arange(x.size).reshape(x.shape), x.astype(np.float64)
    # The same order and signs, in the smallest whole numbers.
    ranks = (
        np.unique(np.abs(numbers), return_inverse=True)[1].reshape(x.shape) + (0 not in numbers)
    ) * np.sign(numbers)
    options = [
        counting * 0,
        counting * 0 + 1,
        counting,
        counting + 1,
        np.where(np.isfinite(numbers), ranks, numbers),
    ]
    options += [np.where(np.isfinite(numbers), 0, numbers), np.round(numbers), _rounded(numbers)]
    return (np.asarray(option).astype(x.dtype) for option in options)


def _partly_plain(x: Array) -> Iterator[Array]:
    flat, awkward = x.ravel(), awkward_elements(x).ravel()

    def with_run(start: int, stop: int, value: float) -> Array:
        changed = flat.copy()
        changed[start:stop] = np.asarray(value).astype(x.dtype)
        return changed.reshape(x.shape)

    for parts in (2, 4, 8):
        step = -(-flat.size // parts)
        yield from (with_run(start, start + step, 0) for start in range(0, flat.size, step or 1) if step > 1)
    for position in np.argsort(-awkward, kind="stable")[:SINGLY]:
        if awkward[position]:
            value = float(flat[position])
            power = np.trunc(np.log10(abs(value))) if math.isfinite(value) else 0
            nearer = [
                math.copysign(10.0**exponent, value) for exponent in (np.trunc(power / 2), power, power + 1)
            ]
            fraction = (
                [0.5, round(value * 2) / 2] if dtype_name(x) in FLOAT_FORMATS and abs(value) < 100 else []
            )
            for new in (
                0,
                1,
                -1,
                2,
                -2,
                *nearer,
                float(_rounded(np.array(value))),
                np.round(value),
                *fraction,
            ):
                yield with_run(position, position + 1, new)


def _rounded(numbers: Array) -> Array:
    """To one digit."""
    scale = 10 ** np.floor(np.log10(np.where(np.isfinite(numbers) & (numbers != 0), np.abs(numbers), 1)))
    return np.round(numbers / scale) * scale
