"""The cases of one call of a workload: one for each class of values."""

import hashlib
from collections.abc import Iterable

from opconform.cases.aimed.aims import Form, WorkloadCall
from opconform.cases.aimed.forms import SEEDED, elements_in, filled, outputs_of
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.values import FLOAT_CLASSES
from opconform.spec.combinations import parts
from opconform.spec.dtypes import FLOATS, TensorType
from opconform.spec.errors import SpecError, UsageError
from opconform.spec.inference import complete_attrs
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

# By index. The first makes a case file of a few lines, at any size.
CALL_CLASSES = (SEEDED, *FLOAT_CLASSES)
# Of inputs and outputs together. Past this, a case takes a good part of a second, and is handled sparingly.
HUGE_ELEMENTS = 1 << 21


def series_of(check: str, call: WorkloadCall) -> str:
    """It names the call, so that two runs have cases of one id only if they are the same case."""
    return f"{check}_call{hashlib.sha256(repr(call).encode()).hexdigest()[:12]}"


def form_of(spec: Spec, call: WorkloadCall, dtype: str) -> Form:
    spec, inputs, dtype = spec.taking(call.given), [], spec.completed(dtype)
    for name, shape in zip(spec.input_names(len(call.shapes)), call.shapes, strict=True):
        inputs.append(TensorType(spec.input_dtype(name, dtype), shape))
    return Form(tuple(inputs), complete_attrs(spec, call.attrs), spec.omitted_from(call.attrs), call.given)


def elements_of(spec: Spec, call: WorkloadCall) -> int:
    form = form_of(spec, call, call.dtype or spec.main_dtype)
    return elements_in(*form.inputs, *(() if spec.shaped_by_contents else outputs_of(spec, form)))


def dtypes_of(spec: Spec, call: WorkloadCall, offered: Iterable[str], gradient: bool) -> list[str]:
    """Those of the offered ones that the call can be made in."""
    # A scalar was read for the main dtype, and an integer one may not hold it.
    has_scalar = not call.dtype and any(spec.attrs[name].type == "scalar" for name in call.attrs)
    return [
        dtype
        for dtype in offered
        if call.dtype in (None, dtype, parts(dtype)[0])
        and (parts(dtype)[0] in (*FLOATS, parts(spec.main_dtype)[0]) or not has_scalar)
        and _is_valid(spec, form_of(spec, call, dtype), gradient)
    ]


def _is_valid(spec: Spec, form: Form, gradient: bool) -> bool:
    if spec.shaped_by_contents:
        return True
    try:
        outputs = outputs_of(spec, form)
    except UsageError:
        return False
    return not gradient or any(y.dtype in FLOATS for y in outputs)


def call_case(library: SpecLibrary, which: CaseId, call: WorkloadCall, gradient: bool) -> Case:
    form = form_of(library[call.op], call, which.dtype)
    # The op's rules may allow no values of some class.
    for values in (CALL_CLASSES[which.index], "normal"):
        if case := filled(library, which, form, values, gradient):
            return case
    raise SpecError(call.where, f"no {which.dtype} values were found for which {call.op} takes these shapes")
