"""A user's own rule for an op's output dtypes, or for its shapes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from opconform.backends.bindings.formulas import Formula, named
from opconform.backends.bindings.java import scope
from opconform.backends.bindings.java.calling import not_null
from opconform.backends.bindings.java.classes import Home
from opconform.backends.bindings.java.declarations import CONSTRUCTOR, Method
from opconform.backends.bindings.java.dtype_names import our_name
from opconform.backends.bindings.java.java_types import JavaType
from opconform.backends.bindings.java.members import Members, members_named
from opconform.backends.bindings.java.running import JavaMachine, Loaded
from opconform.backends.bindings.memory import Memory, Returned
from opconform.backends.bindings.names import Variables
from opconform.backends.bindings.outline import CallOutline, RouteSettings
from opconform.backends.bindings.program import Invocation, Program
from opconform.backends.bindings.recipe import CallStep
from opconform.backends.jvm.objects import Java, numbers
from opconform.backends.protocol import Call, Inferred, Limit, Route
from opconform.spec.combinations import is_offered
from opconform.spec.description import listed_dtypes
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

# A class that serves one op and has this method needs no `infer` entry.
DTYPE_METHOD = "calculateOutputDataTypes"
ANSWER = Returned("answer")


@dataclass(frozen=True)
class InferMethod:
    op: str
    name: str
    dtypes: tuple[str, ...]
    gives_shapes: bool
    # The making of the instance, if the binding says how; and the rule itself.
    steps: tuple[CallStep, ...]
    names_of: Callable[[Call], Variables]
    limits: Callable[[Callable[[Call], object]], tuple[Limit, ...]]
    options: tuple[str, ...]

    def program(self, call: Call) -> Program:
        names, (*making, rule) = self.names_of(call), self.steps
        invocations = [Invocation(step, [each.evaluate(names) for each in step.arguments]) for step in making]
        arguments = zip(rule.arguments, rule.function.parameters, strict=True)
        values = [_described(each.evaluate(names), parameter.type) for each, parameter in arguments]
        return Program([*invocations, Invocation(rule, values, ANSWER)], [])

    def route(self, loaded: Loaded) -> Route:
        run, limits = partial(self._run, loaded), self.limits(self.program)
        checks: dict[str, Any] = {"checks_rules": self.gives_shapes, "checks_dtypes": not self.gives_shapes}
        return Route(
            self.op, "infer", self.name, run, self.dtypes, limits, {}, options=self.options, **checks
        )

    def _run(self, loaded: Loaded, call: Call) -> list[Inferred]:
        method = self.steps[-1].function
        result = loaded.members.found[method].types[-1]
        each = answer_type(result)
        with JavaMachine(loaded) as machine:
            for invocation in self.program(call).invocations:
                machine.invoke(invocation)
            answer = not_null(machine.returned[ANSWER], method.name)
            answers = [not_null(item, method.name) for item in ([answer] if each == result else answer)]
            if self.gives_shapes:
                return [Inferred(None, tuple(numbers(item))) for item in answers]
            texts = [str(item) if each.constants is None else item.name() for item in answers]
            return [Inferred(our_name(text, each, loaded.dtype_names), None) for text in texts]


def answer_type(result: JavaType) -> JavaType:
    """The type of one output's dtype or shape."""
    return result if _is_shape(result) else result.item or result


def read_rule(node: YamlNode, spec: Spec, outer: RouteSettings, home: Home) -> InferMethod:
    fields = {"call": node} if isinstance(node.content, str) else node.fields(["call"], ["name", *scope.KEYS])
    method, settings = home.declare(fields["call"]), outer.under(fields)
    each = answer_type(method.result)
    if method.name == CONSTRUCTOR or not (_is_shape(each) or _is_dtype(each)):
        raise method.declaration.error(
            "a rule returns a dtype (an enum or a String), a shape (int[] or long[]), or an array or a List "
            f"of them, and not {method.result}"
        )
    if not any(is_offered(dtype, settings.dtypes) for dtype in spec.dtypes):
        raise node.error(f"{spec.op} is for {listed_dtypes(spec)}: give this rule 'dtypes' among them")
    known = scope.EntryScope.of(spec, settings)
    methods = [*filter(None, [home.maker()]), method]
    scope.check_args_are_used(fields.get("args"), [name for each in methods for name in each.parameter_names])
    steps = tuple(_step(each, known, is_rule=each is method) for each in methods)
    limits = partial(known.limits, fields.get("allows"))
    # Now, so that a mistake in one shows without a JVM.
    limits(lambda _: None)
    name = " ".join(fields["name"].text().split()) if "name" in fields else ""
    arguments = [argument for step in steps for argument in step.arguments]
    names_of, options = known.namer(arguments), known.options(arguments)
    return InferMethod(
        spec.op, name or method.name, settings.dtypes, _is_shape(each), steps, names_of, limits, options
    )


def implied_rule(members: Members, home: Home) -> YamlNode | None:
    """The declaration of the class's `calculateOutputDataTypes`, if it has one."""
    assert home.name
    owner: Java = members.load(home.name.text(), home.name)
    for member in members_named(owner, DTYPE_METHOD, home.name):
        *parameters, result = member.types
        if len(parameters) == 1 and parameters[0].item and _is_dtype(answer_type(result)):
            return YamlNode(f"{result.source} {DTYPE_METHOD}({parameters[0].source} inputs)", home.name.where)
    return None


def check_loaded(rule: InferMethod, members: Members) -> None:
    method = rule.steps[-1].function
    each = answer_type(members.found[method].types[-1])
    if not rule.gives_shapes and each.constants is None and each.simple_name != "String":
        raise method.declaration.error(f"a dtype is an enum or a String, and {each} is neither")


def _step(method: Method, known: scope.EntryScope, is_rule: bool) -> CallStep:
    def argument(name: str, kind: JavaType) -> Formula:
        # A list of dtypes or of shapes is that of the inputs, whatever its name.
        if is_rule and not known.knows(name) and kind.item and (_is_shape(kind.item) or _is_dtype(kind.item)):
            return named("inputs", method.declaration.where)
        return known.argument(name, method.declaration)

    outline = CallOutline(method.declaration, method.symbol, known.settings, None, {})
    return CallStep(outline, method, tuple(argument(*each) for each in method.parameters), {}, (), {})


def _described(value: Any, kind: JavaType) -> Any:
    """A rule gets a tensor's dtype or shape, whichever its parameter is for."""
    if isinstance(value, Memory):
        return value.shape if _is_shape(kind) else value.dtype if _is_dtype(kind) else value
    if isinstance(value, tuple) and kind.item:
        return tuple(_described(each, kind.item) for each in value)
    return value


def _is_shape(kind: JavaType) -> bool:
    return kind.dimensions == 1 and kind.name in ("int", "long")


def _is_dtype(kind: JavaType) -> bool:
    return not (kind.scalar or kind.element or kind.item or kind.name == "void")
