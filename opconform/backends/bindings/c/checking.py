"""Mistakes in a C binding that show from its types alone, before any case is drawn."""

from opconform.backends.bindings.c.declarations import Declarator, Struct
from opconform.backends.bindings.c.lowering import holds, kind_of, mismatch, points_to
from opconform.backends.bindings.recipe import CallStep, Recipe
from opconform.backends.bindings.refusing import refused_rules
from opconform.spec.combinations import is_offered
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.yaml_nodes import YamlNode


def check_types(recipe: Recipe) -> None:
    for step in recipe.steps:
        _check_returned_field(step)
    dtypes = _dtypes(recipe)
    kept = {step.keeps: step.function.returned(step.outline.field) for step in recipe.steps if step.keeps}
    for step in recipe.steps:
        for argument, declared in zip(step.arguments, step.function.parameters, strict=True):
            for dtype in dtypes.get(argument.bare, ()) if declared.stars or declared.vector else ():
                if not holds(declared.element, dtype):
                    problem = mismatch(declared, argument.bare, dtype)
                    raise SpecError(argument.where, f"the argument '{declared.name}': {problem}")
            own = kept.get(argument.bare)
            if own and kind_of(own) != kind_of(declared) and not points_to(declared, own):
                problem = (
                    f"the argument '{declared.name}' is of another type than the returned {argument.bare}"
                )
                raise SpecError(argument.where, problem)
            if declared.name in step.outline.settings.args:
                _check_fields(step.outline.settings.args[declared.name], declared)


def check_can_refuse(recipe: Recipe, shared: YamlNode | None) -> None:
    """`shared` is the file's own `refuses`."""
    node = recipe.outline.settings.refuses
    working = [step for step in recipe.steps if not step.outline.cleans_up]
    if node and refused_rules(recipe) and not any(step.success or step.creates for step in working):
        advice = "give this op 'refuses: []'" if node is shared else "remove 'refuses'"
        raise recipe.outline.last.declaration.error(
            f"{recipe.outline.last.symbol} returns no status, so it cannot refuse invalid input: {advice}"
        )


def _check_returned_field(step: CallStep) -> None:
    field, result = step.outline.field, step.function.result
    if field and step.outline.returns:
        if result.stars or not isinstance(result.element, Struct):
            raise step.outline.returns.error(f"{result.name} returns no structure: write 'returns: NAME'")
        if field not in result.element.fields:
            hint = suggestion(field, result.element.fields)
            raise step.outline.returns.key_error(f"{result.base} has no field '{field}'{hint}")


def _dtypes(recipe: Recipe) -> dict[str, list[str]]:
    """What each tensor's dtype may be on this route."""
    spec = recipe.spec.taking(recipe.options)
    declared = {name: output.dtype for name, output in spec.outputs.items()}
    declared |= {name: each.dtype for name, each in spec.inputs.items()}
    if recipe.outline.kind == "gradient":
        declared |= {f"d{name}": declared[name] for name in spec.differentiable}
        declared |= {name: spec.outputs[output].dtype for name, output in spec.cotangents.items()}
    # A limit may narrow the dtypes further, in ways that only a case shows.
    if any("dtype" in limit.only_if.text() for limit in recipe.outline.settings.limits):
        return {}
    floating = recipe.outline.kind == "gradient"
    possible = spec.gradient_dtypes if floating else spec.dtypes
    taken = [spec.bound(each) for each in possible if is_offered(each, recipe.outline.settings.dtypes)]
    return {
        name: list(dict.fromkeys(bound[dtype] for bound in taken)) if dtype in spec.types else [dtype]
        for name, dtype in declared.items()
        if dtype not in spec.attrs
    }


def _check_fields(node: YamlNode, declared: Declarator) -> None:
    if not isinstance(node.content, dict):
        return
    if not isinstance(declared.element, Struct):
        raise node.error(f"'{declared.name}' is no structure; quote an expression that starts with {{")
    fields = declared.element.fields
    for name, value in node.content.items():
        if name not in fields:
            raise value.key_error(f"{declared.element.name} has no field '{name}'{suggestion(name, fields)}")
        _check_fields(value, fields[name])
