"""The calls that a binding makes once, before any kernel."""

from collections.abc import Mapping
from dataclasses import replace

from opconform.backends.bindings.c.lowering import lower
from opconform.backends.bindings.c.running import CMachine
from opconform.backends.bindings.formulas import compile_formula
from opconform.backends.bindings.outline import CallOutline, RouteSettings, listed_call, one_or_more
from opconform.backends.bindings.program import Invocation
from opconform.backends.bindings.recipe import IGNORED, Parser, call_step
from opconform.backends.protocol import RefusedError
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode


def setup_calls(node: YamlNode | None, settings: RouteSettings) -> list[CallOutline]:
    """The file's `args` are not for them, since those may read a case."""
    outer = RouteSettings(success=settings.success, errors=settings.errors)
    calls = []
    for each in one_or_more(node) if node else ():
        call = listed_call(each, outer)
        if call.for_each or (call.returns and call.returns.text() not in ("status", IGNORED)):
            raise each.error("a 'setup' call has no 'for_each', and returns a 'status' or is 'ignored'")
        is_short = isinstance(each.content, str)
        calls.append(replace(call, returns=YamlNode(IGNORED, each.where)) if is_short else call)
    return calls


def setup_invocation(call: CallOutline, parse: Parser, constants: Mapping[str, YamlNode]) -> Invocation:
    function = parse(call.declaration)
    for name, node in call.settings.args.items():
        if name not in function.parameter_names:
            raise node.key_error(
                f"no parameter is named '{name}'{suggestion(name, function.parameter_names)}"
            )
    names = {name: compile_formula(node, (), None).evaluate({}) for name, node in constants.items()}
    names["null"] = None
    step = call_step(call, function, None, list(names), (), last=True)
    invocation = Invocation(step, [each.evaluate(names) for each in step.arguments])
    # Now, so that an argument that does not fit shows without the library.
    lower(invocation)
    return invocation


def set_up(machine: CMachine, invocation: Invocation) -> None:
    try:
        machine.invoke(invocation)
    except RefusedError as error:
        raise invocation.step.outline.declaration.error(f"the library did not start: {error}") from None
