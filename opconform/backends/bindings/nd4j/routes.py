"""A user's ND4J op class or custom op, as a row of the ND4J adapter's table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from opconform.backends.bindings.java.declarations import Method
from opconform.backends.bindings.java.members import members_named
from opconform.backends.bindings.java.nd4j_entries import Nd4jEntry, joins_a_graph
from opconform.backends.bindings.java.rehearsal import rehearse
from opconform.backends.bindings.java.running import Loaded
from opconform.backends.bindings.limits import needs_of
from opconform.backends.bindings.names import Variables
from opconform.backends.bindings.nd4j.arguments import class_arguments, custom_arguments
from opconform.backends.jvm.objects import java
from opconform.backends.nd4j.binding import Constructed, Custom, EntryPoint, Graph, Nd4jBinding
from opconform.backends.nd4j.dtype_rules import waivers
from opconform.backends.nd4j.jvm import nd4j
from opconform.backends.nd4j.routes import routes_of
from opconform.backends.nd4j.samediff import constructor_inputs
from opconform.backends.protocol import Call, Route
from opconform.spec.combinations import is_offered
from opconform.spec.dtypes import Array
from opconform.spec.errors import suggestion

FUNCTION = "org.nd4j.autodiff.functions.DifferentialFunction"
CUSTOM_OP = "org.nd4j.linalg.api.ops.DynamicCustomOp"


def entry_routes(entry: Nd4jEntry, loaded: Loaded) -> Iterator[Route]:
    """ND4J must be loaded."""
    spec, settings = entry.scope.spec, entry.scope.settings
    names_of = entry.scope.namer(entry.formulas.values())

    def values(
        required: tuple[Array, ...], keywords: Mapping[str, Any]
    ) -> tuple[tuple[Array, ...], Variables]:
        given = spec.taking(keywords).given
        inputs = (*required, *(keywords[name] for name in given))
        attrs = {name: value for name, value in keywords.items() if name not in given}
        names = names_of(Call(inputs, attrs, given=given))
        return inputs, {name: formula.evaluate(names) for name, formula in entry.formulas.items()}

    row = _of_class(entry, entry.constructor, loaded, values) if entry.constructor else _custom(entry, values)

    def express(call: Call) -> None:
        inputs = constructor_inputs(row, call.inputs, call) if isinstance(row, Graph) else call.inputs
        positional, keywords = call.arguments(inputs, call.attrs)
        row.args(*positional, **keywords)

    binding = Nd4jBinding(
        spec.op,
        settings.dtypes,
        (row,),
        entry.scope.limits(entry.fields.get("allows"), express),
        {name: node.text() for name, node in settings.conventions.items()},
        gradient_dtypes=tuple(each for each in spec.gradient_dtypes if is_offered(each, settings.dtypes)),
        options=entry.scope.options(entry.formulas.values()),
    )
    # What ND4J's own classes allow by design says nothing of a user's.
    theirs = {limit.reason for limit in waivers(spec.op)}
    prefix = f"{' '.join(entry.fields['name'].text().split())}: " if "name" in entry.fields else ""
    for route in routes_of(binding):
        limits = tuple(limit for limit in route.limits if limit.reason not in theirs)
        rehearse(route, spec, express)
        declared = replace(route, needs=needs_of(settings), accumulator=settings.accumulator)
        yield replace(declared, name=prefix + route.name, limits=limits)


Values = Callable[[tuple[Array, ...], Mapping[str, Any]], tuple[tuple[Array, ...], Variables]]


def _custom(entry: Nd4jEntry, values: Values) -> EntryPoint:
    known = list(nd4j().getExecutioner().getCustomOperations().keySet())
    names = {key: entry.fields[key].text() for key in ("custom_op", "backward") if key in entry.fields}
    for key, name in names.items():
        if name not in known:
            raise entry.fields[key].error(f"ND4J has no custom op '{name}'{suggestion(name, known)}")
    convert = partial(custom_arguments, entry.formulas, "backward" in names)
    return Custom(
        names["custom_op"],
        lambda *inputs, **attrs: convert(*values(inputs, attrs)),
        names.get("backward"),
    )


def _of_class(entry: Nd4jEntry, constructor: Method, loaded: Loaded, values: Values) -> EntryPoint:
    member, owner = loaded.members.find(constructor), loaded.members.owner(constructor)
    in_graph, spec = joins_a_graph(constructor), entry.scope.spec
    if not java(FUNCTION if in_graph else CUSTOM_OP).class_.isAssignableFrom(owner):
        raise constructor.declaration.error(f"{member.owner} must extend DynamicCustomOp")
    if member.package is not None:
        raise constructor.declaration.error(f"{member.owner} and this constructor must be public")
    types = dict(zip(constructor.parameter_names, member.types, strict=False))

    def args(*inputs: Array, **attrs: Any) -> list[Any]:
        return class_arguments(entry.formulas, types, loaded.dtype_names, *values(inputs, attrs))

    path = f"/{member.owner.name}"
    if not in_graph:
        return Constructed(path, args)
    do_diff = members_named(owner, "doDiff", constructor.declaration)[0].handle
    # Those of the two base classes only throw.
    has_gradient = do_diff.getDeclaringClass().getName() not in (FUNCTION, CUSTOM_OP)
    arity = None if spec.variadic_input else len(spec.inputs)
    return Graph(path, args, arity, has_gradient and bool(spec.differentiable), calls_do_diff=True)
