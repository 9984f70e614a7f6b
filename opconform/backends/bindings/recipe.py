"""A route of a binding joined to its op's spec: every name resolved and every expression compiled."""

import keyword
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal, Protocol

from opconform.backends.bindings.counting import COUNT
from opconform.backends.bindings.formulas import Formula, compile_formula, named
from opconform.backends.bindings.names import (
    GENERIC_NAMES,
    Namer,
    call_names,
    case_names,
    gradient_names,
    options_of,
)
from opconform.backends.bindings.outline import CallOutline, RouteOutline, one_or_more
from opconform.backends.layouts import ROW_MAJOR
from opconform.spec.combinations import is_offered
from opconform.spec.description import listed_dtypes
from opconform.spec.errors import suggestion
from opconform.spec.keys import TRUTH
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

STATUS, IGNORED = "status", "ignored"


class Signature(Protocol):
    """A declaration, as its language has parsed it."""

    @property
    def parameter_names(self) -> tuple[str, ...]: ...

    @property
    def returns(self) -> Literal["void", "integer", "bool", "other"]: ...

    @property
    def returns_number(self) -> bool:
        """Or a vector of numbers."""

    @property
    def takes_numbers(self) -> bool:
        """Whether it has parameters, and each is a number or a vector of them."""


Parser = Callable[[YamlNode], Signature]


@dataclass(frozen=True)
class CallStep:
    outline: CallOutline
    # What the language's parser made.
    function: Any
    # One for each parameter, in order.
    arguments: tuple[Formula, ...]
    for_each: Mapping[str, Formula]
    # The statuses that mean success; empty if what the function returns is no status.
    success: tuple[int, ...]
    errors: Mapping[int, str]
    # The name that later calls know the returned value by.
    keeps: str = ""
    # The result that the returned value is. Tensors that are passed by value go one element to a call.
    gives: str = ""
    # Whether what it keeps is a handle that the route frees, so that a null one is a refusal.
    creates: bool = False

    @cached_property
    def looped(self) -> dict[int, Formula]:
        """The arguments that change from round to round. The others, and their buffers, are made once."""
        return {i: each for i, each in enumerate(self.arguments) if each.names & self.for_each.keys()}


@dataclass(frozen=True)
class Gate:
    """A limit's condition, with the names and the entries of `let` that it needs."""

    condition: Formula
    names_of: Namer
    let: Mapping[str, Formula]


@dataclass(frozen=True)
class Recipe:
    outline: RouteOutline
    spec: Spec
    # The names of what the route may write: the op's outputs, or `d<input>` for its differentiable inputs.
    results: tuple[str, ...]
    # The names that its calls depend on.
    reads: frozenset[str]
    names_of: Namer
    let: Mapping[str, Formula]
    limits: tuple[Gate, ...]
    steps: tuple[CallStep, ...]
    # Whether it is a gradient that takes the op's output.
    needs_forward: bool
    # The names of the inputs and cotangents that are laid out in the route's arrangement.
    strided: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @cached_property
    def counts(self) -> bool:
        """Whether the kernel reports the size of the op's open dims."""
        own = {*self.let, *(step.keeps for step in self.steps)}
        return self.spec.has_open_dims and self.outline.kind == "forward" and COUNT in own


