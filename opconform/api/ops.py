"""Specs, and what can be asked of one op without a backend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from opconform.api.arguments import as_array, as_list, as_several, attribute_from_python, tensor_type
from opconform.backends.protocol import Expected
from opconform.cases.case import Case
from opconform.cases.library import open_library
from opconform.judge.answers import judge_values
from opconform.judge.demands import demands
from opconform.judge.expectation import Expectation, Variant, variants
from opconform.results.verdicts import GOOD, Verdict
from opconform.spec.description import signature
from opconform.spec.dtypes import ACCUMULATORS, FLOATS, TensorType, dtype_name
from opconform.spec.errors import UsageError, suggestion
from opconform.spec.inference import complete_attrs, infer
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor
from opconform.spec.type_inference import infer_from_types

PathName = str | PathLike[str]
Arrays = ArrayLike | Sequence[ArrayLike | None]


@dataclass(frozen=True)
class Judgement:
    """True if the verdict is `pass` or `approximate`, so that it can be asserted."""

    verdict: Verdict
    # What is wrong or approximate, or why nothing was judged.
    message: str = ""

    def __bool__(self) -> bool:
        return self.verdict in GOOD


@dataclass(frozen=True)
class Op:
    """Methods take the inputs in order, with a variadic one spread out, and all else by keyword."""

    name: str
    _library: SpecLibrary = field(repr=False, compare=False)
    conventions: Mapping[str, str] = field(default_factory=dict, hash=False)
    accumulator: str = "float32"

    @property
    def doc(self) -> str:
        return self._library[self.name].doc

    @property
    def signature(self) -> str:
        return signature(self._library[self.name])

    def following(self, /, **conventions: str) -> "Op":
        """The op, held to these variants of its conventions."""
        known = self._library.conventions(self.name, gradient=True)
        for name, variant in conventions.items():
            if name not in known:
                raise UsageError(f"{self.name} has no convention '{name}'{suggestion(name, known)}")
            if str(variant) not in known[name]:
                raise UsageError(f"{name} has no variant '{variant}'{suggestion(str(variant), known[name])}")
        return replace(self, conventions={**self.conventions, **conventions})

    def accumulating(self, accumulator: str) -> "Op":
        """The op, for a kernel that sums or computes in less than float32, as `ACCUMULATOR` declares."""
        if accumulator not in ACCUMULATORS:
            raise UsageError(
                f"the accumulator is {accumulator!r}, but must be one of {', '.join(ACCUMULATORS)}"
            )
        return replace(self, accumulator=accumulator)

    def infer(self, /, *inputs: str | TensorType | ArrayLike, **attrs: Any) -> tuple[TensorType, ...]:
        """The output types. An input is an array, or a type such as "float32[2,3]"."""
        spec, every_input, attrs = self._sorted(inputs, attrs)
        given = [
            tensor_type(str(x)) if isinstance(x, str | TensorType) else Tensor.of(as_array(x))
            for x in every_input
        ]
        return infer_from_types(spec, given, attrs).outputs

    def evaluate(self, /, *inputs: ArrayLike, **attrs: Any) -> tuple[Expected, ...]:
        """For each output, the reference and the interval in which a right answer lies."""
        return tuple(y for y in self._demands(self._expectation(inputs, attrs)) if y is not None)

    def evaluate_vjp(self, dy: Arrays, /, *inputs: ArrayLike, **attrs: Any) -> tuple[Expected | None, ...]:
        """The same for the gradient of each input, or None for an input that has none."""
        return self._demands(self._expectation(inputs, attrs, dy, of_gradient=True))

    def judge(self, got: Arrays, /, *inputs: ArrayLike, **attrs: Any) -> Judgement:
        """The verdict on a kernel's output, or on a tuple of its outputs."""
        return self._judged(got, self._expectation(inputs, attrs))

    def judge_vjp(self, got: Arrays, dy: Arrays, /, *inputs: ArrayLike, **attrs: Any) -> Judgement:
        """The verdict on a gradient for each input. One that is None is not checked."""
        return self._judged(got, self._expectation(inputs, attrs, dy, of_gradient=True))

    def _sorted(
        self, inputs: Sequence[Any], keywords: Mapping[str, Any]
    ) -> tuple[Spec, list[Any], dict[str, Any]]:
        """The op taking its optional inputs, all the inputs, and the attributes. None is left out."""
        spec = self._library[self.name]
        named = {
            name: each for name, each in keywords.items() if each is not None or name not in spec.options
        }
        spec = spec.taking(named)
        return spec, [*inputs, *map(named.pop, spec.given)], attribute_from_python(named)

    def _expectation(
        self,
        inputs: Sequence[ArrayLike],
        attrs: Mapping[str, Any],
        dy: Arrays = (),
        of_gradient: bool = False,
    ) -> Expectation:
        spec, every_input, attrs = self._sorted(inputs, attrs)
        arrays, complete = tuple(map(as_array, every_input)), complete_attrs(spec, attrs)
        outputs = infer(spec, list(map(Tensor.of, arrays)), complete)
        case = Case(self.name, arrays, complete, outputs, given=spec.given)
        if not of_gradient:
            return Expectation(self._library, case)
        floating = [y for y in case.outputs if y.dtype in FLOATS]
        if not spec.differentiable or not floating:
            raise UsageError(f"{self.name} has no gradient{' for these dtypes' * bool(spec.differentiable)}")
        cotangents = tuple(map(as_array, as_several(dy, len(floating) > 1 or bool(spec.variadic_output))))
        if (types := [TensorType(dtype_name(each), each.shape) for each in cotangents]) != floating:
            wanted, given = (", ".join(map(str, each)) for each in (floating, types))
            raise UsageError(f"{self.name}: dy must be {wanted}, like the output, but is {given}")
        return Expectation(self._library, replace(case, dy=cotangents), of_gradient=True)

    def _variants(self, expectation: Expectation) -> list[Variant]:
        return variants(
            self._library.conventions(self.name, expectation.of_gradient), self.conventions, self.accumulator
        )

    def _demands(self, expectation: Expectation) -> tuple[Expected | None, ...]:
        return demands(expectation, self._variants(expectation)[0], computes=True)

    def _judged(self, got: Arrays, expectation: Expectation) -> Judgement:
        several = len(expectation.labels) > 1 or bool(
            expectation.spec.variadic_output and not expectation.of_gradient
        )
        answer = [None if each is None else as_array(each) for each in as_several(got, several)]
        found = [judge_values(expectation, variant, answer) for variant in self._variants(expectation)]
        best = min(found, key=lambda each: (each.verdict != Verdict.PASS, each.verdict not in GOOD))
        return Judgement(best.verdict, best.message)


class Specs:
    """The ops, by name."""

    def __init__(self, library: SpecLibrary) -> None:
        self._library = library

    def __getitem__(self, op: str) -> Op:
        return Op(self._library.named(str(op)).op, self._library)

    def __iter__(self) -> Iterator[str]:
        return iter(self._library)

    def __len__(self) -> int:
        return len(self._library)


def load_specs(*paths: PathName, references: PathName | Iterable[PathName] = ()) -> Specs:
    """The shipped specs, and yours in these files and folders.

    `references` are the Python files or modules with the functions that your specs name. No other code runs.
    """
    library = open_library([Path(path) for path in paths], list(map(fspath, as_list(references))))
    library.check(())
    return Specs(library)
