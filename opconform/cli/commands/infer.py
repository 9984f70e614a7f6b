"""`opconform infer`."""

import sys
from pathlib import Path

import click

from opconform.cli.completion import OP_NAME
from opconform.cli.options import PATH
from opconform.gate.status import FAILED


@click.command("infer")
@click.argument("op", type=OP_NAME)
@click.argument("arguments", nargs=-1, metavar="TYPE... [NAME=VALUE]...")
@click.option("--specs", multiple=True, type=PATH, metavar="DIR", help="Add the specs in this folder.")
def command(op: str, arguments: tuple[str, ...], specs: tuple[Path, ...]) -> None:
    """Work out an op's output dtypes and shapes.

    Takes the type of each input, and attributes and optional inputs as NAME=VALUE. If they break a rule,
    prints it with the values that break it, and exits 1.

    \b
      opconform infer reduce_sum 'float32[2,3,4]' axes=0,-1 keepdims=true
      opconform infer softmax_grad 'float32[2,3]' 'float64[2,3]'
    """
    from opconform.api.arguments import attribute_from_text, tensor_type
    from opconform.cases.library import open_library
    from opconform.report.terminal import show
    from opconform.report.wording import one_line
    from opconform.spec.dtypes import TensorType
    from opconform.spec.errors import InvalidInputError, UnspecifiedError, UsageError
    from opconform.spec.inference import ATTRIBUTES
    from opconform.spec.type_inference import infer_from_types

    spec, inputs, attrs = open_library(specs).named(op), [], {}
    optional: dict[str, TensorType] = {}
    for argument in arguments:
        name, equals, value = (part.strip() for part in argument.partition("="))
        if not equals:
            inputs.append(tensor_type(argument))
        elif name in spec.inputs:
            raise UsageError(
                f"'{name}' is an input: give only its type, in the order {', '.join(spec.inputs)}"
            )
        elif name in attrs or name in optional:
            raise UsageError(f"'{name}' is given twice")
        elif name in spec.optional_inputs:
            optional[name] = tensor_type(value)
        else:
            attrs[name] = attribute_from_text(spec, name, value)
    spec = spec.taking(optional)
    try:
        inference = infer_from_types(spec, [*inputs, *(optional[name] for name in spec.given)], attrs)
    except InvalidInputError as error:
        if error.rule == ATTRIBUTES:
            raise UsageError(f"{op}: {error.problem}") from None
        kind = "unspecified" if isinstance(error, UnspecifiedError) else "invalid"
        show(f"{click.style(f'{kind}:', fg='red', bold=True)} {error.rule}: {one_line(error.problem)}")
        sys.exit(FAILED)
    for label, output in zip(spec.output_labels(len(inference.outputs)), inference.outputs, strict=True):
        click.echo(f"{label}: {output}")
    for rule in inference.unchecked:
        click.echo(f"note: {rule} was not checked, as it depends on the elements", err=True)
