"""Cases that break one rule of a spec, and so must be refused."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from operator import itemgetter

import numpy as np

from opconform.cases.case import Case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.mutations import CaseValues, Change, changes, slightest_tier, twin_changes
from opconform.spec.attributes import fits
from opconform.spec.dtypes import DTYPES, dtype_name, in_dtype
from opconform.spec.errors import InvalidInputError, SpecError
from opconform.spec.inference import bind_dtypes, holds
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten
from opconform.spec.tensor import Tensor

# How many valid cases are tried as the ground for breaking a rule.
GROUNDS = 4
# How many cases of a series are searched before a rule is taken to entail another.
ENTAILMENT_CASES = 3
_entailments: dict[tuple[Spec, str], frozenset[str]] = {}


def rule_breaker(library: SpecLibrary, which: CaseId) -> Case | None:
    """The rules take turns by index. None if this one's could not be broken alone."""
    spec = library[which.op]
    rule = list(spec.requires)[which.index % len(spec.requires)]
    best = _slightest(library, which, rule)
    if best and (others := also_broken(spec, rule, best[1])):
        if (entailed := _entailments.get((spec, rule))) is None:
            entailed = _entailments[spec, rule] = _entailed(library, spec, rule)
        if not others <= entailed:
            mended = _mended(spec, rule, best[1], entailed)
            best = (best[0], mended) if mended else _slightest(library, which, rule, entailed)
    return None if best is None else _changed(spec, rule, *best)


def _grounds(library: SpecLibrary, which: CaseId, rule: str) -> Iterator[tuple[Case, list[Change]]]:
    """Valid cases, each with its changes from the slightest."""
    spec, shuffler = library[which.op], random.Random(f"{which.op} {which.index}")
    for ground in range(GROUNDS):
        case = valid_case(library, which, plain=True, first_attempt=ground * 10)
        options = changes(spec, _values_of(spec, case), spec.requires[rule])
        shuffler.shuffle(options)
        yield case, sorted(options, key=itemgetter(0))


def _slightest(
    library: SpecLibrary, which: CaseId, rule: str, allowed: Set[str] | None = None
) -> tuple[Case, CaseValues] | None:
    """A ground, and its slightest change that breaks the rule, and no other rules but those `allowed`."""
    spec = library[which.op]
    slightest = slightest_tier(spec, spec.requires[rule])
    # The slightest change so far: its tier, and whether it breaks a later rule or an assumption too.
    best, least = None, (math.inf, True)
    for case, options in _grounds(library, which, rule):
        for tier, make, steps in options:
            if (tier, False) >= least:
                break
            if not (found := steps and _first_to_break(spec, rule, map(make, steps))):
                continue
            others = also_broken(spec, rule, found)
            if (allowed is None or others <= allowed) and (tier, bool(others)) < least:
                best, least = (case, found), (tier, bool(others))
        if least[0] == 0 or least == (slightest, False):
            break
    return best


def _entailed(library: SpecLibrary, spec: Spec, rule: str) -> frozenset[str]:
    """The fewest rules and assumptions that break with this one, as `depth > 0` must with `depth >= 0`."""
    seen = set[frozenset[str]]()
    # What breaks only through an optional input that the rule does not read holds in cases without it.
    absent = dict.fromkeys(spec.optional_inputs.keys() - spec.requires[rule].names)
    for index in range(ENTAILMENT_CASES):
        for _, options in _grounds(library, CaseId(0, spec.op, "invalid", spec.main_dtype, index), rule):
            for _, make, steps in options:
                found = _first_to_break(spec, rule, map(make, steps))
                if found and (others := also_broken(spec, rule, found)) not in seen:
                    if not also_broken(spec, rule, found | absent) or _mended(spec, rule, found, frozenset()):
                        return frozenset()
                    seen.add(others)
    order = [*spec.requires, *spec.assumes]
    # Of equally few, the later ones: those are the likelier to take this rule for granted.
    return min(
        seen, key=lambda some: (len(some), -sum(map(order.index, some)), sorted(some)), default=frozenset()
    )


