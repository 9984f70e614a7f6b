"""What the benchmarks give opconform: a user's kernel, a model, known faults and results, of any size."""

from dataclasses import replace

import numpy as np
import onnx

from opconform.results.model import Results, Shard

# The kernel of docs/start/kernels.md.
FAULTY_SOFTMAX = """
import numpy as np

def softmax(x, axis):
    top = x.max(axis, keepdims=True, initial=-np.inf)
    e = np.moveaxis(np.exp(x - top), axis, -1)
    length = e.shape[-1]
    summed = length if length < 32 else length // 8 * 8
    return np.moveaxis(e / e[..., :summed].sum(-1, keepdims=True), -1, axis)
"""
WIDTH = 64


def stack(layers: int, rows: int) -> onnx.ModelProto:
    """Each layer is a product and a tanh."""
    steps = (f"p{i} = MatMul(x{i}, w) x{i + 1} = Tanh(p{i})" for i in range(layers))
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["" : 17]>'
        f"stack (float[{rows}, {WIDTH}] x0) => (float[{rows}, {WIDTH}] x{layers}) {{ {' '.join(steps)} }}"
    )
    weights = np.linalg.qr(np.random.default_rng(0).standard_normal((WIDTH, WIDTH)))[0]
    model.graph.initializer.append(onnx.numpy_helper.from_array(weights.astype(np.float32), "w"))
    return model


def softmax_rules(count: int) -> str:
    """Known faults of `FAULTY_SOFTMAX` as `kernels`: one for each of the first lengths at which it fails."""
    lengths = [length for length in range(33, 33 + 2 * count) if length % 8][:count]
    rules = (
        f"- {{backend: kernels, op: softmax, check: forward, verdicts: [wrong_value, special],\n"
        f"   reason: The tail is lost., when: 'shape(x)[axis] == {length}'}}\n"
        for length in lengths
    )
    return f"faults:\n{''.join(rules)}"


def repeated(results: Results, copies: range) -> Results:
    """With each op once for each of these numbers, which its name, findings and causes then end in."""
    cells, findings = [], []
    for number in copies:
        cells += [replace(cell, op=f"{cell.op}{number}") for cell in results.cells]
        findings += [
            replace(
                each,
                op=f"{each.op}{number}",
                id=f"{each.id}-{number}",
                cause=f"{each.cause}-{number}",
                step_of=[f"{op}{number}" for op in each.step_of],
                anchors=[f"{op}{number}" for op in each.anchors],
                reproducer=each.reproducer
                and replace(each.reproducer, filename=f"copy{number}-{each.reproducer.filename}"),
            )
            for each in results.findings
        ]
    ops = {f"{op}{number}": data for number in copies for op, data in results.ops.items()}
    curves = {f"{op}{number}": curve for number in copies for op, curve in results.curves.items()}
    return replace(results, cells=cells, findings=findings, ops=ops, curves=curves, asked=None)


def in_two_shards(results: Results, copies: int) -> list[Results]:
    """Together they are `repeated` so many times."""
    return [replace(repeated(results, range(n - 1, copies, 2)), shard=Shard(n, 2)) for n in (1, 2)]
