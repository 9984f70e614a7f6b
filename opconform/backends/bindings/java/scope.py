"""Expressions for a route that also gets invalid input, which has no outputs and may lack an input."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from opconform.backends.bindings.formulas import Formula, compile_formula, named
from opconform.backends.bindings.memory import read_only
from opconform.backends.bindings.names import GENERIC_NAMES, Variables, call_names, case_names, options_of
from opconform.backends.bindings.outline import RouteSettings, one_or_more
from opconform.backends.bindings.program import takes
from opconform.backends.bindings.recipe import Gate, names_read
from opconform.backends.bindings.refusing import NOT_EXPRESSIBLE
from opconform.backends.protocol import Call, Limit
from opconform.spec.errors import UndefinedError, suggestion
from opconform.spec.inference import DTYPE_ALLOWED, DTYPES_MATCH, INPUT_COUNT
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

# What such a route may set for itself.
KEYS = ("args", "let", "dtypes", "limits", "allows", "options")


@dataclass(frozen=True)
class EntryScope:
    spec: Spec
    settings: RouteSettings
    let: Mapping[str, Formula]

    @staticmethod
    def of(spec: Spec, settings: RouteSettings) -> "EntryScope":
        scope = EntryScope(spec, settings, let := dict[str, Formula]())
        for name, node in settings.let.items():
            let[name] = scope.compile(node)
        return scope

    def knows(self, name: str) -> bool:
        return name in self.settings.args or name in self._known()

    def compile(self, node: YamlNode) -> Formula:
        return compile_formula(node, self._known(), self.spec)

    def argument(self, name: str, declaration: YamlNode) -> Formula:
        if name in self.settings.args:
            return self.compile(self.settings.args[name])
        if name in self._known():
            return named(name, declaration.where)
        raise declaration.error(
            f"nothing gives the parameter '{name}': add '{name}: EXPRESSION' under 'args', "
            f"or name it after one of {', '.join([*self.spec.inputs, *self.spec.attrs, *self.let])}"
        )

    def namer(self, formulas: Iterable[Formula]) -> Callable[[Call], Variables]:
        """It raises UndefinedError for a case that lacks something that the formulas read."""
        return partial(self._names, names_read(formulas, self.let))

    def options(self, formulas: Iterable[Formula]) -> tuple[str, ...]:
        return options_of(self.spec, self.settings.options, names_read(formulas, self.let) - self.let.keys())

    def limits(self, allows: YamlNode | None, express: Callable[[Call], object]) -> tuple[Limit, ...]:
        """`express` makes the route's arguments of a case."""
        limits = []
        for limit in self.settings.limits:
            condition = self.compile(limit.only_if)
            gate = Gate(condition, self.namer([condition]), {})
            limits.append(Limit(limit.reason, partial(self._exceeds, gate)))
        rules = [INPUT_COUNT, DTYPE_ALLOWED, DTYPES_MATCH, *self.spec.requires]
        for rule in [each.choice("rule", rules) for each in one_or_more(allows)] if allows else ():
            limits.append(Limit(f"the binding allows input that breaks {rule}", partial(_breaks, rule)))
        return (*limits, Limit(NOT_EXPRESSIBLE, partial(_is_undefined, express)))

    def _known(self) -> list[str]:
        return [*call_names(self.spec, self.settings.let), *GENERIC_NAMES, *self.let]

    def _lacking(self, wanted: Collection[str], call: Call) -> set[str]:
        absent = {*self.spec.outputs, "results"} if not call.outputs else set()
        return (absent | {*self.spec.inputs} if call.broken == INPUT_COUNT else absent).intersection(wanted)

    def _exceeds(self, gate: Gate, call: Call) -> bool:
        # Invalid input is to be refused, whether or not it would be within the limit.
        return not self._lacking(names_read([gate.condition], self.let), call) and not takes(gate, call)

    def _names(self, wanted: frozenset[str], call: Call) -> Variables:
        if lacking := self._lacking(wanted, call):
            raise UndefinedError(self.spec.where, f"this case has no {min(lacking)}")
        if call.broken == INPUT_COUNT:
            inputs = tuple(read_only(f"inputs[{i}]", array) for i, array in enumerate(call.inputs))
            names = {"null": None, "empty": any(0 in x.shape for x in inputs), "inputs": inputs}
            names |= {**self.spec.left_out, **call.attrs}
        else:
            names = case_names(self.spec, False, wanted, call)
        for name, formula in self.let.items():
            if name in wanted:
                names[name] = formula.evaluate(names)
        return names


def check_args_are_used(args: YamlNode | None, parameters: Collection[str]) -> None:
    for name, node in args.entries().items() if args else ():
        if name not in parameters:
            raise node.key_error(f"no parameter is named '{name}'{suggestion(name, parameters)}")


def _breaks(rule: str, call: Call) -> bool:
    return call.broken == rule


def _is_undefined(express: Callable[[Call], object], call: Call) -> bool:
    if call.broken:
        try:
            express(call)
        except UndefinedError:
            return True
    return False
