"""The ops that MNN's exporter of language models writes. They hold heads after the length."""

import numpy as np

from opconform.backends.mnn.binding import UNPACKED
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, constant, elements
from opconform.backends.protocol import Call, Limit
from opconform.cases.aimed.aims import Needs

_MUL_SILU = 29
# Between our order of axes and MNN's, in both directions.
_HEADS_AND_LENGTH = [0, 2, 1, 3]
_SELF_ATTENTION = Needs(
    (
        "shape(q)[2] == shape(k)[2]",
        "not given(bias) or (not causal and size(bias) == shape(q)[2] ** 2)",
        # Or one query after a long cache would become as many queries, in every head.
        "shape(q)[0] * shape(q)[1] * shape(q)[2] ** 2 <= 1200000",
    )
)


def _rms_norm(x: Var, scale: Var, axis: int, epsilon: float) -> list[Var]:
    axes, gamma = range(axis, 0 if axis < 0 else len(x.shape)), elements(scale)
    # MNN uses gamma only if there is a beta too.
    return load_op(
        "LayerNorm", [x], axis=axes, epsilon=epsilon, gamma=gamma, beta=[0.0] * len(gamma), useRMSNorm=True
    )


def _attention(q: Var, k: Var, v: Var, causal: bool, bias: Var | None = None) -> Var:
    batch, heads, length, size = q.shape
    # The op takes one sequence, so a batch goes as further heads.
    inputs = [F.transpose(F.reshape(x, [1, -1, length, size]), _HEADS_AND_LENGTH) for x in (q, k, v)]
    # Without a mask the op is causal.
    if not causal:
        inputs.append(constant(np.zeros((1, 1, length, length), np.float32)) if bias is None else bias)
    y = load_op("Attention", inputs, kv_cache=False)[0]
    by_head = F.transpose(F.reshape(y, [1, length, batch * heads, size]), _HEADS_AND_LENGTH)
    return F.reshape(by_head, [batch, heads, length, size])


def _has_other_bias(call: Call) -> bool:
    length = call.inputs[0].shape[2]
    shapes = ((length, length), (1, 1, length, length))
    return bool(call.given) and (call.attrs["causal"] or call.inputs[3].shape not in shapes)


def _rotary_embedding(x: Var, cos: Var, sin: Var, rotary_embedding_dim: int = 0) -> Var:
    """RoPE turns packed queries and keys at once, and has a cosine and a sine for each feature."""
    batch, heads, length, size = x.shape
    tokens = F.convert(
        F.reshape(F.transpose(x, _HEADS_AND_LENGTH), [batch * length, heads * size, 1, 1]), F.NC4HW4
    )
    tables = [F.concat([table, table], 2) for table in (cos, sin)]
    sizes = {"num_head": heads, "kv_num_head": heads, "head_dim": size}
    turned = load_op("RoPE", [tokens, tokens, *tables], 2, rope_cut_head_dim=rotary_embedding_dim, **sizes)
    return F.transpose(F.reshape(turned[0], [batch, length, heads, size], F.NHWC), _HEADS_AND_LENGTH)


BINDINGS = (
    model("rms_norm", "LayerNorm", _rms_norm, layouts=UNPACKED, operands=1),
    # Its gate is the second input.
    model("swiglu", "BinaryOp", lambda a, b: load_op("BinaryOp", [b, a], opType=_MUL_SILU)),
    model(
        "attention",
        "Attention",
        _attention,
        layouts=("NCHW",),
        limits=(
            Limit(
                "earlier keys come from a cache, which only MNN's runtime for language models sets up",
                lambda call: call.inputs[0].shape[2] != call.inputs[1].shape[2],
            ),
            Limit("the mask is one matrix for all heads, and replaces the causal one", _has_other_bias),
        ),
        needs=_SELF_ATTENTION,
    ),
    model(
        "rotary_embedding",
        "RoPE",
        _rotary_embedding,
        layouts=("NCHW",),
        limits=(Limit("RoPE needs a head and a token", lambda call: call.inputs[0].size == 0),),
    ),
)