def link(route: RouteOutline, spec: Spec, parse: Parser) -> Recipe:
    first = route.calls[0].declaration
    if route.kind == "gradient" and not spec.differentiable:
        raise first.error(f"the spec of {spec.op} has no gradient")
    if not any(is_offered(dtype, route.settings.dtypes) for dtype in spec.dtypes):
        raise first.error(
            f"{spec.op} is for {listed_dtypes(spec)}, and this route's 'dtypes' are "
            f"{', '.join(route.settings.dtypes)}"
        )
    gradient = route.kind == "gradient"
    own = _own_names(route)
    hidden = own.intersection(f"d{name}" for name in spec.optional_inputs)
    results = (
        tuple(name for name in gradient_names(spec) if name not in hidden)
        if gradient
        else tuple(spec.outputs)
    )
    known = [*call_names(spec, own), *GENERIC_NAMES]
    known += [*spec.cotangents, *results] if gradient else []
    let: dict[str, Formula] = {}
    for name, node in route.settings.let.items():
        let[name] = compile_formula(node, known, spec)
        known.append(_new_name(name, node, known))
    limits = []
    for limit in route.settings.limits:
        condition = compile_formula(limit.only_if, known, spec)
        needed = names_read([condition], let)
        limits.append(Gate(condition, partial(case_names, spec, gradient, needed), _only(let, needed)))
    steps: list[CallStep] = []
    for call in route.calls:
        function = parse(call.declaration)
        if call is route.last and not gradient:
            call = _with_inputs_in_order(call, function, spec, known)
            call = _with_result(call, function, spec, known, let, steps)
        last = len(steps) + 1 == sum(not each.cleans_up for each in route.calls)
        steps.append(call_step(call, function, spec, known, results, last))
        known += [steps[-1].keeps] if steps[-1].keeps else []
    freed = {each.bare for step in steps if step.outline.cleans_up for each in step.arguments} - {""}
    steps = [replace(step, creates=True) if step.keeps in freed else step for step in steps]
    formulas = [each for step in steps for each in (*step.arguments, *step.for_each.values())]
    reads = names_read(formulas, let) | {step.gives for step in steps if step.gives}
    _check_results(route, results, reads)
    needs_forward = gradient and bool(reads & spec.outputs.keys() - {*results})
    names_of = partial(case_names, spec, gradient, reads)
    let, strided = _only(let, reads), _strided(route, spec, [*formulas, *_only(let, reads).values()])
    options = options_of(spec, route.settings.options, reads - own)
    return Recipe(
        route,
        spec,
        results,
        reads,
        names_of,
        let,
        tuple(limits),
        tuple(steps),
        needs_forward,
        strided,
        options,
    )


def _with_inputs_in_order(
    call: CallOutline, function: Signature, spec: Spec, known: list[str]
) -> CallOutline:
    """A function of numbers whose parameters nothing gives, such as `pow(double x, double y)`."""
    names, given = function.parameter_names, {*call.settings.args, *call.for_each, *known} - {*spec.outputs}
    if not function.takes_numbers or len(names) != len(spec.inputs) or not given.isdisjoint(names):
        return call
    pairs = zip(names, spec.inputs, strict=True)
    args = {name: YamlNode(tensor, call.declaration.where) for name, tensor in pairs}
    return replace(call, settings=replace(call.settings, args={**args, **call.settings.args}))


def _with_result(
    call: CallOutline,
    function: Signature,
    spec: Spec,
    known: list[str],
    let: Mapping[str, Formula],
    earlier: Iterable[CallStep],
) -> CallOutline:
    """A returned number is the op's only result, if no argument receives that and it is no status."""
    may_be_status = function.returns != "other" and not function.takes_numbers
    if call.returns or len(spec.outputs) != 1 or not function.returns_number or may_be_status:
        return call
    (result,) = spec.outputs
    own = [_argument(call, name, spec, [*known, *call.for_each]) for name in function.parameter_names]
    passed = names_read([*own, *(each for step in earlier for each in step.arguments)], let)
    if passed & {result, "results"} or any(step.gives for step in earlier):
        return call
    return replace(call, returns=YamlNode(result, call.declaration.where))


def _own_names(route: RouteOutline) -> set[str]:
    kept = (call.returns.text() for call in route.calls if call.returns and call is not route.last)
    return {*route.settings.let, *kept, *(name for call in route.calls for name in call.for_each)}


def _strided(route: RouteOutline, spec: Spec, formulas: Iterable[Formula]) -> tuple[str, ...]:
    """A kernel that is not told a tensor's strides can only take it row-major."""
    if route.arrangement == ROW_MAJOR:
        return ()
    told = {name for formula in formulas for name in formula.strided}
    told |= spec.all_inputs.keys() if "inputs" in told else set()
    cotangents = spec.cotangents if route.kind == "gradient" else ()
    if strided := tuple(name for name in (*spec.all_inputs, *cotangents) if name in told):
        return strided
    assert route.settings.layouts
    raise route.settings.layouts.key_error(
        f"{route.last.symbol} of {route.op} is told no strides, so it can only take the layout c: pass "
        f"strides({next(iter(spec.inputs))}) as an argument, or give this route 'layouts: [c]'"
    )


def names_read(formulas: Iterable[Formula], let: Mapping[str, Formula]) -> frozenset[str]:
    names = {name for formula in formulas for name in formula.names}
    for name in reversed(list(let)):
        if name in names:
            names |= let[name].names
    return frozenset(names)


def _only(let: Mapping[str, Formula], names: Collection[str]) -> dict[str, Formula]:
    return {name: formula for name, formula in let.items() if name in names}


