"""Made-up cells and findings, each in one line."""

from dataclasses import replace

from opconform.results.model import CaseData, Cell, Finding, TensorData
from opconform.results.scores import summed
from opconform.results.severity import severity_of
from opconform.results.verdicts import Verdict


def cell(backend, op, check, **dtypes):
    """Of valid input, only the `special` trials are not ordinary."""
    route = {dtype: {Verdict(name): n for name, n in counts.items()} for dtype, counts in dtypes.items()}
    ordinary = {dtype: {v: n for v, n in counts.items() if v != "special"} for dtype, counts in route.items()}
    name = f"{backend}.{op}"
    made = Cell(backend, op, check, summed(route.values()), {name: route})
    return made if check == "invalid" else replace(made, ordinary={name: ordinary})


def finding(name, backend, op, verdict, check="forward", **fields):
    case = CaseData([TensorData("x", "float32", [2], [1.0, -0.0])], {}, [], [], None)
    plain = Finding(
        backend,
        op,
        check,
        f"{backend}.{op}",
        Verdict(verdict),
        "y",
        f"{name} went wrong",
        2,
        ["float32"],
        case,
        [],
        [],
        id=name,
        severity=severity_of(check, verdict != "special"),
        cause=name,
    )
    made = replace(plain, **fields)
    return replace(made, routes=made.routes or [made.route], verdicts=made.verdicts or [made.verdict])
