"""A case made from inputs that somebody chose."""

from collections.abc import Mapping, Sequence
from typing import Any

from opconform.cases.case import Case
from opconform.spec.dtypes import Array
from opconform.spec.errors import InvalidInputError, UnspecifiedError
from opconform.spec.inference import complete_attrs, infer
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor


def given_case(
    spec: Spec, inputs: Sequence[Array], attrs: Mapping[str, Any], dy: Sequence[Array] = ()
) -> Case:
    """An invalid case if the inputs break a rule. `spec` is taking the optional ones among them."""
    complete, omitted = complete_attrs(spec, attrs), spec.omitted_from(attrs)
    try:
        outputs = infer(spec, [Tensor.of(array) for array in inputs], complete)
    except UnspecifiedError:
        raise
    except InvalidInputError as error:
        return Case(spec.op, tuple(inputs), complete, omitted=omitted, broken=error.rule, given=spec.given)
    return Case(spec.op, tuple(inputs), complete, outputs, tuple(dy), omitted, given=spec.given)
