import numpy as np
import pytest

import opconform
from opconform.cases.files import read_case_file
from opconform.cases.generator import CaseId
from opconform.checks import case_of
from opconform.judge.expectation import Expectation, variants
from opconform.known.reading import read_rules
from opconform.spec.errors import SpecError, UsageError


def ones(*shape):
    return f"{{shape: {list(shape)}, values: 1}}"


IMAGE, KERNEL, POOL = ones(1, 1, 512, 512), ones(1, 1, 64, 64), "attrs: {kernel_shape: [64, 64]}"
TOO_LARGE = [
    ("avg_pool2d", f"inputs: {{x: {IMAGE}}}, {POOL}"),
    ("avg_pool2d", f"inputs: {{x: {ones(0, 1, 512, 512)}}}, {POOL}"),
    ("max_pool2d", f"inputs: {{x: {IMAGE}}}, {POOL}, dy: {ones(1, 1, 449, 449)}"),
    ("max_pool2d", f"inputs: {{x: {ones(1, 1, 1, 200_000)}}}, attrs: {{kernel_shape: [1, 100000]}}"),
    (
        "max_pool2d",
        "inputs: {x: [[[[1]]]]}, attrs: {kernel_shape: [5e9, 1], strides: [5e9, 1], "
        "pads: [4999999999, 0, 0, 0]}",
    ),
    ("conv2d", f"inputs: {{x: {IMAGE}, w: {KERNEL}}}"),
    ("conv2d", f"inputs: {{x: {IMAGE}, w: {KERNEL}}}, dy: {ones(1, 1, 449, 449)}"),
    ("conv2d_transpose", f"inputs: {{x: {IMAGE}, w: {KERNEL}}}"),
    ("matmul", f"inputs: {{a: {ones(512, 512)}, b: {ones(512, 512, 1)}}}, dy: {ones(512, 512, 1)}"),
]


@pytest.mark.parametrize(("op", "case"), TOO_LARGE)
def test_a_case_with_a_huge_step_is_refused_as_it_is_read(tmp_path, library, op, case):
    file, check = tmp_path / "given.yaml", "gradient" if "dy" in case else "forward"
    file.write_text(f"\n{{op: {op}, {case}}}")
    with pytest.raises(SpecError, match=r"given\.yaml:2: .*too large.*past the limit"):
        read_case_file(file, library)
    file.write_text(
        f"faults:\n- {{backend: k, op: {op}, check: {check}, verdicts: crash, reason: r, case: {{{case}}}}}"
    )
    with pytest.raises(SpecError, match=r"given\.yaml:2: .*too large.*past the limit"):
        read_rules(file, library, ["k"])


@pytest.mark.parametrize(
    ("op", "inputs", "attrs"),
    [
        ("avg_pool2d", [np.ones((1, 1, 512, 512), "f4")], {"kernel_shape": [64, 64]}),
        ("resize_nearest", [np.ones((0, 1, 1, 1), "f4")], {"sizes": [1, 2**31]}),
        ("one_hot", [np.ones(0, "i8"), np.ones(2, "f4")], {"depth": 2**31}),
        ("tile", [np.ones(2, "f4")], {"repetitions": [2**31]}),
        ("add", [np.ones((100_000, 1), "f4"), np.ones(100_000, "f4")], {}),
    ],
)
def test_the_api_refuses_it_too(op, inputs, attrs):
    with pytest.raises(UsageError, match="past the limit"):
        opconform.load_specs()[op].evaluate(*inputs, **attrs)


def test_a_large_window_of_max_pool2d_is_computed():
    x = np.arange(512 * 512, dtype="f4").reshape(1, 1, 512, 512)
    assert opconform.load_specs()["max_pool2d"].judge(x[..., 63:, 63:], x, kernel_shape=[64, 64])


def test_a_row_is_resized_to_a_column():
    x, op = np.ones((1, 1, 1, 200_000), "f4"), opconform.load_specs()["resize_nearest"]
    assert op.judge(x.swapaxes(2, 3), x, sizes=[200_000, 1])


@pytest.mark.parametrize(
    ("op", "check"),
    [
        ("max_pool2d", "forward"),
        ("conv2d", "forward"),
        ("conv2d_transpose", "forward"),
        ("conv2d", "gradient"),
    ],
)
def test_pieces_give_the_result_of_the_whole(library, monkeypatch, op, check):
    cases = [case_of(library, CaseId(0, op, check, "float32", index)) for index in range(25)]
    (variant,) = variants(library.conventions(op, gradient=False), {})

    def computed():
        expectations = (Expectation(library, case, check == "gradient") for case in cases)
        return [y for each in expectations for y in each.values(variant, approximate=True)]

    whole = computed()
    monkeypatch.setattr("opconform.reference.windows.PIECE_ELEMENTS", 16)
    for one, other in zip(whole, computed(), strict=True):
        for part in ("data", "low", "high"):
            np.testing.assert_allclose(getattr(other, part), getattr(one, part), rtol=1e-9)
        np.testing.assert_array_equal(other.flagged(np.uint8(255)), one.flagged(np.uint8(255)))
