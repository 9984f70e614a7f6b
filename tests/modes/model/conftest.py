from textwrap import dedent

import numpy as np
import onnx
import pytest

from opconform.modes.model.checking import ModelRequest, check_model
from opconform.plan import Request

KERNELS = """
import numpy as np

def matmul(a, b): return a @ b
def add(a, b): return a + b
def tanh(x): return np.tanh(x)
def layer_norm(x, scale, bias, axis, epsilon):
    centred = x - x.mean(-1, keepdims=True)
    return centred / np.sqrt(np.square(centred).mean(-1, keepdims=True) + np.float32(epsilon)) * scale + bias
"""


@pytest.fixture
def saved(tmp_path):
    """A model from ONNX's text form, with weights by name."""

    def saved(text, **weights):
        model = onnx.parser.parse_model(f'<ir_version: 9, opset_import: ["" : 17]>\n{text}')
        for name, values in weights.items():
            array = values if isinstance(values, np.ndarray | np.generic) else np.array(values, np.float32)
            model.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(array), name))
        onnx.save(model, path := tmp_path / "model.onnx")
        return path

    return saved


@pytest.fixture
def deep(saved):
    """Layers of a product, a bias, tanh, a residual and a layer norm, which make p0, b0, t0, r0 and x1."""

    def deep(layers=12, width=48):
        rng, lines, weights = np.random.default_rng(0), [], {}
        for i in range(layers):
            weights[f"w{i}"] = (rng.standard_normal((width, width)) / np.sqrt(width)).astype(np.float32)
            weights[f"c{i}"] = rng.standard_normal(width).astype(np.float32) / 4
            lines.append(
                f"p{i} = MatMul(x{i}, w{i}) b{i} = Add(p{i}, c{i}) t{i} = Tanh(b{i}) r{i} = Add(t{i}, x{i}) "
                f"x{i + 1} = LayerNormalization<epsilon = 1e-6>(r{i}, one, zero)"
            )
        one, zero = np.ones(width, np.float32), np.zeros(width, np.float32)
        head = f"deep (float[rows, {width}] x0) => (float[rows, {width}] x{layers})"
        return saved(f"{head} {{ {' '.join(lines)} }}", one=one, zero=zero, **weights)

    return deep


@pytest.fixture
def kernels(tmp_path):
    """A file of correct kernels for `deep`, but for those that `changes` defines again."""

    def kernels(changes=""):
        (path := tmp_path / "kernels.py").write_text(KERNELS + dedent(changes))
        return str(path)

    return kernels


@pytest.fixture
def checked(describe):
    def checked(file, backend, seed=0, **asked):
        if not backend.endswith(".py"):
            describe(backend)
        return check_model(ModelRequest(file, **asked), Request([backend], seed=seed))

    return checked
