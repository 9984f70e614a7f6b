"""All the checks of one spec."""

from collections.abc import Iterator

import numpy as np

from opconform.lint.examples import check_example
from opconform.lint.gradients import check_gradients
from opconform.lint.reach import check_cases, check_rules
from opconform.lint.references import check_reference
from opconform.spec.errors import Location, UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


def lint(library: SpecLibrary, op: str) -> list[str]:
    """The spec's problems, each with its file and line."""
    problems = []
    try:
        library.check_computable([op])
        with np.errstate(all="ignore"):
            for where, problem in _problems(library, library[op]):
                problems.append(f"{where}: {problem}")
    except UsageError as error:
        problems.append(str(error))
    return problems


def _problems(library: SpecLibrary, spec: Spec) -> Iterator[tuple[Location, str]]:
    for example in spec.examples:
        yield from ((example.where, problem) for problem in check_example(library, spec, example))
    yield from check_cases(library, spec, "forward")
    yield from check_reference(library, spec)
    yield from check_rules(library, spec)
    if spec.differentiable:
        yield from check_cases(library, spec, "gradient")
        yield from check_gradients(library, spec)
