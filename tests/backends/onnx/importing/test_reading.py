"""Opening a model, and refusing a damaged one."""

import os
import random

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx.parser import parse_model

from opconform.backends.onnx.importing import feeds_for, inputs_of, model_of, name_of, read_model
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.errors import UsageError

W = np.arange(6, dtype=np.float32).reshape(2, 3)


def parsed(body, opset=17, functions=""):
    head = f'<ir_version: 9, opset_import: ["": {opset}, "own": 1]>'
    return parse_model(f"{head} g (float[N,3] x) => (float[N,3] y) {{ {body} }} {functions}")


def function(name, body):
    return f'<domain: "own", opset_import: ["": 17, "own": 1]> {name} (a) => (b) {{ {body} }}'


def with_weight(tensor):
    proto = parsed("y = Add(x, w)")
    proto.graph.initializer.append(tensor)
    return proto


def external(location, dims=(2, 3), data_type=TensorProto.FLOAT, **entries):
    tensor = TensorProto(name="w", dims=dims, data_type=data_type, data_location=TensorProto.EXTERNAL)
    for key, value in {"location": str(location), **entries}.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "w.bin").write_bytes(b"head" + W.tobytes() + b"tail")
    (tmp_path / "outside.bin").write_bytes(W.tobytes())

    def saved(content):
        path = tmp_path / "in" / "model.onnx"
        path.write_bytes(content if isinstance(content, bytes) else content.SerializeToString())
        return path

    return saved


def test_nodes_are_put_in_order_and_constants_taken_out():
    model = model_of(
        parsed(
            "y = Mul(t, c) t = Add(x, d) c = Constant<value_floats=[1.0, 2.0, 3.0]>() "
            "d = Constant<value=float {2}>() n = Constant<value_int=4>()"
        )
    )
    assert [name_of(node) for node in model.nodes] == ["t", "y"]
    constants = {name: (array.dtype.name, array.tolist()) for name, array in model.constants.items()}
    assert constants == {"c": ("float32", [1, 2, 3]), "d": ("float32", 2), "n": ("int64", 4)}
    assert [str(x) for x in model.inputs] == ["float32[N,3]"]


def test_functions_are_inlined():
    functions = function("Twice", "t = own.Once(a) b = own.Once(t)") + function("Once", "b = Neg(a)")
    model = model_of(parsed("y = own.Twice(x)", functions=functions))
    assert [node.op_type for node in model.nodes] == ["Neg", "Neg"]


def test_a_subgraph_reads_from_outside():
    branches = (
        "then_branch = a () => (float[] p) { q = Neg(t) p = Add(q, x) }, else_branch = b () => (float[] u) {}"
    )
    model = model_of(parsed(f"y = If<{branches}>(c) t = Abs(x) u = Exp(x) c = Constant<value=bool {{1}}>()"))
    assert (model.nodes[-1].op_type, inputs_of(model.nodes[-1])) == ("If", ["c", "t", "x", "u"])


def test_a_sparse_initializer_is_read_whole():
    proto = parsed("y = Add(x, w)")
    parts = numpy_helper.from_array(np.float32([5, 7]), "w"), numpy_helper.from_array(np.int64([1, 5]))
    proto.graph.sparse_initializer.append(helper.make_sparse_tensor(*parts, [2, 3]))
    assert model_of(proto).constants["w"].tolist() == [[0, 5, 0], [0, 0, 7]]


def test_external_data_is_read_from_its_offset(saved):
    assert np.array_equal(read_model(saved(with_weight(external("w.bin", offset=4)))).constants["w"], W)


def test_packed_external_data_is_unpacked(saved, tmp_path):
    values = np.array([1, -2, 7], NUMPY_DTYPES["int4"])
    (tmp_path / "in" / "w.bin").write_bytes(numpy_helper.from_array(values).raw_data)
    model = read_model(saved(with_weight(external("w.bin", [3], TensorProto.INT4))))
    assert model.constants["w"].tolist() == [1, -2, 7]


def test_a_download_cache_may_link_the_model_and_its_data(saved, tmp_path):
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "m.onnx").symlink_to(saved(with_weight(external("m.data", offset=4))))
    (tmp_path / "links" / "m.data").symlink_to(tmp_path / "in" / "w.bin")
    assert np.array_equal(read_model(tmp_path / "links" / "m.onnx").constants["w"], W)


