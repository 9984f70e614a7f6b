"""How many of real models' multiply-adds the specs cover. It rewrites its block of docs/validation.md."""

import math
import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download

from benchmarks.onnx_nodes.agreement import case_of, translated
from benchmarks.onnx_nodes.calls import OutsideError
from benchmarks.page import table, write_block
from opconform.cases.library import open_library
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary

BLOCK = "models"
LEAST_SHARE = 0.99
TOKENS = 32
ON_THE_HUB = {
    "MiniLM": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "MiniLM, quantised": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"),
    "Piper ljspeech-medium": ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
}
IN_ONNX = ("resnet50", "shufflenet", "squeezenet", "inception_v1")
PRODUCTS = ("MatMul", "MatMulInteger", "Gemm")
CONVOLUTIONS = ("Conv", "ConvInteger", "ConvTranspose")
# They do multiply-adds too. A model that has one must not be counted as if it had not.
UNCOUNTED = ("Attention", "Einsum", "GRU", "LSTM", "QLinearConv", "QLinearMatMul", "RNN")


def models() -> Iterator[tuple[str, onnx.ModelProto]]:
    for name, place in ON_THE_HUB.items():
        yield name, onnx.load(hf_hub_download(*place))
    for name in IN_ONNX:
        yield name, onnx.load(Path(onnx.__file__).parent / f"backend/test/data/light/light_{name}.onnx")


def _feed(name: str, shape: list[int | str | None], kind: str) -> Array:
    """The text models take tokens, masks and lengths, Piper its three scales, and the others an image."""
    rng = np.random.default_rng(0)
    sizes = [size if isinstance(size, int) else TOKENS if axis else 1 for axis, size in enumerate(shape)]
    if "float" in kind:
        return rng.uniform(0.5, 1, sizes).astype(np.float32)
    if "length" in name:
        return np.full(sizes, TOKENS)
    return rng.integers(1, 100, sizes) if name in ("input", "input_ids") else np.ones(sizes, np.int64)


def tensors_of(model: onnx.ModelProto, nodes: list[onnx.NodeProto]) -> dict[str, Array]:
    """The inputs and outputs of these nodes, by name."""
    wanted = list(dict.fromkeys(name for node in nodes for name in (*node.input, *node.output) if name))
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in wanted)
    # Piper draws the length of its speech.
    onnxruntime.set_seed(0)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    # Without VNNI, the runtime's uint8 by int8 products otherwise saturate at 16 bits.
    options.add_session_config_entry("session.x64quantprecision", "1")
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    feeds = {x.name: _feed(x.name, x.shape, x.type) for x in session.get_inputs()}
    return dict(zip(wanted, session.run(wanted, feeds), strict=True))


def multiply_adds(node: onnx.NodeProto, tensors: Mapping[str, Array]) -> int:
    x, w, y = (tensors[name] for name in (*node.input[:2], node.output[0]))
    if node.op_type in CONVOLUTIONS:
        return (x if node.op_type == "ConvTranspose" else y).size * math.prod(w.shape[1:])
    return y.size * (x.size // y.shape[0] if node.op_type == "Gemm" else x.shape[-1])


def verdict_on(
    library: SpecLibrary, model: onnx.ModelProto, node: onnx.NodeProto, tensors: Mapping[str, Array]
) -> Verdict:
    try:
        ours = translated(model, node, [tensors[name] for name in node.input if name])
        case = case_of(library, ours)
    except (OutsideError, KeyError):
        return Verdict.UNSUPPORTED
    if case.broken:
        return Verdict.UNSUPPORTED
    variant = variants(library.conventions(ours.op, gradient=False), ours.conventions)[0]
    return judge_values(Expectation(library, case), variant, [tensors[node.output[0]]]).verdict


def main() -> None:
    library, rows, short = open_library(), [], []
    for name, model in models():
        assert not any(node.op_type in UNCOUNTED for node in model.graph.node)
        nodes = [node for node in model.graph.node if node.op_type in (*PRODUCTS, *CONVOLUTIONS)]
        tensors, work, verdicts = tensors_of(model, nodes), Counter[bool](), Counter[Verdict]()
        for node in nodes:
            verdict = verdict_on(library, model, node, tensors)
            verdicts[verdict] += 1
            work[verdict in (*GOOD, *FAILURES)] += multiply_adds(node, tensors)
        share = work[True] / work.total()
        judged = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        rows.append((name, f"{work.total() / 1e6:,.0f} million", f"{share:.1%}", judged))
        print(*rows[-1], sep="; ", flush=True)
        short += [name] * (share < LEAST_SHARE)
    write_block(BLOCK, table(["Model", "Multiply-adds", "Covered", "The runtime's nodes"], rows))
    sys.exit(f"under {LEAST_SHARE:.0%}: {', '.join(short)}" if short else None)


if __name__ == "__main__":
    main()
