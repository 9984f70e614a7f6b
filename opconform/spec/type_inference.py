"""InferredTypes for inputs of which only the dtype and shape may be known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from opconform.spec.condition import hollow_tensor
from opconform.spec.dtypes import TensorType
from opconform.spec.errors import UsageError
from opconform.spec.expression import Expression
from opconform.spec.inference import declared_types, infer
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor


@dataclass(frozen=True)
class InferredTypes:
    # Unless every input's elements were given, an open dim is an `UpTo`.
    outputs: tuple[TensorType, ...]
    # The rules that read elements which were not given.
    unchecked: tuple[str, ...]


def infer_from_types(
    spec: Spec, inputs: Sequence[Tensor | TensorType], attrs: Mapping[str, Any]
) -> InferredTypes:
    names = spec.input_names(len(inputs))
    hollow = {name for name, x in zip(names, inputs, strict=False) if isinstance(x, TensorType)}

    def is_known(expression: Expression) -> bool:
        return hollow.isdisjoint(expression.contents_read)

    for name, output in spec.outputs.items():
        if not is_known(output.shape):
            read = min(hollow & output.shape.contents_read)
            raise UsageError(
                f"the shape of {name} depends on the elements of {read}, and not only on its type"
            )
    requires, assumes = (
        {name: rule for name, rule in rules.items() if is_known(rule)}
        for rules in (spec.requires, spec.assumes)
    )
    unchecked = tuple(name for name in (*spec.requires, *spec.assumes) if name not in {**requires, **assumes})
    checked = replace(spec, requires=requires, assumes=assumes) if unchecked else spec
    tensors = [hollow_tensor(x) if isinstance(x, TensorType) else x for x in inputs]
    return InferredTypes((declared_types if hollow else infer)(checked, tensors, attrs), unchecked)