@pytest.mark.parametrize(
    ("location", "entries", "problem"),
    [
        ("none.bin", {}, "is missing"),
        ("", {}, "names no file"),
        ("w.bin", {"offset": 12}, "is cut short"),
        ("w.bin", {"offset": -4}, "no number of bytes"),
        ("w.bin", {"length": 8}, r"has 8 bytes, but the dims \[2, 3\] need 24"),
        ("../outside.bin", {}, "outside the model's folder"),
        ("{root}/outside.bin", {}, "outside the model's folder"),
        ("link.bin", {}, "outside the model's folder"),
        ("up/outside.bin", {}, "outside the model's folder"),
        ("loop.bin", {}, "cannot be read|is missing"),
    ],
)
def test_bad_external_data_is_refused(saved, tmp_path, location, entries, problem):
    for name, target in (("link.bin", "../outside.bin"), ("up", ".."), ("loop.bin", "loop.bin")):
        (tmp_path / "in" / name).symlink_to(target)
    with pytest.raises(UsageError, match=rf"model\.onnx: the external data of 'w'.*({problem})"):
        read_model(saved(with_weight(external(location.format(root=tmp_path), **entries))))


def test_external_data_of_a_constant_in_a_subgraph_is_checked(saved):
    branch = "g () => (float[] p) { p = Constant<value=float {1}>() }"
    proto = parsed(f"y = If<then_branch = {branch}, else_branch = {branch}>(x)")
    proto.graph.node[0].attribute[1].g.node[0].attribute[0].t.CopyFrom(external("../outside.bin"))
    with pytest.raises(UsageError, match="outside the model's folder"):
        read_model(saved(proto))


def weight(dims, data_type=TensorProto.FLOAT, **data):
    return with_weight(TensorProto(name="w", dims=dims, data_type=data_type, **data))


DOUBLING = "".join(function(f"F{n}", f"t = own.F{n + 1}(a) b = own.F{n + 1}(t)") for n in range(60))
DAMAGED = {
    "is empty": b"",
    "not an ONNX model, or is damaged": b"calls:\n- {op: relu}\n",
    "cut short": with_weight(numpy_helper.from_array(W, "w")).SerializeToString()[:60],
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\n",
    "no graph with outputs": onnx.ModelProto(ir_version=9),
    "is not text": parsed("y = Relu(x)").SerializeToString().replace(b"Relu", b"R\xfflu"),
    "cycle: '.' -> '.' -> '.'": parsed("t = Add(x, y) y = Neg(t)"),
    "cycle: 'y' -> 'y'": parsed("y = Add(x, y)"),
    "nothing makes the tensor 'z', which the node 'y' reads": parsed("y = Add(x, z)"),
    "nothing makes the output 'y'": parsed("z = Neg(x)"),
    "'y' is made twice": parsed("y = Neg(x) y = Abs(x)"),
    "'x' is made twice": parsed("x = Neg(y) y = Abs(x)"),
    "must have one value": parsed("y = Constant()"),
    "no op set for the domain 'other'": parsed("y = other.Neg(x)"),
    "the oldest that is read": parsed("y = Neg(x)", opset=6),
    "upgrade it": parsed("y = Neg(x)", opset=999),
    "calls itself": parsed("y = own.F(x)", functions=function("F", "b = own.F(a)")),
    "more nodes than the limit": parsed("y = own.F0(x)", functions=DOUBLING),
    r"has 24 bytes, but float32\[9, 3\] needs 108": weight([9, 3], raw_data=W.tobytes()),
    "has 2 values": weight([1000], float_data=[1, 2]),
    "negative size": weight([-2, -3], raw_data=W.tobytes()),
    "past the limit of 1,073,741,824 elements": weight([1 << 40, 1 << 40], raw_data=b"1234"),
    "unknown data type 99": weight([1], 99, raw_data=b"1234"),
}


@pytest.mark.parametrize("problem", DAMAGED)
def test_a_damaged_model_is_refused(saved, problem):
    with pytest.raises(UsageError, match=rf"model\.onnx: .*{problem}"):
        read_model(saved(DAMAGED[problem]))


def test_what_is_no_small_file_is_refused_unread(saved, tmp_path):
    os.truncate(huge := saved(b""), 3 << 30)
    os.mkfifo(pipe := tmp_path / "pipe.onnx")
    cases = {huge: "limit of 2 GiB", pipe: "not a regular file", tmp_path / "none": "No such file"}
    for path, problem in cases.items():
        with pytest.raises(UsageError, match=problem):
            read_model(path)


def test_no_changed_byte_gives_a_traceback(saved):
    proto = parsed(
        "c = Constant<value=int64[2] {0, 1}>() t = Gather<axis=0>(w, c) y = own.F(t)",
        17,
        function("F", "b = Neg(a)"),
    )
    proto.graph.initializer.append(numpy_helper.from_array(W, "w"))
    rng, whole, refused = random.Random(0), proto.SerializeToString(), 0
    for _ in range(600):
        changed = bytearray(whole)
        changed[rng.randrange(len(whole))] = rng.choice([rng.randrange(32), rng.randrange(256)])
        try:
            model = read_model(saved(bytes(changed)))
            feeds_for(model, {}, {}, 0), dict(model.constants)
        except UsageError:
            refused += 1
    assert 0 < refused < 600
