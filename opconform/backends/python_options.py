"""The options that a user's Python kernel takes: those that it names, and those that `OPTIONS` lists."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from opconform.backends.options import keyword_parameters
from opconform.backends.protocol import Call, RouteKind, UnavailableError
from opconform.spec.errors import suggestion
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


def listed_options(module: ModuleType, path: Path, library: SpecLibrary) -> Mapping[str, Sequence[str]]:
    """By op. An optional choice or an extension is no parameter, so it can only be listed."""
    listed = getattr(module, "OPTIONS", {})
    if not isinstance(listed, dict) or not all(isinstance(each, list | tuple) for each in listed.values()):
        raise UnavailableError(f'{path}: OPTIONS must be a dict of lists, such as {{"pad": ["mode=edge"]}}')
    for op, options in listed.items():
        if op not in library:
            raise UnavailableError(f"{path}: OPTIONS: unknown op {op!r}{suggestion(str(op), library)}")
        for option in (each for each in options if each not in library[op].options):
            known = ", ".join(library[op].options) or "none"
            raise UnavailableError(f"{path}: OPTIONS: {op} has no option {option!r}. It has: {known}")
    return listed


class KernelOptions:
    def __init__(self, function: Callable[..., Any], spec: Spec, kind: RouteKind) -> None:
        parameters = keyword_parameters(function) if spec.options else {}
        # A required input comes by position, whatever its parameter is called.
        leading = list(inspect.signature(function).parameters.values()) if parameters else []
        taken = {
            p.name for p in leading[: len(spec.inputs) + (kind == "gradient")] if p.kind != p.KEYWORD_ONLY
        }
        self.named = tuple(
            name for name in spec.options if name in parameters and name not in {*taken, *spec.extensions}
        )
        # What it gets for an option that a case leaves out. None yields to the parameter's own default.
        self.left_out = {
            name: spec.left_out[name]
            for name in self.named
            if spec.left_out[name] is not None or parameters[name].default is inspect.Parameter.empty
        }
        self._required, self.inputs = spec.inputs, list(spec.taking(self.named).inputs)

    def present(self, call: Call) -> list[int]:
        """The positions among `inputs` of those that the call has.

        A gradient kernel may give an entry for each input that it names, or only for each that it gets.
        """
        return [i for i, name in enumerate(self.inputs) if name in self._required or name in call.given]
