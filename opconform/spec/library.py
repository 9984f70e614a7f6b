"""A set of specs that may call each other, loaded as they are needed."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from opconform.spec.compiler import Renaming
from opconform.spec.errors import SpecError, UsageError, suggestion
from opconform.spec.expression import Expression
from opconform.spec.files import shipped_folder as shipped_folder
from opconform.spec.linking import BUILT_IN_ARANGE, Linker, Vocabulary
from opconform.spec.loader import load_spec
from opconform.spec.model import SHIPPED_PREFIX, Spec
from opconform.spec.options import without
from opconform.spec.steps import called_in_define, called_in_gradient

Conventions = dict[str, Mapping[str, str]]
OWN_FAMILY = "own"
# A route that declares no convention is judged under every combination of variants.
MAX_VARIANTS = 256


class SpecLibrary(Mapping[str, Spec]):
    """The shipped specs and the user's own.

    An own spec wins its name, so that it outlives a release which ships an op of that name. Shipped specs and
    the infix operators still reach the shipped op, under a name that is not listed.
    """

    def __init__(self, vocabulary: Vocabulary, own_files: Sequence[Path] = ()) -> None:
        self.vocabulary = vocabulary
        self._shipped = {file.stem: file for file in shipped_folder().glob("*/*.yaml")}
        self._loaded: dict[str, Spec] = {}
        self._linked: set[str] = set()
        self._conventions: dict[tuple[str, bool], Conventions] = {}
        self._primitives: dict[Spec, Callable[..., Any]] = {}
        self._primitives_of: dict[Spec, frozenset[str]] = {}
        self._without: dict[tuple[str, tuple[str, ...]], SpecLibrary] = {}
        self.replaced: list[str] = []
        for file in {file.resolve(): file for file in own_files}.values():
            spec = load_spec(file)
            shipped = self._shipped.get(spec.op)
            if spec.op in self._loaded:
                raise SpecError(
                    spec.where, f"'{spec.op}' is already defined at {self._loaded[spec.op].where}"
                )
            if shipped and not shipped.samefile(file):
                self.replaced.append(spec.op)
            self._loaded[spec.op] = spec
        self.own = tuple(self._loaded)
        self._names = sorted({*self._shipped, *self.own})
        self._hidden = {op: f"{SHIPPED_PREFIX}{op}" for op in self.replaced}
        self._shipped |= {hidden: self._shipped[op] for op, hidden in self._hidden.items()}
        self._loaded = {op: self._adopted(spec) for op, spec in self._loaded.items()}

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, op: object) -> bool:
        return op in self._shipped or op in self._loaded

    def __getitem__(self, op: str) -> Spec:
        if op not in self._linked:
            Linker(self.vocabulary, self, self._unlinked).check(self._unlinked(op))
            self._linked.add(op)
        return self._loaded[op]

    @property
    def notes(self) -> list[str]:
        return [
            f"'{op}' is your op from {self._loaded[op].where.path}, not the shipped op of that name. "
            "Shipped specs and built-in backends keep to the shipped one, which is not run."
            for op in self.replaced
        ]

    def named(self, op: str) -> Spec:
        """As `library[op]`, for a name that a user typed."""
        if op not in self._names:
            raise UsageError(f"unknown op '{op}'{suggestion(op, self)}")
        return self[op]

    def shipped(self, op: str) -> Spec:
        """The shipped op of this name, even where one of the user's has replaced it."""
        return self[self._hidden.get(op, op)]

    def check(self, ops: Sequence[str]) -> None:
        """Raise now any mistake in the user's specs, and what computing these ops would raise later."""
        for op in self.own:
            self[op]
        self.check_computable(ops)

    def check_computable(self, ops: Sequence[str]) -> None:
        for op in sorted({*ops, *(step for each in ops for step in self.steps_of(each))}):
            self.conventions(op, gradient=True)
            if not self[op].define:
                self.primitive(self[op])

    def steps_of(self, op: str) -> set[str]:
        """The ops that its result and its gradient are computed through, at any depth."""
        waiting, found = [*called_in_define(self[op]), *called_in_gradient(self[op])], set[str]()
        while waiting:
            if (step := waiting.pop()) in self and step not in found:
                found.add(step)
                waiting += called_in_define(self[step])
        return found

    def primitives_of(self, spec: Spec) -> frozenset[str]:
        """The built-in primitives that its result is computed through."""
        if spec not in self._primitives_of:
            steps = (self.primitives_of(self[op]) for op in called_in_define(spec) if op in self)
            own = () if spec.define or spec.reference else (spec.primitive,)
            self._primitives_of[spec] = frozenset(own).union(*steps)
        return self._primitives_of[spec]

    def primitive(self, spec: Spec) -> Callable[..., Any]:
        """The function that computes an op with no `define`."""
        if spec.reference is None:
            return self.vocabulary.primitives[spec.primitive]
        if spec not in self._primitives:
            self._primitives[spec] = self.vocabulary.python_primitive(spec)
        return self._primitives[spec]

    def with_spec(self, spec: Spec) -> "SpecLibrary":
        """A copy in which `spec` stands for its op."""
        changed = copy.copy(self)
        loaded = {**self._loaded, spec.op: spec}
        changed._loaded = {op: changed._measured(each) for op, each in loaded.items()}
        changed._linked, changed._conventions, changed._without = set(self._linked), {}, {}
        return changed

    def without(self, op: str, options: tuple[str, ...]) -> "SpecLibrary":
        """The library as it is to a kernel that lacks these options of the op."""
        if options and (op, options) not in self._without:
            self._without[op, options] = self.with_spec(without(self[op], options))
        return self._without[op, options] if options else self

    def family(self, op: str) -> str:
        """The folder of a shipped op."""
        shipped = self._shipped.get(op)
        return OWN_FAMILY if shipped is None or op in self.replaced else shipped.parent.name

    def select(self, patterns: Sequence[str]) -> list[str]:
        for pattern in patterns:
            if not any(fnmatchcase(op, pattern) for op in self):
                raise UsageError(f"no op matches '{pattern}'{suggestion(pattern, self)}")
        return [op for op in self if not patterns or any(fnmatchcase(op, pattern) for pattern in patterns)]

    def conventions(self, op: str, gradient: bool) -> Conventions:
        """The conventions that can change the op's result or its gradient, those of its steps included."""
        if (op, gradient) not in self._conventions:
            spec = self[op]
            found = {
                name: spec.conventions[name]
                for name in (spec.conventions if gradient else spec.forward_conventions)
            }
            steps = called_in_define(spec)
            if gradient:
                steps += [step for step in called_in_gradient(spec) if step not in steps]
            for step in steps:
                if step in self:
                    found = {**self.conventions(step, gradient=False), **found}
            if math.prod(map(len, found.values())) > MAX_VARIANTS:
                raise SpecError(
                    spec.where, f"the conventions combine past the limit of {MAX_VARIANTS} variants"
                )
            self._conventions[op, gradient] = found
        return self._conventions[op, gradient]

    def _unlinked(self, op: str) -> Spec:
        if op not in self._loaded:
            spec = load_spec(self._shipped[op])
            if spec.op != op.removeprefix(SHIPPED_PREFIX):
                raise SpecError(spec.where, f"the file of '{spec.op}' must be named {spec.op}.yaml")
            self._loaded[op] = self._adopted(replace(spec, op=op))
        return self._loaded[op]

    def _adopted(self, spec: Spec) -> Spec:
        return self._measured(self._redirected(spec))

    def _measured(self, spec: Spec) -> Spec:
        return replace(spec, measure=partial(self.vocabulary.measure, self)) if spec.has_open_dims else spec

    def _redirected(self, spec: Spec) -> Spec:
        is_own = self.family(spec.op) == OWN_FAMILY
        calls = {} if is_own else dict(self._hidden)
        if not (is_own and "arange" in self.own and self.family("arange") == OWN_FAMILY):
            calls["arange"] = BUILT_IN_ARANGE
        renaming = Renaming(calls, self._hidden)

        def redirected(step: Expression) -> Expression:
            changes = self._hidden or any(name in calls for name, _ in step.calls)
            return step.renamed(renaming) if changes else step

        define, gradient = (
            {name: redirected(step) for name, step in steps.items()} for steps in (spec.define, spec.gradient)
        )
        return replace(spec, define=define, gradient=gradient)
