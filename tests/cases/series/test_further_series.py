import math
from itertools import product

import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.library import open_library
from opconform.cases.series.registry import Further, further_case, further_of
from opconform.checks import FORWARD
from opconform.triage import fingerprint

SPEC = """
op: mine
doc: A user's op.
types: {T: [float32]}
inputs: {x: {dtype: T}, w: {dtype: T}}
requires:
  matrices: rank(x) == 2 and rank(w) == 2 and shape(x)[1] == shape(w)[1]
outputs: {y: {dtype: T, shape: "[shape(x)[0], shape(w)[0]]"}}
define: {y: "x @ permute_dims(w, [1, 0])"}
"""


def cases(library, op, kind, dtype="float32"):
    planned = further_of(library, library[op], "forward", list(dict.fromkeys(["float32", dtype])))
    (count,) = [each.systematic for each in planned if each[:2] == (f"forward_{kind}", dtype)]
    return [further_case(library, CaseId(0, op, f"forward_{kind}", dtype, i)) for i in range(count)]


def with_spec(tmp_path, draw):
    (tmp_path / "mine.yaml").write_text(SPEC + draw)
    return open_library([tmp_path / "mine.yaml"])


def long_dims(drawn):
    return {
        (i, axis) for c in drawn for i, x in enumerate(c.inputs) for axis, n in enumerate(x.shape) if n > 1024
    }


@pytest.mark.parametrize("op", ["add", "softmax", "matmul", "conv2d"])
def test_every_dim_and_every_input_gets_large_in_half_precision(library, op):
    drawn, inputs = cases(library, op, "large", "bfloat16"), range(len(library[op].inputs))
    assert long_dims(drawn) >= set(product(inputs, range(3)))
    assert all(max(case.inputs[i].size for case in drawn) > 2**18 for i in inputs)


def test_a_bias_and_the_result_of_a_reduction_get_large_too(library):
    assert max(case.inputs[1].size for case in cases(library, "bias_add", "large", "float16")) > 2**18
    for op in ("reduce_max", "squeeze"):
        drawn = cases(library, op, "large", "float16")
        assert max(math.prod(case.outputs[0].shape) for case in drawn) > 2**18


@pytest.mark.parametrize(
    "draw", ["", "draw: {k: any_length(), x: 'tensor([any_length(), k])', w: 'tensor([any_length(), k])'}"]
)
def test_a_users_spec_gets_them_with_no_work(tmp_path, draw):
    assert long_dims(cases(with_spec(tmp_path, draw), "mine", "large")) == set(product(range(2), repeat=2))


def test_a_length_reaches_the_most_that_a_spec_gives_and_no_further(tmp_path):
    library = with_spec(tmp_path, "draw: {x: 'tensor([any_length(1, 200), 2])', w: 'tensor([2, 2])'}")
    walk = [valid_case(library, CaseId(0, "mine", "forward", "float32", i)) for i in range(40)]
    assert {case.inputs[0].shape[0] for case in walk} >= {127, 128, 129, 200}
    assert max(case.inputs[0].shape[0] for case in cases(library, "mine", "large")) == 200


def test_small_shapes_are_all_there(library):
    pairs = {tuple(x.shape for x in case.inputs) for case in cases(library, "add", "small")}
    assert pairs >= {((n,), (1, 1)) for n in (1, 2, 3)} | {((3, 1), (1, 3)), ((3, 3), (3,))}
    axes = {
        (c.inputs[0].shape, c.attrs["axis"] % c.inputs[0].ndim) for c in cases(library, "softmax", "small")
    }
    assert len(axes) == 3 + 2 * 9 + 3 * 9


def test_every_pair_of_choices_is_drawn(library):
    spec, names = library["resize_nearest"], ("coordinate_transformation_mode", "nearest_mode")
    seen = {tuple(case.attrs[name] for name in names) for case in cases(library, spec.op, "pairs")}
    assert seen == set(product(*(spec.attrs[name].choices for name in names)))


@pytest.mark.parametrize("kind", ["small", "pairs", "state", "large"])
def test_a_case_follows_from_its_id_and_a_seed_changes_only_its_values(library, kind):
    first, again, other = (
        further_case(library, CaseId(seed, "layer_norm", f"gradient_{kind}", "float32", 5))
        for seed in (1, 1, 2)
    )
    assert fingerprint(first) == fingerprint(again) != fingerprint(other)
    assert (first.inputs[0].shape, first.attrs) == (other.inputs[0].shape, other.attrs)


def test_they_come_with_the_whole_walk_and_more_cases_bring_random_ones(library):
    assert FORWARD.further(library, library["add"], ["float32"], 159) == ()
    assert len(FORWARD.further(library, library["add"], ["float32"], 160)) == 5
    assert Further("forward_large", "float32", 2).indices(range(250)) == [0, 1, 200]
    assert Further("forward_large", "float32", 0).indices(range(250, 500)) == [300, 400]
