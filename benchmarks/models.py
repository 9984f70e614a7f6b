"""How many of real models' multiply-adds the specs cover. It writes into the page on validation."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import onnx
import onnxruntime
from huggingface_hub import hf_hub_download

from benchmarks.deployed.zoo import ON_THE_HUB
from benchmarks.onnx_nodes.judging import judgements
from benchmarks.page import table, write_block
from opconform.backends.onnx.importing import Model, OutsideError, feeds_for, read_model, translate, work_of
from opconform.cases.library import open_library
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary

BLOCK = "models"
LEAST_SHARE = 0.99
IN_ONNX = ("resnet50", "shufflenet", "squeezenet", "inception_v1")
PRODUCTS = ("MatMul", "MatMulInteger", "Gemm")
CONVOLUTIONS = ("Conv", "ConvInteger", "ConvTranspose")
# They do multiply-adds too. A model that has one must not be counted as if it had not.
UNCOUNTED = ("Attention", "Einsum", "GRU", "LSTM", "QLinearConv", "QLinearMatMul", "RNN")


def models() -> Iterator[tuple[str, Model]]:
    for name, place in ON_THE_HUB.items():
        yield name, read_model(hf_hub_download(*place))
    for name in IN_ONNX:
        yield name, read_model(Path(onnx.__file__).parent / f"backend/test/data/light/light_{name}.onnx")


def tensors_of(model: Model, nodes: list[onnx.NodeProto]) -> dict[str, Array]:
    """The inputs and outputs of these nodes, by name."""
    wanted = list(dict.fromkeys(name for node in nodes for name in (*node.input, *node.output) if name))
    del model.proto.graph.output[:]
    model.proto.graph.output.extend(onnx.ValueInfoProto(name=name) for name in wanted)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    # Without VNNI, the runtime's uint8 by int8 products otherwise saturate at 16 bits.
    options.add_session_config_entry("session.x64quantprecision", "1")
    session = onnxruntime.InferenceSession(model.proto.SerializeToString(), options)
    feeds = feeds_for(model, {}, {}, seed=0)
    return dict(zip(wanted, session.run(wanted, feeds), strict=True))


def verdict_on(
    library: SpecLibrary, model: Model, node: onnx.NodeProto, tensors: Mapping[str, Array]
) -> Verdict:
    try:
        graph = translate(library, model, node, tensors)
    except OutsideError:
        return Verdict.UNSUPPORTED
    ((verdict, _, _),) = judgements(library, graph, tensors, {name: tensors[name] for name in graph.outputs})
    return verdict


def main() -> None:
    library, rows, short = open_library(), [], []
    for name, model in models():
        assert not any(node.op_type in UNCOUNTED for node in model.nodes)
        nodes = [node for node in model.nodes if node.op_type in (*PRODUCTS, *CONVOLUTIONS)]
        tensors, work, verdicts = tensors_of(model, nodes), Counter[bool](), Counter[Verdict]()
        shapes = {name: array.shape for name, array in tensors.items()}
        for node in nodes:
            verdict = verdict_on(library, model, node, tensors)
            verdicts[verdict] += 1
            work[verdict in (*GOOD, *FAILURES)] += work_of(node, shapes)
        share = work[True] / work.total()
        judged = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        rows.append((name, f"{work.total() / 1e6:,.0f} million", f"{share:.1%}", judged))
        print(*rows[-1], sep="; ", flush=True)
        short += [name] * (share < LEAST_SHARE)
    write_block(BLOCK, table(["Model", "Multiply-adds", "Covered", "The runtime's nodes"], rows))
    sys.exit(f"under {LEAST_SHARE:.0%}: {', '.join(short)}" if short else None)


if __name__ == "__main__":
    main()
