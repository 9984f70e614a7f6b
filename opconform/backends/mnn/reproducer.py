"""A standalone program for any route: its row's calls, as recorded, and then the reading of the results."""

from collections.abc import Sequence
from functools import partial

from opconform.backends.mnn import half
from opconform.backends.mnn.binding import MnnBinding, represented
from opconform.backends.mnn.recording import Symbol, recording_tables
from opconform.backends.mnn.spelling import SETUP, library_name
from opconform.backends.mnn.variables import differentiate, read, type_of
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.copying import Copies
from opconform.backends.reproducers.program import array_names, program
from opconform.results.model import Reproducer


def reproducer(version: str, demonstration: Demonstration) -> Reproducer:
    route, call, tables = demonstration.route, demonstration.call, recording_tables()
    name = (route.twin or route).name
    is_half = name.endswith(half.SUFFIX)
    entry, _, layout_name = name.removesuffix(half.SUFFIX).rpartition("/")
    binding = next(row for row in tables.table.BINDINGS if (row.op, row.entry) == (route.op, entry))
    names, dy = array_names(demonstration)
    script, variables = tables.script, tables.binding.variables
    script.restart(names, call.inputs)

    layout = getattr(variables.F, layout_name)
    if route.kind == "infer":
        make = partial(variables.placeholder, layout=layout)
    else:
        make = partial(tables.binding.place, binding, layout)
    inputs: list[Symbol] = tables.binding.input_variables(binding, call, make)
    made = ", ".join(map(script.spell, tables.binding.apply(binding, call, inputs)))
    lines = [
        f"outputs = [{made}]"
        if "," in made
        else f"outputs = {made} if isinstance({made}, list) else [{made}]"
    ]

    spelt = [script.spell(variable) for variable in inputs]
    if route.kind == "infer":
        script.functions.append(type_of)
        lines += _inferring(binding)
    else:
        script.functions.append(read)
        if route.kind == "gradient":
            script.functions.append(differentiate)
            lines += _differentiating(binding, spelt, dy)
        else:
            lines.append(f"results = [read({_in_spec_order(binding, 'each')}) for each in outputs]")
            for position, dtype in binding.represents.items():
                script.functions.append(represented)
                lines.append(f"results[{position}] = represented(results[{position}], {dtype!r})")
        if is_half:
            script.functions.append(half.as_float16)
            lines.append("results = [as_float16(each) for each in results]")
        held = [script.spell(variables.native(array)) for array in call.inputs]
        lines += _checking_inputs(binding, spelt, held)

    copies = Copies(library_name, [*names, *dy])
    copies.include(script.functions)
    threads = f"\nF.set_thread_number({route.threads})" if route.twin else ""
    if is_half:
        configuring = f"F.set_global_executor_config({half.CPU}, {half.PRECISION_LOW}, {route.threads})"
        threads = f"\n{configuring}  # The CPU, Precision_Low, and the number of threads."
    return program(
        demonstration,
        needs=f"MNN {version}",
        imports=["import MNN", *copies.imports],
        setup=f"{SETUP}{threads}\n\n\n{copies.source()}",
        body=script.source("\n".join([*lines, "return results"])),
        refusal="(RuntimeError, SystemError)",
    )


def _in_spec_order(binding: MnnBinding, variable: str) -> str:
    return f"F.convert({variable}, F.NCHW)" if binding.image else variable


def _inferring(binding: MnnBinding) -> list[str]:
    lines = ["results = [type_of(each) for each in outputs]"]
    for position, dtype in binding.represents.items():
        lines.append(f'if results[{position}][0] == "int32":  # How MNN holds {dtype}.')
        lines.append(f"    results[{position}] = ({dtype!r}, results[{position}][1])")
    return lines


def _differentiating(binding: MnnBinding, inputs: Sequence[str], dy: Sequence[str]) -> list[str]:
    rearranged = "in (F.NC4HW4, F.NHWC)" if binding.image else "== F.NC4HW4"
    reached = inputs[binding.gradients or slice(0)]
    gradients = [
        f"read({_in_spec_order(binding, f'differentiate(outputs, cotangents, {variable})')})"
        if variable in reached
        else "None"
        for variable in inputs
    ]
    return [
        f"outputs, cotangents = outputs[:{len(dy)}], []",
        f"for output, array in zip(outputs, [{', '.join(dy)}]):",
        f"    if type_of({_in_spec_order(binding, 'output')})[1] != array.shape:",
        '        raise RuntimeError("the forward op gave another shape than dy has")',
        f"    if output.data_format {rearranged}:",
        "        cotangent = F.convert(F.const(array, array.shape, F.NCHW, F.float), output.data_format)",
        "        cotangent.fix_as_const()",
        "    else:",
        "        cotangent = F.const(array, array.shape, output.data_format, F.float)",
        "    cotangents.append(cotangent)",
        "results = [",
        *(f"    {gradient}," for gradient in gradients),
        "]",
    ]


def _checking_inputs(binding: MnnBinding, inputs: Sequence[str], arrays: Sequence[str]) -> list[str]:
    pairs = ", ".join(f"({variable}, {array})" for variable, array in zip(inputs, arrays, strict=True))
    return [
        f"for variable, array in [{pairs}]:",
        f"    if read({_in_spec_order(binding, 'variable')}).tobytes() != array.tobytes():",
        '        sys.exit("FAIL: an input was changed")',
    ]
