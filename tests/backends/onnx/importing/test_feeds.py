"""The inputs that are drawn for a model."""

import numpy as np
import pytest
from onnx import numpy_helper
from onnx.parser import parse_model

from opconform.backends.onnx.importing import feeds_for, model_of
from opconform.spec.errors import UsageError


def model(inputs, body, **weights):
    proto = parse_model(f'<ir_version: 9, opset_import: ["": 17]> g ({inputs}) => (float[] y) {{ {body} }}')
    for name, shape in weights.items():
        proto.graph.initializer.append(numpy_helper.from_array(np.ones(shape, np.float32), name))
    return model_of(proto)


def drawn(*text, **weights):
    return feeds_for(model(*text, **weights), {}, {}, 0)


TEXT = model(
    "int64[batch,seq] ids, int32[batch,seq] attention_mask, int64[batch,seq] position_ids,"
    "int64[batch] lengths",
    "t = Cast<to=6>(ids) u = Transpose(t) two = Constant<value=int32 {2}>() v = Add(u, two) y = Gather(w, v)"
    "p = Gather<axis=1>(w, position_ids)",
    w=(7, 20),
)


def test_text_gets_valid_tokens_a_mask_positions_and_lengths():
    feeds = feeds_for(TEXT, {}, {}, 0)
    assert feeds["ids"].shape == (1, 32) and set(feeds["ids"].flat) == set(range(5))
    assert feeds["attention_mask"].dtype == np.int32
    assert feeds["attention_mask"].tolist() == [[1] * 28 + [0] * 4]
    assert feeds["position_ids"].tolist() == [[*range(20), *range(12)]]
    assert feeds["lengths"].tolist() == [32]


def test_the_seed_decides_the_values():
    first, again, other = (feeds_for(TEXT, {}, {}, seed)["ids"] for seed in (0, 0, 1))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_dims_and_given_inputs_size_the_others():
    ids = np.zeros((3, 5), np.int64)
    feeds = feeds_for(TEXT, {"batch": 3}, {"ids": ids}, 0)
    assert feeds["ids"] is ids and feeds["attention_mask"].shape == (3, 5)
    assert feeds["lengths"].tolist() == [5, 5, 5]


def test_an_unnamed_dim_goes_by_its_input_and_axis():
    assert feeds_for(model("float[?,?] x", "y = Neg(x)"), {"x:1": 5}, {}, 0)["x"].shape == (1, 5)


@pytest.mark.parametrize(
    ("inputs", "body", "weights", "shape"),
    [
        ("float[n,c,h,w] x", "y = Conv(x, k)", {"k": (4, 5, 3, 3)}, (1, 5, 64, 64)),
        (
            "float[n,h,w,c] x",
            "t = Transpose<perm=[0,3,1,2]>(x) y = Conv(t, k)",
            {"k": (4, 1, 3, 3)},
            (1, 64, 64, 1),
        ),
        (
            "float[n,3,h,w] x",
            "t = MaxPool<kernel_shape=[32,32], strides=[32,32]>(x) y = Conv(t, k)",
            {"k": (4, 3, 7, 7)},
            (1, 3, 224, 224),
        ),
        ("float[n,1,time] x", "y = Conv(x, k)", {"k": (4, 1, 400)}, (1, 1, 512)),
        ("float[n,features] x", "y = MatMul(x, k)", {"k": (11, 2)}, (1, 11)),
        ("int64[n,seq] x", "t = Gather(k, x) y = Add(t, p)", {"k": (9, 2), "p": (16, 2)}, (1, 16)),
    ],
)
def test_open_sizes_suit_the_layers(inputs, body, weights, shape):
    assert drawn(inputs, body, **weights)["x"].shape == shape


def test_a_cache_and_its_mask_agree():
    feeds = drawn("int64[b,seq] ids, float[b,2,past_seq,4] key, int64[b,total_seq] mask", "y = Neg(key)")
    assert [x.shape for x in feeds.values()] == [(1, 32), (1, 2, 8, 4), (1, 40)]


def test_values_suit_the_nodes_that_get_them():
    feeds = drawn(
        "float[6,2,3] x, int32[2] n, float[50] v, int64[50] c, float[3] scales",
        'y = RNN<hidden_size=1>(x, w, r, "", n) t = Log(v) depth = Constant<value_int=3>() '
        "u = OneHot(c, depth, both) noise = RandomNormalLike(x)",
        w=(1, 1, 3),
        r=(1, 1, 1),
        both=(2,),
    )
    assert feeds["n"].tolist() == [6, 6] and feeds["v"].min() > 0 and set(feeds["c"]) == {0, 1, 2}
    assert feeds["scales"].tolist() == [0, 0.5, 0]


@pytest.mark.parametrize(
    ("dims", "given", "problem"),
    [
        ({"sequ": 4}, {}, "no open dim 'sequ'; did you mean 'seq'"),
        ({"seq": -1}, {}, "cannot have the size -1"),
        ({"seq": 10**12}, {}, "past the limit"),
        ({}, {"id": np.zeros(1)}, "no input 'id'; did you mean 'ids'"),
        ({}, {"ids": np.zeros((1, 2))}, r"must be int64\[batch,seq\], but is float64\[1,2\]"),
        ({}, {"ids": np.zeros(2, np.int64)}, r"but is int64\[2\]"),
        ({"seq": 4}, {"ids": np.zeros((1, 2), np.int64)}, "--dim has made seq 4"),
        (
            {},
            {"ids": np.zeros((1, 2), np.int64), "lengths": np.int64([1, 1])},
            "the input 'ids' has made batch 1",
        ),
    ],
)
def test_a_mistake_is_explained(dims, given, problem):
    with pytest.raises(UsageError, match=problem):
        feeds_for(TEXT, dims, given, 0)


def test_what_cannot_be_drawn_is_explained():
    with pytest.raises(UsageError, match=r"must be float32\[3\], but is float32\[2\]"):
        feeds_for(model("float[3] x", "y = Neg(x)"), {}, {"x": np.float32([1, 2])}, 0)
    with pytest.raises(UsageError, match=r"no shape for its input 'x': pass --input"):
        drawn("float[] x", "y = Neg(x)")
    with pytest.raises(UsageError, match="of the type string"):
        drawn("string[1] x", "y = Identity(x)")
