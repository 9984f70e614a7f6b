"""Mutants whose fault needs a trigger, which is drawn at random. Each comes with a witness."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from benchmarks.mutants.accumulators import FORMULAS, Accumulator, summed_in
from benchmarks.mutants.operators import Answer, Kernel, Mutant
from benchmarks.mutants.witnesses import Examples, differs
from opconform.backends.protocol import RefusedError
from opconform.cases.case import Case, earlier_cotangents
from opconform.spec.combinations import parts
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, Array, dtype_name
from opconform.spec.functions import with_item
from opconform.spec.model import Spec

LONG_DIM = "a dim past a threshold"
LARGE = "a size past a threshold"
TAIL = "a tile's tail"
PAIR = "a pair of attribute values"
NARROW = "a narrow accumulator"
CUT = "inputs cut to fewer bits"
CACHED = "a cached value"
# For each kernel and dtype. Few ops have attributes in pairs, and fewer have a sum.
COUNTS = {LONG_DIM: 1, LARGE: 1, TAIL: 1, PAIR: 3, NARROW: 8, CUT: 1, CACHED: 1}
TRIGGERED_KINDS = tuple(COUNTS)

LONGEST_DIM = 1024
LARGEST_BITS = 18
TILES = (4, 8, 16, 32, 64, 128, 256)
BLOCKS = (1, 1, 4, 16)
# The precision of TF32 and float16, of bfloat16, and of the two float8 formats.
BITS = (11, 8, 4, 3)
SMALL_INTEGERS = range(-2, 4)
# Of examples for one trigger, and of triggers for one mutant.
WITNESS_TRIES = 30
TRIGGER_TRIES = 4

Run = Callable[[Kernel, Case, Answer], Answer | None]
# What a fault does to one tensor. None where it is not triggered.
Damage = Callable[[Array], Array | None]


class Operand(NamedTuple):
    side: Literal["inputs", "dy", "results"]
    position: int

    def __str__(self) -> str:
        return f"{self.side}[{self.position}]"

    def among(self, case: Case, right: Answer) -> Array | None:
        tensors = right if self.side == "results" else getattr(case, self.side)
        return tensors[self.position] if self.position < len(tensors) else None


class Proposal(NamedTuple):
    """A trigger: how to look for a call that meets it, and the fault to put in once one is found."""

    call: Callable[[], Case | None]
    # From such a call and its right answer, the fault in words and as a function.
    fault: Callable[[Case, Answer], tuple[str, Run] | None]


def _operands(case: Case, right: Answer) -> Iterator[tuple[Operand, Array]]:
    """Indices are left alone, since damage to them may make the call invalid."""
    for position, x in enumerate(case.inputs):
        if dtype_name(x) != "int64":
            yield Operand("inputs", position), x
    yield from ((Operand("dy", position), x) for position, x in enumerate(case.dy))
    yield from ((Operand("results", position), y) for position, y in enumerate(right) if y is not None)


def damaged(operand: Operand, damage: Damage, kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    tensor = operand.among(case, right)
    changed = None if tensor is None else damage(tensor)
    if changed is None:
        return None
    if operand.side == "results":
        return with_item(tuple(right), operand.position, changed)
    tensors = with_item(getattr(case, operand.side), operand.position, changed)
    return kernel(replace(case, dy=tensors) if operand.side == "dy" else replace(case, inputs=tensors))


def zeroed_past(axis: int | None, threshold: int, only_last: bool, x: Array) -> Array | None:
    """Along an axis, or with None among all the elements. They are not read, or not written."""
    if (x.size if axis is None else _dim(x, axis)) <= threshold:
        return None
    wrong = np.array(x, order="C")
    (wrong.reshape(-1) if axis is None else wrong.swapaxes(0, axis))[-1 if only_last else threshold :] = 0
    return wrong


def zeroed_tail(axis: int, tile: int, x: Array) -> Array | None:
    """What is left after one or more whole tiles."""
    length = _dim(x, axis)
    return zeroed_past(axis, length - length % tile, False, x) if length > tile else None


def _dim(x: Array, axis: int) -> int:
    return int(x.shape[axis]) if -x.ndim <= axis < x.ndim else 0


def cut_to(bits: int, x: Array) -> Array | None:
    """Rounded to nearest, and with the range that it had."""
    if dtype_name(x) not in FLOATS:
        return None
    fraction, exponent = np.frexp(x.astype(np.float64))
    return np.asarray(np.ldexp(np.round(fraction * 2**bits) / 2**bits, exponent)).astype(x.dtype)


def cached(operand: Operand, kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    """It keeps the operand of the call just before, if that had the same shapes and attributes."""
    if not case.earlier:
        return None
    before = replace(case, inputs=case.earlier, dy=earlier_cotangents(case.dy))
    stale = operand.among(before, kernel(before))
    return damaged(operand, lambda _: stale, kernel, case, right)


class Setting(NamedTuple):
    """One value of an attribute, or of an item of a list. A float is only at its default or away from it."""

    name: str
    value: Any
    item: int | None = None
    negated: bool = False

    def __str__(self) -> str:
        subject = self.name if self.item is None else f"{self.name}[{self.item}]"
        return f"{subject} {'!=' if self.negated else '=='} {self.value}"

    def holds(self, case: Case) -> bool:
        if self.name not in case.attrs:
            return False
        value = case.attrs[self.name]
        if self.item is not None:
            return bool(value[self.item : self.item + 1] == (self.value,))
        return bool(value == self.value) != self.negated


def wrong_under(
    pair: Sequence[Setting], position: int, kernel: Kernel, case: Case, right: Answer
) -> Answer | None:
    if not all(setting.holds(case) for setting in pair):
        return None
    return damaged(Operand("results", position), partial(zeroed_past, None, 0, True), kernel, case, right)


@dataclass
class Triggers:
    """It draws the triggered mutants of one kernel in one dtype."""

    spec: Spec
    check: str
    dtype: str
    kernel: Kernel
    seed: int

    def __post_init__(self) -> None:
        self._chance = random.Random(f"{self.spec.op} {self.check} {self.dtype} {self.seed}")
        self._examples = Examples(self.spec, self.dtype, self.check == "gradient", self._chance)
        # Of a combination, the dtype that the op computes in.
        self._working = parts(self.dtype)[0]

    def mutants(self) -> Iterator[tuple[Mutant | None, str]]:
        """Each with its kind. None stands for one that was due, but for which no witness was found."""
        floating = self._working in FLOATS
        proposers = {LONG_DIM: self._long_dim, LARGE: self._large, TAIL: self._tail, CACHED: self._cached}
        if len(self._settable()) > 1:
            proposers[PAIR] = self._pair
        if floating and self.check == "forward" and self.spec.op in FORMULAS:
            proposers[NARROW] = self._narrow
        if floating:
            proposers[CUT] = self._cut
        for kind, propose in proposers.items():
            for _ in range(COUNTS[kind]):
                found = (self._witnessed(kind, propose()) for _ in range(TRIGGER_TRIES))
                yield next(filter(None, found), None), kind

    def _witnessed(self, kind: str, proposal: Proposal) -> Mutant | None:
        runs = 0
        for _ in range(WITNESS_TRIES):
            case = proposal.call()
            if not case:
                continue
            with suppress(RefusedError):
                right = self.kernel(case)
                fault = proposal.fault(case, right)
                if fault and differs(fault[1](self.kernel, case, right), right):
                    return Mutant(self.spec.op, self.check, kind, *fault)
            # Large calls are slow, and one that shows nothing is mostly followed by more.
            runs += case.elements > 1 << 14
            if runs == 2:
                break
        return None

    def _past(self, threshold: int) -> Callable[[], Case | None]:
        """The length is a multiple of 12, for rules that want whole blocks."""
        return partial(self._examples.stretched, [threshold + 12 - threshold % 12])

    def _on_a_dim(
        self, least: int, words: str, damage: Callable[[int], Damage], case: Case, right: Answer
    ) -> tuple[str, Run] | None:
        dims = [
            (operand, axis)
            for operand, x in _operands(case, right)
            for axis in range(-x.ndim, x.ndim)
            if x.shape[axis] > least
        ]
        if not dims:
            return None
        operand, axis = self._chance.choice(dims)
        return f"{operand}, axis {axis}: {words}", partial(damaged, operand, damage(axis))

    def _long_dim(self) -> Proposal:
        threshold, only_last = self._chance.randint(2, LONGEST_DIM), self._chance.random() < 0.5
        words = f"{'the last' if only_last else 'all'} past {threshold}"

        def damage(axis: int) -> Damage:
            return partial(zeroed_past, axis, threshold, only_last)

        return Proposal(self._past(threshold), partial(self._on_a_dim, threshold, words, damage))

    def _tail(self) -> Proposal:
        tile = self._chance.choice(TILES)

        def damage(axis: int) -> Damage:
            return partial(zeroed_tail, axis, tile)

        call = partial(self._examples.stretched, [3 * tile + 6])
        return Proposal(call, partial(self._on_a_dim, tile, f"tiles of {tile}", damage))

    def _large(self) -> Proposal:
        threshold = int(2 ** self._chance.uniform(math.log2(LONGEST_DIM), LARGEST_BITS))
        only_last = self._chance.random() < 0.5

        def fault(case: Case, right: Answer) -> tuple[str, Run] | None:
            large = [operand for operand, x in _operands(case, right) if x.size > threshold]
            if not large:
                return None
            operand, damage = self._chance.choice(large), partial(zeroed_past, None, threshold, only_last)
            words = f"{operand}: {'the last' if only_last else 'all'} past {threshold} elements"
            return words, partial(damaged, operand, damage)

        return Proposal(self._past(threshold), fault)

    def _cut(self) -> Proposal:
        bits = self._chance.choice(
            [each for each in BITS if 2.0**-each > FLOAT_FORMATS[self._working].roundoff]
        )

        def fault(case: Case, right: Answer) -> tuple[str, Run]:
            operand = self._chance.choice([each for each, _ in _operands(case, ())])
            return f"{operand} to {bits} bits", partial(damaged, operand, partial(cut_to, bits))

        return Proposal(self._ordinary, fault)

    def _cached(self) -> Proposal:
        def call() -> Case | None:
            case = self._ordinary()
            return case and replace(case, earlier=self._examples.other_values(case))

        def fault(case: Case, right: Answer) -> tuple[str, Run]:
            operand = self._chance.choice([each for each, _ in _operands(case, right)])
            return str(operand), partial(cached, operand)

        return Proposal(call, fault)

    def _ordinary(self) -> Case | None:
        return self._examples.stretched(self._chance.choice([[], [96], [96]]))

    def _narrow(self) -> Proposal:
        dtype = self._chance.choice(("float16", "bfloat16")) if self._working == "float32" else self._working
        block = self._chance.choice(BLOCKS)
        threshold = self._chance.choice((block, self._chance.randint(block, LONGEST_DIM)))
        sums = Accumulator(dtype, block, threshold)
        words = f"{dtype}, in blocks of {block}, past {threshold} terms"
        return Proposal(
            self._past(2 * LONGEST_DIM), lambda *_: (words, lambda kernel, case, right: summed_in(sums, case))
        )

    def _settable(self) -> list[str]:
        return [
            name
            for name, attribute in self.spec.attrs.items()
            if attribute.type in ("bool", "str", "int", "ints")
            or (attribute.type in ("float", "scalar") and attribute.default is not None)
        ]

    def _setting(self, name: str) -> tuple[Setting, Any]:
        """With a value of the whole attribute that meets it."""
        attribute, chance = self.spec.attrs[name], self._chance
        if attribute.type in ("float", "scalar"):
            negated = chance.random() < 0.5
            other = attribute.default / 2 or 1
            return Setting(name, attribute.default, negated=negated), other if negated else attribute.default
        options: Sequence[Any] = (False, True) if attribute.type == "bool" else attribute.choices
        value = chance.choice(options or SMALL_INTEGERS)
        if attribute.type != "ints":
            return Setting(name, value), value
        items = chance.choice(self._examples.calls)[1].get(name) or (value,)
        item = chance.randrange(len(items))
        return Setting(name, value, item), with_item(items, item, value)

    def _pair(self) -> Proposal:
        pair, values = zip(*map(self._setting, self._chance.sample(self._settable(), 2)), strict=True)
        settings = {setting.name: value for setting, value in zip(pair, values, strict=True)}

        def call() -> Case | None:
            lengths = self._chance.choices((2, 3, 6, 12), k=self._chance.randint(0, 3))
            return self._examples.stretched(lengths, settings)

        def fault(case: Case, right: Answer) -> tuple[str, Run]:
            position = self._chance.choice([i for i, y in enumerate(right) if y is not None])
            return " and ".join(map(str, pair)), partial(wrong_under, pair, position)

        return Proposal(call, fault)