def _mended(spec: Spec, rule: str, names: CaseValues, allowed: Set[str]) -> CaseValues | None:
    """With a second change, after which it breaks no other rules but those `allowed`."""
    other = {**spec.requires, **spec.assumes}[min(also_broken(spec, rule, names) - allowed)]
    options = [
        *changes(spec, names, other),
        *twin_changes(spec, names, other.names - spec.requires[rule].names),
    ]
    for _, make, steps in sorted(options, key=itemgetter(0)):
        alone = (each for each in map(make, steps) if also_broken(spec, rule, each) <= allowed)
        if found := _first_to_break(spec, rule, alone):
            return found
    return None


def also_broken(spec: Spec, rule: str, names: CaseValues) -> frozenset[str]:
    """The spec's other rules, and its assumptions, that are false of these inputs and attributes."""
    others = set()
    for name, other in chain(spec.requires.items(), spec.assumes.items()):
        # Wrong dtypes and input counts go only to routes that see no elements.
        if (
            name == rule
            or not other.names <= names.keys()
            or (rule not in spec.requires and other.reads_contents)
        ):
            continue
        # A rule may take the broken one for granted, and have no value without it.
        with suppress(SpecError):
            if not other.evaluate(names):
                others.add(name)
    return frozenset(others)


def also_broken_by(spec: Spec, case: Case) -> frozenset[str]:
    return also_broken(spec, case.broken, _values_of(spec, case)) if case.broken else frozenset()


def _values_of(spec: Spec, case: Case) -> CaseValues:
    """An input that is missing has no entry, and nor has one too many."""
    spec, tensors = spec.taking(case.given), list(map(Tensor.of, case.inputs))
    whole = spec.variadic_input and len(tensors) >= len(spec.inputs)
    return {
        **spec.left_out,
        **(spec.group_inputs(tensors) if whole else dict(zip(spec.inputs, tensors, strict=False))),
        **case.attrs,
    }


def _changed(spec: Spec, rule: str, ground: Case, names: CaseValues) -> Case:
    spec = spec.taking(ground.given)
    inputs = tuple([tensor.data for tensor in flatten(map(names.__getitem__, spec.inputs))])
    attrs = {
        name: names[name] for name in spec.attrs if name in ground.attrs or names[name] != spec.left_out[name]
    }
    omitted = frozenset([name for name in ground.omitted if attrs[name] == ground.attrs[name]])
    by_data = spec.requires[rule].reads_contents
    return Case(ground.op, inputs, attrs, (), (), omitted, ground.values, rule, by_data, given=ground.given)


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
    return all(names[name] is None or fits(names[name], attribute) for name, attribute in spec.attrs.items())


@np.errstate(all="ignore")
def dtype_breaker(library: SpecLibrary, which: CaseId) -> Case | None:
    """A case with an input too many or too few, a dtype that is not allowed, or dtypes that do not match."""
    spec = library[which.op]
    case = valid_case(library.without(spec.op, spec.options), which, plain=True)
    by_rule = _wrong_dtypes(spec, tuple([dtype_name(array) for array in case.inputs]))
    if not by_rule:
        return None
    lap, turn = divmod(which.index, len(by_rule))
    rule, options = list(by_rule.items())[turn]
    arrays = zip((*case.inputs, case.inputs[-1]), options[lap % len(options)], strict=False)
    inputs = tuple([in_dtype(array, dtype) for array, dtype in arrays])
    return Case(case.op, inputs, case.attrs, (), case.dy, case.omitted, case.values, rule)


@lru_cache(maxsize=64)
def _wrong_dtypes(spec: Spec, dtypes: tuple[str, ...]) -> Mapping[str, list[list[str]]]:
    """By the rule that they break, lists of dtypes that are close to these valid ones."""
    variable = [spec.inputs[name].dtype in spec.types for name in spec.input_names(len(dtypes))]
    # A library may rightly take one input more for an optional one.
    proposals = [[] if spec.optional_inputs else [*dtypes, dtypes[-1]], [*dtypes[:-1]]]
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
