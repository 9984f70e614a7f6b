"""Bringing a case within a route's limits.

Limits are arbitrary conditions, so this is a search. It starts from the form of a drawn case, and keeps each
random change that leaves the form valid and brings it nearer to the limits. Ranks never change, since too
many attributes depend on them: where they do not suit, another drawn case lends its form.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Protocol

from opconform.cases.aimed.aims import Form
from opconform.cases.aimed.carrying import with_values_of
from opconform.cases.aimed.form_changes import FormChanges
from opconform.cases.aimed.forms import SEEDED, SEEDED_SPARSE, elements_in, filled, outputs_of
from opconform.cases.case import Case
from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.series.registry import is_about_values
from opconform.cases.series.state import earlier_inputs
from opconform.cases.values import VALUE_CLASSES
from opconform.spec.dtypes import FLOATS, TensorType
from opconform.spec.errors import SpecError, UsageError
from opconform.spec.library import SpecLibrary

# The drawn cases that may lend a form, and how many of them one search looks at and starts from.
LENDERS = 400
MOST_LOOKS = 300
MOST_CLIMBS = 24
# A climb is given up after this many changes in a row that do not help.
PATIENCE = 150
# In the inputs and outputs together. A search keeps to the first for as long as it can.
USUAL_ELEMENTS = 30_000
MOST_ELEMENTS = 1 << 23
# A dim above this is what its case was drawn for, and so is carried over to a lent form.
LONG = 100
VALUE_TRIES = 6


class SearchTarget(Protocol):
    """A route's limits, as the search sees them."""

    @property
    def literals(self) -> Sequence[Any]:
        """The numbers, texts and lists that they mention."""

    def suits_ranks(self, form: Form, outputs: tuple[TensorType, ...]) -> bool:
        """False if no change of sizes or attributes can help."""

    def distance(self, form: Form, outputs: tuple[TensorType, ...]) -> float:
        """0 within the limits, and otherwise larger for more that is amiss."""

    def takes(self, case: Case) -> bool: ...


class Steerer:
    """For one op, check and dtype. What it keeps between cases only saves time."""

    def __init__(
        self, library: SpecLibrary, op: str, gradient: bool, dtype: str, target: SearchTarget
    ) -> None:
        self._library, self._spec, self._gradient, self._target = library, library[op], gradient, target
        self._first_lender = CaseId(0, op, "gradient" if gradient else "forward", dtype, 0)
        self._lent: dict[int, Form] = {}
        self._reachable: bool | None = None
        tiles = [each for each in target.literals if type(each) is int and each <= 1024]
        self._room = max(USUAL_ELEMENTS, min(4 * max(tiles, default=0) ** 2, 4 * USUAL_ELEMENTS))

    def steer(self, which: CaseId, case: Case) -> Case:
        """The case itself if it is within the limits, or if no other is found."""
        try:
            if self._target.takes(case) or not self._is_reachable():
                return case
        except SpecError:
            # The route's own limit fails on the case too, and knows its file and line.
            return case
        seed = "" if which.index < WALK else which.seed
        chance = random.Random(f"{which.op} {which.series} {which.dtype} {which.index} {seed}")
        values = case.values if case.values in VALUE_CLASSES else "normal"
        if case.seeds:
            values = SEEDED_SPARSE if values == "sparse" else SEEDED
        for form in islice(self._forms(Form.of(case), chance), VALUE_TRIES):
            steered = filled(self._library, which, form, values, self._gradient)
            if steered and is_about_values(which):
                carried = with_values_of(self._spec, steered, case)
                if carried and self._target.takes(carried):
                    return carried
            if steered and self._target.takes(steered):
                return self._with_state(steered, case)
            # A limit may be about the values too.
            values = chance.choice(VALUE_CLASSES) if steered else values
        return case

    def _with_state(self, steered: Case, case: Case) -> Case:
        """It keeps the earlier call, or the one tensor as two inputs, that `case` was drawn with."""
        if case.earlier:
            return replace(steered, earlier=earlier_inputs(self._spec, steered))
        spec = self._spec
        values_matter = spec.content_rules or spec.shaped_by_contents or spec.has_open_dims
        if case.same_tensor and len(set(Form.of(steered).inputs)) == 1 and not values_matter:
            return replace(steered, inputs=steered.inputs[:1] * len(steered.inputs), same_tensor=True)
        return steered

    def _is_reachable(self) -> bool:
        """Asked once, since limits that exclude a whole dtype would cost every case a full search."""
        if self._reachable is None:
            chances = map(random.Random, range(3))
            self._reachable = any(any(self._forms(self._lend(chance), chance)) for chance in chances)
        return self._reachable

    def _forms(self, first: Form, chance: random.Random) -> Iterator[Form]:
        """Forms within the limits, of about the size of the first."""
        changes = FormChanges(self._spec, self._target.literals, chance, lambda: self._lend(chance))
        size = elements_in(*first.inputs, *self._outputs(first) or ())
        long = sorted({length for x in first.inputs for length in x.shape if length > LONG}, reverse=True)
        starts = (self._lend(chance) if look else first for look in range(MOST_LOOKS))
        for climb, start in enumerate(islice(filter(self._suits_ranks, starts), MOST_CLIMBS)):
            room = min(max(self._room, 2 * size) << 2 * min(max(climb - 1, 0), 6), MOST_ELEMENTS)
            form = start
            for length in long if start is not first else ():
                grown = (changes.with_length(form, length) for _ in range(PATIENCE))
                form = next((each for each in grown if self._fitting(each, 2 * size) is not None), form)
            if found := self._climb(form, changes, room):
                yield found

    def _climb(self, form: Form, changes: FormChanges, room: int) -> Form | None:
        distance, failures = self._target.distance(form, self._outputs(form) or ()), 0
        while distance and failures < PATIENCE:
            failures += 1
            changed = changes.any(form, gently=failures < PATIENCE // 2)
            outputs = self._fitting(changed, room)
            if outputs is not None and (nearer := self._target.distance(changed, outputs)) < distance:
                form, distance, failures = changed, nearer, 0
        return None if distance else form

    def _suits_ranks(self, form: Form) -> bool:
        outputs = self._outputs(form)
        return outputs is not None and self._target.suits_ranks(form, outputs)

    def _fitting(self, form: Form, room: int) -> tuple[TensorType, ...] | None:
        """The outputs of a valid form that is not too large."""
        outputs = self._outputs(form) if elements_in(*form.inputs) <= room else None
        return None if outputs is None or elements_in(*form.inputs, *outputs) > room else outputs

    def _outputs(self, form: Form) -> tuple[TensorType, ...] | None:
        try:
            outputs = outputs_of(self._spec, form)
        except UsageError:
            return None
        return None if self._gradient and not any(y.dtype in FLOATS for y in outputs) else outputs

    def _lend(self, chance: random.Random) -> Form:
        index = chance.randrange(LENDERS)
        if index not in self._lent:
            self._lent[index] = Form.of(valid_case(self._library, replace(self._first_lender, index=index)))
        return self._lent[index]
