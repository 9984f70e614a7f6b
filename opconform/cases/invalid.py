"""Cases that break one rule of a spec, and so must be refused."""

import math
import random
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, dropwhile
from operator import itemgetter

import numpy as np

from opconform.cases.case import Case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.mutations import CaseValues, changes, slightest_tier
from opconform.spec.attributes import fits
from opconform.spec.dtypes import DTYPES, NUMPY_DTYPES, dtype_name
from opconform.spec.errors import InvalidInputError, SpecError
from opconform.spec.inference import bind_dtypes, holds
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten
from opconform.spec.tensor import Tensor

# How many valid cases are tried as the ground for breaking a rule.
GROUNDS = 4


def rule_breaker(library: SpecLibrary, which: CaseId) -> Case | None:
    """The rules take turns by index. None if this one's could not be broken."""
    spec = library[which.op]
    rule = list(spec.requires)[which.index % len(spec.requires)]
    expression = spec.requires[rule]
    shuffler, slightest = random.Random(f"{which.op} {which.index}"), slightest_tier(spec, expression)
    # The slightest change so far: its tier, and whether it breaks a later rule or an assumption too.
    best, least = None, (math.inf, True)
    for ground in range(GROUNDS):
        case = valid_case(library, which, plain=True, first_attempt=ground * 10)
        names = {**spec.group_inputs(list(map(Tensor.of, case.inputs))), **case.attrs}
        options = changes(spec, names, expression)
        shuffler.shuffle(options)
        options.sort(key=itemgetter(0))
        for tier, make, steps in options:
            if (tier, False) >= least:
                break
            found = steps and _first_to_break(spec, rule, map(make, steps))
            if found and (cost := (tier, _breaks_more(spec, rule, found))) < least:
                best, least = (case, found), cost
        if least[0] == 0 or least == (slightest, False):
            break
    return None if best is None else _changed(spec, rule, *best)


def _changed(spec: Spec, rule: str, ground: Case, names: CaseValues) -> Case:
    inputs = tuple([tensor.data for tensor in flatten(map(names.__getitem__, spec.inputs))])
    attrs = {name: names[name] for name in spec.attrs}
    omitted = frozenset([name for name in ground.omitted if attrs[name] == ground.attrs[name]])
    by_data = spec.requires[rule].reads_contents
    return Case(ground.op, inputs, attrs, (), (), omitted, ground.values, rule, by_data)


def _first_to_break(spec: Spec, rule: str, steps: Iterable[CaseValues]) -> CaseValues | None:
    """The first that breaks the rule, and no rule before it."""
    expression = spec.requires[rule]
    for names in steps:
        try:
            if not holds(expression, names) and _breaks_nothing_before(spec, rule, names):
                return names
        except SpecError:
            continue
    return None


def _breaks_nothing_before(spec: Spec, rule: str, names: CaseValues) -> bool:
    for name, other in spec.requires.items():
        if name == rule:
            break
        if not holds(other, names):
            return False
    return all(fits(names[name], attribute) for name, attribute in spec.attrs.items())


def _breaks_more(spec: Spec, rule: str, names: CaseValues) -> bool:
    later = dropwhile(lambda entry: entry[0] != rule, spec.requires.items())
    for name, other in chain(later, spec.assumes.items()):
        try:
            if name != rule and not other.evaluate(names):
                return True
        except SpecError:
            # A later rule may take this one for granted, and have no value without it.
            continue
    return False


@np.errstate(all="ignore")
def dtype_breaker(library: SpecLibrary, which: CaseId) -> Case | None:
    """A case with an input too many or too few, a dtype that is not allowed, or dtypes that do not match."""
    spec = library[which.op]
    case = valid_case(library, which, plain=True)
    by_rule = _wrong_dtypes(spec, tuple([dtype_name(array) for array in case.inputs]))
    if not by_rule:
        return None
    lap, turn = divmod(which.index, len(by_rule))
    rule, options = list(by_rule.items())[turn]
    arrays = zip((*case.inputs, case.inputs[-1]), options[lap % len(options)], strict=False)
    inputs = tuple([array.astype(NUMPY_DTYPES[dtype]) for array, dtype in arrays])
    return Case(case.op, inputs, case.attrs, (), case.dy, case.omitted, case.values, rule)


@lru_cache(maxsize=64)
def _wrong_dtypes(spec: Spec, dtypes: tuple[str, ...]) -> Mapping[str, list[list[str]]]:
    """By the rule that they break, lists of dtypes that are close to these valid ones."""
    variable = [spec.inputs[name].dtype in spec.types for name in spec.input_names(len(dtypes))]
    proposals = [[*dtypes, dtypes[-1]], [*dtypes[:-1]]]
    for other in DTYPES:
        proposals.append([other if free else dtype for dtype, free in zip(dtypes, variable, strict=True)])
        proposals += [[*dtypes[:i], other, *dtypes[i + 1 :]] for i, free in enumerate(variable) if free]
    by_rule: dict[str, list[list[str]]] = {}
    for proposal in filter(None, proposals):
        try:
            bind_dtypes(spec, proposal)
        except InvalidInputError as error:
            by_rule.setdefault(error.rule, []).append(proposal)
    return by_rule
