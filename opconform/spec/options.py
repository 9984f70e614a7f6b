"""An op's options: its optional inputs and attributes, and the extensions of its range.

A kernel gets only the options that it names, so it keeps working when its op gains one.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from opconform.spec.expression import Expression, compile_expression
from opconform.spec.inference import holds
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor


def without(spec: Spec, options: Collection[str]) -> Spec:
    """The op as it is to a kernel that lacks these options."""

    def kept(declared: Mapping[str, Any]) -> dict[str, Any]:
        return {name: each for name, each in declared.items() if name not in options}

    barred = {
        f"without {name}": compile_expression(f"not ({extension.source})", extension.where, extension.names)
        for name, extension in spec.extensions.items()
        if name in options
    }
    # The rules take turns to be broken, so one that cannot be would take cases away from the others.
    breakable = {name: rule for name, rule in spec.requires.items() if not _is_about(rule, options)}
    return replace(
        spec,
        requires=breakable or spec.requires,
        optional_inputs=kept(spec.optional_inputs),
        attrs=kept(spec.attrs),
        extensions=kept(spec.extensions),
        assumes={**barred, **spec.assumes},
    )


def _is_about(rule: Expression, options: Collection[str]) -> bool:
    """Whether the rule plainly holds for every call without these options."""
    guard = re.match(r"not given\((\w+)\) or ", rule.source)
    return bool(guard and guard[1] in options) or rule.names <= set(options)


def options_given(spec: Spec, attrs: Mapping[str, Any]) -> list[str]:
    """The optional inputs that `spec` is taking, and the optional attributes among `attrs`."""
    return [*spec.given, *(name for name in attrs if spec.attrs[name].optional)]


def extensions_used(spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]) -> list[str]:
    """By a valid call."""
    names = spec.named(inputs, attrs)
    return [name for name, extension in spec.extensions.items() if holds(extension, names)]


def live_steps(
    spec: Spec, steps: Mapping[str, Expression], results: Collection[str]
) -> dict[str, Expression]:
    """Of `gradient` or `draw`, the entries for these results and the steps that they rest on, in order."""
    needed, live = set(results), {}
    for name, step in reversed([*steps.items()]):
        if name in results or (name in needed and name not in spec.left_out):
            needed |= step.names
            live[name] = step
    return dict(reversed(live.items()))
