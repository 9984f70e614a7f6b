"""Every pair of attribute values. Many cases are drawn, and the few that hold the most pairs are kept."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import Any

from opconform.cases.case import Case
from opconform.cases.drawing import Draw
from opconform.cases.drawings.shapes import MAX_RANK
from opconform.cases.generator import CaseId
from opconform.cases.series.steered import Steering, attempts, short_shape
from opconform.spec.dtypes import Shape
from opconform.spec.model import Spec

# By the number of attributes that are no floats. Two windows' strides and dilations alone make 81 pairs.
CASES = {2: 24, 3: 48}
MOST_CASES = 96
CANDIDATES_PER_CASE = 5
# A value that is drawn only once is one of a continuum.
LEAST_SIGHTINGS = 2
# Of a list, the items count too, up to this many.
MOST_ITEMS = 4
ATTEMPTS = 20
PADS = (0, 1, 2, 3)

# An attribute's name, an item's position or None for the whole, and the value.
_Setting = tuple[str, int | None, Hashable]


class _Independent(Steering):
    """Short tensors, and windows whose settings are drawn each on its own."""

    def any_shape(self, draw: Draw, min_rank: int = 0, max_rank: int = MAX_RANK, min_size: int = 0) -> Shape:
        return short_shape(draw, min_rank, max_rank, min_size)

    def any_convolution(self, draw: Draw, axes: int = 2) -> dict[str, Any]:
        random, window = draw.random, _window(draw, axes, dilated=True)
        channels = {"inputs": random.randint(1, 2), "outputs": random.randint(1, 2)}
        return {**window, **channels, "groups": random.randint(1, 4), "batch": 1}

    def any_pooling(self, draw: Draw, axes: int = 2) -> dict[str, Any]:
        window = _window(draw, axes, dilated=False)
        return {**window, "shape": (1, 2, *window["image"])}


def _window(draw: Draw, axes: int, dilated: bool) -> dict[str, Any]:
    random = draw.random

    def each(*options: int) -> Shape:
        first = random.choice(options)
        return first, *(first if random.random() < 0.3 else random.choice(options) for _ in range(axes - 1))

    # The work grows with the cube of a volume's sides.
    kernel = each(2, 2, 3, 3, 1, 4, 5) if axes < 3 else each(2, 2, 3, 1)
    strides, dilations = each(1, 2, 3), each(1, 2, 3) if dilated else (1,) * axes
    pads = each(*PADS) * 2 if random.random() < 0.7 else (*each(*PADS), *each(*PADS))
    if not dilated:
        pads = tuple(min(pad, size - 1) for pad, size in zip(pads, kernel * 2, strict=True))
    image = tuple(
        (size - 1) * dilation + 1 + stride + random.randint(0, 2)
        for size, dilation, stride in zip(kernel, dilations, strides, strict=True)
    )
    return {"kernel": kernel, "strides": strides, "pads": pads, "dilations": dilations, "image": image}


def count(spec: Spec, main: bool) -> int:
    discrete = sum(attribute.type != "float" for attribute in spec.attrs.values())
    return 0 if len(spec.attrs) < 2 else CASES.get(max(discrete, 2), MOST_CASES)


def draw(spec: Spec, which: CaseId) -> Case | None:
    chosen = _chosen(spec)
    key = str(chosen[which.index]) if which.index < len(chosen) else f"{which.index} {which.seed}"
    return _candidate(spec, which, key)


def _candidate(spec: Spec, which: CaseId, key: str) -> Case | None:
    return next(attempts(spec, which, f"pairs {key}", lambda _: _Independent(), ATTEMPTS), None)


@lru_cache(maxsize=1024)
def _chosen(spec: Spec) -> list[int]:
    """The numbers of the candidates that are kept. Each adds the most pairs that those before it lack."""
    wanted, which = count(spec, True), CaseId(0, spec.op, "", spec.main_dtype, 0)
    candidates = {
        number: _candidate(spec, which, str(number)) for number in range(CANDIDATES_PER_CASE * wanted)
    }
    settings = {number: list(_settings(case.attrs)) for number, case in candidates.items() if case}
    masks, chosen, covered = _pair_masks(settings), list[int](), 0
    worded = {name for name, attribute in spec.attrs.items() if attribute.type == "str"}
    choice_masks = _pair_masks({n: [s for s in each if s[0] in worded] for n, each in settings.items()})
    unmet = reduce(or_, choice_masks.values(), 0)
    while masks and len(chosen) < wanted:
        eligible = list(masks)
        # Sizes make so many pairs that they could crowd out one of named choices. The last cases go to those.
        if unmet.bit_count() >= wanted - len(chosen):
            eligible = [number for number in masks if choice_masks[number] & unmet]
        best = max(eligible, key=lambda number: (masks[number] & ~covered).bit_count())
        unmet &= ~choice_masks[best]
        # Once all are covered, they are covered again in other cases.
        covered = covered | masks[best] if masks[best] & ~covered else masks[best]
        chosen.append(best)
        del masks[best]
    return chosen


def _settings(attrs: Mapping[str, Any]) -> Iterator[_Setting]:
    for name, value in attrs.items():
        yield name, None, repr(value)
        if isinstance(value, tuple):
            yield from ((name, position, repr(item)) for position, item in enumerate(value[:MOST_ITEMS]))


def _pair_masks(settings: Mapping[int, Sequence[_Setting]]) -> dict[int, int]:
    """For each candidate, a bit for each pair that it holds."""
    sightings = Counter(setting for each in settings.values() for setting in each)
    bits: defaultdict[tuple[_Setting, _Setting], int] = defaultdict(lambda: 1 << len(bits))
    masks = {}
    for number, each in settings.items():
        common = [setting for setting in each if sightings[setting] >= LEAST_SIGHTINGS]
        masks[number] = sum(bits[a, b] for a, b in combinations(common, 2) if a[0] != b[0])
    return masks