def _new_name(name: str, node: YamlNode, known: Collection[str]) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise node.key_error(f"'{name}' cannot be a name: use letters, digits and _, and no Python keyword")
    if name in known:
        raise node.key_error(f"the name '{name}' is already in use")
    return name


def call_step(
    call: CallOutline,
    function: Signature,
    spec: Spec | None,
    outer: list[str],
    results: Collection[str],
    last: bool,
) -> CallStep:
    """`outer` are the names that its arguments may read. `spec` is None for a call that belongs to no op."""
    known, for_each = list(outer), {}
    for name, node in call.for_each.items():
        for_each[name] = compile_formula(node, known, spec)
        known.append(_new_name(name, node, known))
    arguments = tuple(_argument(call, name, spec, known) for name in function.parameter_names)
    may_count = last and spec and spec.has_open_dims and function.returns == "integer" and COUNT not in known
    if may_count and call.returns is None:
        raise call.declaration.error(
            f"say what {call.symbol} returns: 'returns: {COUNT}' for the size of the result, "
            f"or 'returns: {STATUS}'"
        )
    meaning = _meaning(call, function, results)
    success, errors = _statuses(call, function) if meaning == STATUS else ((), {})
    if meaning in (STATUS, IGNORED):
        return CallStep(call, function, arguments, for_each, success, errors)
    assert call.returns is not None
    if meaning in results and not call.cleans_up:
        return CallStep(call, function, arguments, for_each, (), {}, gives=meaning)
    if call.cleans_up:
        raise call.returns.error(f"what a 'cleanup' call returns is a '{STATUS}', or is '{IGNORED}'")
    if last and not (may_count and meaning == COUNT):
        hint = suggestion(meaning, [STATUS, IGNORED, *results])
        raise call.returns.error(f"'{meaning}' is not a result, and no later call can use it{hint}")
    return CallStep(
        call, function, arguments, for_each, (), {}, keeps=_new_name(meaning, call.returns, known)
    )


def _argument(call: CallOutline, name: str, spec: Spec | None, known: list[str]) -> Formula:
    if name in call.settings.args:
        return compile_formula(call.settings.args[name], known, spec)
    if name in known:
        return named(name, call.declaration.where)
    offered = [each for each in dict.fromkeys(known) if each not in GENERIC_NAMES]
    raise call.declaration.error(
        f"nothing gives the parameter '{name}' of {call.symbol}: add '{name}: EXPRESSION' under 'args'"
        + f", or name it after one of {', '.join(offered)}" * bool(offered)
    )


def _meaning(call: CallOutline, function: Signature, results: Collection[str]) -> str:
    if call.returns is not None:
        if function.returns == "void" and call.returns.text() != IGNORED:
            raise call.returns.error(f"{call.symbol} returns nothing")
        return call.returns.text()
    if function.returns == "other":
        choices = " or ".join(f"'returns: {name}'" for name in (*results, IGNORED))
        raise call.declaration.error(f"say what {call.symbol} returns, with {choices}")
    return IGNORED if function.returns == "void" else STATUS


def _statuses(call: CallOutline, function: Signature) -> tuple[tuple[int, ...], dict[int, str]]:
    if function.returns == "other":
        raise call.declaration.error(
            f"a status is an integer or a boolean, and {call.symbol} returns neither"
        )
    given, errors = call.settings.success, call.settings.errors
    success = tuple(_status(each.text(), each) for each in one_or_more(given)) if given else ()
    messages = {_status(code, node): node.text() for code, node in errors.entries().items()} if errors else {}
    return success or (int(function.returns == "bool"),), messages


def _status(text: str, node: YamlNode) -> int:
    try:
        return int(TRUTH[text.lower()]) if text.lower() in TRUTH else int(text, 0)
    except ValueError:
        raise node.key_error(f"a status is a whole number, not '{text}'") from None


def _check_results(route: RouteOutline, results: tuple[str, ...], reads: Collection[str]) -> None:
    missing = [name for name in results if name not in reads and "results" not in reads]
    # A route may supply only some of the gradients.
    if missing and (route.kind == "forward" or len(missing) == len(results)):
        raise route.last.declaration.error(
            f"no argument receives the result '{missing[0]}': pass it, or pass updated(INPUT, {missing[0]}) "
            f"to a kernel that works in place, or add 'returns: {missing[0]}'"
        )
