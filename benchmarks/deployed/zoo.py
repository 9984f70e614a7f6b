"""The real models. They are downloaded, or built from downloaded weights, and never committed."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from opconform.spec.dtypes import Array

ON_THE_HUB = {
    "MiniLM": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "MiniLM, quantised": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"),
    "Piper ljspeech-medium": ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
}
RESNET_WEIGHTS = ("timm/resnet18.a1_in1k", "model.safetensors")
IMAGE = (1, 3, 128, 128)


def real_models(folder: Path) -> Iterator[tuple[str, Path]]:
    """Those that are built go into `folder`."""
    for name, place in ON_THE_HUB.items():
        yield name, Path(hf_hub_download(*place))
    onnx.save(resnet18(load_file(hf_hub_download(*RESNET_WEIGHTS))), resnet := folder / "resnet18.onnx")
    yield "ResNet-18", resnet
    yield "ResNet-18, quantised", _quantised(resnet)


def resnet18(weights: Mapping[str, Array]) -> onnx.ModelProto:
    """With its batch norms, which a runtime then folds itself."""
    nodes: list[onnx.NodeProto] = []

    def node(op_type: str, name: str, *inputs: str, **attrs: Any) -> str:
        nodes.append(onnx.helper.make_node(op_type, inputs, [name], name, **attrs))
        return name

    def normed(x: str, conv: str, norm: str, stride: int) -> str:
        size = weights[f"{conv}.weight"].shape[-1]
        window = {"kernel_shape": [size] * 2, "pads": [size // 2] * 4, "strides": [stride] * 2}
        y = node("Conv", conv, x, f"{conv}.weight", **window)
        parameters = (f"{norm}.{each}" for each in ("weight", "bias", "running_mean", "running_var"))
        return node("BatchNormalization", norm, y, *parameters, epsilon=1e-5)

    x = node("Relu", "relu", normed("image", "conv1", "bn1", 2))
    x = node("MaxPool", "pool", x, kernel_shape=[3, 3], pads=[1] * 4, strides=[2, 2])
    for block in (f"layer{layer}.{index}" for layer in range(1, 5) for index in range(2)):
        stride = 2 if f"{block}.downsample.0.weight" in weights else 1
        y = node("Relu", f"{block}.relu1", normed(x, f"{block}.conv1", f"{block}.bn1", stride))
        y = normed(y, f"{block}.conv2", f"{block}.bn2", 1)
        if stride == 2:
            x = normed(x, f"{block}.downsample.0", f"{block}.downsample.1", stride)
        x = node("Relu", f"{block}.relu2", node("Add", f"{block}.add", y, x))
    x = node("Flatten", "features", node("GlobalAveragePool", "mean", x))
    node("Gemm", "logits", x, "fc.weight", "fc.bias", transB=1)
    used = sorted({name for each in nodes for name in each.input}.intersection(weights))
    graph = onnx.helper.make_graph(
        nodes,
        "resnet18",
        [onnx.helper.make_tensor_value_info("image", onnx.TensorProto.FLOAT, IMAGE)],
        [onnx.helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, (1, 1000))],
        [onnx.numpy_helper.from_array(weights[name], name) for name in used],
    )
    return onnx.helper.make_model_gen_version(graph, opset_imports=[onnx.helper.make_opsetid("", 17)])


def _quantised(file: Path) -> Path:
    """By ONNX Runtime's own tool, with a QuantizeLinear and a DequantizeLinear around each op."""
    from onnxruntime import quantization

    class Images(quantization.CalibrationDataReader):  # type: ignore[misc]
        images = iter(np.random.default_rng(0).standard_normal((4, *IMAGE), np.float32))

        def get_next(self) -> dict[str, Array] | None:
            return next(({"image": image} for image in self.images), None)

    folded, result = (file.with_stem(f"{file.stem}-{stage}") for stage in ("folded", "quantised"))
    quantization.quant_pre_process(file, folded, skip_symbolic_shape=True)
    # With 7-bit weights, no pair of products can overflow on a CPU that lacks VNNI.
    quantization.quantize_static(folded, result, Images(), per_channel=True, reduce_range=True)
    return result
