"""Made-up results of `opconform model`."""

import base64
from dataclasses import replace

from opconform.results.model import BackendData, Cell, Reproducer, Results
from opconform.results.model_data import ModelData, ModelFault, NodeData, TensorError
from opconform.results.verdicts import Verdict
from tests.report.html.samples import finding

MARKUP = "<img src=x onerror=alert(1)>|</script>\x1b[2J"
SMALL_MODEL = b"\x08\x09\xff\r\n\x00"
NODES = [
    NodeData(f"n{n}", "MatMul" if n % 4 else "Add", 100 if n % 4 else 1, "", Verdict.PASS, 0.3)
    for n in range(40)
]
RIGHT_OUTPUT = TensorError("logits", Verdict.PASS, 0.44, 2.4e-6, 3.1e-7, 1.0)


def results_of(findings=(), **changes):
    right = ModelData(
        "in/net.onnx",
        "alpha",
        "optimised",
        Verdict.PASS,
        "",
        {"x": "float32[1,8]"},
        [RIGHT_OUTPUT],
        NODES,
        4.0,
    )
    cells = [Cell("alpha", "matmul", "forward", {Verdict.PASS: 30})]
    backends, model = [BackendData("alpha", "1.0")], replace(right, **changes)
    return Results(
        "0.1.0",
        0,
        1,
        "Linux",
        1.5,
        backends,
        {},
        cells,
        list(findings),
        [],
        command="opconform model",
        model=model,
    )


def changed(**by_name):
    return [replace(node, **by_name.get(node.name, {})) for node in NODES]


RIGHT = results_of()
PARTLY = results_of(nodes=changed(n7={"unchecked": "no spec covers the op If", "op_type": "If", "work": 0}))
WRONG = results_of(
    [
        finding(
            "scaled",
            "alpha",
            "matmul",
            "wrong_value",
            reason="It drops the scale.",
            reproducer=Reproducer("python", "scaled.py", f"print({MARKUP!r})\n", "python scaled.py"),
        ),
        finding("group", "alpha", "add", "wrong_value"),
    ],
    file=f"{MARKUP}.onnx",
    verdict=Verdict.WRONG_VALUE,
    message=MARKUP,
    inputs={MARKUP: "int64[1]"},
    outputs=[TensorError(MARKUP, Verdict.WRONG_VALUE, 123456.0, 1.5, 0.98, -0.005, MARKUP), RIGHT_OUTPUT],
    pieces=[TensorError(MARKUP, Verdict.WRONG_VALUE, 650.0), RIGHT_OUTPUT],
    nodes=changed(
        n2={"verdict": Verdict.WRONG_VALUE, "ratio": 9.0},
        n5={"name": MARKUP, "verdict": Verdict.WRONG_VALUE, "ratio": 2400.0},
        n9={"verdict": Verdict.WRONG_VALUE, "ratio": None},
        n30={"name": MARKUP, "op_type": MARKUP, "unchecked": MARKUP, "verdict": None, "ratio": None},
        n33={"verdict": Verdict.APPROXIMATE, "ratio": 12.0},
    ),
    faults=[
        ModelFault([[2]], Verdict.WRONG_VALUE, "a little off", 9.0, False),
        ModelFault(
            [[5], [9]],
            Verdict.WRONG_VALUE,
            MARKUP,
            2400.0,
            True,
            0.98,
            "scaled",
            base64.b64encode(SMALL_MODEL).decode(),
        ),
        ModelFault([[19, 20]], Verdict.WRONG_VALUE, "along the wrong axis", 70.0, True, None, "group"),
    ],
)
REFUSED = results_of(
    [finding("whole", "alpha", "model", "rejected")],
    verdict=Verdict.REJECTED,
    message="while converting, it gave up",
    outputs=[],
    nodes=[replace(node, verdict=None, ratio=None) for node in NODES],
    faults=[ModelFault([], Verdict.REJECTED, "it gave up", None, True, None, "whole")],
)
