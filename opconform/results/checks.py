"""The checks, as far as files and reports need to know them. `opconform.checks` has what each one does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CheckTraits:
    # Its cases have cotangents, and its results are the inputs' gradients.
    of_gradient: bool = False
    # Its cases break a rule of the spec, so the right answer is a refusal.
    of_invalid_input: bool = False
    # Its results have values, and not only dtypes and shapes.
    of_values: bool = True
    # It runs a formula's steps, and a failure belongs to the forward check of the first wrong one.
    by_steps: bool = False
    # A device can answer its cases from files.
    exported: bool = False
    # Its cases are graphs, and a rule of one op's check covers those of every other.
    of_graphs: bool = False


FUSED = "fused"
NO_GRAPH_ROUTE = "the backend has no route that runs a whole graph"
CHECK_TRAITS = {
    "forward": CheckTraits(exported=True),
    "gradient": CheckTraits(of_gradient=True, exported=True),
    "infer": CheckTraits(of_values=False),
    "invalid": CheckTraits(of_invalid_input=True, of_values=False, exported=True),
    "decomposed": CheckTraits(by_steps=True),
    FUSED: CheckTraits(of_graphs=True),
}
# In the order of reports.
CHECKS = tuple(CHECK_TRAITS)
# Those that call the op itself on valid input, and judge its values.
DIRECT_CHECKS = tuple(
    name
    for name, check in CHECK_TRAITS.items()
    if check.of_values and not (check.by_steps or check.of_graphs)
)
STEPWISE_CHECKS = tuple(check for check in CHECKS if CHECK_TRAITS[check].by_steps)
DEVICE_CHECKS = tuple(check for check in CHECKS if CHECK_TRAITS[check].exported)
